// SPDX-License-Identifier: MIT
/*
 * The kernel checks a group against an empty PMU, if at all, so one may open and yet never run.
 * A pinned copy tells at once: it outranks all but other pinned events, and reads as empty if it
 * cannot have its counters.
 */
#include "trial.h"
#include "attempt.h"
#include "fallback.h"

#include <stdlib.h>
#include <unistd.h>

struct trial {
	struct pid_cpu pid_cpu;
	int *fds; /* the leader is first */
	size_t count;
	struct reading *reading;
	bool is_inconclusive;
};

static const struct pid_cpu caller = { .task = CALLING_THREAD, .cpu = ANY };

static void close_last(struct trial *trial)
{
	close(trial->fds[--trial->count]);
}

static void close_all(void *resource)
{
	struct trial *trial = resource;

	while (trial->count)
		close_last(trial);
}

/* The job holds the result, and job_release() ends it. */
static struct trial *new_trial(struct job *job, struct pid_cpu pid_cpu, size_t size)
{
	struct trial *trial = NEW(&job->scratch, struct trial);

	trial->pid_cpu = pid_cpu;
	trial->fds = NEW_ARRAY(&job->scratch, int, size);
	trial->reading = arena_take(&job->scratch, reading_size(size));
	job_hold(job, close_all, trial);
	return trial;
}

/* Opens a copy of `attr` as the next member, and leaves that copy in it. Returns 0 or an errno. */
static int add_copy(struct trial *trial, struct evc_attr *attr, struct fallbacks *fallbacks)
{
	bool leads = !trial->count;
	int fd;

	attr_clear_role(attr, SAMPLES);
	attr_set(attr, ATTR_READ_FORMAT, READ_FORMAT);
	attr_set(attr, ATTR_DISABLED, leads);
	attr_set(attr, ATTR_PINNED, leads);
	attr_set(attr, ATTR_EXCLUSIVE, 0);
	attr_set(attr, ATTR_INHERIT, 0);
	attr_set(attr, ATTR_ENABLE_ON_EXEC, 0);
	fd = open_with_fallbacks(attr, &trial->pid_cpu, leads ? NO_LEADER : trial->fds[0],
				 fallbacks);
	if (fd < 0)
		return -fd;
	trial->fds[trial->count++] = fd;
	return 0;
}

/* Enables the copies for one read, and returns as kernel_read() does. */
static ssize_t run_once(const struct trial *trial)
{
	int leader = trial->fds[0];
	ssize_t size =
		kernel_enable(leader, true) ?: kernel_read(leader, trial->reading, trial->count);

	kernel_enable(leader, false);
	return size;
}

static bool needs_hardware(const struct counter *counter)
{
	return counter->event->flags & (EVC_EVENT_CORE | EVC_EVENT_UNCORE);
}

struct trial *trial_begin(struct opener *opener, const struct batch *batch)
{
	const struct pid_cpu *first = batch->pid_cpus->at;
	size_t hardware = 0;

	FOR_EACH(counter, batch->counters)
		hardware += needs_hardware(*counter) && !((*counter)->event->flags & EVC_EVENT_AUX);
	if (hardware < 2)
		return NULL;
	return new_trial(opener->job, first->task == ANY ? *first : caller, batch->counters.count);
}

bool trial_admits(struct trial *trial, const struct attempt *attempt)
{
	struct evc_attr attr = attempt->attr;
	bool leads = !trial->count;

	if (trial->is_inconclusive || !needs_hardware(attempt->counter))
		return true;
	/* The event itself has opened, so a copy that does not shows nothing about the group. */
	trial->is_inconclusive = add_copy(trial, &attr, NULL) != 0;
	if (trial->is_inconclusive || run_once(trial) != 0)
		return true;
	close_last(trial);
	trial->is_inconclusive = leads;
	return leads;
}

/* EOPNOTSUPP is among these because the error is that of the attr without exclude_guest. */
static bool is_refused_only_in_group(const struct trial *trial, struct evc_attr attr, int error)
{
	int fd;

	if (!trial->count || (error != EINVAL && error != ENOSPC && error != EOPNOTSUPP))
		return false;
	fd = open_with_fallbacks(&attr, &trial->pid_cpu, NO_LEADER, &(struct fallbacks){ 0 });
	if (fd >= 0)
		close(fd);
	return fd >= 0;
}

/* Gives EVC_FITS if the plan's event opens as the next member. */
static struct trial_result add_event(struct job *job, struct trial *trial,
				     const struct evc_plan *plan, size_t index)
{
	const struct evc_event *event = plan->events[index];
	struct evc_attr attr = *event->attr;
	int error;

	attr_set(&attr, ATTR_PRECISE_IP, 0);
	/* Even the user's :k may be dropped, since the event needs the same counter without it. */
	error = add_copy(trial, &attr, &(struct fallbacks){ 0 });
	if (!error)
		return (struct trial_result){ EVC_FITS, NULL };
	if (is_refused_only_in_group(trial, attr, error))
		return (struct trial_result){
			EVC_DOES_NOT_FIT,
			job_printf(job, "it refuses member %zu, which opens alone",
				   index - event->leader + 1),
		};
	return (struct trial_result){
		EVC_FIT_UNKNOWN,
		job_printf(job, "an event does not open: %s", strerror(error)),
	};
}

static struct trial_result result_of_run(struct job *job, const struct trial *trial)
{
	ssize_t size = run_once(trial);

	if (size < 0)
		return (struct trial_result){
			EVC_FIT_UNKNOWN,
			job_printf(job, "the group cannot be read: %s", strerror((int)-size)),
		};
	if (!size)
		return (struct trial_result){
			EVC_DOES_NOT_FIT,
			"the group opens, but gets no counters",
		};
	if (!trial->reading->running)
		return (struct trial_result){
			EVC_FIT_UNKNOWN,
			"the group opens, but this thread is on another kind of core",
		};
	return (struct trial_result){ EVC_FITS, NULL };
}

static struct pid_cpu where_to_try(const struct evc_event *event)
{
	if (!(event->flags & EVC_EVENT_UNCORE))
		return caller;
	return (struct pid_cpu){ .task = ANY, .cpu = (int)strtol(event->cpus ?: "0", NULL, 10) };
}

struct trial_result trial_of_group(struct job *job, const struct evc_plan *plan,
				   const size_t *events, size_t count)
{
	struct trial *trial = new_trial(job, where_to_try(plan->events[events[0]]), count);
	struct trial_result result = { EVC_FITS, NULL };

	for (size_t i = 0; i < count && result.fit == EVC_FITS; i++)
		result = add_event(job, trial, plan, events[i]);
	if (result.fit == EVC_FITS)
		result = result_of_run(job, trial);
	job_release(job);
	return result;
}
