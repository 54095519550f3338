// SPDX-License-Identifier: MIT
/*
 * Simulates the kernel's multiplexing. Pinned groups are scheduled first, and stay. At each tick
 * the flexible groups are scheduled in order until one does not fit, and then the first of them is
 * rotated to the end of the list.
 */
#include "explainer.h"

#include <math.h>

/* A group as it is opened, which the kernel schedules whole or not at all. */
struct sched_group {
	hw_event_list members;
	struct evc_verdict *verdict;
	bool is_pinned;
	size_t ticks_running;
};

struct rotation {
	struct explainer *x;
	struct pmu_context *context;
	VEC(struct sched_group) groups;
	VEC(struct sched_group *) flexible;
};

/* What is on the counters during one tick. */
struct schedule {
	struct constraint_set set;
	struct hw_event *owners[MAX_COUNTERS]; /* of each constraint; NULL for the watchdog */
	bool has_exclusive;		       /* then no other group may be added */
};

/* As in a session, a member that does not fit its group is left out, or opened alone if weak. */
static void add_sched_groups(struct rotation *r, const struct hw_group *typed)
{
	const struct evc_event *leader = r->x->plan->events[typed->verdict->leader];
	struct sched_group group = { .verdict = typed->verdict,
				     .is_pinned = attr_get(leader->attr, ATTR_PINNED) };
	size_t first = r->groups.count;

	PUSH(r->x->scratch, r->groups, group);
	FOR_EACH(member, typed->members) {
		struct sched_group alone = { { member, 1, 1 }, typed->verdict, group.is_pinned, 0 };

		if (fit_together(&group.members, &alone.members, GROUP_BINS))
			PUSH(r->x->scratch, group.members, *member);
		else if ((*member)->in_plan->flags & EVC_EVENT_WEAK &&
			 (*member)->context == r->context)
			PUSH(r->x->scratch, r->groups, alone);
	}
	r->groups.at[first] = group;
}

static bool sched_in(struct schedule *schedule, struct sched_group *group, bool is_first)
{
	bool is_exclusive = group->members.at[0]->is_exclusive;
	size_t before = schedule->set.count;

	if (schedule->has_exclusive || (is_exclusive && !is_first) ||
	    before + group->members.count > MAX_COUNTERS)
		return false;
	FOR_EACH(member, group->members) {
		schedule->owners[schedule->set.count] = *member;
		constraint_set_add(&schedule->set, (*member)->constraint);
	}
	if (!constraint_set_fits(&schedule->set)) {
		schedule->set.count = before;
		return false;
	}
	schedule->has_exclusive = is_exclusive;
	group->ticks_running++;
	return true;
}

/* Each event is reported on the first counter that it gets. */
static void name_counters(const struct rotation *r, const struct schedule *schedule)
{
	uint8_t chosen[MAX_COUNTERS];

	if (!match(schedule->set.constraints, schedule->set.count, chosen))
		return;
	for (size_t i = 0; i < schedule->set.count; i++) {
		const char **name = schedule->owners[i] ? &schedule->owners[i]->assignment->counter
							: &r->context->view->watchdog;
		bool two = schedule->set.constraints[i]->takes_pair && chosen[i] < FIRST_FIXED;

		*name = *name
				?: counter_names(&r->x->job->result, r->context->hw,
						 low_bits(1 + two) << chosen[i]);
	}
}

/* Returns whether every flexible group was scheduled. */
static bool tick(const struct rotation *r, struct schedule schedule, size_t head)
{
	size_t count = 0;

	while (count < r->flexible.count &&
	       sched_in(&schedule, r->flexible.at[(head + count) % r->flexible.count], !count))
		count++;
	name_counters(r, &schedule);
	return count == r->flexible.count;
}

static void rotate(struct rotation *r)
{
	struct schedule pinned = { 0 };
	size_t ticks = 1, pins = 0;

	constraint_set_init(&pinned.set, r->context);
	FOR_EACH(group, r->groups) {
		if (group->members.count && group->is_pinned)
			pins += sched_in(&pinned, group, !pins);
		else if (group->members.count)
			PUSH(r->x->scratch, r->flexible, group);
	}
	if (!tick(r, pinned, 0))
		while (ticks < r->flexible.count)
			tick(r, pinned, ticks++);
	FOR_EACH(group, r->groups) {
		FOR_EACH(member, group->members)
			(*member)->assignment->share = (double)group->ticks_running /
						       (double)(group->is_pinned ? 1 : ticks);
		if (!group->ticks_running && !group->verdict->reason)
			group->verdict->reason = "pinned groups leave it no room";
	}
}

void simulate_multiplexing(struct explainer *x, struct pmu_context *context)
{
	struct rotation rotation = { .x = x, .context = context };
	double share = context->hw->source ? 1 : NAN;

	FOR_EACH(typed, context->groups) {
		if (is_limited(context->hw)) {
			add_sched_groups(&rotation, *typed);
			continue;
		}
		FOR_EACH(member, (*typed)->members)
			if ((*member)->context == context)
				(*member)->assignment->share = share;
	}
	if (is_limited(context->hw))
		rotate(&rotation);
}
