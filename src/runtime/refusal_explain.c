// SPDX-License-Identifier: MIT
/* Explaining a perf_event_open() that the caller made, as if a session had made it. */
#include "attempt.h"

static struct evc_refusal import_refusal(struct job *job, const struct evc_plan *plan,
					 const struct evc_refusal *theirs)
{
	struct evc_refusal refusal;

	job_import(job, &refusal, sizeof(refusal), theirs);
	if (refusal.event >= plan->event_count)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE, "the plan has no event %zu",
			 refusal.event);
	if (refusal.errnum <= 0)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "%d is not an errno\nset `errnum` to errno, which is positive",
			 refusal.errnum);
	if (refusal.attr && refusal.attr_size < ATTR_FIRST_BYTES)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "an attr has at least %d bytes\nset `attr_size` to its sizeof",
			 ATTR_FIRST_BYTES);
	return refusal;
}

static struct evc_attr attr_tried(struct job *job, const struct evc_event *event,
				  const struct evc_refusal *refusal)
{
	struct evc_attr attr;

	if (event->unavailable)
		job_fail_with(job, EVC_UNAVAILABLE, EVC_CODE_UNAVAILABLE, event->span, "%s",
			      event->unavailable);
	if (!event->attr)
		job_fail(job, EVC_CODE_NOT_AN_ATTR, event->span,
			 "the kernel does not count this, so it has no attr");
	attr = *event->attr;
	if (event->probe)
		attr_set(&attr, ATTR_CONFIG1, (uintptr_t)event->probe);
	if (refusal->attr)
		attr_load(&attr, is_big_endian(EVC_HOST_ORDER), refusal->attr, refusal->attr_size);
	return attr;
}

static struct pid_cpu pid_cpu_tried(const struct evc_refusal *refusal)
{
	bool in_cgroup = refusal->flags & PERF_FLAG_PID_CGROUP;

	return (struct pid_cpu){ .task = in_cgroup ? ANY : refusal->pid,
				 .cpu = refusal->cpu,
				 .in_cgroup = in_cgroup,
				 .cgroup = refusal->pid };
}

/* The members that come before the refused one are taken to be open. */
static struct counter *counters_up_to(struct job *job, const struct evc_plan *plan, size_t refused)
{
	struct counter *counters = NEW_ARRAY(&job->scratch, struct counter, refused + 1);

	for (size_t i = 0; i <= refused; i++) {
		const struct evc_event *event = counters[i].event = plan->events[i];

		counters[i].opened = i < refused && event->attr;
		if (event->output != EVC_NONE)
			counters[i].start.count.name = plan->outputs[event->output]->name;
	}
	return counters;
}

static _Noreturn void explain(struct job *job, struct evc_target *target,
			      const struct evc_plan *plan, const struct evc_refusal *theirs)
{
	const struct evc_refusal refusal = import_refusal(job, plan, theirs);
	const struct evc_event *event = plan->events[refusal.event];
	const struct pid_cpu pid_cpu = pid_cpu_tried(&refusal);
	struct evc_session session = {
		.plan = plan,
		.subject = pid_cpu.task == CALLING_THREAD ? THE_CALLER : GIVEN_TASKS,
		.counters = counters_up_to(job, plan, refusal.event),
	};
	struct opener opener = { .job = job, .target = target, .session = &session };
	const struct attempt attempt = {
		.opener = &opener,
		.counter = &session.counters[refusal.event],
		.pid_cpu = &pid_cpu,
		.attr = attr_tried(job, event, &refusal),
		.leader = refusal.group_fd,
		.error = refusal.errnum,
	};
	const struct evc_note *note;
	enum evc_count_state state;

	session_begin(&opener, NULL);
	if (attr_get(&attempt.attr, ATTR_SAMPLE_PERIOD))
		opener.options.flags = EVC_KEEP_SAMPLING;
	note = note_refusal(&attempt, &state);
	fail_with_refusal(job, event, state, note);
}

int evc_refusal_explain(struct evc_target *target, const struct evc_plan *plan,
			const struct evc_refusal *refusal, struct evc_diags *diags)
{
	struct job job;

	PLAN_JOB_TRY(&job, plan, diags)
		explain(&job, target, plan, refusal);
	return job_end(&job);
}
