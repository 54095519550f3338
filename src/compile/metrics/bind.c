// SPDX-License-Identifier: MIT
/* Looks up a formula's names, and works out what is known before anything is counted. */
#include "metric.h"

static const struct value unknown = { .fault = not_known_yet };

static bool is_typed(const struct bound_formula *bound)
{
	return bound->metric->formula.text;
}

static struct value fault(const char *reason)
{
	return (struct value){ .fault = reason };
}

static _Noreturn void refuse_depth(struct binder *b, const struct word *name)
{
	job_fail_with(b->c->job, EVC_TOO_BIG, EVC_CODE_TOO_BIG, name->span,
		      "metrics refer to each other more than %d deep", MOST_NESTING);
}

static struct value refer(struct binder *b, struct bound_formula *bound, size_t i,
			  const struct named_metric *metric)
{
	const struct word *name = bound->steps.at[i].word;
	const struct named_metric *general = NULL;
	struct bound_formula *other;

	for (; metric && metric->definition.pmu != bound->pmu; metric = metric->next_core_type)
		general = metric->definition.pmu ? general : metric;
	if (!metric && !general)
		return fault(job_printf(b->c->job, "%s is defined only for %s", name->text,
					bound->pmu ? "another kind of core"
						   : "each kind of core apart"));
	metric = metric ?: general;
	if (bound->metric->is_fallback && metric->fallback)
		metric = metric->fallback;
	if (metric->unavailable)
		return fault(metric->unavailable);
	if (++b->depth > MOST_NESTING)
		refuse_depth(b, name);
	other = bound->references[i] = bind_metric(b, metric, bound->pmu);
	b->depth--;
	if (!other->is_complete && b->is_lenient && !is_typed(bound))
		return fault(job_printf(b->c->job, "%s is defined in terms of itself", name->text));
	if (!other->is_complete)
		job_fail(b->c->job, EVC_CODE_CONFLICT, name->span,
			 "'%s' is defined in terms of itself%s", name->text,
			 other == bound ? ""
					: job_printf(b->c->job, ", through '%s'",
						     bound->metric->definition.name));
	bound->depth = MAX(bound->depth, other->depth + 1);
	if (bound->depth > MOST_NESTING)
		refuse_depth(b, name);
	return other->values[other->steps.count - 1];
}

static struct value value_of_name(struct binder *b, struct bound_formula *bound, size_t i)
{
	const struct named_metric *metric = map_get(b->definitions, bound->steps.at[i].word->text);

	return metric ? refer(b, bound, i, metric) : unknown;
}

static struct value query_event(struct binder *b, const struct bound_formula *bound,
				const struct step *step)
{
	bool asks_if_any = step->operation == OP_HAS_EVENT;
	const struct metric_event *event =
		event_named(b, step->word, bound->pmu, !asks_if_any && is_typed(bound));

	if (asks_if_any && !event->may_exist)
		return (struct value){ .number = !event->fault };
	return (struct value){ .number = (double)event->parts.count, .fault = event->fault };
}

static struct value leaf_value(struct binder *b, struct bound_formula *bound, size_t i)
{
	const struct step *step = &bound->steps.at[i];

	switch (step->operation) {
	case OP_NAME:
		return value_of_name(b, bound, i);
	case OP_AGGR_NR:
		return unknown;
	case OP_LITERAL:
		return literal_value(b, bound->pmu, step->word, is_typed(bound));
	case OP_IS_CPU:
		return cpu_is(b->c, bound->pmu, step->word->text);
	case OP_NUMBER:
		return (struct value){ .number = step->number };
	case OP_FAULT:
		return fault(step->fault);
	default:
		return query_event(b, bound, step);
	}
}

/* A step is live if the result depends on it. One with a known value needs none of its operands. */
static void fold(struct bound_formula *bound)
{
	const struct step *steps = bound->steps.at;
	size_t count = bound->steps.count;

	for (size_t i = 0; i < count; i++) {
		if (operand_count(steps[i].operation))
			bound->values[i] = step_value(&steps[i], bound->values);
		bound->live[i] = i + 1 == count;
	}
	for (size_t i = count; i-- > 0;) {
		const uint32_t *operands = steps[i].operands;

		if (!bound->live[i] || bound->values[i].fault != not_known_yet)
			continue;
		if (steps[i].operation == OP_IF && !bound->values[operands[0]].fault)
			bound->live[operands[bound->values[operands[0]].number != 0 ? 1 : 2]] =
				true;
		else
			for (size_t j = 0; j < operand_count(steps[i].operation); j++)
				bound->live[operands[j]] = true;
	}
}

static bool is_event(const struct bound_formula *bound, size_t i)
{
	enum operation operation = bound->steps.at[i].operation;

	return (operation == OP_NAME || operation == OP_AGGR_NR) && !bound->references[i] &&
	       bound->values[i].fault == not_known_yet;
}

/* Only live steps are looked up, since a dead branch may name events that the target lacks. */
static void find_events(struct binder *b, struct bound_formula *bound)
{
	for (size_t i = 0; i < bound->steps.count; i++) {
		const struct word *name = bound->steps.at[i].word;

		/* A constant is not live once it is folded into another, but it still counts. */
		if (bound->references[i] && (bound->live[i] || !bound->values[i].fault))
			bound->is_estimate |= bound->references[i]->is_estimate;
		if (!is_event(bound, i) || !bound->live[i])
			continue;
		bound->events[i] = b->find_event
					   ? b->find_event(b, name)
					   : event_named(b, name, bound->pmu, is_typed(bound));
		bound->values[i].fault = bound->events[i]->fault ?: not_known_yet;
		if (bound->events[i]->retire_latency != 0) {
			bound->values[i] =
				(struct value){ .number = bound->events[i]->retire_latency };
			bound->is_estimate = true;
		}
	}
}

static struct evc_span text_of(const struct named_metric *metric)
{
	const char *text = metric->definition.formula;

	return metric->formula.text ? metric->formula
				    : (struct evc_span){ text, 0, (uint32_t)strlen(text) };
}

struct parse_attempt {
	struct job *job;
	struct bound_formula *bound;
};

static void parse(void *context)
{
	struct parse_attempt *attempt = context;

	attempt->bound->steps = formula_parse(attempt->job, text_of(attempt->bound->metric));
}

static void read_formula(struct binder *b, struct bound_formula *bound)
{
	struct job *job = b->c->job;
	struct parse_attempt attempt = { job, bound };
	struct failure failure;

	if (!b->is_lenient || is_typed(bound))
		parse(&attempt);
	else if (!job_attempt(job, parse, &attempt, &failure))
		PUSH(&job->scratch, bound->steps,
		     { OP_FAULT,
		       .fault = job_printf(job, "the formula of %s cannot be read: %s",
					   bound->metric->definition.name, failure.message) });
}

struct bound_formula *bind_metric(struct binder *b, const struct named_metric *metric,
				  struct pmu *pmu)
{
	struct arena *scratch = &b->c->job->scratch;
	const void *key[] = { metric, pmu };
	struct bound_formula *bound = map_find(&b->bound, key, sizeof(key));
	size_t count;

	if (bound)
		return bound;
	bound = NEW(scratch, struct bound_formula);
	*map_insert(scratch, &b->bound, arena_copy(scratch, key, sizeof(key)), sizeof(key)) = bound;
	bound->metric = metric;
	bound->pmu = pmu;
	read_formula(b, bound);
	count = bound->steps.count;
	bound->values = NEW_ARRAY(scratch, struct value, count);
	bound->references = NEW_ARRAY(scratch, struct bound_formula *, count);
	bound->events = NEW_ARRAY(scratch, struct metric_event *, count);
	bound->copies = NEW_ARRAY(scratch, uint32_t, count);
	bound->live = NEW_ARRAY(scratch, bool, count);
	for (size_t i = 0; i < count; i++)
		if (!operand_count(bound->steps.at[i].operation))
			bound->values[i] = leaf_value(b, bound, i);
	fold(bound);
	find_events(b, bound);
	fold(bound);
	bound->is_complete = true;
	return bound;
}
