// SPDX-License-Identifier: MIT
/* Bidders that want the same PMU: whether they fit at once, and how many turns they need. */
#include "explainer.h"

static bool can_mix(const struct bidder *a, const struct bidder *b)
{
	return a->event->leader == b->event->leader ||
	       (a->contest->bank->source && !a->is_exclusive && !b->is_exclusive);
}

/* Sorts bidders by PMU, so that a thousand uncore boxes need not each look at all the others. */
static void find_rivals(const bidder_list *some, const bidder_list *more)
{
	const bidder_list *both[] = { some, more };

	FOR_ARRAY(list, both)
		FOR_EACH(each, **list)
			(*each)->contest->rivals.count = 0;
	FOR_ARRAY(list, both) {
		FOR_EACH(each, **list) {
			struct contest *contest = (*each)->contest;

			PUSH(&target_job(contest->pmu->target)->scratch, contest->rivals, *each);
		}
	}
}

static bool gather(struct crowd *crowd, const struct bidder *bidder)
{
	crowd_begin(crowd, bidder->contest);
	FOR_EACH(rival, bidder->contest->rivals) {
		if (!can_mix(bidder, *rival))
			return false;
		crowd_add(crowd, (*rival)->constraint);
	}
	return true;
}

bool fit_together(const bidder_list *some, const bidder_list *more, enum bin_kind kind)
{
	const struct bidder *last = NULL;

	find_rivals(some, more);
	FOR_EACH(each, *more) {
		const struct bidder *bidder = *each;
		struct crowd crowd;

		if (last && last->contest == bidder->contest &&
		    last->event->leader == bidder->event->leader)
			continue;
		last = bidder;
		if (kind == GROUP_BINS && bidder->contest->rivals.count < some->count + more->count)
			return false;
		if (!gather(&crowd, bidder))
			return false;
		if (kind == GROUP_BINS)
			crowd.count = add_leaders(crowd.constraints, crowd.count);
		if (is_limited(bidder->contest->bank) && !crowd_fits(&crowd))
			return false;
	}
	return true;
}

static size_t turns_for(size_t wanted, size_t at_once)
{
	return at_once ? (wanted + at_once - 1) / at_once : 0;
}

/* Hall's bound: all who can use only `counters` must take turns on them. */
static size_t turns_on(const struct contest *contest, counter_mask counters)
{
	const struct constraint *watchdog = watchdog_constraint(contest->pmu);
	size_t wanted = 0;

	FOR_EACH(each, contest->rivals) {
		const struct constraint *constraint = (*each)->constraint;

		if (!(constraint->counters & ~counters))
			wanted += 1 + (constraint->takes_pair &&
				       !(constraint->counters & ~ANY_GENERAL));
	}
	return turns_for(wanted, count_counters(counters) -
					 (watchdog && !(watchdog->counters & ~counters)));
}

static size_t turns_on_register(struct arena *scratch, const struct contest *contest,
				const struct shared_register *on)
{
	struct map values = { 0 };

	FOR_EACH(each, contest->rivals) {
		const struct constraint *constraint = (*each)->constraint;

		for (size_t i = 0; i < constraint->claim_count; i++)
			if (constraint->claims[i].on == on)
				*map_insert(scratch, &values, &constraint->claims[i].value,
					    sizeof(uint64_t)) = *each;
	}
	return turns_for(values.count, on->copies);
}

static size_t turns_in(struct arena *scratch, const struct contest *contest)
{
	const struct constraint *watchdog = watchdog_constraint(contest->pmu);
	counter_mask general = contest->bank->all & ANY_GENERAL, any = 0;
	struct map seen = { 0 };
	size_t most = 0;

	FOR_EACH(each, contest->rivals) {
		const counter_mask *counters = &(*each)->constraint->counters;

		if (map_find(&seen, counters, sizeof(*counters)))
			continue;
		*map_insert(scratch, &seen, counters, sizeof(*counters)) = *each;
		most = MAX(most, turns_on(contest, *counters));
		any |= *counters;
	}
	any |= watchdog ? watchdog->counters : 0;
	/* The general counters, with each choice among the fixed ones that could relieve them. */
	for (counter_mask choice = any & (FIXED(4) - FIXED(0)), fixed = choice;;
	     fixed = (fixed - 1) & choice) {
		most = MAX(most, turns_on(contest, general | fixed));
		if (!fixed)
			break;
	}
	FOR_EACH(claim, contest->bank->claims)
		most = MAX(most, turns_on_register(scratch, contest, (*claim)->on));
	return most;
}

size_t least_bins(struct explainer *x, const parcel_list *parcels)
{
	bidder_list all = { 0 };
	size_t most = 1;

	FOR_EACH(parcel, *parcels) {
		if (!fits_alone(&(*parcel)->members, PASS_BINS))
			continue;
		FOR_EACH(member, (*parcel)->members)
			PUSH(x->scratch, all, *member);
	}
	find_rivals(&all, &(bidder_list){ 0 });
	FOR_EACH(each, all)
		if (*each == (*each)->contest->rivals.at[0] && is_limited((*each)->contest->bank))
			most = MAX(most, turns_in(x->scratch, (*each)->contest));
	return most;
}
