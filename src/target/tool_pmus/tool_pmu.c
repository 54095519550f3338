// SPDX-License-Identifier: MIT
#include "tool_pmu.h"
#include "pmu.h"

static const struct tool_pmu *const tool_pmus[] = {
	&clocks_pmu,
	&machine_pmu,
	&hwmon_pmu,
	&drm_pmu,
};

static const struct evc_note unknown_kind = {
	"this release of libevc cannot read such an event",
	"compile the plan with the library that opens it",
	EVC_CODE_BAD_CALL,
};

static bool is_on(const struct tool_event *event, const char *pmu)
{
	return pmu_name_matches(event->pmu ?: TOOL_PMU, pmu) ||
	       (event->pmu_alias && text_matches(pmu, event->pmu_alias));
}

static bool is_called(const struct tool_event *event, const char *name)
{
	return equal_in_any_case(event->name, name) ||
	       (event->alias && equal_in_any_case(event->alias, name));
}

/* `pmu` and `name` may each be NULL for any. */
static void add_matches(struct evc_target *target, const struct tool_pmu *kind, const char *pmu,
			const char *name, tool_event_list *found)
{
	struct arena *scratch = &target_job(target)->scratch;
	struct tool_event room[16]; /* every unknown name comes here, and most lists fit */
	tool_event_list events = { room, 0, ARRAY_SIZE(room) };

	if (pmu && !text_matches(kind->names, pmu))
		return;
	if (name && kind->possible_events && !text_matches(kind->possible_events, name))
		return;
	kind->list(target, &events);
	FOR_EACH(event, events) {
		event->kind = kind;
		if (name && (!is_called(event, name) || (event->needs_pmu && !pmu)))
			continue;
		if (!pmu || is_on(event, text_lower(scratch, pmu)))
			PUSH(scratch, *found, *event);
	}
}

tool_event_list tool_events(struct evc_target *target)
{
	return tool_events_on(target, TOOL_PMU);
}

tool_event_list tool_events_on(struct evc_target *target, const char *pmu)
{
	tool_event_list found = { 0 };

	FOR_ARRAY(kind, tool_pmus)
		add_matches(target, *kind, pmu, NULL, &found);
	return found;
}

tool_event_list tool_events_named(struct evc_target *target, const char *pmu, const char *name)
{
	tool_event_list found = { 0 };

	FOR_ARRAY(kind, tool_pmus)
		if (!found.count)
			add_matches(target, *kind, pmu, name, &found);
	return found;
}

const struct tool_pmu *tool_kind_of_pmu(const char *pmu)
{
	FOR_ARRAY(kind, tool_pmus)
		if (text_matches((*kind)->names, pmu))
			return *kind;
	return NULL;
}

const struct tool_pmu *tool_kind_of_event(const char *name)
{
	FOR_ARRAY(kind, tool_pmus)
		if ((*kind)->possible_events && text_matches((*kind)->possible_events, name))
			return *kind;
	return NULL;
}

void tool_pmus_capture(struct evc_target *target, struct text *snapshot)
{
	FOR_ARRAY(kind, tool_pmus)
		if ((*kind)->capture)
			(*kind)->capture(target, snapshot);
}

/* Several kinds share TOOL_PMU, but their events are known with no search. */
static const struct tool_pmu *kind_of(struct evc_target *target, const struct evc_event *event)
{
	tool_event_list same;

	if (event->pmu)
		return tool_kind_of_pmu(event->pmu);
	same = tool_events_named(target, TOOL_PMU, event->tool_name);
	return same.count ? same.at->kind : NULL;
}

const struct evc_note *tool_counter_open(const struct tool_scope *scope,
					 const struct evc_event *event,
					 struct tool_counter *counter)
{
	const struct tool_pmu *kind = kind_of(scope->target, event);
	const struct evc_note *refusal;

	counter->event = event;
	refusal = kind ? kind->open(scope, counter) : &unknown_kind;
	counter->pmu = refusal ? NULL : kind;
	return refusal;
}

void tool_counter_close(struct tool_counter *counter)
{
	if (counter->pmu && counter->pmu->close)
		counter->pmu->close(counter);
	counter->pmu = NULL;
}
