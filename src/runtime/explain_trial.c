// SPDX-License-Identifier: MIT
/* A group may open and yet never run. A pinned one tells at once: it reads as empty. */
#include "kernel.h"
#include "trial.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

struct question {
	struct job *job;
	const struct evc_plan *plan;
	struct trial_result result;
	struct pid_cpu pid_cpu;
	VEC(int) fds;
};

static void close_all(void *resource)
{
	struct question *q = resource;

	while (q->fds.count)
		close(q->fds.at[--q->fds.count]);
}

static void answer(struct question *q, enum evc_fit fit, const char *reason)
{
	q->result = (struct trial_result){ fit, reason };
}

static struct evc_attr attr_to_try(const struct evc_event *event)
{
	struct evc_attr attr = counting_attr(event);

	attr_set(&attr, ATTR_READ_FORMAT, READ_FORMAT);
	attr_set(&attr, ATTR_EXCLUSIVE, 0);
	attr_set(&attr, ATTR_INHERIT, 0);
	attr_set(&attr, ATTR_PRECISE_IP, 0);
	return attr;
}

static bool join(struct question *q, size_t member)
{
	struct evc_attr attr = attr_to_try(q->plan->events[member]);
	int leader = q->fds.count ? q->fds.at[0] : NO_LEADER, fd;

	attr_set(&attr, ATTR_DISABLED, leader == NO_LEADER);
	attr_set(&attr, ATTR_PINNED, leader == NO_LEADER);
	fd = kernel_open(&attr, &q->pid_cpu, leader);
	/* User space needs no privilege, and the same counters. */
	if (fd == -EACCES && q->pid_cpu.task != ANY) {
		attr_set(&attr, ATTR_EXCLUDE_KERNEL, 1);
		attr_set(&attr, ATTR_EXCLUDE_HV, 1);
		fd = kernel_open(&attr, &q->pid_cpu, leader);
	}
	if (fd >= 0)
		q->fds.at[q->fds.count++] = fd;
	else if (leader != NO_LEADER && (fd == -EINVAL || fd == -ENOSPC) &&
		 kernel_probe(&attr, &q->pid_cpu) >= 0)
		answer(q, EVC_DOES_NOT_FIT,
		       job_printf(q->job, "it refuses member %zu, which opens alone",
				  member - q->plan->events[member]->leader + 1));
	else
		answer(q, EVC_FIT_UNKNOWN,
		       job_printf(q->job, "an event does not open: %s", strerror(-fd)));
	return fd >= 0;
}

static void run(struct question *q)
{
	struct reading *reading = arena_take(&q->job->scratch, reading_size(q->fds.count));
	ssize_t got = kernel_enable(q->fds.at[0], true)
			      ?: kernel_read(q->fds.at[0], reading, q->fds.count);

	if (got < 0)
		answer(q, EVC_FIT_UNKNOWN,
		       job_printf(q->job, "the group cannot be read: %s", strerror((int)-got)));
	else if (!got)
		answer(q, EVC_DOES_NOT_FIT, "the group opens, but gets no counters");
	else if (!reading->running)
		answer(q, EVC_FIT_UNKNOWN,
		       "the group opens, but this thread is on another kind of core");
	else
		answer(q, EVC_FITS, NULL);
}

struct trial_result trial_of_group(struct job *job, const struct evc_plan *plan,
				   const size_t *events, size_t count)
{
	const struct evc_event *first = plan->events[events[0]];
	struct question *q = NEW(&job->scratch, struct question);
	size_t joined = 0;

	*q = (struct question){ job, plan, .pid_cpu = { .task = CALLING_THREAD, .cpu = ANY } };
	if (first->flags & EVC_EVENT_UNCORE)
		q->pid_cpu = (struct pid_cpu){ .task = ANY,
					       .cpu = (int)strtol(first->cpus ?: "0", NULL, 10) };
	q->fds.at = NEW_ARRAY(&job->scratch, int, count);
	job_hold(job, close_all, q);
	while (joined < count && join(q, events[joined]))
		joined++;
	if (joined == count)
		run(q);
	job_release(job);
	return q->result;
}
