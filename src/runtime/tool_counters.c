// SPDX-License-Identifier: MIT
/* A session's events that perf_event_open() does not serve. Each has one count for all of it. */
#include "session.h"

static const struct evc_note went_back = {
	"the total went backwards: it has wrapped, or its device was reset",
	"read at shorter intervals",
	EVC_CODE_NO_READING,
};

#define FOR_EACH_COUNTER(counter, session)                  \
	for (struct counter *counter = (session)->counters; \
	     counter && counter < (session)->counters + (session)->plan->event_count; counter++)

/* The session keeps the clocks by itself. */
static bool is_polled(const struct counter *counter)
{
	return counter->tool.pmu && counter->event->tool == EVC_OTHER_TOOL;
}

void open_tool_counters(struct opener *opener)
{
	struct evc_session *session = opener->session;
	bool on_machine = session->subject == THE_MACHINE || session->subject == EVERY_THREAD;
	struct tool_scope scope = {
		.target = opener->target,
		.arena = &opener->job->result,
		.is_own_task = session->subject <= THE_COMMAND,
		.has_children = session->subject == THE_COMMAND &&
				!(opener->options.flags & EVC_NO_INHERIT),
		.tasks = on_machine ? NULL : &opener->tasks,
		.cpus = &opener->cpus,
	};

	FOR_EACH_COUNTER(counter, session)
	{
		const struct evc_note *refusal;

		if (!counter->event->tool || counter->is_left_out)
			continue;
		refusal = tool_counter_open(&scope, counter->event, &counter->tool);
		if (refusal)
			tally_miss(&counter->start, EVC_NOT_SUPPORTED, refusal);
		else if (counter->tool.is_system_wide && !on_machine)
			counter->start.count.flags |= EVC_COUNT_SYSTEM_WIDE;
		session->polls_tools |= is_polled(counter);
	}
}

void close_tool_counters(const struct evc_session *session)
{
	FOR_EACH_COUNTER(counter, session)
	tool_counter_close(&counter->tool);
}

/* A stretch in which nothing was seen, and something was missed, is not a count of 0. */
static void add_stretch(struct tool_total *total, struct tool_reading now)
{
	const struct evc_note *gap = total->mark.has_value ? now.gap : total->mark.gap;

	if (total->mark.has_value && now.has_value) {
		if (now.value < total->mark.value)
			gap = &went_back;
		else
			total->sum += (uint64_t)now.value - (uint64_t)total->mark.value;
		total->has_whole_stretch |= !gap;
	}
	total->gap = total->gap ?: gap;
}

void poll_tool_counters(struct evc_session *session, bool ends_stretch)
{
	if (!session->polls_tools)
		return;
	FOR_EACH_COUNTER(counter, session)
	{
		bool is_gauge = counter->event->flags & EVC_EVENT_GAUGE;
		struct tool_reading now;

		if (!is_polled(counter) || (is_gauge && !ends_stretch))
			continue;
		now = counter->tool.pmu->read(&counter->tool, NULL);
		if (ends_stretch && !is_gauge)
			add_stretch(&counter->total, now);
		counter->total.mark = now;
	}
}

void restart_tool_counters(struct evc_session *session, bool keeps_unread)
{
	if (!session->polls_tools)
		return;
	FOR_EACH_COUNTER(counter, session)
	{
		struct tool_total *total = &counter->total;

		*total = (struct tool_total){ .mark = total->mark,
					      .sum = keeps_unread ? total->sum - total->read : 0 };
	}
}

static struct tool_reading reading_of(const struct evc_session *session, struct counter *counter)
{
	/* A command's CPU times come with its exit status, and are for its whole run. */
	struct tool_clocks clocks = {
		.times = &session->times,
		.has_cpu_times =
			!session->command || (session->command->ended && !session->base.elapsed),
	};
	struct tool_total *total = &counter->total;

	if (!is_polled(counter))
		return counter->tool.pmu->read(&counter->tool, &clocks);
	if (counter->event->flags & EVC_EVENT_GAUGE)
		return total->mark;
	total->read = total->sum;
	return (struct tool_reading){ (int64_t)MIN(total->sum, (uint64_t)INT64_MAX),
				      total->has_whole_stretch || total->sum, total->gap };
}

void read_tool_counter(const struct evc_session *session, struct counter *counter,
		       struct tally *tally)
{
	struct tool_reading now = reading_of(session, counter);
	uint64_t elapsed = session->times.elapsed;

	if (now.gap || !now.has_value || !elapsed)
		tally_miss(tally, EVC_NOT_COUNTED, now.gap ?: &counting_was_off);
	if (!now.has_value || !elapsed)
		return;
	tally->is_negative = now.value < 0;
	tally_add(tally, (uint64_t)(now.value < 0 ? -now.value : now.value), elapsed, elapsed);
	if (counter->tool.caveat)
		tally_note(tally, counter->tool.caveat);
}
