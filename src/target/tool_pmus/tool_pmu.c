// SPDX-License-Identifier: MIT
#include "tool_pmu.h"
#include "pmu.h"
#include "text.h"

static const struct tool_pmu *const tool_pmus[] = {
	&clocks_pmu,
};

tool_event_list tool_events(struct evc_target *target)
{
	tool_event_list events = { 0 };

	FOR_ARRAY(kind, tool_pmus)
		(*kind)->list(target, &events);
	return events;
}

tool_event_list tool_events_named(struct evc_target *target, const char *pmu, const char *name)
{
	struct arena *scratch = &target_job(target)->scratch;
	tool_event_list found = { 0 };

	FOR_ARRAY(kind, tool_pmus) {
		tool_event_list events = { 0 };

		(*kind)->list(target, &events);
		FOR_EACH(event, events)
			if (strcasecmp(event->name, name) == 0 &&
			    (!pmu ||
			     pmu_name_matches(event->pmu ?: TOOL_PMU, text_lower(scratch, pmu))))
				PUSH(scratch, found, *event);
		if (found.count)
			break;
	}
	return found;
}

const struct evc_note *tool_counter_open(const struct tool_scope *scope,
					 const struct evc_event *event,
					 struct tool_counter *counter)
{
	const struct tool_pmu *const *kind = tool_pmus;
	const struct evc_note *refusal;

	while (!text_matches((*kind)->names, event->pmu ?: TOOL_PMU))
		kind++;
	counter->event = event;
	refusal = (*kind)->open(scope, counter);
	counter->pmu = refusal ? NULL : *kind;
	return refusal;
}
