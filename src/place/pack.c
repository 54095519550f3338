// SPDX-License-Identifier: MIT
/*
 * The fewest bins that hold some parcels. That is bin packing, so: first fit, then a lower bound,
 * which is usually met, and a search between the two for as long as a budget lasts.
 */
#include "explainer.h"

#include <stdlib.h>

#define RECENT_BINS 256
#define MOST_PARCELS_SEARCHED 256
#define SEARCH_STEPS 20000

struct packer {
	struct arena *scratch;
	enum bin_kind kind;
	parcel_list parcels;
	bidder_list *bins;
	size_t *trial; /* each parcel's bin in the search */
	size_t steps;
};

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
		crowd_add(crowd, (*rival)->demand);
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
			crowd.count = add_leaders(crowd.demands, crowd.count);
		if (is_limited(bidder->contest->bank) && !crowd_fits(&crowd))
			return false;
	}
	return true;
}

/* An empty bin takes anything, even what fits nowhere. */
static bool put(struct packer *p, size_t bin, const struct parcel *parcel)
{
	if (p->bins[bin].count && !fit_together(&p->bins[bin], &parcel->members, p->kind))
		return false;
	FOR_EACH(member, parcel->members)
		PUSH(p->scratch, p->bins[bin], *member);
	return true;
}

static bool is_plain(const struct bidder *bidder)
{
	return is_limited(bidder->contest->bank) && !bidder->is_exclusive &&
	       !bidder->demand->claim_count && !bidder->demand->takes_pair &&
	       !bidder->demand->leader;
}

/* Swapping such parcels changes nothing, so only one of their orders is tried. */
static bool are_alike(const struct parcel *a, const struct parcel *b)
{
	for (size_t i = 0; i < MIN(a->members.count, b->members.count); i++) {
		const struct bidder *one = a->members.at[i], *other = b->members.at[i];

		if (!is_plain(one) || !is_plain(other) || one->contest != other->contest ||
		    one->demand->counters != other->demand->counters ||
		    one->demand->most_general != other->demand->most_general)
			return false;
	}
	return a->members.count == b->members.count;
}

static bool is_like_last(const struct packer *p, size_t i)
{
	return i && are_alike(p->parcels.at[i - 1], p->parcels.at[i]);
}

static size_t first_fit(struct packer *p)
{
	size_t used = 0, bin = 0;

	for (size_t i = 0; i < p->parcels.count; i++) {
		if (!is_like_last(p, i))
			bin = used - MIN(used, RECENT_BINS);
		while (!put(p, bin, p->parcels.at[i]))
			bin++;
		p->parcels.at[i]->bin = bin;
		used = MAX(used, bin + 1);
	}
	return used;
}

static size_t turns_for(size_t wanted, size_t at_once)
{
	return at_once ? (wanted + at_once - 1) / at_once : 0;
}

/* Hall's bound: all who can use only `counters` must take turns on them. */
static size_t turns_on(const struct contest *contest, counter_set counters)
{
	const struct demand *watchdog = watchdog_demand(contest->pmu);
	size_t wanted = 0;

	FOR_EACH(each, contest->rivals) {
		const struct demand *demand = (*each)->demand;

		if (!(demand->counters & ~counters))
			wanted += 1 + (demand->takes_pair && !(demand->counters & ~ANY_GENERAL));
	}
	return turns_for(wanted, count_counters(counters) -
					 (watchdog && !(watchdog->counters & ~counters)));
}

static size_t turns_on_register(struct arena *scratch, const struct contest *contest,
				const struct shared_register *on)
{
	struct map values = { 0 };

	FOR_EACH(each, contest->rivals) {
		const struct demand *demand = (*each)->demand;

		for (size_t i = 0; i < demand->claim_count; i++)
			if (demand->claims[i].on == on)
				*map_insert(scratch, &values, &demand->claims[i].value,
					    sizeof(uint64_t)) = *each;
	}
	return turns_for(values.count, on->copies);
}

static size_t turns_in(struct arena *scratch, const struct contest *contest)
{
	const struct demand *watchdog = watchdog_demand(contest->pmu);
	counter_set general = contest->bank->all & ANY_GENERAL, any = 0;
	struct map seen = { 0 };
	size_t most = 0;

	FOR_EACH(each, contest->rivals) {
		const counter_set *counters = &(*each)->demand->counters;

		if (map_find(&seen, counters, sizeof(*counters)))
			continue;
		*map_insert(scratch, &seen, counters, sizeof(*counters)) = *each;
		most = MAX(most, turns_on(contest, *counters));
		any |= *counters;
	}
	any |= watchdog ? watchdog->counters : 0;
	/* The general counters, with each choice among the fixed ones that could relieve them. */
	for (counter_set choice = any & (FIXED(4) - FIXED(0)), fixed = choice;;
	     fixed = (fixed - 1) & choice) {
		most = MAX(most, turns_on(contest, general | fixed));
		if (!fixed)
			break;
	}
	FOR_EACH(claim, contest->bank->claims)
		most = MAX(most, turns_on_register(scratch, contest, (*claim)->on));
	return most;
}

static size_t lower_bound(struct explainer *x, const parcel_list *parcels)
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

/* Places the parcels from `next` on, given that `used` of the `most` bins have something. */
static bool search(struct packer *p, size_t next, size_t used, size_t most)
{
	if (next == p->parcels.count)
		return true;
	for (size_t bin = is_like_last(p, next) ? p->trial[next - 1] : 0;
	     bin < MIN(used + 1, most) && p->steps < SEARCH_STEPS; bin++) {
		p->steps++;
		if (!put(p, bin, p->parcels.at[next]))
			continue;
		p->trial[next] = bin;
		if (search(p, next + 1, MAX(used, bin + 1), most))
			return true;
		p->bins[bin].count -= p->parcels.at[next]->members.count;
	}
	return false;
}

static bool repack(struct packer *p, size_t most)
{
	for (size_t bin = 0; bin <= most; bin++)
		p->bins[bin].count = 0;
	if (!search(p, 0, 0, most))
		return false;
	for (size_t i = 0; i < p->parcels.count; i++)
		p->parcels.at[i]->bin = p->trial[i];
	return true;
}

static int hardest_first(const void *left, const void *right)
{
	const struct parcel *a = *(struct parcel *const *)left, *b = *(struct parcel *const *)right;
	const struct bidder *one = a->members.at[0], *other = b->members.at[0];

	return COMPARE(b->members.count, a->members.count)			       ?:
		       COMPARE(count_counters(one->demand->counters),
			       count_counters(other->demand->counters))		       ?:
		       COMPARE(one->demand->counters, other->demand->counters)	       ?:
		       COMPARE(other->demand->claim_count, one->demand->claim_count) ?:
		       COMPARE(one->index, other->index);
}

/* Numbers the bins by their first parcels, in the caller's order, and counts them. */
static size_t renumber(struct arena *scratch, const parcel_list *parcels)
{
	size_t *numbers = NEW_ARRAY(scratch, size_t, parcels->count), count = 0;

	FOR_EACH(parcel, *parcels) {
		size_t *number = &numbers[(*parcel)->bin];

		*number = *number ?: ++count;
		(*parcel)->bin = *number - 1;
	}
	return count;
}

size_t pack_parcels(struct explainer *x, const parcel_list *parcels, enum bin_kind kind)
{
	struct packer p = { .scratch = x->scratch, .kind = kind, .parcels = *parcels };
	size_t used, least;

	if (!parcels->count)
		return 1;
	p.parcels.at = arena_copy(p.scratch, parcels->at, parcels->count * sizeof(void *));
	p.bins = NEW_ARRAY(p.scratch, bidder_list, parcels->count);
	p.trial = NEW_ARRAY(p.scratch, size_t, parcels->count);
	SORT(p.parcels, hardest_first);
	used = first_fit(&p);
	least = used > 1 ? lower_bound(x, parcels) : 1;
	if (parcels->count > MOST_PARCELS_SEARCHED)
		p.steps = SEARCH_STEPS;
	while (used > least && repack(&p, used - 1))
		used = renumber(p.scratch, parcels);
	if (used > least && p.steps == SEARCH_STEPS)
		x->passes->are_fewest = false;
	return renumber(p.scratch, parcels);
}
