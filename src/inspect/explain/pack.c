// SPDX-License-Identifier: MIT
/*
 * Packs items into the fewest bins. First fit usually meets the lower bound. If it does not, a
 * search of limited length tries for fewer.
 */
#include "explainer.h"

#include <stdlib.h>

#define RECENT_BINS 256
#define MAX_ITEMS_SEARCHED 256
#define SEARCH_STEPS 20000

struct bin_packer {
	struct arena *scratch;
	enum bin_kind kind;
	bin_item_list items;
	hw_event_list *bins;
	size_t *tentative; /* each item's bin during the search */
	size_t steps;
};

/* An empty bin takes anything, even what fits nowhere. */
static bool put(struct bin_packer *p, size_t bin, const struct bin_item *item)
{
	if (p->bins[bin].count && !fit_together(&p->bins[bin], &item->members, p->kind))
		return false;
	FOR_EACH(member, item->members)
		PUSH(p->scratch, p->bins[bin], *member);
	return true;
}

static bool needs_only_a_counter(const struct hw_event *event)
{
	return is_limited(event->context->hw) && !event->is_exclusive &&
	       !event->constraint->claim_count && !event->constraint->takes_pair &&
	       !event->constraint->leader;
}

/* Swapping such items changes nothing, so only one of their orders is tried. */
static bool are_interchangeable(const struct bin_item *a, const struct bin_item *b)
{
	for (size_t i = 0; i < MIN(a->members.count, b->members.count); i++) {
		const struct hw_event *one = a->members.at[i], *other = b->members.at[i];

		if (!needs_only_a_counter(one) || !needs_only_a_counter(other) ||
		    one->context != other->context ||
		    one->constraint->counters != other->constraint->counters ||
		    one->constraint->max_general != other->constraint->max_general)
			return false;
	}
	return a->members.count == b->members.count;
}

static bool is_like_last(const struct bin_packer *p, size_t i)
{
	return i && are_interchangeable(p->items.at[i - 1], p->items.at[i]);
}

static size_t first_fit(struct bin_packer *p)
{
	size_t used = 0, bin = 0;

	for (size_t i = 0; i < p->items.count; i++) {
		if (!is_like_last(p, i))
			bin = used - MIN(used, RECENT_BINS);
		while (!put(p, bin, p->items.at[i]))
			bin++;
		p->items.at[i]->bin = bin;
		used = MAX(used, bin + 1);
	}
	return used;
}

/* Packs the items from `next` on into `most` bins, of which `used` are not empty. */
static bool search(struct bin_packer *p, size_t next, size_t used, size_t most)
{
	if (next == p->items.count)
		return true;
	for (size_t bin = is_like_last(p, next) ? p->tentative[next - 1] : 0;
	     bin < MIN(used + 1, most) && p->steps < SEARCH_STEPS; bin++) {
		p->steps++;
		if (!put(p, bin, p->items.at[next]))
			continue;
		p->tentative[next] = bin;
		if (search(p, next + 1, MAX(used, bin + 1), most))
			return true;
		p->bins[bin].count -= p->items.at[next]->members.count;
	}
	return false;
}

static bool repack(struct bin_packer *p, size_t most)
{
	for (size_t bin = 0; bin <= most; bin++)
		p->bins[bin].count = 0;
	if (!search(p, 0, 0, most))
		return false;
	for (size_t i = 0; i < p->items.count; i++)
		p->items.at[i]->bin = p->tentative[i];
	return true;
}

static int compare_constraints(const struct constraint *a, const struct constraint *b)
{
	if (count_counters(a->counters) != count_counters(b->counters))
		return COMPARE(count_counters(a->counters), count_counters(b->counters));
	return COMPARE(a->counters, b->counters) ?: COMPARE(b->claim_count, a->claim_count);
}

static int hardest_first(const void *left, const void *right)
{
	const struct bin_item *a = *(struct bin_item *const *)left,
			      *b = *(struct bin_item *const *)right;
	const struct hw_event *one = a->members.at[0], *other = b->members.at[0];

	if (a->members.count != b->members.count)
		return COMPARE(b->members.count, a->members.count);
	return compare_constraints(one->constraint, other->constraint)
		       ?: COMPARE(one->index, other->index);
}

/* Numbers the bins by their first items, in the caller's order, and counts them. */
static size_t renumber(struct arena *scratch, const bin_item_list *items)
{
	size_t *numbers = NEW_ARRAY(scratch, size_t, items->count), count = 0;

	FOR_EACH(item, *items) {
		size_t *number = &numbers[(*item)->bin];

		*number = *number ?: ++count;
		(*item)->bin = *number - 1;
	}
	return count;
}

size_t pack_items(struct explainer *x, const bin_item_list *items, enum bin_kind kind)
{
	struct bin_packer p = { .scratch = x->scratch, .kind = kind, .items = *items };
	size_t used, least;

	if (!items->count)
		return 1;
	p.items.at = arena_copy(p.scratch, items->at, items->count * sizeof(void *));
	p.bins = NEW_ARRAY(p.scratch, hw_event_list, items->count);
	p.tentative = NEW_ARRAY(p.scratch, size_t, items->count);
	SORT(p.items, hardest_first);
	used = first_fit(&p);
	least = used > 1 ? min_bins(x, items) : 1;
	if (items->count > MAX_ITEMS_SEARCHED)
		p.steps = SEARCH_STEPS;
	while (used > least && repack(&p, used - 1))
		used = renumber(p.scratch, items);
	if (used > least && p.steps == SEARCH_STEPS)
		x->passes->is_minimal = false;
	return renumber(p.scratch, items);
}
