// SPDX-License-Identifier: MIT
/* What it costs to count much, and to count for long. The rows with -a need root. */
#include "bench.h"

#define TEN(list) \
	list "," list "," list "," list "," list "," list "," list "," list "," list "," list
#define FOUR "task-clock,cs,migrations,faults"
#define FIVE FOUR ",major-faults"
#define THOUSAND TEN(TEN(FIVE "," FIVE))

#define MANY(tool)                                      \
	{                                               \
		tool, "stat", "-e", THOUSAND, "true", 0 \
	}
#define INTERVALS(tool, period, count)                                                     \
	{                                                                                  \
		tool, "stat", "-e", FOUR, "-a", "-I", period, "--interval-count", count, 0 \
	}

static const char *const evc_many[] = MANY(EVC);
static const char *const perf_many[] = MANY("perf");
static const char *const evc_watch[] = INTERVALS(EVC, "10", "1000");
static const char *const perf_watch[] = INTERVALS("perf", "10", "1000");
static const char *const evc_long[] = INTERVALS(EVC, "1", "10000");
static const char *const evc_short[] = INTERVALS(EVC, "1", "10");

/* clang-format off */
const struct row counting_rows[] = {
	{ "1,000 events, CPU", "ms", 21, { 0, command_cpu_ms, evc_many }, { "perf stat", command_cpu_ms, perf_many }, 1, 0 },
	{ "1,000 events, memory", "MiB", 5, { 0, command_mib, evc_many }, { "perf stat", command_mib, perf_many }, 1, 0 },
	{ "-a -I 10 for 10 s, CPU", "ms", 3, { 0, command_cpu_ms, evc_watch }, { "perf stat", command_cpu_ms, perf_watch }, 1, 0, true },
	{ "10,000 intervals, memory", "MiB", 3, { 0, command_mib, evc_long }, { "10 intervals", command_mib, evc_short }, 1.1, 0 },
	{ 0 },
};
/* clang-format on */
