// SPDX-License-Identifier: MIT
/* Takes inputs through the stages, and lays the result out as a plan. */
#include "terms.h"

#define KNOWN_FLAGS (EVC_STRICT | EVC_ALL_USER | EVC_ALL_KERNEL)

static const char *typed_name(struct arena *arena, struct evc_span span)
{
	char *name = arena_strndup(arena, span.text + span.begin, span.end - span.begin);

	for (char *blank = name; (blank = strpbrk(blank, "\t\r\n"));)
		*blank = ' ';
	return name;
}

/* The drafts of one typed event are summed, unless the sum would mean nothing. */
static bool same_output(const struct draft *a, const struct draft *b)
{
	return equal(a->event.unit, b->event.unit) && a->event.tracepoint == b->event.tracepoint;
}

static void add_outputs(struct compiler *c, size_t first)
{
	struct arena *arena = &c->job->result;
	struct evc_output *output = NULL;

	for (size_t i = first; i < c->drafts.count; i++) {
		struct draft *draft = c->drafts.at[i];

		if (!output || !same_output(c->drafts.at[i - 1], draft)) {
			output = NEW(arena, struct evc_output);
			output->span = draft->event.span;
			output->name = draft->name ?: typed_name(arena, output->span);
			output->unit = draft->event.unit;
			PUSH(&c->job->scratch, c->outputs, output);
		}
		output->part_count++;
		draft->event.output = c->outputs.count - 1;
	}
}

static void compile_event(struct compiler *c, const struct node *node)
{
	size_t first = c->drafts.count;

	check_terms(c->job, node->terms);
	select_rewritten(c, node);
	for (size_t i = first; i < c->drafts.count; i++) {
		apply_modifiers(c, &c->modifiers, c->drafts.at[i]);
		apply_leader_modifiers(c->modifiers.set, c->drafts.at[i]);
	}
	add_outputs(c, first);
}

static void compile_item(struct compiler *c, const struct node *node)
{
	size_t first = c->drafts.count;

	if (node->kind != NODE_GROUP)
		compile_event(c, node);
	FOR_LIST(member, node->members)
		compile_event(c, member);
	for (size_t i = first; i < c->drafts.count; i++) {
		if (node->kind == NODE_GROUP)
			apply_modifiers(c, &node->modifiers, c->drafts.at[i]);
		apply_default_levels(c, c->drafts.at[i]);
	}
	group_drafts(c, node, first);
}

static void compile_events(struct compiler *c, const char *text)
{
	FOR_LIST(node, ast_parse(c->job, ast_keep_text(c->job, text)))
		compile_item(c, node);
}

static void compile_typed(struct compiler *c, const char *text)
{
	c->last_events = (struct typed_events){ .first = c->drafts.count };
	compile_events(c, text);
	c->last_events.end = c->drafts.count;
}

/* Nobody typed a set's text, so there is no place in it to point at. */
static void compile_set(struct compiler *c, const char *name)
{
	size_t draft = c->drafts.count, output = c->outputs.count;

	compile_events(c, event_set(c, name));
	while (draft < c->drafts.count)
		c->drafts.at[draft++]->event.span = NOWHERE;
	while (output < c->outputs.count)
		c->outputs.at[output++]->span = NOWHERE;
}

static void take_option_terms(struct compiler *c, const char *terms)
{
	const char *text = ast_keep_text(c->job, job_printf(c->job, "*/%s/", terms));

	c->option_terms = ast_parse(c->job, text)->terms;
	check_terms(c->job, c->option_terms);
}

static void (*const input_compilers[])(struct compiler *c, const char *text) = {
	[EVC_INPUT_EVENTS] = compile_typed,    [EVC_INPUT_SET] = compile_set,
	[EVC_INPUT_TERMS] = take_option_terms, [EVC_INPUT_FILTER] = take_filter,
	[EVC_INPUT_CGROUPS] = take_cgroups,
};

static void place_group(struct evc_plan *plan, const struct group *group)
{
	size_t leader = plan->event_count;

	FOR_LIST(draft, group->first) {
		draft->event.leader = leader;
		draft->index = plan->event_count;
		plan->events[plan->event_count++] = &draft->event;
	}
}

static struct evc_plan *lay_out(struct compiler *c)
{
	struct arena *arena = &c->job->result;
	struct evc_plan *plan = NEW(arena, struct evc_plan);
	size_t *parts;

	FOR_EACH(group, c->groups)
		settle_leader(c, *group);
	assign_cgroups(c);
	plan->events = NEW_ARRAY(arena, struct evc_event *, c->drafts.count);
	FOR_EACH(group, c->groups)
		place_group(plan, *group);

	/* Drafts are in typed order, so each output's parts are neighbours there. */
	parts = NEW_ARRAY(arena, size_t, c->drafts.count);
	for (size_t i = 0; i < c->drafts.count; i++)
		parts[i] = c->drafts.at[i]->index;
	FOR_EACH(output, c->outputs) {
		(*output)->parts = parts;
		parts += (*output)->part_count;
	}
	plan->output_count = c->outputs.count;
	plan->outputs = arena_copy(arena, c->outputs.at, c->outputs.count * sizeof(void *));
	return plan;
}

struct evc_plan *compile(struct job *job, struct evc_target *target, const struct evc_input *inputs,
			 size_t count, unsigned int flags)
{
	struct compiler c = { .job = job, .target = target, .flags = flags };

	if (flags & ~KNOWN_FLAGS)
		job_fail(job, NOWHERE, "libevc %s does not know the flags %#x", evc_version(),
			 flags & ~KNOWN_FLAGS);

	for (const struct evc_input *input = inputs; input < inputs + count; input++) {
		if ((size_t)input->kind >= ARRAY_SIZE(input_compilers))
			job_fail(job, NOWHERE, "libevc %s knows no input of kind %d", evc_version(),
				 input->kind);
		input_compilers[input->kind](&c, input->text);
	}
	return lay_out(&c);
}

int evc_compile_inputs(struct evc_target *target, const struct evc_input *inputs, size_t count,
		       unsigned int flags, struct evc_diags *diags, struct evc_plan **plan)
{
	struct job job;

	JOB_TRY(&job, diags) {
		target_enter(&job, target);
		*plan = compile(&job, target, inputs, count, flags);
		job_hand_over(&job, &(*plan)->arena);
	}
	return job_end(&job);
}

int evc_compile(struct evc_target *target, const char *text, struct evc_diags *diags,
		struct evc_plan **plan)
{
	return evc_compile_inputs(target, &(struct evc_input){ EVC_INPUT_EVENTS, text }, 1, 0,
				  diags, plan);
}

static const struct evc_attr *only_attr(struct job *job, const struct evc_plan *plan)
{
	const struct evc_event *event = plan->events[0];

	if (plan->event_count > 1)
		job_fail(job, plan->events[1]->span,
			 "this is %zu events, and an attr holds one\n"
			 "name one event of one PMU, or compile a plan",
			 plan->event_count);
	if (event->unavailable)
		job_fail_with(job, EVC_UNAVAILABLE, event->span, "%s", event->unavailable);
	if (!event->attr)
		job_fail(job, event->span, "the kernel does not count this, so it has no attr");
	if (event->probe)
		job_fail(job, event->span,
			 "a probe's attr must point to a name, which only a plan can keep");
	return event->attr;
}

int evc_encode(struct evc_target *target, const char *text, void *attr, size_t size,
	       struct evc_diags *diags)
{
	struct evc_input input = { EVC_INPUT_EVENTS, text };
	struct job job;

	JOB_TRY(&job, diags) {
		target_enter(&job, target);
		attr_export(&job, only_attr(&job, compile(&job, target, &input, 1, 0)),
			    EVC_HOST_ORDER, attr, size);
	}
	return job_end(&job);
}
