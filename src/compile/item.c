// SPDX-License-Identifier: MIT
/* Takes one typed event or group through the stages, and gives it its outputs. */
#include "terms.h"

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
	return equal(a->event.unit, b->event.unit) && a->event.tracepoint == b->event.tracepoint &&
	       !a->event.tool;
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
			output->input = c->job->input;
			output->unit = draft->event.unit;
			PUSH(&c->job->scratch, c->outputs, output);
		}
		output->part_count++;
		draft->event.output = c->outputs.count - 1;
	}
}

void compile_event(struct compiler *c, const struct node *node)
{
	size_t first = c->drafts.count;

	check_terms(c->job, node->terms);
	select_rewritten(c, node);
	apply_pmu_filter(c, node, first);
	for (size_t i = first; i < c->drafts.count; i++) {
		apply_modifiers(c, &c->modifiers, c->drafts.at[i]);
		apply_leader_modifiers(c->modifiers.set, c->drafts.at[i]);
	}
	add_outputs(c, first);
}

void compile_item(struct compiler *c, const struct node *node)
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
