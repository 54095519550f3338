// SPDX-License-Identifier: MIT
/* The events of the PMUs that perf_event_open() does not serve. */
#include "compiler.h"
#include "generic.h"
#include "tool_pmu.h"

static bool add_tool_events(struct compiler *c, const struct node *node, const char *pmu,
			    const char *name)
{
	tool_event_list events = tool_events_named(c->target, pmu, name);

	FOR_EACH(event, events) {
		struct draft draft = new_draft(node, NULL);

		draft.event.tool = event->tool;
		draft.event.tool_config = event->config;
		draft.event.pmu = event->pmu;
		draft.event.unit = event->unit;
		draft.event.scale = event->scale;
		draft.event.flags = event->flags;
		add_plain(c, node, &draft);
	}
	return events.count;
}

void select_clock(struct compiler *c, const struct node *node)
{
	add_tool_events(c, node, NULL, generic_of_config(NODE_TOOL, node->config)->name);
}

bool select_tool_event(struct compiler *c, const struct node *node)
{
	struct node rest = *node;

	if (add_tool_events(c, node, NULL, node->name.text))
		return true;
	if (!node->terms || node->terms->value.text)
		return false;
	rest.terms = node->terms->next;
	return add_tool_events(c, &rest, node->name.text, node->terms->key.text);
}
