// SPDX-License-Identifier: MIT
/* What it costs to count a command that does nothing. */
#include "bench.h"

#define EVENTS "task-clock,page-faults"

static const char *const evc[] = { EVC, EVENTS, "--", "true", 0 };
static const char *const perf[] = { "perf", "stat", "-e", EVENTS, "--", "true", 0 };
static const char *const bare[] = { PROGRAMS "/bare", "true", 0 };

/* clang-format off */
const struct row startup_rows[] = {
	{ "start-up time", "ms", 201, { 0, command_ms, evc }, { "perf stat", command_ms, perf }, 0.25, 0 },
	{ "start-up time", "ms", 201, { 0, command_ms, evc }, { "bare", command_ms, bare }, 1.25, 0, true },
	{ "start-up time, on one CPU", "ms", 201, { 0, command_ms, evc }, { "bare", command_ms, bare }, 0, 0 },
	{ "start-up memory", "MiB", 21, { 0, command_mib, evc }, { "perf stat", command_mib, perf }, 0, 3 },
	{ "start-up memory", "MiB", 21, { 0, command_mib, evc }, { "bare", command_mib, bare }, 0, 0 },
	{ 0 },
};
/* clang-format on */
