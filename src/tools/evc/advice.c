// SPDX-License-Identifier: MIT
/* The commands and flags that the library's hints are to name. */
#include "cli.h"

static const char *const texts[] = {
	[EVC_ADVICE_LIST] = "`evc list`",
	[EVC_ADVICE_LIST_KIND] = "`evc list %s`",
	[EVC_ADVICE_LIST_GLOB] = "`evc list GLOB`",
	[EVC_ADVICE_LIST_PMU] = "`evc list --pmu %s`",
	[EVC_ADVICE_SNAPSHOT] = "`evc snapshot`",
	[EVC_ADVICE_SNAPSHOT_TRACEPOINTS] = "`evc snapshot --tracepoints`",
	[EVC_ADVICE_ATTRS] = "`evc --dump-attr`",
	[EVC_ADVICE_METRIC_EVENTS] = "`evc --dump-attr -M`",
	[EVC_ADVICE_RECIPES] = "-e list",
	[EVC_ADVICE_RECORDER] = "evc mem -o",
	[EVC_ADVICE_EVENT] = "-e %s",
	[EVC_ADVICE_CPUS] = "-C",
	[EVC_ADVICE_CATALOG] = "--catalog",
	[EVC_ADVICE_USE_METRIC] = "use -M %s",
	[EVC_ADVICE_ADD_SYSTEM_WIDE] = "add -a",
	[EVC_ADVICE_COUNT_CPUS] = "count system-wide (-a), or on a list of CPUs (-C)",
	[EVC_ADVICE_COUNT_CHILDREN] = "count them system-wide (-a), or in a cgroup (-G)",
	[EVC_ADVICE_SAMPLE] = "sample it, as `evc mem` does",
	[EVC_ADVICE_FILTER_AN_EVENT] = "write -e TRACEPOINT --filter FILTER",
	[EVC_ADVICE_MOVE_FILTER] = "put it right after the -e that names them",
	[EVC_ADVICE_GIVE_CPU_ID] = "give an identifier, as in --cpuid GenuineIntel-6-55-4",
	[EVC_ADVICE_GIVE_BYTE_ORDER] = "say which it is, as with --byte-order little",
	[EVC_ADVICE_LIST_SEARCH] = "`evc list --search '%s'`",
};

void advise_flags(struct evc_diags *to)
{
	evc_diags_set_advice(to, texts, ARRAY_SIZE(texts));
}
