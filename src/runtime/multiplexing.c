// SPDX-License-Identifier: MIT
/*
 * A task's counter that is kept to some CPUs stands still both when the task is elsewhere and when
 * it waits for its turn, and the kernel's times do not tell which. So this works out beforehand
 * whether a PMU's events must take turns.
 */
#include "constraint.h"
#include "session.h"

static bool is_open_on(const struct counter *counter, const struct pmu *pmu)
{
	return counter->opened && !counter->on_machine && counter->event->pmu &&
	       equal(counter->event->pmu, pmu->name);
}

/* A sum over all core types is scaled by the time that none of them ran, and needs no help. */
static bool stays_confined(const struct evc_session *session, const struct counter *counter)
{
	size_t output = counter->event->output;

	return counter->start.count.flags & EVC_COUNT_SOME_CPUS &&
	       (counter->start.on_listed_cpus || output == EVC_NONE ||
		session->plan->outputs[output]->part_count < session->core_types);
}

static bool must_take_turns(struct opener *opener, struct pmu *pmu)
{
	const struct evc_session *session = opener->session;
	const struct counter *end = session->counters + session->plan->event_count;
	VEC(const struct constraint *) constraints = { 0 };
	bool matters = false;

	for (const struct counter *counter = session->counters; counter < end; counter++)
		matters |= is_open_on(counter, pmu) && stays_confined(session, counter);
	for (const struct counter *counter = session->counters; matters && counter < end; counter++)
		if (is_open_on(counter, pmu))
			PUSH(&opener->job->scratch, constraints,
			     event_constraint(pmu, counter->event));
	return constraints.count > 1 &&
	       constraints_fit(pmu, constraints.at, constraints.count) == FIT_NO;
}

static void mark_groups(struct evc_session *session, const struct pmu *pmu)
{
	FOR_EACH(group, session->groups) {
		const struct counter *leader = &session->counters[(*group)->members.at[0].event];
		bool takes_turns = false;

		FOR_EACH(member, (*group)->members)
			takes_turns |= is_open_on(&session->counters[member->event], pmu);
		if (takes_turns && !attr_get(&leader->attr, ATTR_PINNED))
			FOR_EACH(member, (*group)->members)
				session->counters[member->event].start.takes_turns = true;
	}
}

void find_multiplexing(struct opener *opener)
{
	struct evc_session *session = opener->session;
	bool any_is_confined = false;

	for (size_t i = 0; i < session->plan->event_count; i++)
		any_is_confined |= stays_confined(session, &session->counters[i]);
	if (any_is_confined)
		FOR_EACH(pmu, *target_core_pmus(opener->target))
			if (must_take_turns(opener, *pmu))
				mark_groups(session, *pmu);
}
