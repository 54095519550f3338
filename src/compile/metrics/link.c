// SPDX-License-Identifier: MIT
/* Copies the live steps of a formula, and of each that it refers to once, into a plan's metric. */
#include "metric.h"

struct linker {
	struct job *job;
	struct binder *b;
	struct pending *pending;
	size_t mark;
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
static uint32_t add_input(struct linker *l, struct input *input)
{
	const struct evc_event *event = &input->parts.at->event;
	uint32_t step;

	if (event->tool == EVC_DURATION_TIME)
		return add(l, (struct step){ .operation = OP_DURATION });
	if (input->mark != l->mark) {
		input->mark = l->mark;
		input->position = l->pending->inputs.count;
		l->pending->counters += input->needs_counters;
		PUSH(&l->job->scratch, l->pending->inputs, input);
	}
	step = add(l, (struct step){ OP_INPUT, .input = input->position });
	return event->tool && equal(event->unit, "ns") ? add_product(l, step, 1e-9) : step;
}

static uint32_t add_operation(struct linker *l, const struct bound *bound, struct step step,
			      const uint32_t *copies)
{
	const struct value *first = &bound->values[step.operands[0]];

	if (step.operation == OP_IF && !first->fault)
		return copies[step.operands[first->number != 0 ? 1 : 2]];
	for (size_t i = 0; i < operand_count(step.operation); i++)
		step.operands[i] = copies[step.operands[i]];
	return add(l, step);
}

static void count_copy(struct linker *l, const struct bound *bound)
{
	l->b->steps_copied += bound->steps.count;
	if (l->b->steps_copied > MOST_COPIED_STEPS)
		job_fail_with(l->job, EVC_TOO_BIG, l->pending->choice->span,
			      "the formulas that these metrics refer to come to more than %d "
			      "values and operators\n"
			      "a formula counts once for each metric and cgroup that uses it, so "
			      "ask for fewer",
			      MOST_COPIED_STEPS);
}

static uint32_t add_formula(struct linker *l, struct bound *bound)
{
	uint32_t *copies = bound->copies;

	if (bound->mark == l->mark)
		return bound->result;
	if (bound->choice != l->pending->choice)
		count_copy(l, bound);
	for (size_t i = 0; i < bound->steps.count; i++) {
		if (!bound->live[i])
			continue;
		if (bound->values[i].fault != not_known_yet)
			copies[i] = add_constant(l, bound->values[i]);
		else if (bound->references[i])
			copies[i] = add_formula(l, bound->references[i]);
		else if (bound->inputs[i])
			copies[i] = add_input(l, bound->inputs[i]);
		else
			copies[i] = add_operation(l, bound, bound->steps.at[i], copies);
	}
	bound->mark = l->mark;
	return bound->result = copies[bound->steps.count - 1];
}

static struct evc_metric view_of(const struct binder *b, const struct choice *choice)
{
	const struct metric_definition *definition = &choice->definition;
	struct arena *result = &b->c->job->result;

	return (struct evc_metric){
		.name = arena_strdup(result, definition->name),
		.unit = arena_strdup(result, definition->unit),
		.formula = arena_strdup(result, definition->formula),
		.description = arena_strdup(result, definition->description),
		.pmu = definition->pmu ? arena_strdup(result, definition->pmu->name) : NULL,
		.cgroup = b->cgroup,
		.span = choice->span,
	};
}

struct pending *link_metric(struct binder *b, const struct choice *choice)
{
	struct job *job = b->c->job;
	struct linker l = { job, b, NEW(&job->scratch, struct pending), ++b->marks, b->linked };
	struct metric *metric = l.pending->metric = NEW(&job->result, struct metric);
	uint32_t last;

	l.pending->choice = choice;
	l.steps.count = 0;
	last = choice->unavailable
		       ? add_constant(&l, (struct value){ .fault = choice->unavailable })
		       : add_formula(&l, bind_metric(b, choice, choice->definition.pmu));
	l.pending->seats = NEW_ARRAY(&job->scratch, struct seat *, l.pending->inputs.count);
	metric->view = view_of(b, choice);
	add_product(&l, last, choice->definition.scale);
	if (l.steps.at[last].operation == OP_FAULT)
		metric->view.unavailable = l.steps.at[last].fault;
	metric->steps.at =
		arena_copy(&job->result, l.steps.at, l.steps.count * sizeof(*l.steps.at));
	metric->steps.count = l.steps.count;
	b->linked = l.steps;
	return l.pending;
}

void publish_metric(struct compiler *c, const struct pending *pending)
{
	struct evc_metric *view = &pending->metric->view;
	size_t *inputs = NEW_ARRAY(&c->job->result, size_t, pending->inputs.count);

	view->main_output = EVC_NONE;
	for (size_t i = 0; i < pending->inputs.count; i++) {
		inputs[i] = pending->seats[i]->output;
		if (!i || strcasecmp(pending->inputs.at[i]->name,
				     pending->choice->definition.main_event ?: "") == 0)
			view->main_output = inputs[i];
	}
	view->inputs = inputs;
	view->input_count = pending->inputs.count;
	PUSH(&c->job->result, c->metrics, pending->metric);
}
