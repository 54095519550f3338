// SPDX-License-Identifier: MIT
/* The mappings of each process. munmap() has no record, so a mapping lasts until replaced. */
#include "profile.h"

static struct address_space *new_space(struct evc_profile *profile, int pid)
{
	struct address_space *space = NEW(&profile->arena, struct address_space);

	space->pid = pid;
	*map_insert(&profile->arena, &profile->spaces, &space->pid, sizeof(pid)) = space;
	return profile->recent_space = space;
}

struct address_space *space_find(struct evc_profile *profile, int pid)
{
	profile->recent_space = map_find(&profile->spaces, &pid, sizeof(pid));
	return profile->recent_space ?: new_space(profile, pid);
}

/* A new mapping may cut an old one in two. */
static void make_room_for_two(struct arena *arena, struct address_space *space)
{
	size_t count = space->mappings.count, room = count + count / 2 + 4;
	struct mapped_range *copy;

	if (!space->shares_mappings && count + 2 <= space->mappings.room)
		return;
	copy = NEW_ARRAY(arena, struct mapped_range, room);
	if (count)
		memcpy(copy, space->mappings.at, count * sizeof(*copy));
	space->mappings.at = copy;
	space->mappings.room = room;
	space->shares_mappings = false;
}

static void insert_mapping(struct arena *arena, struct address_space *space,
			   struct mapped_range added)
{
	size_t first = first_ending_after(space, added.begin);
	size_t last = first_ending_after(space, added.end), count = space->mappings.count, n = 0;
	struct mapped_range pieces[2], *at;

	make_room_for_two(arena, space);
	at = space->mappings.at;
	if (first < count && at[first].begin < added.begin) {
		pieces[n] = at[first];
		pieces[n++].end = added.begin;
	}
	pieces[n++] = added;
	if (last < count && at[last].begin < added.end) {
		at[last].offset += added.end - at[last].begin;
		at[last].begin = added.end;
		at[last].sampled = NULL;
	}
	memmove(at + first + n, at + last, (count - last) * sizeof(*at));
	memcpy(at + first, pieces, n * sizeof(*at));
	space->mappings.count = first + n + count - last;
}

static void follow_mmap(struct evc_profile *profile, const struct evc_record *record)
{
	uint64_t end = record->addr + MIN(record->length, UINT64_MAX - record->addr);

	if (end > record->addr)
		insert_mapping(&profile->arena, space_of(profile, record->pid),
			       (struct mapped_range){ record->addr, end, record->offset,
						      dso_of(profile, record), NULL });
}

struct named_thread {
	int tid;
	const char *name;
};

const char *thread_name(const struct evc_profile *profile, int tid)
{
	const struct named_thread *thread = map_find(&profile->thread_names, &tid, sizeof(tid));

	return thread ? thread->name : NULL;
}

static void name_thread(struct evc_profile *profile, int tid, const char *name)
{
	struct named_thread *thread = map_find(&profile->thread_names, &tid, sizeof(tid));

	if (!thread) {
		thread = NEW(&profile->arena, struct named_thread);
		thread->tid = tid;
		*map_insert(&profile->arena, &profile->thread_names, &thread->tid, sizeof(tid)) =
			thread;
	}
	thread->name = name;
}

static void follow_fork(struct evc_profile *profile, const struct evc_record *record)
{
	struct address_space *parent, *child;

	name_thread(profile, record->tid, thread_name(profile, record->parent_tid));
	if (record->pid == record->parent_pid || record->pid != record->tid ||
	    record->misc & PERF_RECORD_MISC_FORK_EXEC)
		return;
	parent = space_of(profile, record->parent_pid);
	child = new_space(profile, record->pid);
	child->task = parent->task;
	child->mappings = parent->mappings;
	child->shares_mappings = parent->shares_mappings = true;
}

static void follow_comm(struct evc_profile *profile, const struct evc_record *record)
{
	struct address_space *space =
		(record->misc & PERF_RECORD_MISC_FORK_EXEC ? new_space : space_of)(profile,
										   record->pid);
	const char *name = thread_name(profile, record->tid);

	if (!name || !equal(name, record->name))
		name = evc_text_clean(arena_strdup(&profile->arena, record->name));
	name_thread(profile, record->tid, name);
	if (record->pid == record->tid)
		space->task = name;
}

void spaces_follow(struct evc_profile *profile, const struct evc_record *record)
{
	if (record->type == EVC_RECORD_FORK)
		follow_fork(profile, record);
	else if (record->name && record->type == EVC_RECORD_COMM)
		follow_comm(profile, record);
	else if (record->name &&
		 (record->type == EVC_RECORD_MMAP || record->type == EVC_RECORD_MMAP2))
		follow_mmap(profile, record);
}
