// SPDX-License-Identifier: MIT
#include "job.h"

static const char *const neutral[] = {
	[EVC_ADVICE_LIST] = "a listing of events",
	[EVC_ADVICE_LIST_KIND] = "a listing of '%s'",
	[EVC_ADVICE_LIST_GLOB] = "a listing by glob",
	[EVC_ADVICE_LIST_PMU] = "a listing for %s",
	[EVC_ADVICE_SNAPSHOT] = "evc_target_snapshot()",
	[EVC_ADVICE_SNAPSHOT_TRACEPOINTS] = "one with EVC_SNAPSHOT_TRACEPOINTS",
	[EVC_ADVICE_ATTRS] = "the plan",
	[EVC_ADVICE_METRIC_EVENTS] = "the metric's plan",
	[EVC_ADVICE_RECIPES] = "evc_memory_recipes()",
	[EVC_ADVICE_RECORDER] = "a recorder",
	[EVC_ADVICE_EVENT] = "%s",
	[EVC_ADVICE_CPUS] = "them",
	[EVC_ADVICE_CATALOG] = "a catalog",
	[EVC_ADVICE_USE_METRIC] = "ask for %s as a metric",
	[EVC_ADVICE_ADD_SYSTEM_WIDE] = "count system-wide",
	[EVC_ADVICE_COUNT_CPUS] = "count system-wide, or on a list of CPUs",
	[EVC_ADVICE_COUNT_CHILDREN] = "count them system-wide, or in a cgroup",
	[EVC_ADVICE_SAMPLE] = "sample it",
	[EVC_ADVICE_FILTER_AN_EVENT] = "give a tracepoint, and then its filter",
	[EVC_ADVICE_MOVE_FILTER] = "put it right after the input that names them",
	[EVC_ADVICE_GIVE_CPU_ID] = "give an identifier, such as GenuineIntel-6-55-4",
	[EVC_ADVICE_GIVE_BYTE_ORDER] = "say which it is",
	[EVC_ADVICE_LIST_SEARCH] = "a search for '%s'",
};

const char *advice(const struct job *job, enum evc_advice which)
{
	return (which < job->advice.count ? job->advice.at[which] : NULL) ?: neutral[which];
}

/* The program's text is not trusted as a format. */
const char *advice_on(struct job *job, enum evc_advice which, const char *subject)
{
	const char *text = advice(job, which), *gap = strstr(text, "%s");

	return gap ? job_printf(job, "%.*s%s%s", (int)(gap - text), text, subject, gap + 2) : text;
}
