// SPDX-License-Identifier: MIT
/* A session's events that perf_event_open() does not serve. Each has one count for all of it. */
#include "session.h"

void open_tool_counters(struct opener *opener)
{
	struct evc_session *session = opener->session;
	struct tool_scope scope = { opener->target, &opener->job->result,
				    session->subject <= THE_COMMAND };

	for (size_t i = 0; i < session->plan->event_count; i++) {
		struct counter *counter = &session->counters[i];
		const struct evc_note *refusal;

		if (!counter->event->tool || counter->is_left_out)
			continue;
		refusal = tool_counter_open(&scope, counter->event, &counter->tool);
		if (refusal)
			tally_miss(&counter->start, EVC_NOT_SUPPORTED, refusal);
	}
}

void read_tool_counter(const struct evc_session *session, struct counter *counter,
		       struct tally *tally)
{
	/* A command's CPU times come with its exit status, and are for its whole run. */
	struct tool_clocks clocks = {
		.times = &session->times,
		.has_cpu_times =
			!session->command || (session->command->ended && !session->base.elapsed),
	};
	uint64_t elapsed = session->times.elapsed, value;
	const struct evc_note *why_not = counter->tool.pmu->read(&counter->tool, &clocks, &value);

	if (why_not || !elapsed)
		tally_miss(tally, EVC_NOT_COUNTED, why_not ?: &counting_was_off);
	else
		tally_add(tally, value, elapsed, elapsed);
}
