// SPDX-License-Identifier: MIT
/* evc explain --json */
#include "explain.h"

#include <stdlib.h>

static const char *const fit_literals[] = {
	[EVC_FITS] = "true",
	[EVC_DOES_NOT_FIT] = "false",
	[EVC_FIT_UNKNOWN] = "null",
};

static void json_pmu(struct json *json, const struct evc_counters *counters)
{
	json_begin_object(json, NULL);
	json_text(json, "pmu", counters->pmu);
	if (counters->general < 0) {
		json_literal(json, "general", "null");
		json_literal(json, "fixed", "null");
	} else {
		json_signed(json, "general", counters->general);
		json_signed(json, "fixed", counters->fixed);
	}
	json_optional(json, "source", counters->source);
	json_optional(json, "remark", counters->remark);
	json_flag(json, "watchdog", counters->has_watchdog);
	json_optional(json, "watchdog_counter", counters->watchdog);
	json_end_object(json);
}

static void json_event(struct json *json, const struct explained *e, size_t index)
{
	const struct evc_assignment *assignment = evc_explanation_event(e->explanation, index);
	const struct evc_event *event = evc_plan_event(e->plan, index);
	char *name = explained_name(e, index);

	json_begin_object(json, NULL);
	json_text(json, "name", name);
	free(name);
	if (event->flags & EVC_EVENT_IMPLIED)
		json_flag(json, "implied", true);
	json_optional(json, "pmu", event->pmu);
	json_optional(json, "unavailable", event->unavailable);
	json_whole(json, "leader", event->leader);
	json_optional(json, "counter", assignment->counter);
	json_optional(json, "allowed", assignment->allowed);
	json_double(json, "share", assignment->share);
	if (assignment->group->fit == EVC_DOES_NOT_FIT)
		json_flag(json, "collides", assignment->collides);
	if (assignment->group->part_count > 1)
		json_whole(json, "part", assignment->part);
	if (assignment->pass != EVC_NONE)
		json_whole(json, "pass", assignment->pass);
	json_end_object(json);
}

static void json_group(struct json *json, const struct evc_verdict *group)
{
	json_begin_object(json, NULL);
	json_whole(json, "leader", group->leader);
	json_whole(json, "size", group->size);
	json_flag(json, "weak", group->is_weak);
	json_literal(json, "fits", fit_literals[group->fit]);
	json_whole(json, "parts", group->part_count);
	json_optional(json, "reason", group->reason);
	json_literal(json, "trial", fit_literals[group->trial]);
	json_optional(json, "trial_reason", group->trial_reason);
	json_end_object(json);
}

static void json_metric(struct json *json, const struct explained *e,
			const struct evc_metric *metric)
{
	json_begin_object(json, NULL);
	json_text(json, "name", metric->name);
	json_optional(json, "pmu", metric->pmu);
	json_optional(json, "unavailable", metric->unavailable);
	json_flag(json, "split", is_split(e, metric));
	json_end_object(json);
}

void json_explanation(struct json *json, const struct explained *e)
{
	const struct evc_passes *passes = evc_explanation_passes(e->explanation);
	const struct evc_counters *counters;
	const struct evc_verdict *group;

	json_begin_array(json, "pmus");
	for (size_t i = 0; (counters = evc_explanation_pmu(e->explanation, i)); i++)
		json_pmu(json, counters);
	json_end_array(json);
	json_begin_array(json, "events");
	for (size_t i = 0; i < evc_plan_event_count(e->plan); i++)
		json_event(json, e, i);
	json_end_array(json);
	json_begin_array(json, "groups");
	for (size_t i = 0; (group = evc_explanation_group(e->explanation, i)); i++)
		json_group(json, group);
	json_end_array(json);
	json_begin_array(json, "metrics");
	for (size_t i = 0; i < evc_plan_metric_count(e->plan); i++)
		json_metric(json, e, evc_plan_metric(e->plan, i));
	json_end_array(json);
	json_whole(json, "passes", passes->count);
	json_flag(json, "fewest", passes->is_minimal);
	json_flag(json, "lacking", passes->some_do_not_fit);
}
