// SPDX-License-Identifier: MIT
/*
 * A ratio of counts that were taken in different turns is an estimate, so a formula's events go in
 * one group if they fit. Formulas share a group while it has room, and else repeat an event.
 */
#include "metric.h"

#include <stdlib.h>

/* With no bounds, thousands of metrics that share an event would each try every group. */
#define MOST_TRIED 32  /* of an input's bundles, the latest */
#define MOST_SEATS 256 /* in a bundle that takes more, where a PMU has no limit */

struct bundle {
	size_t number;
	size_t shared; /* how many inputs it has of the metric that is being seated */
	VEC(struct seat *) seats;
	bool is_closed;	   /* the user typed it, or nobody knows whether it has room */
	struct map groups; /* by PMU */
};

struct gatherer {
	struct binder *b;
	struct compiler *c;
	struct arena *scratch;
	size_t bundle_count;
	VEC(struct bundle *) candidates;
	struct map seats_in; /* by bundle and input */
	VEC(struct seat *) seats;
	VEC(struct input *) trial;
	VEC(const struct constraint *) constraints;
};

static struct seat *new_seat(struct gatherer *g, struct input *input)
{
	struct seat *seat = NEW(g->scratch, struct seat);

	*seat = (struct seat){ .input = input, .output = EVC_NONE };
	PUSH(g->scratch, input->seats, seat);
	PUSH(g->scratch, g->seats, seat);
	return seat;
}

static struct bundle *new_bundle(struct gatherer *g, bool is_closed)
{
	struct bundle *bundle = NEW(g->scratch, struct bundle);

	bundle->is_closed = is_closed;
	bundle->number = g->bundle_count++;
	return bundle;
}

static struct seat *seat_in(const struct gatherer *g, const struct bundle *bundle,
			    const struct input *input)
{
	const void *key[] = { bundle, input };

	return map_find(&g->seats_in, key, sizeof(key));
}

static struct seat *seat_alone(struct input *input)
{
	for (; input->first_alone < input->seats.count; input->first_alone++)
		if (!input->seats.at[input->first_alone]->bundle)
			return input->seats.at[input->first_alone];
	return NULL;
}

static void join(struct gatherer *g, struct bundle *bundle, struct seat *seat)
{
	const void *key[] = { bundle, seat->input };
	void **first = map_insert(g->scratch, &g->seats_in,
				  arena_copy(g->scratch, key, sizeof(key)), sizeof(key));

	*first = *first ?: seat;
	seat->bundle = bundle;
	PUSH(g->scratch, bundle->seats, seat);
	bundle->is_closed |= bundle->seats.count >= MOST_SEATS;
}

/* A metric of one core type takes that type's part of a sum, and no second counter for it. */
static void seat_core_types(struct gatherer *g, struct draft **drafts, size_t count)
{
	for (size_t i = 0; count > 1 && i < count; i++) {
		struct input *input;

		if (!(drafts[i]->event.flags & EVC_EVENT_CORE_TYPE) ||
		    drafts[i]->group->first->next)
			continue;
		input = input_of(g->b, &drafts[i], 1);
		if (input->name)
			new_seat(g, input)->original = drafts[i];
	}
}

/* What the user typed is counted anyway. An event that stands alone may yet join a bundle. */
static void seat_typed(struct gatherer *g)
{
	struct draft **drafts = g->c->drafts.at;
	struct map bundles = { 0 };

	for (size_t i = 0; i < g->c->outputs.count; drafts += g->c->outputs.at[i++]->part_count) {
		size_t count = g->c->outputs.at[i]->part_count;
		const struct draft *first = *drafts;
		struct seat *seat;
		void **bundle;

		if (first->event.unavailable || first->original ||
		    (!first->event.tool && !equal(first->event.cgroup ?: "", g->b->cgroup ?: "")))
			continue;
		seat = new_seat(g, input_of(g->b, drafts, count));
		seat->output = i;
		seat->drafts = arena_copy(g->scratch, drafts, count * sizeof(void *));
		seat_core_types(g, drafts, count);
		if (!first->group->first->next)
			continue;
		bundle = map_insert(g->scratch, &bundles, &first->group, sizeof(void *));
		join(g, *bundle = *bundle ?: new_bundle(g, true), seat);
	}
}

static const struct constraint *demand_at(struct gatherer *g, struct input *input, size_t part)
{
	const struct draft *draft = &input->parts.at[part];

	input->constraints =
		input->constraints
			?: NEW_ARRAY(g->scratch, const struct constraint *, input->parts.count);
	if (!input->constraints[part])
		input->constraints[part] = event_constraint(draft->pmu, &draft->event);
	return input->constraints[part];
}

/* Yes at once if an input before `first` is on this PMU, and so has been asked about. */
static enum fit fit_on(struct gatherer *g, struct pmu *pmu, size_t first)
{
	g->constraints.count = 0;
	for (size_t i = 0; i < g->trial.count; i++) {
		for (size_t part = 0; part < g->trial.at[i]->parts.count; part++) {
			if (g->trial.at[i]->parts.at[part].pmu != pmu)
				continue;
			if (i < first)
				return FIT_YES;
			PUSH(g->scratch, g->constraints, demand_at(g, g->trial.at[i], part));
		}
	}
	return constraints_fit(pmu, g->constraints.at, g->constraints.count);
}

/* `bundle` may be NULL. */
static enum fit fit_with(struct gatherer *g, const struct pending *pending,
			 const struct bundle *bundle)
{
	enum fit all = FIT_YES;
	size_t added;

	g->trial.count = 0;
	FOR_EACH(input, pending->inputs)
		if ((*input)->needs_counters && !seat_in(g, bundle, *input))
			PUSH(g->scratch, g->trial, *input);
	added = g->trial.count;
	for (size_t i = 0; bundle && i < bundle->seats.count; i++)
		PUSH(g->scratch, g->trial, bundle->seats.at[i]->input);
	for (size_t i = 0; i < added; i++) {
		FOR_EACH(part, g->trial.at[i]->parts) {
			enum fit fit = hardware_of(part) ? fit_on(g, part->pmu, i) : FIT_YES;

			if (fit == FIT_NO)
				return fit;
			all = fit == FIT_YES ? all : fit;
		}
	}
	return all;
}

static int most_shared_first(const void *left, const void *right)
{
	const struct bundle *a = *(struct bundle *const *)left, *b = *(struct bundle *const *)right;

	return COMPARE(b->shared, a->shared) ?: COMPARE(a->number, b->number);
}

static void find_candidates(struct gatherer *g, const struct pending *pending)
{
	FOR_EACH(bundle, g->candidates)
		(*bundle)->shared = 0;
	g->candidates.count = 0;
	FOR_EACH(each, pending->inputs) {
		const struct input *input = *each;
		size_t count = input->needs_counters ? input->seats.count : 0;

		for (size_t i = count - MIN(count, MOST_TRIED); i < count; i++) {
			struct bundle *bundle = input->seats.at[i]->bundle;

			if (seat_in(g, bundle, input) == input->seats.at[i] && !bundle->shared++)
				PUSH(g->scratch, g->candidates, bundle);
		}
	}
	SORT(g->candidates, most_shared_first);
}

/* The one that has most of the inputs already, and room for the rest; NULL if they fit in none. */
static struct bundle *bundle_for(struct gatherer *g, const struct pending *pending)
{
	enum fit alone = fit_with(g, pending, NULL);

	find_candidates(g, pending);
	FOR_EACH(each, g->candidates) {
		struct bundle *bundle = *each;

		if (bundle->shared == pending->counters ||
		    (alone == FIT_YES && !bundle->is_closed &&
		     fit_with(g, pending, bundle) == FIT_YES))
			return bundle;
	}
	return alone == FIT_NO ? NULL : new_bundle(g, alone == FIT_UNKNOWN);
}

static void seat_together(struct gatherer *g, struct pending *pending)
{
	struct bundle *bundle = bundle_for(g, pending);

	for (size_t i = 0; bundle && i < pending->inputs.count; i++) {
		struct input *input = pending->inputs.at[i];

		if (!input->needs_counters)
			continue;
		if (!seat_in(g, bundle, input))
			join(g, bundle, seat_alone(input) ?: new_seat(g, input));
		pending->seats[i] = seat_in(g, bundle, input);
	}
}

/* Whatever has no seat yet takes any that counts its event. */
static void seat_rest(struct gatherer *g, struct pending *pending)
{
	for (size_t i = 0; i < pending->inputs.count; i++) {
		struct input *input = pending->inputs.at[i];

		if (!pending->seats[i])
			pending->seats[i] =
				input->seats.count ? input->seats.at[0] : new_seat(g, input);
	}
}

static void add_output(struct gatherer *g, struct seat *seat, struct evc_span asked_at)
{
	const struct input *input = seat->input;
	struct evc_output *output = NEW(&g->c->job->result, struct evc_output);

	output->name = arena_strdup(&g->c->job->result, input->name);
	output->unit = input->parts.at->event.unit;
	output->span = input->span.text ? input->span : asked_at;
	output->part_count = input->parts.count;
	output->flags = EVC_OUTPUT_FOR_METRIC;
	seat->output = g->c->outputs.count;
	seat->drafts = NEW_ARRAY(g->scratch, struct draft *, input->parts.count);
	PUSH(g->scratch, g->c->outputs, output);
	for (size_t i = 0; i < input->parts.count; i++) {
		struct draft part = input->parts.at[i];

		part.event.span = output->span;
		part.event.output = seat->output;
		part.event.cgroup = part.event.tool ? NULL : g->b->cgroup;
		part.event.group = NULL;
		part.group = NULL;
		part.original = seat->original;
		seat->drafts[i] = keep_draft(g->c, &part);
	}
}

/* The groups are weak, so that a kernel that has less room than was thought still counts. */
static void group_part(struct gatherer *g, struct bundle *bundle, struct draft *draft)
{
	void **group;

	if (draft->group && (!bundle || draft->group->first->next))
		return;
	if (draft->group)
		*draft->group = (struct group){ 0 };
	if (!bundle || !hardware_of(draft)) {
		group_append(group_for_lone(g->c, draft), draft);
		return;
	}
	group = map_put(g->scratch, &bundle->groups, draft->pmu->name);
	group_append(*group = *group ?: new_group(g->c, 0), draft);
	draft->event.flags |= EVC_EVENT_WEAK;
}

static int widest_first(const void *left, const void *right)
{
	const struct pending *a = *(struct pending *const *)left,
			     *b = *(struct pending *const *)right;

	return COMPARE(b->counters, a->counters) ?: COMPARE(a->number, b->number);
}

void gather_inputs(struct binder *b)
{
	struct gatherer g = { .b = b, .c = b->c, .scratch = &b->c->job->scratch };
	VEC(struct pending *) grouped = { 0 };

	seat_typed(&g);
	FOR_EACH(pending, b->pending)
		if ((*pending)->counters > 1 && !(*pending)->choice->definition.ungrouped)
			PUSH(g.scratch, grouped, *pending);
	SORT(grouped, widest_first);
	FOR_EACH(pending, grouped)
		seat_together(&g, *pending);
	FOR_EACH(each, b->pending) {
		struct pending *pending = *each;

		seat_rest(&g, pending);
		for (size_t i = 0; i < pending->inputs.count; i++)
			if (pending->seats[i]->output == EVC_NONE)
				add_output(&g, pending->seats[i], pending->choice->span);
	}
	b->c->gathering = NULL;
	FOR_EACH(seat, g.seats)
		for (size_t i = 0; (*seat)->drafts && i < (*seat)->input->parts.count; i++)
			group_part(&g, (*seat)->bundle, (*seat)->original ?: (*seat)->drafts[i]);
}
