// SPDX-License-Identifier: MIT
/* The table of counts, by aggregation id: what it holds before any reading, and its sums. */
#include "session.h"

struct tally *session_tally(const struct evc_session *session, size_t aggr_idx, size_t event)
{
	return &session->events[aggr_idx * session->plan->event_count + event];
}

static struct tally *initial_tally(const struct evc_session *session, size_t aggr_idx, size_t event)
{
	struct tally *start =
		&session->initial_tallies[aggr_idx * session->plan->event_count + event];

	start->count.flags &= ~EVC_COUNT_NO_ROW;
	return start;
}

void session_clear_counts(struct evc_session *session)
{
	for (size_t i = 0; i < session->aggr_ids.count * session->plan->event_count; i++)
		tally_reset(&session->events[i], &session->initial_tallies[i]);
}

void session_sum_counts(struct evc_session *session)
{
	const struct evc_plan *plan = session->plan;
	struct tally *output = session->outputs;

	for (size_t aggr_idx = 0; aggr_idx < session->aggr_ids.count; aggr_idx++) {
		struct tally *events = session_tally(session, aggr_idx, 0);

		for (size_t i = 0; i < plan->event_count; i++) {
			if (!aggr_idx && session->counters[i].tool.pmu)
				read_tool_counter(session, &session->counters[i], &events[i]);
			tally_finish(&events[i], plan->events[i]->scale);
			/* A core's first CPU comes first, so its sum is finished. */
			if (session->core_aggr_idx && plan->events[i]->flags & EVC_EVENT_PER_CORE)
				events[i] = *session_tally(session,
							   session->core_aggr_idx[aggr_idx], i);
		}
		for (size_t i = 0; i < plan->output_count; i++)
			tally_output(output++, plan, plan->outputs[i], events, session->core_types);
	}
}

static void record_pid_cpus(struct opener *opener, bool *tried)
{
	struct evc_session *session = opener->session;

	FOR_EACH(group, session->groups) {
		FOR_EACH(member, (*group)->members) {
			initial_tally(session, member->aggr_idx, member->event)->count.cpu_count +=
				(*group)->pid_cpu.task == ANY;
			tried[member->event] = true;
		}
	}
	FOR_EACH(miss, opener->misses) {
		struct tally *start = initial_tally(session, miss->aggr_idx, miss->event);
		const struct counter *counter = &session->counters[miss->event];

		tally_fail(start, miss->state, miss->note, miss->errnum);
		if (counter->makes_group_unschedulable && session->watchdog &&
		    counter->event->flags & EVC_EVENT_CORE)
			tally_note(start, session->watchdog);
		tried[miss->event] = true;
	}
}

static const struct evc_note *note_no_pid_cpu(struct opener *opener, const struct counter *counter)
{
	const struct evc_event *event = counter->event;

	if (!event->cpus || (!counter->on_machine && !counter->start.on_listed_cpus))
		return note_printf(opener, EVC_CODE_NO_TASK,
				   "the task ended before it could be counted");
	if (!opener->cpus.count)
		return note_printf(opener, EVC_CODE_OFFLINE,
				   "the event's CPUs (%s) are offline or absent", event->cpus);
	return note_printf(opener, EVC_CODE_OTHER_CPUS,
			   "the event counts only on CPU %s, and that is not among those measured\n"
			   "add one of its CPUs to %s",
			   event->cpus, advice(opener->job, EVC_ADVICE_CPUS));
}

/* A part with no (pid, cpu) is dropped from its sum. If all parts are, the output says why. */
static void explain_if_unopened(struct opener *opener, const struct evc_output *output,
				const bool *tried)
{
	struct evc_session *session = opener->session;

	for (size_t i = 0; i < output->part_count; i++)
		if (tried[output->parts[i]] || !session->counters[output->parts[i]].should_open)
			return;
	for (size_t i = 0; i < output->part_count; i++) {
		const struct evc_note *note =
			note_no_pid_cpu(opener, &session->counters[output->parts[i]]);

		tally_fail(initial_tally(session, 0, output->parts[i]), EVC_NOT_COUNTED, note,
			   note->code == EVC_CODE_NO_TASK && opener->lost_a_task ? ESRCH : 0);
	}
}

static void name_parts(struct opener *opener, const struct evc_output *output)
{
	struct counter *counters = opener->session->counters;
	const char *first = counters[output->parts[0]].event->pmu ?: "";
	bool are_alike = true;

	for (size_t i = 1; i < output->part_count; i++)
		are_alike &= equal(counters[output->parts[i]].event->pmu ?: "", first);
	for (size_t i = 0; i < output->part_count && !are_alike; i++) {
		struct counter *part = &counters[output->parts[i]];

		if (part->event->pmu)
			part->start.missing_part_note =
				note_printf(opener, EVC_CODE_PARTIAL, "the sum lacks counts of %s",
					    part->event->pmu);
	}
}

static void fill_initial_tallies(struct opener *opener)
{
	struct evc_session *session = opener->session;
	const struct evc_plan *plan = session->plan;
	bool *tried = NEW_ARRAY(&opener->job->scratch, bool, plan->event_count);
	struct tally *start = session->initial_tallies;

	for (size_t i = 0; i < plan->output_count; i++)
		name_parts(opener, plan->outputs[i]);
	for (size_t aggr_idx = 0; aggr_idx < session->aggr_ids.count; aggr_idx++) {
		for (size_t i = 0; i < plan->event_count; i++, start++) {
			tally_reset(start, &session->counters[i].start);
			if (session->counters[i].should_open || (plan->events[i]->tool && aggr_idx))
				start->count.flags |= EVC_COUNT_NO_ROW;
		}
	}
	record_pid_cpus(opener, tried);
	/* Skip a metric's input that is part of another output, or that sum would be partial. */
	for (size_t i = 0; i < plan->output_count; i++)
		if (plan->events[plan->outputs[i]->parts[0]]->output == i)
			explain_if_unopened(opener, plan->outputs[i], tried);
}

void session_begin_counts(struct opener *opener)
{
	struct evc_session *session = opener->session;
	struct arena *arena = &opener->job->result;
	size_t aggr_ids = session->aggr_ids.count, largest = 0;

	FOR_EACH(group, session->groups)
		largest = MAX(largest, (*group)->members.count);
	session->reading = arena_take(arena, reading_size(largest));
	session->initial_tallies =
		NEW_ARRAY(arena, struct tally, aggr_ids * session->plan->event_count);
	session->events = NEW_ARRAY(arena, struct tally, aggr_ids * session->plan->event_count);
	session->outputs = NEW_ARRAY(arena, struct tally, aggr_ids * session->plan->output_count);
	open_tool_counters(opener);
	find_multiplexing(opener);
	fill_initial_tallies(opener);
	session_clear_counts(session);
	session_sum_counts(session);
}

const struct evc_count *evc_session_output(const struct evc_session *session, size_t place,
					   size_t index)
{
	if (place >= session->aggr_ids.count || index >= session->plan->output_count)
		return NULL;
	return &session->outputs[place * session->plan->output_count + index].count;
}

const struct evc_count *evc_session_event(const struct evc_session *session, size_t place,
					  size_t index)
{
	if (place >= session->aggr_ids.count || index >= session->plan->event_count)
		return NULL;
	return &session_tally(session, place, index)->count;
}

static void evaluate_at(struct job *job, const struct evc_session *session, size_t aggr_idx,
			const struct metric *metric, struct evc_metric_value *value)
{
	const struct evc_count **counts =
		NEW_ARRAY(&job->scratch, const struct evc_count *, session->plan->output_count);

	for (size_t i = 0; i < session->plan->output_count; i++)
		counts[i] = evc_session_output(session, aggr_idx, i);
	metric_evaluate(
		job, metric,
		&(struct evc_metric_counts){ .outputs = counts, .elapsed = session->times.elapsed },
		value);
}

int evc_session_metric(const struct evc_session *session, size_t place, size_t index,
		       struct evc_metric_value *value)
{
	struct job job;

	if (place >= session->aggr_ids.count || index >= session->plan->metric_count)
		return EVC_INVALID;
	JOB_TRY(&job, NULL)
		evaluate_at(&job, session, place, session->plan->metrics[index], value);
	return job_end(&job);
}
