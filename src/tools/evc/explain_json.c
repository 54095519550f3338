// SPDX-License-Identifier: MIT
#include "explain.h"

#include <stdlib.h>

static const char *const truths[] = {
	[EVC_FITS] = "true",
	[EVC_DOES_NOT_FIT] = "false",
	[EVC_FIT_UNKNOWN] = "null",
};

static void json_pmu(const struct evc_counters *counters)
{
	fputs("{\"pmu\":", stdout);
	json_string(stdout, counters->pmu);
	if (counters->general < 0)
		fputs(",\"general\":null,\"fixed\":null", stdout);
	else
		printf(",\"general\":%d,\"fixed\":%d", counters->general, counters->fixed);
	json_member(stdout, "source", counters->source);
	json_member(stdout, "remark", counters->remark);
	json_flag(stdout, "watchdog", counters->has_watchdog);
	json_member(stdout, "watchdog_counter", counters->watchdog);
	putchar('}');
}

static void json_event(const struct explained *e, size_t index)
{
	const struct evc_assignment *assignment = evc_explanation_event(e->explanation, index);
	const struct evc_event *event = evc_plan_event(e->plan, index);
	char *name = explained_name(e, index);

	fputs("{\"name\":", stdout);
	json_string(stdout, name);
	free(name);
	if (event->flags & EVC_EVENT_IMPLIED)
		fputs(",\"implied\":true", stdout);
	json_member(stdout, "pmu", event->pmu);
	json_member(stdout, "unavailable", event->unavailable);
	printf(",\"leader\":%zu", event->leader);
	json_member(stdout, "counter", assignment->counter);
	json_member(stdout, "allowed", assignment->allowed);
	json_real(stdout, "share", assignment->share);
	if (assignment->group->fit == EVC_DOES_NOT_FIT)
		json_flag(stdout, "collides", assignment->collides);
	if (assignment->group->part_count > 1)
		printf(",\"part\":%zu", assignment->part);
	if (assignment->pass != EVC_NONE)
		printf(",\"pass\":%zu", assignment->pass);
	putchar('}');
}

static void json_group(const struct evc_verdict *group)
{
	printf("{\"leader\":%zu,\"size\":%zu", group->leader, group->size);
	json_flag(stdout, "weak", group->is_weak);
	printf(",\"fits\":%s,\"parts\":%zu", truths[group->fit], group->part_count);
	json_member(stdout, "reason", group->reason);
	printf(",\"trial\":%s", truths[group->trial]);
	json_member(stdout, "trial_reason", group->trial_reason);
	putchar('}');
}

static void json_metric(const struct explained *e, const struct evc_metric *metric)
{
	fputs("{\"name\":", stdout);
	json_string(stdout, metric->name);
	json_member(stdout, "pmu", metric->pmu);
	json_member(stdout, "unavailable", metric->unavailable);
	json_flag(stdout, "split", is_split(e, metric));
	putchar('}');
}

void json_explanation(const struct explained *e)
{
	const struct evc_passes *passes = evc_explanation_passes(e->explanation);
	const struct evc_counters *counters;
	const struct evc_verdict *group;

	fputs(",\"pmus\":[", stdout);
	for (size_t i = 0; (counters = evc_explanation_pmu(e->explanation, i)); i++) {
		fputs(i ? "," : "", stdout);
		json_pmu(counters);
	}
	fputs("],\"events\":[", stdout);
	for (size_t i = 0; i < evc_plan_event_count(e->plan); i++) {
		fputs(i ? "," : "", stdout);
		json_event(e, i);
	}
	fputs("],\"groups\":[", stdout);
	for (size_t i = 0; (group = evc_explanation_group(e->explanation, i)); i++) {
		fputs(i ? "," : "", stdout);
		json_group(group);
	}
	fputs("],\"metrics\":[", stdout);
	for (size_t i = 0; i < evc_plan_metric_count(e->plan); i++) {
		fputs(i ? "," : "", stdout);
		json_metric(e, evc_plan_metric(e->plan, i));
	}
	printf("],\"passes\":%zu", passes->count);
	json_flag(stdout, "fewest", passes->is_minimal);
	json_flag(stdout, "lacking", passes->some_do_not_fit);
}
