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
	       !bidder->constraint->claim_count && !bidder->constraint->takes_pair &&
	       !bidder->constraint->leader;
}

/* Swapping such parcels changes nothing, so only one of their orders is tried. */
static bool are_alike(const struct parcel *a, const struct parcel *b)
{
	for (size_t i = 0; i < MIN(a->members.count, b->members.count); i++) {
		const struct bidder *one = a->members.at[i], *other = b->members.at[i];

		if (!is_plain(one) || !is_plain(other) || one->contest != other->contest ||
		    one->constraint->counters != other->constraint->counters ||
		    one->constraint->most_general != other->constraint->most_general)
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

static int compare_demands(const struct constraint *a, const struct constraint *b)
{
	if (count_counters(a->counters) != count_counters(b->counters))
		return COMPARE(count_counters(a->counters), count_counters(b->counters));
	return COMPARE(a->counters, b->counters) ?: COMPARE(b->claim_count, a->claim_count);
}

static int hardest_first(const void *left, const void *right)
{
	const struct parcel *a = *(struct parcel *const *)left, *b = *(struct parcel *const *)right;
	const struct bidder *one = a->members.at[0], *other = b->members.at[0];

	if (a->members.count != b->members.count)
		return COMPARE(b->members.count, a->members.count);
	return compare_demands(one->constraint, other->constraint)
		       ?: COMPARE(one->index, other->index);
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
	least = used > 1 ? least_bins(x, parcels) : 1;
	if (parcels->count > MOST_PARCELS_SEARCHED)
		p.steps = SEARCH_STEPS;
	while (used > least && repack(&p, used - 1))
		used = renumber(p.scratch, parcels);
	if (used > least && p.steps == SEARCH_STEPS)
		x->passes->is_minimal = false;
	return renumber(p.scratch, parcels);
}
