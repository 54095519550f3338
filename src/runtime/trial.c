// SPDX-License-Identifier: MIT
/*
 * The kernel checks a group against an empty PMU, if at all, so one may open and yet never run.
 * A pinned copy tells at once: it outranks all but other pinned events, and reads as empty if it
 * cannot have its counters.
 */
#include "session.h"

#include <unistd.h>

struct trial {
	struct pid_cpu pid_cpu;
	int *fds;
	size_t count;
	struct reading *reading;
	bool over;
};

static bool needs_hardware(const struct counter *counter)
{
	return counter->event->flags & (EVC_EVENT_CORE | EVC_EVENT_UNCORE);
}

static void end_trial(void *resource)
{
	struct trial *trial = resource;

	while (trial->count)
		close(trial->fds[--trial->count]);
}

struct trial *trial_begin(struct opener *opener, const struct batch *batch)
{
	struct arena *scratch = &opener->job->scratch;
	const struct pid_cpu *first = batch->pid_cpus->at;
	struct trial *trial;
	size_t hardware = 0;

	FOR_EACH(counter, batch->counters)
		hardware += needs_hardware(*counter) && !((*counter)->event->flags & EVC_EVENT_AUX);
	if (hardware < 2)
		return NULL;
	trial = NEW(scratch, struct trial);
	trial->pid_cpu = first->task == ANY
				 ? *first
				 : (struct pid_cpu){ .task = CALLING_THREAD, .cpu = ANY };
	trial->fds = NEW_ARRAY(scratch, int, batch->counters.count);
	trial->reading = arena_take(scratch, reading_size(batch->counters.count));
	job_hold(opener->job, end_trial, trial);
	return trial;
}

static bool is_starved(const struct trial *trial)
{
	int leader = trial->fds[0];
	bool starved = !kernel_enable(leader, true) &&
		       kernel_read(leader, trial->reading, trial->count) == 0;

	kernel_enable(leader, false);
	return starved;
}

bool trial_admits(struct trial *trial, const struct attempt *attempt)
{
	struct evc_attr attr = attempt->attr;
	bool leads = !trial->count;
	int fd;

	if (trial->over || !needs_hardware(attempt->counter))
		return true;
	attr_clear_role(&attr, SAMPLES);
	attr_set(&attr, ATTR_READ_FORMAT, READ_FORMAT);
	attr_set(&attr, ATTR_DISABLED, leads);
	attr_set(&attr, ATTR_PINNED, leads);
	attr_set(&attr, ATTR_EXCLUSIVE, 0);
	attr_set(&attr, ATTR_INHERIT, 0);
	attr_set(&attr, ATTR_ENABLE_ON_EXEC, 0);
	fd = kernel_open(&attr, &trial->pid_cpu, leads ? NO_LEADER : trial->fds[0]);
	/* A copy that fails for some other reason shows nothing about the group. */
	trial->over = fd < 0;
	if (trial->over)
		return true;
	trial->fds[trial->count++] = fd;
	if (!is_starved(trial))
		return true;
	close(trial->fds[--trial->count]);
	trial->over = leads;
	return leads;
}
