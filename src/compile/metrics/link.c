// SPDX-License-Identifier: MIT
/* Copies a formula's reachable steps into a plan's metric, and inlines those that it names. */
#include "metric.h"

struct linker {
	struct job *job;
	struct binder *b;
	struct pending_metric *pending; /* NULL if it links to the plan's outputs */
	size_t stamp;
	formula steps;
	const struct named_metric *metric;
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

static size_t position_of(struct linker *l, struct metric_event *event)
{
	if (event->stamp != l->stamp) {
		event->stamp = l->stamp;
		event->position = l->pending->events.count;
		l->pending->counters += event->needs_counters;
		PUSH(&l->job->scratch, l->pending->events, event);
	}
	return event->position;
}

static size_t output_of(const struct metric_event *event)
{
	FOR_EACH(input, event->inputs)
		if ((*input)->output != EVC_NONE)
			return (*input)->output;
	return EVC_NONE;
}

/* As in perf, a formula has a tool's times in seconds, and other counts without their scales. */
static uint32_t add_input(struct linker *l, struct metric_event *event, enum operation operation)
{
	const struct evc_event *first = &event->parts.at->event;
	struct step step = { .operation = operation == OP_AGGR_NR ? OP_INPUT_CPUS : OP_INPUT };

	if (first->tool && step.operation == OP_INPUT_CPUS)
		return add(l, (struct step){ OP_NUMBER, .number = 1 });
	if (first->tool == EVC_DURATION_TIME)
		return add(l, (struct step){ .operation = OP_DURATION });
	step.input = l->pending ? position_of(l, event) : output_of(event);
	return first->tool && equal(first->unit, "ns") ? add_product(l, add(l, step), 1e-9)
						       : add(l, step);
}

/* An event may be counted in several groups. This gives the very value that the metric shows. */
static uint32_t add_published(struct linker *l, const struct pending_metric *pending)
{
	const struct metric *metric = pending->compiled;
	uint32_t start = (uint32_t)l->steps.count;

	FOR_EACH(each, metric->steps) {
		struct step step = *each;

		for (size_t i = 0; i < operand_count(step.operation); i++)
			step.operands[i] += start;
		if (step.operation == OP_INPUT || step.operation == OP_INPUT_CPUS)
			step.input = metric->view.inputs[step.input];
		add(l, step);
	}
	/* The last step scales the value. */
	return l->steps.at[l->steps.count - 1].operands[0];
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

static void count_copy(struct linker *l, size_t steps)
{
	l->b->steps_copied += steps;
	if (l->b->steps_copied > MOST_COPIED_STEPS)
		job_fail_with(l->job, EVC_TOO_BIG, EVC_CODE_TOO_BIG, l->metric->span,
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
	if (!l->pending && bound->pending) {
		count_copy(l, bound->pending->compiled->steps.count);
		bound->stamp = l->stamp;
		return bound->result = add_published(l, bound->pending);
	}
	if (bound->metric != l->metric)
		count_copy(l, bound->steps.count);
	for (size_t i = 0; i < bound->steps.count; i++) {
		if (!bound->live[i])
			continue;
		if (bound->values[i].fault != not_known_yet)
			copies[i] = add_constant(l, bound->values[i]);
		else if (bound->references[i])
			copies[i] = add_formula(l, bound->references[i]);
		else if (bound->events[i])
			copies[i] = add_input(l, bound->events[i], bound->steps.at[i].operation);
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
		.threshold = arena_strdup(result, definition->threshold),
	};
}

/* Moves the steps into the plan, and leaves their room for the next formula. */
static formula finish(struct linker *l)
{
	l->b->linked = l->steps;
	return (formula){ .at = arena_copy(&l->job->result, l->steps.at,
					   l->steps.count * sizeof(*l->steps.at)),
			  .count = l->steps.count };
}

formula link_to_outputs(struct binder *b, const struct named_metric *metric, struct pmu *pmu)
{
	struct linker l = { b->c->job, b, NULL, ++b->last_stamp, b->linked, metric };

	l.steps.count = 0;
	b->is_lenient = true;
	add_product(&l, add_formula(&l, bind_metric(b, metric, pmu)), metric->definition.scale);
	return finish(&l);
}

struct pending_metric *link_metric(struct binder *b, const struct named_metric *metric)
{
	struct job *job = b->c->job;
	struct linker l = {
		job,	   b,	  NEW(&job->scratch, struct pending_metric), ++b->last_stamp,
		b->linked, metric
	};
	struct metric *compiled = l.pending->compiled = NEW(&job->result, struct metric);
	struct bound_formula *bound = NULL;
	uint32_t last;

	l.pending->metric = metric;
	l.steps.count = 0;
	b->is_lenient = !metric->is_named && !metric->formula.text;
	if (metric->unavailable) {
		last = add_constant(&l, (struct value){ .fault = metric->unavailable });
	} else {
		bound = bind_metric(b, metric, metric->definition.pmu);
		bound->pending = l.pending;
		last = add_formula(&l, bound);
	}
	l.pending->inputs =
		NEW_ARRAY(&job->scratch, struct metric_input *, l.pending->events.count);
	compiled->view = view_of(b, metric);
	add_product(&l, last, metric->definition.scale);
	if (l.steps.at[last].operation == OP_FAULT)
		compiled->view.unavailable = l.steps.at[last].fault;
	else if (bound && bound->is_estimate)
		compiled->view.flags |= EVC_METRIC_ESTIMATE;
	compiled->steps = finish(&l);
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
