// SPDX-License-Identifier: MIT
/* The events of the PMUs that perf_event_open() does not serve. */
#include "lister.h"
#include "tool_pmu.h"

void list_tool_events(struct lister *l)
{
	tool_event_list events = tool_events(l->target);

	FOR_EACH(event, events) {
		struct evc_entry entry = {
			.kind = EVC_ENTRY_TOOL,
			.name = arena_strdup(l->arena, event->name),
			.pmu = arena_strdup(l->arena, event->pmu),
			.description = arena_strdup(l->arena, event->description),
			.unit = arena_strdup(l->arena, event->unit),
			.scale = event->scale,
		};

		entry.term = entry.pmu ? entry.name : NULL;
		if (!l->options.pmu || (event->pmu && pmu_name_matches(event->pmu, l->options.pmu)))
			offer(l, &entry);
	}
}
