// SPDX-License-Identifier: MIT
/* Opening each batch as one group for each (pid, cpu), and closing the groups. */
#include "attempt.h"
#include "fallback.h"

#include <errno.h>
#include <unistd.h>

static int open_attempt(struct attempt *attempt)
{
	const struct evc_event *event = attempt->counter->event;
	struct fallbacks fallbacks = {
		.keeps_kernel = is_probe(event) || event->flags & EVC_EVENT_LEVELS_TYPED,
		.target = attempt->opener->target,
		.pmu = event->pmu,
	};
	/* An event's descriptors are summed, so each must count the same thing as the first. */
	int fd = open_with_fallbacks(&attempt->attr, attempt->pid_cpu, attempt->leader,
				     attempt->counter->opened ? NULL : &fallbacks);

	attempt->dropped_kernel = fallbacks.dropped_kernel;
	attempt->error = fd < 0 ? -fd : 0;
	return fd;
}

/* The kernel takes these four bits from the leader, for the whole group. */
static struct attempt attempt_for(struct opener *opener, const struct batch *batch,
				  const struct group *group, struct counter *counter)
{
	bool leads = !group->members.count;
	struct attempt attempt = {
		.opener = opener,
		.counter = counter,
		.pid_cpu = &group->pid_cpu,
		.attr = counter->attr,
		.leader = leads ? NO_LEADER : group->members.at[0].fd,
	};

	attr_set(&attempt.attr, ATTR_DISABLED, leads);
	attr_set(&attempt.attr, ATTR_ENABLE_ON_EXEC, leads && group->awaits_exec);
	attr_set(&attempt.attr, ATTR_PINNED, leads && batch->pinned);
	attr_set(&attempt.attr, ATTR_EXCLUSIVE, leads && batch->exclusive);
	return attempt;
}

/* Returns a descriptor that counts just what was asked for, or leaves in `attempt` why not. */
static int open_member(struct attempt *attempt, struct trial *trial)
{
	struct counter *counter = attempt->counter;
	const char *filter = counter->event->filter;
	int fd;

	if (counter->makes_group_unschedulable && attempt->leader != NO_LEADER)
		return -1;
	fd = open_attempt(attempt);
	if (fd < 0)
		return fd;
	attempt->error = filter ? -kernel_filter(fd, filter) : 0;
	attempt->filter_refused = attempt->error;
	if (!attempt->error && (!trial || trial_admits(trial, attempt)))
		return fd;
	counter->makes_group_unschedulable = !attempt->error;
	close(fd);
	return -1;
}

static bool join(struct attempt *attempt, struct group *group, struct trial *trial)
{
	struct opener *opener = attempt->opener;
	struct counter *counter = attempt->counter;
	struct member *member;

	/* Allocate before opening, or a failed allocation would leak the descriptor. */
	PUSH(&opener->job->result, group->members,
	     (struct member){ .event = counter - opener->session->counters,
			      .aggr_idx = aggr_idx_of(opener, attempt->pid_cpu, counter->event),
			      .fd = -1 });
	member = &group->members.at[group->members.count - 1];
	member->fd = open_member(attempt, trial);
	if (member->fd < 0) {
		group->members.count--;
		return false;
	}
	if (attr_get(&attempt->attr, ATTR_PINNED) && group->pid_cpu.task != ANY)
		group_open_dummy(group, &attempt->attr);
	if (!counter->opened) {
		counter->opened = true;
		counter->attr = attempt->attr;
		note_caveats(attempt);
	}
	return true;
}

static struct group *begin_group(struct opener *opener, const struct pid_cpu *pid_cpu, size_t size)
{
	struct arena *result = &opener->job->result;
	struct group *group = NEW(result, struct group);

	group->pid_cpu = *pid_cpu;
	group->dummy_fd = -1;
	group->awaits_exec = opener->session->subject == THE_COMMAND && pid_cpu->task != ANY &&
			     !(opener->options.flags & EVC_START_LATER);
	group->members.at = NEW_ARRAY(result, struct member, size);
	group->members.room = size;
	PUSH(result, opener->session->groups, group);
	return group;
}

/* A group runs only where all of it can, so one core type's event confines the others too. */
static void end_group(struct evc_session *session, const struct group *group)
{
	bool confined = group->pid_cpu.cpu != ANY;

	if (!group->members.count)
		session->groups.count--;
	if (group->pid_cpu.task == ANY)
		return;
	FOR_EACH(member, group->members)
		confined |= !!(session->counters[member->event].event->flags & EVC_EVENT_CORE_TYPE);
	FOR_EACH(member, group->members)
		if (confined)
			session->counters[member->event].start.count.flags |= EVC_COUNT_SOME_CPUS;
}

/* With :W, a member that does not fit in its group is counted alone. */
static bool open_alone(struct opener *opener, const struct batch *batch,
		       const struct pid_cpu *pid_cpu, struct counter *counter)
{
	struct group *group = begin_group(opener, pid_cpu, 1);
	struct attempt attempt = attempt_for(opener, batch, group, counter);
	bool opened = join(&attempt, group, NULL);

	end_group(opener->session, group);
	if (opened)
		tally_note(&counter->start, note_printf(opener, EVC_CODE_REGROUPED,
							"counted apart from its weak group, "
							"in which it does not fit"));
	return opened;
}

static void record_miss(const struct attempt *attempt)
{
	struct opener *opener = attempt->opener;
	struct miss miss = { .event = attempt->counter - opener->session->counters,
			     .task = attempt->pid_cpu->task,
			     .errnum = attempt->error,
			     .aggr_idx = aggr_idx_of(opener, attempt->pid_cpu,
						     attempt->counter->event) };

	/* A thread that has ended has nothing left to count, so no sum lacks it. */
	if (attempt->error == ESRCH) {
		opener->lost_a_task = true;
		return;
	}
	miss.note = note_refusal(attempt, &miss.state);
	PUSH(&opener->job->scratch, opener->misses, miss);
}

static void open_group(struct opener *opener, const struct batch *batch,
		       const struct pid_cpu *pid_cpu, struct trial *trial)
{
	struct group *group = begin_group(opener, pid_cpu, batch->counters.count);

	FOR_EACH(counter, batch->counters) {
		struct attempt attempt = attempt_for(opener, batch, group, *counter);
		bool weak = (*counter)->event->flags & EVC_EVENT_WEAK && group->members.count;

		if (!join(&attempt, group, trial) &&
		    !(weak && open_alone(opener, batch, pid_cpu, *counter)))
			record_miss(&attempt);
	}
	end_group(opener->session, group);
}

void open_batch(struct opener *opener, const struct batch *batch)
{
	const struct evc_event *first = batch->counters.at[0]->event;
	int cgroup = first->cgroup ? open_cgroup(opener, first) : -1;

	if (cgroup >= 0)
		job_hold_fd(opener->job, cgroup);
	FOR_EACH(each, *batch->pid_cpus) {
		struct pid_cpu pid_cpu = *each;
		struct trial *trial =
			each == batch->pid_cpus->at ? trial_begin(opener, batch) : NULL;

		pid_cpu.in_cgroup = cgroup >= 0;
		pid_cpu.cgroup = cgroup;
		open_group(opener, batch, &pid_cpu, trial);
		if (trial)
			job_release(opener->job);
	}
	if (cgroup >= 0)
		job_release(opener->job);
}

void open_task(struct opener *opener, int task)
{
	FOR_EACH(batch, opener->batches) {
		const pid_cpu_list *pid_cpus = (*batch)->pid_cpus;

		/* Every task is counted on the same CPUs as the first. */
		FOR_EACH(each, *pid_cpus) {
			if (each->task == ANY || each->task != pid_cpus->at[0].task)
				break;
			open_group(opener, *batch,
				   &(struct pid_cpu){ .task = task, .cpu = each->cpu }, NULL);
		}
	}
}

void close_group(const struct group *group)
{
	if (group->dummy_fd >= 0)
		close(group->dummy_fd);
	/* Members go first, or the kernel would make a group of each. */
	for (size_t i = group->members.count; i-- > 0;)
		if (group->members.at[i].fd >= 0)
			close(group->members.at[i].fd);
}

static bool is_meant(int task, int meant)
{
	return meant == EACH_TASK ? task != ANY : task == meant;
}

void close_task(struct opener *opener, int task)
{
	struct evc_session *session = opener->session;
	size_t groups = 0, misses = 0;

	FOR_EACH(group, session->groups) {
		if (is_meant((*group)->pid_cpu.task, task))
			close_group(*group);
		else
			session->groups.at[groups++] = *group;
	}
	session->groups.count = groups;
	FOR_EACH(miss, opener->misses)
		if (!is_meant(miss->task, task))
			opener->misses.at[misses++] = *miss;
	opener->misses.count = misses;
}
