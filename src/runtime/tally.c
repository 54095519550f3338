// SPDX-License-Identifier: MIT
#include "tally.h"
#include "plan.h"

/* A sum has these only if each of its parts does. */
#define OF_ALL_PARTS (EVC_COUNT_WHOLE | EVC_COUNT_IDLE | EVC_COUNT_NO_ROW)

static const struct evc_note never_started = {
	"the command has not run with the counter on",
	"the kernel drops the counters of a program that is set-user-ID or has capabilities",
	EVC_CODE_LOST,
};

static const struct evc_note never_scheduled = {
	"the event never got a counter: "
	"the run was too short for its turn, or its group does not fit",
	"count fewer events at once, or in smaller groups",
	EVC_CODE_NO_COUNTER,
};

static const struct evc_note never_there = {
	"the task never ran on this event's CPUs, or no counter was free there",
	"choose its CPUs with taskset",
	EVC_CODE_OTHER_CPUS,
};

static const struct evc_note took_turns = {
	"the event took turns at its PMU's counters, and cannot be scaled: the kernel does not "
	"tell how long the task ran on that PMU's CPUs",
	"count fewer events at once",
	EVC_CODE_NO_COUNTER,
};

#define MOST_NAMED 4

static const struct evc_note lacks_more = {
	"the sum lacks counts of further PMUs",
	NULL,
	EVC_CODE_PARTIAL,
};

static uint64_t add(uint64_t a, uint64_t b)
{
	return a + b < a ? UINT64_MAX : a + b;
}

/* The product of a count and a time can pass 64 bits within seconds. */
uint64_t scale_up(uint64_t raw, uint64_t enabled, uint64_t running)
{
	long double estimate = (long double)raw * enabled / running + 0.5L;

	return estimate < (long double)UINT64_MAX ? (uint64_t)estimate : UINT64_MAX;
}

void tally_reset(struct tally *tally, const struct tally *start)
{
	*tally = start ? *start : (struct tally){ .count.state = EVC_NOT_COUNTED };
	tally->count.notes = tally->notes;
}

void tally_note(struct tally *tally, const struct evc_note *note)
{
	size_t i = 0;

	while (tally->notes[i] && tally->notes[i] != note)
		i++;
	if (i < MOST_NOTES)
		tally->notes[i] = note;
}

/* A program that shows one note takes the first, so that must be why the count is missing. */
static void note_cause(struct tally *tally, const struct evc_note *cause)
{
	const struct evc_note *carried = cause;

	for (size_t i = 0; i < MOST_NOTES; i++) {
		const struct evc_note *next = tally->notes[i];

		tally->notes[i] = carried;
		carried = next;
		if (!carried || carried == cause)
			break;
	}
}

void tally_miss(struct tally *tally, enum evc_count_state state, const struct evc_note *note)
{
	if (note && !(tally->count.flags & EVC_COUNT_PARTIAL))
		note_cause(tally, note);
	else if (note)
		tally_note(tally, note);
	tally->count.flags |= EVC_COUNT_PARTIAL;
	if (tally->count.state == EVC_NOT_COUNTED)
		tally->count.state = state;
}

void tally_fail(struct tally *tally, enum evc_count_state state, const struct evc_note *note,
		int errnum)
{
	struct evc_count *count = &tally->count;
	bool decides_state = count->state == EVC_NOT_COUNTED && state != EVC_NOT_COUNTED;

	if (errnum && (!count->errnum || decides_state))
		count->errnum = errnum;
	tally_miss(tally, state, note);
}

void tally_add(struct tally *tally, uint64_t raw, uint64_t enabled, uint64_t running)
{
	struct evc_count *count = &tally->count;
	bool confined = count->flags & EVC_COUNT_SOME_CPUS;

	/* A task's counters on several CPUs share one stretch of time, and run in turns. */
	count->enabled = confined ? MAX(count->enabled, enabled) : add(count->enabled, enabled);
	count->running = add(count->running, running);
	if (!running) {
		if (enabled && !confined)
			tally_miss(tally, EVC_NOT_COUNTED, &never_scheduled);
		return;
	}
	count->state = EVC_COUNTED;
	count->raw = add(count->raw, raw);
	if (running < enabled && !confined && !(count->flags & EVC_COUNT_GAUGE)) {
		count->flags |= tally->never_scaled ? EVC_COUNT_UNSCALED : EVC_COUNT_SCALED;
		raw = tally->never_scaled ? raw : scale_up(raw, enabled, running);
	}
	count->scaled = add(count->scaled, raw);
}

static void settle(struct evc_count *count)
{
	count->running = MIN(count->running, count->enabled);
	if (count->state != EVC_COUNTED)
		count->flags &= ~EVC_COUNT_PARTIAL;
}

static bool is_unexplained(const struct evc_count *count)
{
	return count->state == EVC_NOT_COUNTED &&
	       !(count->flags & (EVC_COUNT_PARTIAL | EVC_COUNT_NO_ROW));
}

void tally_finish(struct tally *tally, double scale)
{
	struct evc_count *count = &tally->count;

	if (is_unexplained(count) && !count->enabled && tally->may_be_idle) {
		count->state = EVC_COUNTED;
		count->flags |= EVC_COUNT_IDLE;
	}
	if (is_unexplained(count))
		note_cause(tally, count->enabled ? &never_there : &never_started);
	if (tally->takes_turns && count->flags & EVC_COUNT_SOME_CPUS && count->running &&
	    count->running < count->enabled)
		count->flags |= EVC_COUNT_UNSCALED;
	if (tally->is_negative)
		scale = -scale;
	if (scale == 1)
		count->flags |= EVC_COUNT_WHOLE;
	count->value = (double)count->scaled * scale;
	settle(count);
}

static bool has_core_type(const struct evc_event *event)
{
	return event->flags & EVC_EVENT_CORE_TYPE;
}

/* A core type that the task never ran on leaves no hole in a sum. */
static bool was_idle(const struct evc_event *event, const struct evc_count *count)
{
	return has_core_type(event) && count->state == EVC_NOT_COUNTED && count->enabled &&
	       count->flags & EVC_COUNT_SOME_CPUS;
}

static void add_part(struct tally *sum, const struct evc_event *event, const struct tally *tally)
{
	const struct evc_count *part = &tally->count;
	struct evc_count *count = &sum->count;

	if (part->state == EVC_COUNTED)
		count->state = EVC_COUNTED;
	else if (!was_idle(event, part))
		tally_fail(sum, part->state, NULL, part->errnum);
	count->errnum = count->errnum ?: part->errnum;
	for (const struct evc_note *const *note = tally->notes; *note; note++)
		if (*note != &never_there || !was_idle(event, part))
			tally_note(sum, *note);
	count->flags =
		(count->flags | (part->flags & ~OF_ALL_PARTS)) & (part->flags | ~OF_ALL_PARTS);
	if (!count->name || part->flags & EVC_COUNT_USER_ONLY)
		count->name = part->name;
	count->raw = add(count->raw, part->raw);
	count->scaled = add(count->scaled, part->scaled);
	count->value += part->value;
	count->enabled = add(count->enabled, part->enabled);
	count->running = add(count->running, part->running);
	/* Core types have CPUs of their own, while the boxes of an uncore share theirs. */
	count->cpu_count = has_core_type(event) ? count->cpu_count + part->cpu_count
						: MAX(count->cpu_count, part->cpu_count);
	sum->on_listed_cpus |= tally->on_listed_cpus;
	sum->never_scaled = tally->never_scaled;
}

/* How many of the output's parts are on the PMU of part `i`; and whether that is their first. */
static size_t parts_on_pmu(const struct evc_plan *plan, const struct evc_output *output, size_t i,
			   bool *first)
{
	const char *pmu = plan->events[output->parts[i]]->pmu;
	size_t count = 0;

	for (size_t j = 0; j < output->part_count; j++)
		if (equal(plan->events[output->parts[j]]->pmu, pmu) && !count++)
			*first = i == j;
	return count;
}

/*
 * Each core type runs for a part of the same enabled time. Only what none of them ran was lost to
 * multiplexing, and that is known only if the sum has them all.
 */
static void join_core_types(struct tally *sum, const struct evc_plan *plan,
			    const struct evc_output *output, const struct tally *events,
			    size_t core_types)
{
	struct evc_count *count = &sum->count;
	size_t types = 0;

	count->enabled = count->running = 0;
	for (size_t i = 0; i < output->part_count; i++) {
		const struct evc_count *part = &events[output->parts[i]].count;
		bool first = false;
		size_t peers = parts_on_pmu(plan, output, i, &first);

		count->enabled = MAX(count->enabled, part->enabled);
		count->running = add(count->running, part->running / MAX(peers, 1));
		types += first;
	}
	if (types < core_types || sum->on_listed_cpus || count->flags & EVC_COUNT_PARTIAL)
		return;
	count->flags &= ~(EVC_COUNT_SOME_CPUS | EVC_COUNT_UNSCALED);
	if (!count->running || count->running >= count->enabled)
		return;
	count->flags |= sum->never_scaled ? EVC_COUNT_UNSCALED : EVC_COUNT_SCALED;
	if (sum->never_scaled)
		return;
	count->scaled = scale_up(count->raw, count->enabled, count->running);
	count->value *= (double)count->enabled / (double)count->running;
}

static bool is_lacking(const struct evc_event *event, const struct evc_count *count)
{
	if (count->state == EVC_COUNTED)
		return count->flags & EVC_COUNT_PARTIAL;
	return !(count->flags & EVC_COUNT_NO_ROW) && !was_idle(event, count);
}

/* What all parts lack alike, such as a CPU, is no one PMU's fault. */
static void name_lacking_parts(struct tally *sum, const struct evc_plan *plan,
			       const struct evc_output *output, const struct tally *events)
{
	bool any_is_whole = false;
	size_t named = 0;

	for (size_t i = 0; i < output->part_count; i++) {
		const struct evc_count *part = &events[output->parts[i]].count;

		any_is_whole |= part->state == EVC_COUNTED && !(part->flags & EVC_COUNT_PARTIAL);
	}
	for (size_t i = 0; i < output->part_count; i++) {
		const struct tally *part = &events[output->parts[i]];

		if (part->missing_part_note &&
		    is_lacking(plan->events[output->parts[i]], &part->count) &&
		    (any_is_whole || part->count.state != EVC_COUNTED))
			tally_note(sum,
				   named++ < MOST_NAMED ? part->missing_part_note : &lacks_more);
	}
}

/* A core type that lacks the event leaves no hole if the task spent all its time on another. */
static bool was_not_needed(const struct evc_plan *plan, const struct evc_output *output,
			   const struct tally *events, size_t part)
{
	if (!has_core_type(plan->events[part]) || events[part].count.state != EVC_NOT_SUPPORTED)
		return false;
	for (size_t i = 0; i < output->part_count; i++) {
		const struct evc_event *event = plan->events[output->parts[i]];
		const struct evc_count *other = &events[output->parts[i]].count;

		if (has_core_type(event) && !equal(event->pmu, plan->events[part]->pmu) &&
		    other->flags & EVC_COUNT_SOME_CPUS && other->running &&
		    other->running >= other->enabled)
			return true;
	}
	return false;
}

void tally_output(struct tally *sum, const struct evc_plan *plan, const struct evc_output *output,
		  const struct tally *events, size_t core_types)
{
	bool by_core_type = true;

	tally_reset(sum, NULL);
	sum->count.flags = OF_ALL_PARTS;
	for (size_t i = 0; i < output->part_count; i++) {
		const struct evc_event *event = plan->events[output->parts[i]];
		const struct tally *part = &events[output->parts[i]];

		if (part->count.flags & EVC_COUNT_NO_ROW)
			sum->on_listed_cpus = true;
		else if (!was_not_needed(plan, output, events, output->parts[i]))
			add_part(sum, event, part);
		by_core_type &= has_core_type(event) && event->pmu;
	}
	sum->count.name = sum->count.name ?: output->name;
	if (sum->count.state == EVC_COUNTED && sum->count.flags & EVC_COUNT_PARTIAL)
		name_lacking_parts(sum, plan, output, events);
	if (by_core_type && sum->count.flags & EVC_COUNT_SOME_CPUS)
		join_core_types(sum, plan, output, events, core_types);
	if (is_unexplained(&sum->count))
		note_cause(sum, sum->count.flags & EVC_COUNT_SOME_CPUS ? &never_there
								       : &never_scheduled);
	if (sum->count.flags & EVC_COUNT_SOME_CPUS && sum->count.flags & EVC_COUNT_UNSCALED)
		tally_note(sum, &took_turns);
	settle(&sum->count);
}
