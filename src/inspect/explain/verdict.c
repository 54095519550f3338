// SPDX-License-Identifier: MIT
/* Whether a group fits; and if not, which of its members collide, and how it could be split. */
#include "explainer.h"
#include "text.h"

static struct constraint_set constraints_of(const hw_event_list *members,
					    const struct hw_event *but)
{
	struct constraint_set set;

	constraint_set_init(&set, members->at[0]->context);
	FOR_EACH(member, *members)
		if (*member != but)
			constraint_set_add(&set, (*member)->constraint);
	return set;
}

static bool fit_without(const hw_event_list *members, const struct hw_event *but)
{
	struct constraint_set set = constraints_of(members, but);

	return constraint_set_fits(&set);
}

/*
 * Finds a minimal set that does not fit: adds members until they do not fit, then drops each one
 * without which the rest still do not.
 */
static hw_event_list find_collision(struct explainer *x, const struct hw_group *group)
{
	hw_event_list collision = { 0 };

	do
		PUSH(x->scratch, collision, group->members.at[collision.count]);
	while (fit_without(&collision, NULL));
	for (size_t i = collision.count - 1; i-- > 0;)
		if (!fit_without(&collision, collision.at[i]))
			memmove(&collision.at[i], &collision.at[i + 1],
				(--collision.count - i) * sizeof(void *));
	return collision;
}

static bool fits_without_smt_limit(struct arena *scratch, struct constraint_set set)
{
	for (size_t i = 0; i < MIN(set.count, MAX_COUNTERS); i++) {
		struct constraint *copy = arena_copy(scratch, set.constraints[i], sizeof(*copy));

		copy->max_general = 0;
		set.constraints[i] = copy;
	}
	return constraint_set_fits(&set);
}

static const char *describe(struct explainer *x, const hw_event_list *collision)
{
	const struct pmu_context *context = collision->at[0]->context;
	struct constraint_set set = constraints_of(collision, NULL);
	const struct shared_register *oversubscribed =
		oversubscribed_register(set.constraints, set.count);
	bool blames_watchdog =
		context->hw->has_watchdog && match(set.constraints + 1, collision->count, NULL);
	struct text text = { .arena = &x->job->result };
	counter_mask counters = 0;
	size_t pairs = 0;

	FOR_EACH(member, *collision) {
		counters |= (*member)->constraint->counters;
		pairs += (*member)->constraint->takes_pair;
	}
	if (oversubscribed)
		text_printf(&text, "%zu events need different values in %u %s register%s",
			    collision->count, oversubscribed->copies, oversubscribed->name,
			    plural(oversubscribed->copies));
	else if (fits_without_smt_limit(x->scratch, set))
		text_printf(&text,
			    "with SMT on, an erratum of one of these %zu events leaves only %u "
			    "general counters",
			    collision->count, general_limit(set.constraints, set.count));
	else if (!counters)
		text_printf(&text, "no counter of %s can count the event", context->pmu->name);
	else
		text_printf(&text, "%zu event%s can use only %u counter%s (%s)", collision->count,
			    plural(collision->count), count_counters(counters),
			    plural(count_counters(counters)),
			    counter_names(x->scratch, context->hw, counters));
	if (pairs && !oversubscribed)
		text_printf(&text, "%s %zu of them take%s two", blames_watchdog ? "," : ", and",
			    pairs, pairs == 1 ? "s" : "");
	if (blames_watchdog)
		text_add(&text, ", and the NMI watchdog holds one");
	return text.data;
}

/* A leader that evc added is in no part, since each part that needs one would get its own. */
static void split(struct explainer *x, struct hw_group *group)
{
	bin_item_list items = { 0 };

	group->verdict->part_count = 0;
	FOR_EACH(member, group->members) {
		struct bin_item *item = NEW(x->scratch, struct bin_item);

		item->members = (hw_event_list){ member, 1, 1 };
		if (!fits_alone(&item->members, GROUP_BINS))
			return;
		if (!((*member)->in_plan->flags & EVC_EVENT_IMPLIED))
			PUSH(x->scratch, items, item);
	}
	group->verdict->part_count = pack_items(x, &items, GROUP_BINS);
	FOR_EACH(item, items)
		(*item)->members.at[0]->assignment->part = (*item)->bin;
}

static hw_event_list on_two_pmus(struct explainer *x, const struct hw_group *group)
{
	hw_event_list two = { 0 };

	FOR_EACH(member, group->members)
		if (!two.count || (two.count == 1 && (*member)->context != two.at[0]->context))
			PUSH(x->scratch, two, *member);
	return two;
}

void check_group(struct explainer *x, struct hw_group *group)
{
	const struct pmu_context *context = group->members.at[0]->context;
	struct evc_verdict *verdict = group->verdict;
	hw_event_list collision = on_two_pmus(x, group);

	if (collision.count == 2) {
		verdict->reason =
			arena_printf(&x->job->result, "a group cannot span %s and %s",
				     context->pmu->name, collision.at[1]->context->pmu->name);
	} else if (!context->hw->source) {
		verdict->fit = EVC_FIT_UNKNOWN;
		verdict->reason = arena_printf(&x->job->result, "the counters of %s are not known",
					       context->pmu->name);
		return;
	} else if (!is_limited(context->hw) || fit_without(&group->members, NULL)) {
		return;
	} else {
		collision = find_collision(x, group);
		verdict->reason = describe(x, &collision);
	}
	verdict->fit = EVC_DOES_NOT_FIT;
	FOR_EACH(member, collision)
		(*member)->assignment->collides = true;
	split(x, group);
}
