// SPDX-License-Identifier: MIT
/*
 * Groups the events of metrics. A ratio of counts that were multiplexed separately is only an
 * estimate, so a formula's events go in one group if they fit. Formulas share a group while it has
 * room. Otherwise an event is counted again in another group.
 */
#include "metric.h"

#include <stdlib.h>

/* With no bounds, thousands of metrics that share an event would each try every group. */
#define MOST_TRIED 32	      /* how many of an event's latest groups are tried */
#define MOST_GROUP_INPUTS 256 /* closes a group on a PMU that has no limit of its own */

struct input_group {
	size_t number;
	size_t shared; /* how many events of the current metric it holds */
	VEC(struct metric_input *) inputs;
	bool is_closed;	   /* the user typed it, or nobody knows whether it has room */
	struct map by_pmu; /* of struct draft_group, since the kernel needs one for each PMU */
};

struct gatherer {
	struct binder *b;
	struct compiler *c;
	struct arena *scratch;
	size_t group_count;
	VEC(struct input_group *) candidates;
	struct map inputs_in; /* by group and event */
	VEC(struct metric_input *) inputs;
	VEC(struct metric_event *) trial;
	VEC(const struct constraint *) constraints;
};

static struct metric_input *new_input(struct gatherer *g, struct metric_event *event)
{
	struct metric_input *input = NEW(g->scratch, struct metric_input);

	*input = (struct metric_input){ .event = event, .output = EVC_NONE };
	PUSH(g->scratch, event->inputs, input);
	PUSH(g->scratch, g->inputs, input);
	return input;
}

static struct input_group *new_input_group(struct gatherer *g, bool is_closed)
{
	struct input_group *group = NEW(g->scratch, struct input_group);

	group->is_closed = is_closed;
	group->number = g->group_count++;
	return group;
}

static struct metric_input *input_in(const struct gatherer *g, const struct input_group *group,
				     const struct metric_event *event)
{
	const void *key[] = { group, event };

	return map_find(&g->inputs_in, key, sizeof(key));
}

static struct metric_input *ungrouped_input(struct metric_event *event)
{
	for (; event->first_ungrouped < event->inputs.count; event->first_ungrouped++)
		if (!event->inputs.at[event->first_ungrouped]->group)
			return event->inputs.at[event->first_ungrouped];
	return NULL;
}

static void join(struct gatherer *g, struct input_group *group, struct metric_input *input)
{
	const void *key[] = { group, input->event };
	void **first = map_insert(g->scratch, &g->inputs_in,
				  arena_copy(g->scratch, key, sizeof(key)), sizeof(key));

	*first = *first ?: input;
	input->group = group;
	PUSH(g->scratch, group->inputs, input);
	group->is_closed |= group->inputs.count >= MOST_GROUP_INPUTS;
}

/* Lets a metric for one core type reuse that type's part of a typed sum, to save a counter. */
static void add_core_type_inputs(struct gatherer *g, struct draft **drafts, size_t count)
{
	for (size_t i = 0; count > 1 && i < count; i++) {
		struct metric_event *event;

		if (!(drafts[i]->event.flags & EVC_EVENT_CORE_TYPE) ||
		    drafts[i]->group->first->next)
			continue;
		event = event_of(g->b, &drafts[i], 1);
		if (event->name)
			new_input(g, event)->original = drafts[i];
	}
}

/* Typed events are counted anyway, so metrics reuse them. An ungrouped one may join a group. */
static void add_typed_inputs(struct gatherer *g)
{
	struct draft **drafts = g->c->drafts.at;
	struct map groups = { 0 };

	for (size_t i = 0; i < g->c->outputs.count; drafts += g->c->outputs.at[i++]->part_count) {
		size_t count = g->c->outputs.at[i]->part_count;
		const struct draft *first = *drafts;
		struct metric_input *input;
		void **group;

		if (first->event.unavailable || first->original ||
		    (!first->event.tool && !equal(first->event.cgroup ?: "", g->b->cgroup ?: "")))
			continue;
		input = new_input(g, event_of(g->b, drafts, count));
		input->output = i;
		input->drafts = arena_copy(g->scratch, drafts, count * sizeof(void *));
		add_core_type_inputs(g, drafts, count);
		if (!first->group->first->next)
			continue;
		group = map_insert(g->scratch, &groups, &first->group, sizeof(void *));
		join(g, *group = *group ?: new_input_group(g, true), input);
	}
}

static const struct constraint *constraint_of(struct gatherer *g, struct metric_event *event,
					      size_t part)
{
	const struct draft *draft = &event->parts.at[part];

	event->constraints =
		event->constraints
			?: NEW_ARRAY(g->scratch, const struct constraint *, event->parts.count);
	if (!event->constraints[part])
		event->constraints[part] = event_constraint(draft->pmu, &draft->event);
	return event->constraints[part];
}

/*
 * Checks whether the trial's events fit the counters of `pmu`. If an event before index `first` is
 * on this PMU, the caller has checked the PMU already, and the answer is FIT_YES.
 */
static enum fit fit_on(struct gatherer *g, struct pmu *pmu, size_t first)
{
	g->constraints.count = 0;
	for (size_t i = 0; i < g->trial.count; i++) {
		for (size_t part = 0; part < g->trial.at[i]->parts.count; part++) {
			if (g->trial.at[i]->parts.at[part].pmu != pmu)
				continue;
			if (i < first)
				return FIT_YES;
			PUSH(g->scratch, g->constraints, constraint_of(g, g->trial.at[i], part));
		}
	}
	return constraints_fit(pmu, g->constraints.at, g->constraints.count);
}

/* Checks whether the metric's events fit in `group`, or by themselves if it is NULL. */
static enum fit fit_with(struct gatherer *g, const struct pending_metric *pending,
			 const struct input_group *group)
{
	enum fit all = FIT_YES;
	size_t added;

	g->trial.count = 0;
	FOR_EACH(event, pending->events)
		if ((*event)->needs_counters && !input_in(g, group, *event))
			PUSH(g->scratch, g->trial, *event);
	added = g->trial.count;
	for (size_t i = 0; group && i < group->inputs.count; i++)
		PUSH(g->scratch, g->trial, group->inputs.at[i]->event);
	for (size_t i = 0; i < added; i++) {
		FOR_EACH(part, g->trial.at[i]->parts) {
			enum fit fit = hardware_pmu_of(part) ? fit_on(g, part->pmu, i) : FIT_YES;

			if (fit == FIT_NO)
				return fit;
			all = fit == FIT_YES ? all : fit;
		}
	}
	return all;
}

static int most_shared_first(const void *left, const void *right)
{
	const struct input_group *a = *(struct input_group *const *)left,
				 *b = *(struct input_group *const *)right;

	return COMPARE(b->shared, a->shared) ?: COMPARE(a->number, b->number);
}

static void find_candidates(struct gatherer *g, const struct pending_metric *pending)
{
	FOR_EACH(group, g->candidates)
		(*group)->shared = 0;
	g->candidates.count = 0;
	FOR_EACH(each, pending->events) {
		const struct metric_event *event = *each;
		size_t count = event->needs_counters ? event->inputs.count : 0;

		for (size_t i = count - MIN(count, MOST_TRIED); i < count; i++) {
			struct input_group *group = event->inputs.at[i]->group;

			if (input_in(g, group, event) == event->inputs.at[i] && !group->shared++)
				PUSH(g->scratch, g->candidates, group);
		}
	}
	SORT(g->candidates, most_shared_first);
}

/*
 * Returns the group that has most of the metric's events and room for the rest, or else a new
 * group. Returns NULL if the events do not fit in one group.
 */
static struct input_group *group_for(struct gatherer *g, const struct pending_metric *pending)
{
	enum fit alone = fit_with(g, pending, NULL);

	if (!(g->c->flags & EVC_UNMERGED_METRICS))
		find_candidates(g, pending);
	FOR_EACH(each, g->candidates) {
		struct input_group *group = *each;

		if (group->shared == pending->counters || (alone == FIT_YES && !group->is_closed &&
							   fit_with(g, pending, group) == FIT_YES))
			return group;
	}
	return alone == FIT_NO ? NULL : new_input_group(g, alone == FIT_UNKNOWN);
}

static void assign_grouped_inputs(struct gatherer *g, struct pending_metric *pending)
{
	struct input_group *group = group_for(g, pending);

	for (size_t i = 0; group && i < pending->events.count; i++) {
		struct metric_event *event = pending->events.at[i];

		if (!event->needs_counters)
			continue;
		if (!input_in(g, group, event))
			join(g, group, ungrouped_input(event) ?: new_input(g, event));
		pending->inputs[i] = input_in(g, group, event);
	}
}

/* An event that was not grouped reuses any input that counts it. */
static void assign_other_inputs(struct gatherer *g, struct pending_metric *pending)
{
	for (size_t i = 0; i < pending->events.count; i++) {
		struct metric_event *event = pending->events.at[i];

		if (!pending->inputs[i])
			pending->inputs[i] =
				event->inputs.count ? event->inputs.at[0] : new_input(g, event);
	}
}

static void add_output(struct gatherer *g, struct metric_input *input, struct evc_span asked_at)
{
	const struct metric_event *event = input->event;
	struct evc_output *output = NEW(&g->c->job->result, struct evc_output);

	output->name = arena_strdup(&g->c->job->result, event->name);
	output->unit = event->parts.at->event.unit;
	output->span = event->span.text ? event->span : asked_at;
	output->input = job_input_of(g->c->job, output->span);
	output->part_count = event->parts.count;
	output->flags = EVC_OUTPUT_FOR_METRIC;
	input->output = g->c->outputs.count;
	input->drafts = NEW_ARRAY(g->scratch, struct draft *, event->parts.count);
	PUSH(g->scratch, g->c->outputs, output);
	for (size_t i = 0; i < event->parts.count; i++) {
		struct draft part = event->parts.at[i];

		part.event.span = output->span;
		part.event.output = input->output;
		part.event.cgroup = part.event.tool ? NULL : g->b->cgroup;
		part.event.group = NULL;
		part.group = NULL;
		part.original = input->original;
		input->drafts[i] = keep_draft(g->c, &part);
	}
}

/* The groups are weak, so they still count if the kernel has fewer free counters than expected. */
static void group_part(struct gatherer *g, struct input_group *group, struct draft *draft)
{
	void **slot;

	if (draft->group && (!group || draft->group->first->next))
		return;
	if (draft->group)
		*draft->group = (struct draft_group){ 0 };
	if (!group || !hardware_pmu_of(draft)) {
		group_append(group_for_lone(g->c, draft), draft);
		return;
	}
	slot = map_put(g->scratch, &group->by_pmu, draft->pmu->name);
	group_append(*slot = *slot ?: new_group(g->c, 0), draft);
	draft->event.flags |= EVC_EVENT_WEAK;
}

static int widest_first(const void *left, const void *right)
{
	const struct pending_metric *a = *(struct pending_metric *const *)left,
				    *b = *(struct pending_metric *const *)right;

	return COMPARE(b->counters, a->counters) ?: COMPARE(a->number, b->number);
}

void gather_inputs(struct binder *b)
{
	struct gatherer g = { .b = b, .c = b->c, .scratch = &b->c->job->scratch };
	VEC(struct pending_metric *) grouped = { 0 };

	add_typed_inputs(&g);
	FOR_EACH(pending, b->pending)
		if ((*pending)->counters > 1 && !(*pending)->metric->definition.ungrouped &&
		    !(b->c->flags & EVC_UNGROUPED_METRICS))
			PUSH(g.scratch, grouped, *pending);
	SORT(grouped, widest_first);
	FOR_EACH(pending, grouped)
		assign_grouped_inputs(&g, *pending);
	FOR_EACH(each, b->pending) {
		struct pending_metric *pending = *each;

		assign_other_inputs(&g, pending);
		for (size_t i = 0; i < pending->events.count; i++)
			if (pending->inputs[i]->output == EVC_NONE)
				add_output(&g, pending->inputs[i], pending->metric->span);
	}
	b->c->shared_group = NULL;
	FOR_EACH(input, g.inputs)
		for (size_t i = 0; (*input)->drafts && i < (*input)->event->parts.count; i++)
			group_part(&g, (*input)->group, (*input)->original ?: (*input)->drafts[i]);
}
