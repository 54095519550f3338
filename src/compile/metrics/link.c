// SPDX-License-Identifier: MIT
/* Copies a formula's reachable steps into a plan's metric, and inlines those that it names. */
#include "metric.h"

struct linker {
	struct job *job;
	struct binder *b;
	struct pending_metric *pending;
	size_t stamp;
	formula steps;
};

static uint32_t add(struct linker *l, struct step step)
{
	PUSH(&l->job->scratch, l->steps, step);
	return (uint32_t)l->steps.count - 1;
}

static uint32_t add_product(struct linker *l, uint32_t step, double factor)
{
	uint32_t number = add(l, (struct step){ OP_NUMBER, .number = factor });

	return add(l, (struct step){ .operation = OP_MULTIPLY, .operands = { step, number } });
}

static uint32_t add_constant(struct linker *l, struct value value)
{
	if (value.fault)
		return add(l, (struct step){ OP_FAULT, .fault = evc_text_clean(arena_strdup(
							       &l->job->result, value.fault)) });
	return add(l, (struct step){ OP_NUMBER, .number = value.number });
}

/* As in perf, a formula has a tool's times in seconds, and other counts without their scales. */
static uint32_t add_input(struct linker *l, struct metric_event *event)
{
	const struct evc_event *first = &event->parts.at->event;
	uint32_t step;

	if (first->tool == EVC_DURATION_TIME)
		return add(l, (struct step){ .operation = OP_DURATION });
	if (event->stamp != l->stamp) {
		event->stamp = l->stamp;
		event->position = l->pending->events.count;
		l->pending->counters += event->needs_counters;
		PUSH(&l->job->scratch, l->pending->events, event);
	}
	step = add(l, (struct step){ OP_INPUT, .input = event->position });
	return first->tool && equal(first->unit, "ns") ? add_product(l, step, 1e-9) : step;
}

static uint32_t add_operation(struct linker *l, const struct bound_formula *bound, struct step step,
			      const uint32_t *copies)
{
	const struct value *first = &bound->values[step.operands[0]];

	if (step.operation == OP_IF && !first->fault)
		return copies[step.operands[first->number != 0 ? 1 : 2]];
	for (size_t i = 0; i < operand_count(step.operation); i++)
		step.operands[i] = copies[step.operands[i]];
	return add(l, step);
}

static void count_copy(struct linker *l, const struct bound_formula *bound)
{
	l->b->steps_copied += bound->steps.count;
	if (l->b->steps_copied > MOST_COPIED_STEPS)
		job_fail_with(l->job, EVC_TOO_BIG, l->pending->metric->span,
			      "the formulas that these metrics refer to come to more than %d "
			      "values and operators\n"
			      "a formula counts once for each metric and cgroup that uses it, so "
			      "ask for fewer",
			      MOST_COPIED_STEPS);
}

static uint32_t add_formula(struct linker *l, struct bound_formula *bound)
{
	uint32_t *copies = bound->copies;

	if (bound->stamp == l->stamp)
		return bound->result;
	if (bound->metric != l->pending->metric)
		count_copy(l, bound);
	for (size_t i = 0; i < bound->steps.count; i++) {
		if (!bound->live[i])
			continue;
		if (bound->values[i].fault != not_known_yet)
			copies[i] = add_constant(l, bound->values[i]);
		else if (bound->references[i])
			copies[i] = add_formula(l, bound->references[i]);
		else if (bound->events[i])
			copies[i] = add_input(l, bound->events[i]);
		else
			copies[i] = add_operation(l, bound, bound->steps.at[i], copies);
	}
	bound->stamp = l->stamp;
	return bound->result = copies[bound->steps.count - 1];
}

static struct evc_metric view_of(const struct binder *b, const struct named_metric *metric)
{
	const struct metric_definition *definition = &metric->definition;
	struct arena *result = &b->c->job->result;

	return (struct evc_metric){
		.name = arena_strdup(result, definition->name),
		.unit = arena_strdup(result, definition->unit),
		.formula = arena_strdup(result, definition->formula),
		.description = arena_strdup(result, definition->description),
		.pmu = definition->pmu ? arena_strdup(result, definition->pmu->name) : NULL,
		.cgroup = b->cgroup,
		.span = metric->span,
	};
}

struct pending_metric *link_metric(struct binder *b, const struct named_metric *metric)
{
	struct job *job = b->c->job;
	struct linker l = { job, b, NEW(&job->scratch, struct pending_metric), ++b->last_stamp,
			    b->linked };
	struct metric *compiled = l.pending->compiled = NEW(&job->result, struct metric);
	uint32_t last;

	l.pending->metric = metric;
	l.steps.count = 0;
	last = metric->unavailable
		       ? add_constant(&l, (struct value){ .fault = metric->unavailable })
		       : add_formula(&l, bind_metric(b, metric, metric->definition.pmu));
	l.pending->inputs =
		NEW_ARRAY(&job->scratch, struct metric_input *, l.pending->events.count);
	compiled->view = view_of(b, metric);
	add_product(&l, last, metric->definition.scale);
	if (l.steps.at[last].operation == OP_FAULT)
		compiled->view.unavailable = l.steps.at[last].fault;
	compiled->steps.at =
		arena_copy(&job->result, l.steps.at, l.steps.count * sizeof(*l.steps.at));
	compiled->steps.count = l.steps.count;
	b->linked = l.steps;
	return l.pending;
}

void publish_metric(struct compiler *c, const struct pending_metric *pending)
{
	struct evc_metric *view = &pending->compiled->view;
	size_t *outputs = NEW_ARRAY(&c->job->result, size_t, pending->events.count);

	view->main_output = EVC_NONE;
	for (size_t i = 0; i < pending->events.count; i++) {
		outputs[i] = pending->inputs[i]->output;
		if (!i || strcasecmp(pending->events.at[i]->name,
				     pending->metric->definition.main_event ?: "") == 0)
			view->main_output = outputs[i];
	}
	view->inputs = outputs;
	view->input_count = pending->events.count;
	PUSH(&c->job->result, c->metrics, pending->compiled);
}
