// SPDX-License-Identifier: MIT
/* The events of the PMUs that perf_event_open() does not serve. */
#include "lister.h"
#include "tool_pmu.h"

void list_tool_events(struct lister *l)
{
	tool_event_list events = tool_events_on(l->target, l->options.pmu);

	FOR_EACH(event, events) {
		struct evc_entry entry = {
			.kind = EVC_ENTRY_TOOL,
			.name = arena_strdup(l->arena, event->name),
			.pmu = arena_strdup(l->arena, event->pmu
							      ?: event->needs_pmu ? TOOL_PMU
										  : NULL),
			.description = arena_strdup(l->arena, event->description),
			.unit = arena_strdup(l->arena, event->unit),
			.scale = event->scale,
		};

		entry.term = entry.pmu ? entry.name : NULL;
		if (entry.pmu)
			entry.name = arena_printf(l->arena, "%s/%s/", entry.pmu, entry.term);
		if (!event->kind->lacks || !event->kind->lacks(l->target, event))
			offer(l, &entry);
	}
}
