// SPDX-License-Identifier: MIT
#include "tracefs.h"
#include "roots.h"
#include "text.h"

#include <fnmatch.h>

#define OLD_TRACEPOINT_DIR "/sys/kernel/debug/tracing/events"
#define CONTROL_FILES "enable filter header_event header_page"

struct tracefs_walk {
	struct evc_target *target;
	const char *root;
	enum presence worst; /* of all that could not be read */
};

static struct tracefs_walk find_root(struct evc_target *target)
{
	struct tracefs_walk walk = { target, TRACEPOINT_DIR, PRESENT };
	const char *text;
	strings names;

	/* Reading one file is cheaper than listing the folder. */
	if (target_read(target, TRACEPOINT_DIR "/enable", &text) == PRESENT)
		return walk;
	walk.worst = target_list(target, TRACEPOINT_DIR, &names);
	if (walk.worst != PRESENT && target_list(target, OLD_TRACEPOINT_DIR, &names) == PRESENT)
		walk = (struct tracefs_walk){ target, OLD_TRACEPOINT_DIR, PRESENT };
	return walk;
}

/* tracefs may be mounted on this machine at any time, but a snapshot stays as it is. */
static struct tracefs_walk start_walk(struct evc_target *target)
{
	struct tracefs_walk start;

	if (target->tracefs_start)
		return *target->tracefs_start;
	start = find_root(target);
	if (target->name)
		target->tracefs_start = arena_copy(&target->arena, &start, sizeof(start));
	return start;
}

static bool track_presence(struct tracefs_walk *walk, enum presence presence)
{
	if (presence != ABSENT)
		walk->worst = MAX(walk->worst, presence);
	return presence == PRESENT;
}

static strings matching(struct tracefs_walk *walk, const char *folder, const char *glob)
{
	struct job *job = target_job(walk->target);
	strings names = { 0 }, matches = { 0 };

	if (text_is_glob(glob))
		track_presence(walk, target_list(walk->target, folder, &names));
	else if (*glob != '.' && !strpbrk(glob, "/\\"))
		PUSH(&job->scratch, names, glob);
	FOR_EACH(name, names)
		if ((*name == glob || fnmatch(glob, *name, 0) == 0) &&
		    !text_matches(CONTROL_FILES, *name))
			PUSH(&job->scratch, matches, *name);
	return matches;
}

static const char *why_unreadable(const struct tracefs_walk *walk)
{
	struct job *job = target_job(walk->target);
	const char *mount_point = target_path(walk->target, "/sys/kernel/tracing");
	bool live = !walk->target->name;

	switch (walk->worst) {
	case ABSENT:
		return live ? job_printf(job,
					 "tracefs is not mounted; as root, run `mount -t tracefs "
					 "nodev %s`",
					 mount_point)
			    : "tracefs was not mounted when this snapshot was taken";
	case DENIED:
		return live ? job_printf(job,
					 "tracefs is not readable; run as root, or open it to your "
					 "group: "
					 "`sudo mount -o remount,mode=750,gid=$(id -g) %s`",
					 mount_point)
			    : "tracefs was not readable when this snapshot was taken";
	case NOT_CAPTURED:
		return job_printf(job, "this snapshot did not capture that tracepoint; %s does",
				  advice(job, EVC_ADVICE_SNAPSHOT_TRACEPOINTS));
	default:
		return NULL;
	}
}

const char *tracefs_find(struct evc_target *target, const char *system, const char *name,
			 tracepoint_list *found)
{
	struct job *job = target_job(target);
	struct tracefs_walk walk = start_walk(target);
	strings systems = matching(&walk, walk.root, system);

	*found = (tracepoint_list){ 0 };
	FOR_EACH(folder, systems) {
		const char *system_path = TEXT_JOIN(&job->scratch, walk.root, "/", *folder);
		strings names = matching(&walk, system_path, name);

		FOR_EACH(event, names) {
			const char *path =
				TEXT_JOIN(&job->scratch, system_path, "/", *event, "/id");
			struct tracepoint tracepoint = { *folder, *event, 0 };
			const char *id;

			if (track_presence(&walk, target_read(target, path, &id)) &&
			    is_number(id, &tracepoint.id))
				PUSH(&job->scratch, *found, tracepoint);
		}
	}
	return found->count ? NULL : why_unreadable(&walk);
}

strings tracefs_names(struct evc_target *target, const char *system)
{
	struct job *job = target_job(target);
	struct tracefs_walk walk = start_walk(target);
	strings systems = matching(&walk, walk.root, system), all = { 0 };

	FOR_EACH(folder, systems) {
		strings names = matching(&walk, job_printf(job, "%s/%s", walk.root, *folder), "*");

		FOR_EACH(name, names)
			PUSH(&job->scratch, all, job_printf(job, "%s:%s", *folder, *name));
	}
	return all;
}

const char *tracefs_root(struct evc_target *target)
{
	if (!target->tracefs_root) {
		struct tracefs_walk walk = start_walk(target);

		if (walk.worst != PRESENT)
			return walk.root;
		target->tracefs_root = walk.root;
	}
	return target->tracefs_root;
}

const char *tracefs_path(struct evc_target *target, const char *tracepoint, const char *file)
{
	int length = (int)strcspn(tracepoint, ":");

	return job_printf(target_job(target), "%s/%.*s/%s/%s", tracefs_root(target), length,
			  tracepoint, tracepoint + length + 1, file);
}

const char *tracefs_name_of(struct evc_target *target, uint64_t id)
{
	struct arena *arena = &target->arena;
	struct map names = { 0 };
	tracepoint_list all;

	if (!target->tracepoints) {
		tracefs_find(target, "*", "*", &all);
		FOR_EACH(one, all) {
			char *name = arena_printf(arena, "%s:%s", one->system, one->name);

			*map_insert(arena, &names, arena_copy(arena, &one->id, sizeof(id)),
				    sizeof(id)) = evc_text_clean(name);
		}
		target->tracepoints = arena_copy(arena, &names, sizeof(names));
	}
	return map_find(target->tracepoints, &id, sizeof(id));
}
