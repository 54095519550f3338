// SPDX-License-Identifier: MIT
/* What it costs to count a command that does nothing. */
#include "bench.h"

#define EVENTS "task-clock,page-faults"

static const char *const evc[] = { EVC, EVENTS, "--", "true", 0 };
static const char *const perf[] = { "perf", "stat", "-e", EVENTS, "--", "true", 0 };
static const char *const bare[] = { PROGRAMS "/bare", "true", 0 };

/* scripts/bench imports it. The first run makes its cache, and a median leaves that run out. */
static const char full_catalog[] = PROGRAMS "/full.catalog";
static const char *const full[] = { EVC, "--catalog", full_catalog, EVENTS, "--", "true", 0 };

/* clang-format off */
const struct row startup_rows[] = {
	{ "start-up time", "ms", 201, { 0, command_ms, evc }, { "perf stat", command_ms, perf }, 0.25, 0 },
	{ "start-up time", "ms", 201, { 0, command_ms, evc }, { "bare", command_ms, bare }, 1.25, 0, true },
	{ "start-up time, on one CPU", "ms", 201, { 0, command_ms, evc }, { "bare", command_ms, bare }, 0, 0 },
	{ "start-up memory", "MiB", 21, { 0, command_mib, evc }, { "perf stat", command_mib, perf }, 0, 3 },
	{ "start-up memory", "MiB", 21, { 0, command_mib, evc }, { "bare", command_mib, bare }, 0, 0 },
	{ "start-up with a full catalog", "ms", 201, { 0, command_ms, full }, { "no catalog", command_ms, evc }, 1.15, 0 },
	{ "start-up with a full catalog", "MiB", 21, { 0, command_mib, full }, { "no catalog", command_mib, evc }, 1.1, 0 },
	{ 0 },
};
/* clang-format on */
