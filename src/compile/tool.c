// SPDX-License-Identifier: MIT
/* Events of the PMUs that perf_event_open() does not serve. */
#include "compiler.h"
#include "generic.h"
#include "other_machines.h"
#include "suggest.h"
#include "tool_pmu.h"

static void add_tool_event(struct compiler *c, const struct node *node,
			   const struct tool_event *event, bool is_one_of_many)
{
	const char *lack = event->kind->lacks ? event->kind->lacks(c->target, event) : NULL;
	struct draft draft = new_draft(node, NULL);

	if (lack) {
		add_unavailable(c, node, lack);
		return;
	}
	draft.event.tool = event->tool;
	draft.event.tool_config = event->config;
	draft.event.tool_name = arena_strdup(&c->job->result, event->name);
	draft.event.pmu = event->pmu;
	draft.event.unit = event->unit;
	draft.event.scale = event->scale;
	draft.event.flags = event->flags;
	if (is_one_of_many)
		draft.name = arena_printf(&c->job->result, "%s/%s/", event->pmu, event->name);
	add_plain(c, node, &draft);
}

static bool add_tool_events(struct compiler *c, const struct node *node, const char *pmu,
			    const char *name)
{
	tool_event_list events = tool_events_named(c->target, pmu, name);

	FOR_EACH(event, events)
		add_tool_event(c, node, event, events.count > 1);
	return events.count;
}

void select_clock(struct compiler *c, const struct node *node)
{
	add_tool_events(c, node, NULL, generic_of_config(NODE_TOOL, node->config)->name);
}

/*
 * Drivers name their events freely, so any name of the right form may exist on another machine. It
 * is a typo if it is next to one of this machine's, and not just for its number. Returns false for
 * a bare name that may be of another kind.
 */
static bool explain_absent(struct compiler *c, const struct node *node, const char *pmu,
			   struct word name)
{
	const struct tool_pmu *kind = tool_kind_of_event(name.text);
	struct suggestions nearest = { .arena = &c->job->scratch, .typed = name.text };
	tool_event_list events;
	bool is_plausible = pmu ? kind == tool_kind_of_pmu(pmu) : kind != NULL;

	if (!pmu && (!kind || machines_with_event(c->target, name.text)))
		return false;
	events = tool_events_on(c->target, pmu ?: kind->names);
	FOR_EACH(event, events)
		suggest(&nearest, event->name);
	if (!is_plausible ||
	    (nearest.nearest.count && nearest.distance <= 1 && !strpbrk(name.text, "0123456789")))
		job_fail(c->job, EVC_CODE_UNKNOWN_EVENT, name.span, "%s has no event '%s'\n%s",
			 pmu ?: target_noun(c->target), name.text,
			 suggestions_hint(&nearest, job_printf(c->job, "%s shows what there is",
							       advice(c->job, EVC_ADVICE_LIST))));
	if (!pmu && !text_matches(kind->certain_events, name.text))
		return false;
	add_unavailable(c, node,
			job_printf(c->job, "%s has no %s%s%s: %s", target_noun(c->target),
				   name.text, pmu ? " on " : "", pmu ?: "", kind->origin));
	return true;
}

bool select_tool_event(struct compiler *c, const struct node *node)
{
	const char *name = node->name.text;
	struct node rest = *node;

	if (!node->has_slashes || !tool_kind_of_pmu(name))
		return add_tool_events(c, node, NULL, name) ||
		       explain_absent(c, node, NULL, node->name);
	if (!node->terms || node->terms->value.text)
		job_fail(c->job, EVC_CODE_SYNTAX, node->span,
			 "this PMU takes an event by its name\nwrite %s/EVENT/", name);
	rest.terms = node->terms->next;
	return add_tool_events(c, &rest, name, node->terms->key.text) ||
	       explain_absent(c, &rest, name, node->terms->key);
}
