// SPDX-License-Identifier: MIT
/* Turning a meter's differences into counts, by way of its session's tallies. */
#include "meter.h"

static bool has_core_type(const struct evc_session *session, const struct meter_group *group)
{
	FOR_EACH(member, group->opened->members)
		if (session->plan->events[member->event]->flags & EVC_EVENT_CORE_TYPE)
			return true;
	return false;
}

/*
 * The tallies take core types to run in turns within one enabled time. But groups are read one
 * after the other, so each has a time of its own, and around a short region those are far apart.
 * Each keeps its share of running, and is given the shortest of the times.
 */
static uint64_t time_of_core_types(const struct evc_meter *meter)
{
	uint64_t shortest = UINT64_MAX;

	for (const struct meter_group *group = meter->groups; group < meter->end; group++)
		if (!group->failed && group->sum.enabled && has_core_type(&meter->session, group))
			shortest = MIN(shortest, group->sum.enabled);
	return shortest;
}

static struct totals times_of(const struct evc_session *session, const struct meter_group *group,
			      uint64_t shared_time)
{
	uint64_t enabled = group->sum.enabled;
	uint64_t waiting = MAX((int64_t)group->sum.waiting, 0);
	uint64_t running = enabled - MIN(waiting, enabled);

	if (enabled > shared_time && has_core_type(session, group)) {
		running = running ? MAX(scale_up(running, shared_time, enabled), 1) : 0;
		enabled = shared_time;
	}
	return (struct totals){ .enabled = enabled, .running = running };
}

static void add_group(struct evc_session *session, const struct meter_group *group,
		      struct totals totals)
{
	const struct meter_counter *counter = group->counters;

	FOR_EACH(member, group->opened->members) {
		struct tally *tally = session_tally(session, member->aggr_idx, member->event);

		totals.value = tally->count.flags & EVC_COUNT_GAUGE ? counter->mark : counter->sum;
		counter++;
		if (group->failed)
			session_add_failure(session, member, group->failure);
		/* Only a cgroup can be idle, as the thread must run to take a reading. */
		else if (!totals.enabled && !group->opened->pid_cpu.in_cgroup)
			tally_miss(tally, EVC_NOT_COUNTED, &counting_was_off);
		else
			session_add_reading(session, group->opened, member, totals);
	}
}

static const struct evc_session *summed(struct evc_meter *meter)
{
	struct evc_session *session = &meter->session;
	uint64_t shared_time;

	if (meter->summed)
		return session;
	shared_time = session->core_types ? time_of_core_types(meter) : UINT64_MAX;
	session->times = session->total = meter->spent;
	session_clear_counts(session);
	for (const struct meter_group *group = meter->groups; group < meter->end; group++)
		add_group(session, group, times_of(session, group, shared_time));
	session_sum_counts(session);
	meter->summed = true;
	return session;
}

const struct evc_count *evc_meter_output(struct evc_meter *meter, size_t index)
{
	return evc_session_output(summed(meter), 0, index);
}

const struct evc_count *evc_meter_event(struct evc_meter *meter, size_t index)
{
	return evc_session_event(summed(meter), 0, index);
}

int evc_meter_metric(struct evc_meter *meter, size_t index, struct evc_metric_value *value)
{
	return evc_session_metric(summed(meter), 0, index, value);
}
