// SPDX-License-Identifier: MIT
/* Opening and closing a meter. */
#include "meter.h"

#include <stdlib.h>
#include <unistd.h>

static void close_counters(void *resource)
{
	struct evc_meter *meter = resource;

	/* A fork leaves the pages behind, and the child may have put something else there. */
	if (getpid() == meter->process) {
		for (struct meter_group *group = meter->groups; group < meter->end; group++)
			unmap_group(group);
		unmap_dummy(meter);
	}
	session_close_groups(&meter->session);
}

static bool needs_duration(const struct metric *metric)
{
	FOR_EACH(step, metric->steps)
		if (step->operation == OP_DURATION)
			return true;
	return false;
}

/* The clocks cost as much as a counter does, so they are read only for what needs them. */
static void choose_clocks(struct evc_meter *meter, const struct evc_plan *plan)
{
	struct evc_session *session = &meter->session;

	session->keeps_usage = false;
	for (size_t i = 0; i < plan->event_count; i++) {
		const struct counter *counter = &session->counters[i];

		/* The elapsed time is needed to see that a CPU has gone offline. */
		meter->timed |= counter->tool.pmu || counter->on_machine;
		session->keeps_usage |= counter->tool.needs_cpu_times;
	}
	for (size_t i = 0; i < plan->metric_count; i++)
		meter->timed |= needs_duration(plan->metrics[i]);
}

static int compare_groups(const void *a, const void *b)
{
	const struct meter_group *one = a, *other = b;

	return COMPARE(!!one->obstacle, !!other->obstacle)
		       ?: COMPARE(one->has_topdown, other->has_topdown)
		       ?: COMPARE(one->opened->members.at[0].fd, other->opened->members.at[0].fd);
}

static void add_group(struct opener *opener, struct evc_meter *meter, struct group *opened)
{
	const struct counter *leader = &meter->session.counters[opened->members.at[0].event];
	struct meter_group *group = meter->end++;
	int error;

	/* While its thread lives, a pinned group that loses its counters reads as empty. */
	if (opened->dummy_fd >= 0 && !attr_get(&leader->attr, ATTR_INHERIT)) {
		close(opened->dummy_fd);
		opened->dummy_fd = -1;
	}
	group->opened = opened;
	group->counters =
		NEW_ARRAY(&opener->job->result, struct meter_counter, opened->members.count);
	group->end = group->counters + opened->members.count;
	/* A page that is mapped while its counter runs can begin with an offset that is wrong. */
	map_group(opener, meter, group);
	error = group_enable(opened, true);
	if (error)
		job_fail_with(opener->job, EVC_SYSTEM, EVC_CODE_SYSTEM, leader->event->span,
			      "cannot start the counter: %s", strerror(-error));
}

/* The page faults of a first call would otherwise be counted in the first region. */
static void warm_up(struct evc_meter *meter)
{
	evc_meter_start(meter, NULL);
	evc_meter_stop(meter, NULL);
	evc_meter_output(meter, 0);
	evc_meter_reset(meter, NULL);
}

static struct evc_meter *open_meter(struct job *job, struct evc_target *target,
				    const struct evc_plan *plan,
				    const struct evc_meter_options *their_options)
{
	struct evc_meter *meter = NEW(&job->result, struct evc_meter);
	struct evc_session *session = &meter->session;
	struct evc_session_options scope = { .size = sizeof(scope) };
	struct evc_meter_options options;
	struct opener opener = {
		.job = job, .target = target, .session = session, .before_batch = ask_for_access
	};

	job_import(job, &options, sizeof(options), their_options);
	if (options.flags & ~(uint64_t)EVC_NO_SCALING)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "a meter takes no flag but EVC_NO_SCALING");
	scope.flags = options.flags;
	meter->thread = this_thread();
	meter->process = getpid();
	session_begin(&opener, &scope);
	job_hold(job, close_counters, meter);
	session_open_groups(&opener, plan);
	session_begin_counts(&opener);
	choose_clocks(meter, plan);
	meter->groups = meter->end =
		NEW_ARRAY(&job->result, struct meter_group, session->groups.count);
	FOR_EACH(group, session->groups)
		add_group(&opener, meter, *group);
	if (session->groups.count)
		qsort(meter->groups, session->groups.count, sizeof(struct meter_group),
		      compare_groups);
	warm_up(meter);
	job_keep(job);
	job_hand_over(job, &session->arena);
	return meter;
}

int evc_meter_open_with(struct evc_target *target, const struct evc_plan *plan,
			const struct evc_meter_options *options, struct evc_diags *diags,
			struct evc_meter **meter)
{
	struct job job;

	PLAN_JOB_TRY(&job, plan, diags)
		*meter = open_meter(&job, target, plan, options);
	return job_end(&job);
}

int evc_meter_open(struct evc_target *target, const struct evc_plan *plan, unsigned int flags,
		   struct evc_diags *diags, struct evc_meter **meter)
{
	const struct evc_meter_options options = { .size = sizeof(options), .flags = flags };

	return evc_meter_open_with(target, plan, &options, diags, meter);
}

void evc_meter_close(struct evc_meter *meter)
{
	if (!meter)
		return;
	close_counters(meter);
	arena_free(&meter->session.arena);
}
