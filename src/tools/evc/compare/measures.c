// SPDX-License-Identifier: MIT
/* What is measured of each command, and the values that a round gives. */
#include "compare.h"
#include "request.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The kernel adds to a process's resident size in batches of 32 pages or more. */
#define MEMORY_STEP (32 * 4096)
#define INEXACT (EVC_COUNT_SCALED | EVC_COUNT_UNSCALED | EVC_COUNT_PARTIAL)

static bool can_count(const char *event, uint32_t useless_flags)
{
	struct evc_session *session = NULL;
	struct evc_plan *plan = NULL;
	bool can = false;

	if (!evc_compile(request_target(), event, NULL, &plan) &&
	    !evc_plan_event(plan, 0)->unavailable &&
	    !evc_session_open(request_target(), plan, NULL, NULL, &session) &&
	    !evc_session_read(session, NULL)) {
		const struct evc_count *count = evc_session_output(session, 0, 0);

		can = count->state != EVC_NOT_SUPPORTED && count->state != EVC_NOT_PERMITTED &&
		      !(count->flags & useless_flags);
	}
	evc_session_close(session);
	evc_plan_free(plan);
	return can;
}

static void request_defaults(void)
{
	static const struct {
		const char *event;
		uint32_t useless_flags;
	} defaults[] = {
		{ "instructions", 0 },	{ "cycles", 0 },
		{ "branch-misses", 0 }, { "cache-misses", 0 },
		{ "page-faults", 0 },	{ "context-switches", EVC_COUNT_USER_ONLY },
	};

	for (size_t i = 0; i < ARRAY_SIZE(defaults); i++)
		if (can_count(defaults[i].event, defaults[i].useless_flags))
			request_add_events(defaults[i].event);
	if (!request_has_events())
		warn("no event can be counted here, so only time and memory are compared\n"
		     "`evc page-faults -- true` says why");
}

struct evc_plan *measures_compile(void)
{
	struct evc_plan *plan = NULL;

	if (!request_has_events())
		request_defaults();
	request_complete(false);
	check(request_plan(&plan));
	explain_raw_codes(plan);
	return plan;
}

static struct measure *add(struct compared *command, enum measure_source source, size_t index,
			   const char *name, const char *unit)
{
	struct measure *measure = &command->measures[command->measure_count++];

	*measure = (struct measure){ .name = copy_text(name),
				     .unit = copy_text(unit),
				     .typed = name,
				     .source = source,
				     .index = index };
	return measure;
}

static void rename_to(struct measure *measure, char *name)
{
	free(measure->name);
	measure->name = name;
}

/* The modifiers of the measure, if it is the generic `event`; otherwise NULL. */
static const char *modifiers_of(const struct measure *measure, const char *event)
{
	size_t length = strcspn(measure->typed, ":");

	if (measure->source != FROM_OUTPUT || length != strlen(event) ||
	    strncmp(measure->typed, event, length) != 0)
		return NULL;
	return measure->typed + length;
}

bool measure_is_instructions(const struct measure *measure)
{
	return modifiers_of(measure, "instructions");
}

static void add_cycles_per_instruction(struct compared *command)
{
	FOR_EACH_MEASURE(cycles, command) {
		const char *modifiers = modifiers_of(cycles, "cycles");

		FOR_EACH_MEASURE(instructions, command) {
			const char *others = modifiers_of(instructions, "instructions");

			if (!modifiers || !others || strcmp(modifiers, others) != 0)
				continue;
			add(command, FROM_CYCLES_PER_INSTRUCTION, cycles->index,
			    "cycles-per-instruction", "")
				->divisor = instructions->index;
			return;
		}
	}
}

void measures_create(struct compared *command, const struct evc_plan *plan)
{
	size_t most =
		USAGE_MEASURES + evc_plan_output_count(plan) + evc_plan_metric_count(plan) + 1;
	const struct evc_output *output;
	const struct evc_metric *metric;

	command->measures = must(calloc(most, sizeof(*command->measures)));
	add(command, FROM_USAGE, MEASURE_ELAPSED, "elapsed", "seconds");
	add(command, FROM_USAGE, MEASURE_USER, "user", "seconds");
	add(command, FROM_USAGE, MEASURE_SYSTEM, "system", "seconds");
	add(command, FROM_USAGE, MEASURE_MEMORY, "peak-memory", "bytes")->step = MEMORY_STEP;
	for (size_t i = 0; (output = evc_plan_output(plan, i)); i++)
		if (!(output->flags & EVC_OUTPUT_FOR_METRIC))
			add(command, FROM_OUTPUT, i, output->name, output->unit)->step =
				evc_plan_event(plan, output->parts[0])->scale;
	add_cycles_per_instruction(command);
	for (size_t i = 0; (metric = evc_plan_metric(plan, i)); i++) {
		struct measure *measure = add(command, FROM_METRIC, i, metric->name, metric->unit);

		if (metric->pmu)
			rename_to(measure, format_text("%s@%s", metric->name, metric->pmu));
	}
}

/* The first reason stands. */
static double missing(struct measure *measure, const char *subject, const char *reason)
{
	if (!measure->missing)
		measure->missing = format_text("%s%s%s", subject, *subject ? " " : "", reason);
	return NAN;
}

static double if_exact(struct measure *measure, uint32_t flags, double value)
{
	if (!(flags & INEXACT))
		return value;
	return missing(measure, "",
		       "part of a run was not counted; another program may hold counters");
}

static double output_value(struct measure *measure, const struct evc_merge *passes, size_t index)
{
	const struct evc_count *count = evc_merge_output(passes, 0, index)->count;
	const struct evc_note *note = count->notes ? count->notes[0] : NULL;

	if (count->state != EVC_COUNTED)
		return missing(measure, "", note ? note->message : "it never had a counter");
	if (measure->source == FROM_OUTPUT && !measure->runs.count) {
		rename_to(measure, copy_text(count->name ?: measure->typed));
		measure->note = note ? copy_text(note->message) : NULL;
	}
	return if_exact(measure, count->flags, count->value);
}

static double metric_value(struct measure *measure, const struct evc_plan *plan,
			   const struct evc_merge *passes)
{
	struct evc_metric_value value = { .size = sizeof(value) };
	const struct evc_output *failed;

	check(evc_merge_metric(passes, 0, measure->index, &value, NULL));
	failed = evc_plan_output(plan, value.failed_output);
	if (value.reason)
		return missing(measure, failed ? failed->name : "", value.reason);
	if (!measure->note && evc_plan_metric(plan, measure->index)->flags & EVC_METRIC_ESTIMATE)
		measure->note = copy_text("it takes a retire latency from the vendor's table");
	if (!measure->note && value.flags & EVC_COUNT_USER_ONLY)
		measure->note = copy_text("its inputs count user mode only");
	return if_exact(measure, value.flags, value.value);
}

static double value_of(struct measure *measure, const struct evc_plan *plan,
		       const struct evc_merge *passes, const double *usage)
{
	switch (measure->source) {
	case FROM_USAGE:
		return usage[measure->index];
	case FROM_OUTPUT:
		return output_value(measure, passes, measure->index);
	case FROM_METRIC:
		return metric_value(measure, plan, passes);
	default:
		return output_value(measure, passes, measure->index) /
		       output_value(measure, passes, measure->divisor);
	}
}

void measures_record(struct compared *command, const struct evc_plan *plan,
		     const struct evc_merge *passes, const double *usage)
{
	FOR_EACH_MEASURE(measure, command) {
		double value = value_of(measure, plan, passes, usage);
		struct sample *runs = &measure->runs;

		if (!isfinite(value))
			value = missing(measure, "", "it divides by zero");
		if (!(runs->count & (runs->count - 1)))
			runs->values = must(
				reallocarray(runs->values, 2 * runs->count + 1, sizeof(value)));
		runs->values[runs->count++] = value;
	}
}
