// SPDX-License-Identifier: MIT
/* Divides a plan into passes: merges the events that must stay together, then packs them. */
#include "explainer.h"

struct pass_items {
	struct arena *scratch;
	struct bin_item **items; /* by the index of an event; NULL if it needs no counter */
};

static void merge(struct pass_items *p, size_t one, size_t other)
{
	struct bin_item *into = p->items[one], *from = p->items[other];

	if (into == from)
		return;
	if (into->members.count < from->members.count) {
		merge(p, other, one);
		return;
	}
	FOR_EACH(member, from->members) {
		PUSH(p->scratch, into->members, *member);
		p->items[(*member)->index] = into;
	}
}

static void merge_parts(struct pass_items *p, const struct evc_output *output)
{
	size_t first = EVC_NONE;

	for (const size_t *part = output->parts; part < output->parts + output->part_count; part++)
		if (p->items[*part])
			merge(p, first = MIN(first, *part), *part);
}

/*
 * The members are already merged with their parts on other core types, where the group may not fit.
 */
static bool can_stay_whole(struct pass_items *p, const struct hw_group *group)
{
	struct map seen = { 0 };
	hw_event_list all = { 0 };

	if (group->verdict->fit != EVC_FITS || group->members.count < 2)
		return group->verdict->fit == EVC_FIT_UNKNOWN;
	FOR_EACH(member, group->members) {
		struct bin_item **item = &p->items[(*member)->index];
		void **slot = map_insert(p->scratch, &seen, item, sizeof(void *));

		for (size_t i = 0; !*slot && i < (*item)->members.count; i++)
			PUSH(p->scratch, all, (*item)->members.at[i]);
		*slot = *item;
	}
	return seen.count > 1 && fits_alone(&all, PASS_BINS);
}

/* Whether `member` opens only with the group's first event as its leader. */
static bool needs_leader(const struct hw_group *group, const struct hw_event *member)
{
	return member->constraint->leader &&
	       member->constraint->leader->config == group->members.at[0]->constraint->config;
}

static void merge_members(struct pass_items *p, const struct hw_group *group, bool all)
{
	FOR_EACH(member, group->members)
		if (all || needs_leader(group, *member))
			merge(p, group->members.at[0]->index, (*member)->index);
}

void divide_into_passes(struct explainer *x)
{
	struct pass_items p = { x->scratch,
				NEW_ARRAY(x->scratch, struct bin_item *, x->plan->event_count) };
	bin_item_list items = { 0 };

	FOR_EACH(event, x->hw_events) {
		struct bin_item *item = p.items[(*event)->index] = NEW(x->scratch, struct bin_item);

		*item = (struct bin_item){ { event, 1, 1 }, EVC_NONE };
	}
	for (size_t i = 0; i < x->plan->output_count; i++)
		merge_parts(&p, x->plan->outputs[i]);
	FOR_EACH(group, x->groups)
		merge_members(&p, *group, false);
	FOR_EACH(group, x->groups)
		merge_members(&p, *group, can_stay_whole(&p, *group));
	FOR_EACH(event, x->hw_events) {
		struct bin_item *item = p.items[(*event)->index];

		if (item->bin == EVC_NONE)
			PUSH(x->scratch, items, item);
		item->bin = 0;
	}
	FOR_EACH(item, items)
		x->passes->some_do_not_fit |= !fits_alone(&(*item)->members, PASS_BINS);
	x->passes->count = pack_items(x, &items, PASS_BINS);
	FOR_EACH(event, x->hw_events) {
		(*event)->assignment->pass = p.items[(*event)->index]->bin;
		if (!(*event)->context->hw->source && x->passes->count > 1)
			x->passes->is_minimal = false;
	}
}

/* The pass of the first event that has one, among an output's parts and then in their groups. */
static size_t pass_of_output(struct evc_assignment *const *assignments,
			     const struct evc_output *output)
{
	size_t pass = EVC_NONE;

	for (size_t i = 0; pass == EVC_NONE && i < output->part_count; i++)
		pass = assignments[output->parts[i]]->pass;
	for (size_t i = 0; pass == EVC_NONE && i < output->part_count; i++) {
		const struct evc_verdict *group = assignments[output->parts[i]]->group;

		for (size_t member = 0; pass == EVC_NONE && member < group->size; member++)
			pass = assignments[group->leader + member]->pass;
	}
	return pass;
}

void set_effective_passes(const struct evc_plan *plan, struct evc_assignment *const *assignments)
{
	for (size_t i = 0; i < plan->event_count; i++) {
		size_t pass = assignments[i]->pass, output = plan->events[i]->output;

		if (pass == EVC_NONE && output != EVC_NONE)
			pass = pass_of_output(assignments, plan->outputs[output]);
		assignments[i]->effective_pass = pass == EVC_NONE ? 0 : pass;
	}
}
