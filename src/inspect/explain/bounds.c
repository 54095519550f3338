// SPDX-License-Identifier: MIT
/* Whether events fit their PMUs at once, and a lower bound on the bins that they need. */
#include "explainer.h"

static bool can_mix(const struct hw_event *a, const struct hw_event *b)
{
	return a->in_plan->leader == b->in_plan->leader ||
	       (a->context->hw->source && !a->is_exclusive && !b->is_exclusive);
}

/* Fills each PMU's `candidates`, so that an event is compared only with those of its own PMU. */
static void sort_by_pmu(const hw_event_list *some, const hw_event_list *more)
{
	const hw_event_list *both[] = { some, more };

	FOR_ARRAY(list, both)
		FOR_EACH(each, **list)
			(*each)->context->candidates.count = 0;
	FOR_ARRAY(list, both) {
		FOR_EACH(each, **list) {
			struct pmu_context *context = (*each)->context;

			PUSH(&target_job(context->pmu->target)->scratch, context->candidates,
			     *each);
		}
	}
}

static bool collect_constraints(struct constraint_set *set, const struct hw_event *event)
{
	constraint_set_init(set, event->context);
	FOR_EACH(other, event->context->candidates) {
		if (!can_mix(event, *other))
			return false;
		constraint_set_add(set, (*other)->constraint);
	}
	return true;
}

bool fit_together(const hw_event_list *some, const hw_event_list *more, enum bin_kind kind)
{
	const struct hw_event *last = NULL;

	sort_by_pmu(some, more);
	FOR_EACH(each, *more) {
		const struct hw_event *event = *each;
		struct constraint_set set;

		if (last && last->context == event->context &&
		    last->in_plan->leader == event->in_plan->leader)
			continue;
		last = event;
		if (kind == GROUP_BINS &&
		    event->context->candidates.count < some->count + more->count)
			return false;
		if (!collect_constraints(&set, event))
			return false;
		if (kind == GROUP_BINS)
			set.count = add_leaders(set.constraints, set.count);
		if (is_limited(event->context->hw) && !constraint_set_fits(&set))
			return false;
	}
	return true;
}

static size_t bins_for(size_t wanted, size_t at_once)
{
	return at_once ? (wanted + at_once - 1) / at_once : 0;
}

/* Hall's bound: the events that can use only `counters` must share them. */
static size_t bins_for_counters(const struct pmu_context *context, counter_mask counters)
{
	const struct constraint *watchdog = watchdog_constraint(context->pmu);
	size_t wanted = 0;

	FOR_EACH(each, context->candidates) {
		const struct constraint *constraint = (*each)->constraint;

		if (!(constraint->counters & ~counters))
			wanted += 1 + (constraint->takes_pair &&
				       !(constraint->counters & ~ANY_GENERAL));
	}
	return bins_for(wanted,
			count_counters(counters) - (watchdog && !(watchdog->counters & ~counters)));
}

static size_t bins_for_register(struct arena *scratch, const struct pmu_context *context,
				const struct shared_register *on)
{
	struct map values = { 0 };

	FOR_EACH(each, context->candidates) {
		const struct constraint *constraint = (*each)->constraint;

		for (size_t i = 0; i < constraint->claim_count; i++)
			if (constraint->claims[i].on == on)
				*map_insert(scratch, &values, &constraint->claims[i].value,
					    sizeof(uint64_t)) = *each;
	}
	return bins_for(values.count, on->copies);
}

static size_t bins_for_pmu(struct arena *scratch, const struct pmu_context *context)
{
	const struct constraint *watchdog = watchdog_constraint(context->pmu);
	counter_mask general = context->hw->all & ANY_GENERAL, any = 0;
	struct map seen = { 0 };
	size_t most = 0;

	FOR_EACH(each, context->candidates) {
		const counter_mask *counters = &(*each)->constraint->counters;

		if (map_find(&seen, counters, sizeof(*counters)))
			continue;
		*map_insert(scratch, &seen, counters, sizeof(*counters)) = *each;
		most = MAX(most, bins_for_counters(context, *counters));
		any |= *counters;
	}
	any |= watchdog ? watchdog->counters : 0;
	/* Try the general counters together with each subset of the usable fixed ones. */
	for (counter_mask usable = any & (FIXED(4) - FIXED(0)), fixed = usable;;
	     fixed = (fixed - 1) & usable) {
		most = MAX(most, bins_for_counters(context, general | fixed));
		if (!fixed)
			break;
	}
	FOR_EACH(claim, context->hw->claims)
		most = MAX(most, bins_for_register(scratch, context, (*claim)->on));
	return most;
}

size_t min_bins(struct explainer *x, const bin_item_list *items)
{
	hw_event_list all = { 0 };
	size_t most = 1;

	FOR_EACH(item, *items) {
		if (!fits_alone(&(*item)->members, PASS_BINS))
			continue;
		FOR_EACH(member, (*item)->members)
			PUSH(x->scratch, all, *member);
	}
	sort_by_pmu(&all, &(hw_event_list){ 0 });
	FOR_EACH(each, all)
		if (*each == (*each)->context->candidates.at[0] && is_limited((*each)->context->hw))
			most = MAX(most, bins_for_pmu(x->scratch, (*each)->context));
	return most;
}
