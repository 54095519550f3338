// SPDX-License-Identifier: MIT
/* Looks up a formula's names, and works out what is known before anything is counted. */
#include "metric.h"

static const struct value unknown = { .fault = not_known_yet };

static bool is_typed(const struct bound *bound)
{
	return bound->choice->formula.text;
}

static struct value fault(const char *reason)
{
	return (struct value){ .fault = reason };
}

static _Noreturn void refuse_depth(struct binder *b, const struct word *name)
{
	job_fail_with(b->c->job, EVC_TOO_BIG, name->span,
		      "metrics refer to each other more than %d deep", MOST_NESTING);
}

static struct value refer(struct binder *b, struct bound *bound, size_t i,
			  const struct choice *choice)
{
	const struct word *name = bound->steps.at[i].word;
	const struct choice *general = NULL;
	struct bound *other;

	for (; choice && choice->definition.pmu != bound->pmu; choice = choice->namesake)
		general = choice->definition.pmu ? general : choice;
	if (!choice && !general)
		return fault(job_printf(b->c->job, "%s is defined only for %s", name->text,
					bound->pmu ? "another kind of core"
						   : "each kind of core apart"));
	choice = choice ?: general;
	if (choice->unavailable)
		return fault(choice->unavailable);
	if (++b->depth > MOST_NESTING)
		refuse_depth(b, name);
	other = bound->references[i] = bind_metric(b, choice, bound->pmu);
	b->depth--;
	if (!other->is_whole)
		job_fail(b->c->job, name->span, "'%s' is defined in terms of itself%s", name->text,
			 other == bound ? ""
					: job_printf(b->c->job, ", through '%s'",
						     bound->choice->definition.name));
	bound->depth = MAX(bound->depth, other->depth + 1);
	if (bound->depth > MOST_NESTING)
		refuse_depth(b, name);
	return other->values[other->steps.count - 1];
}

static struct value value_of_name(struct binder *b, struct bound *bound, size_t i)
{
	const struct choice *choice = map_get(b->definitions, bound->steps.at[i].word->text);

	return choice ? refer(b, bound, i, choice) : unknown;
}

static struct value ask_of_event(struct binder *b, const struct bound *bound,
				 const struct step *step)
{
	bool asks_if_any = step->operation == OP_HAS_EVENT;
	const struct input *input =
		input_named(b, step->word, bound->pmu, !asks_if_any && is_typed(bound));

	if (asks_if_any && !input->may_exist)
		return (struct value){ .number = !input->fault };
	return (struct value){ .number = (double)input->parts.count, .fault = input->fault };
}

static struct value leaf_value(struct binder *b, struct bound *bound, size_t i)
{
	const struct step *step = &bound->steps.at[i];

	switch (step->operation) {
	case OP_NAME:
		return value_of_name(b, bound, i);
	case OP_LITERAL:
		return literal_value(b, bound->pmu, step->word, is_typed(bound));
	case OP_IS_CPU:
		return cpu_is(b->c, bound->pmu, step->word->text);
	case OP_NUMBER:
		return (struct value){ .number = step->number };
	case OP_FAULT:
		return fault(step->fault);
	default:
		return ask_of_event(b, bound, step);
	}
}

/* A step is live if the result depends on it. One with a known value needs none of its operands. */
static void fold(struct bound *bound)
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

static bool is_event(const struct bound *bound, size_t i)
{
	return bound->steps.at[i].operation == OP_NAME && !bound->references[i] &&
	       bound->values[i].fault == not_known_yet;
}

/* A dead branch may name events that this machine has never heard of. */
static void find_events(struct binder *b, struct bound *bound)
{
	for (size_t i = 0; i < bound->steps.count; i++) {
		const struct word *name = bound->steps.at[i].word;

		if (!is_event(bound, i) || !bound->live[i])
			continue;
		bound->inputs[i] = b->find_input
					   ? b->find_input(b, name)
					   : input_named(b, name, bound->pmu, is_typed(bound));
		bound->values[i].fault = bound->inputs[i]->fault ?: not_known_yet;
	}
}

static struct evc_span text_of(const struct choice *choice)
{
	const char *text = choice->definition.formula;

	return choice->formula.text ? choice->formula
				    : (struct evc_span){ text, 0, (uint32_t)strlen(text) };
}

struct bound *bind_metric(struct binder *b, const struct choice *choice, struct pmu *pmu)
{
	struct arena *scratch = &b->c->job->scratch;
	const void *key[] = { choice, pmu };
	struct bound *bound = map_find(&b->bound, key, sizeof(key));
	size_t count;

	if (bound)
		return bound;
	bound = NEW(scratch, struct bound);
	*map_insert(scratch, &b->bound, arena_copy(scratch, key, sizeof(key)), sizeof(key)) = bound;
	bound->choice = choice;
	bound->pmu = pmu;
	bound->steps = formula_parse(b->c->job, text_of(choice));
	count = bound->steps.count;
	bound->values = NEW_ARRAY(scratch, struct value, count);
	bound->references = NEW_ARRAY(scratch, struct bound *, count);
	bound->inputs = NEW_ARRAY(scratch, struct input *, count);
	bound->copies = NEW_ARRAY(scratch, uint32_t, count);
	bound->live = NEW_ARRAY(scratch, bool, count);
	for (size_t i = 0; i < count; i++)
		if (!operand_count(bound->steps.at[i].operation))
			bound->values[i] = leaf_value(b, bound, i);
	fold(bound);
	find_events(b, bound);
	fold(bound);
	bound->is_whole = true;
	return bound;
}
