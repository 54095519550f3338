// SPDX-License-Identifier: MIT
/* duration_time, user_time and system_time, which are the session's own clocks. */
#include "tool_pmu.h"

static const struct tool_event clocks[] = {
	{ .name = "duration_time", .unit = "ns", .scale = 1, .tool = EVC_DURATION_TIME },
	{ .name = "user_time", .unit = "ns", .scale = 1, .tool = EVC_USER_TIME },
	{ .name = "system_time", .unit = "ns", .scale = 1, .tool = EVC_SYSTEM_TIME },
};

static const struct evc_note still_running = {
	"the command's CPU time is known only for its whole run",
	"task-clock has its CPU time so far",
	EVC_CODE_NO_READING,
};

static const struct evc_note no_command = {
	"user and system time are kept only when a command is what is counted",
	"task-clock has the CPU time of any task",
	EVC_CODE_NOT_SUPPORTED,
};

static void list_clocks(struct evc_target *target, tool_event_list *events)
{
	FOR_ARRAY(clock, clocks)
		PUSH(&target_job(target)->scratch, *events, *clock);
}

static const struct evc_note *open_clock(const struct tool_scope *scope,
					 struct tool_counter *counter)
{
	counter->needs_cpu_times = counter->event->tool != EVC_DURATION_TIME;
	return counter->needs_cpu_times && !scope->is_own_task ? &no_command : NULL;
}

static struct tool_reading read_clock(struct tool_counter *counter, const struct tool_clocks *now)
{
	const uint64_t values[] = {
		[EVC_DURATION_TIME] = now->times->elapsed,
		[EVC_USER_TIME] = now->times->user,
		[EVC_SYSTEM_TIME] = now->times->system,
	};

	if (counter->needs_cpu_times && !now->has_cpu_times)
		return (struct tool_reading){ .gap = &still_running };
	return (struct tool_reading){ (int64_t)values[counter->event->tool], true, NULL };
}

const struct tool_pmu clocks_pmu = {
	.names = TOOL_PMU,
	.list = list_clocks,
	.open = open_clock,
	.read = read_clock,
};
