// SPDX-License-Identifier: MIT
#include "required.h"

#include <stdlib.h>

bool requires_counts;

static char **faults; /* by output, and then by metric; NULL until a report is checked */
static size_t fault_slots;

static const char *fault_of(const struct evc_count *count)
{
	static const char *const states[] = {
		[EVC_NOT_COUNTED] = "was not counted",
		[EVC_NOT_SUPPORTED] = "is not supported",
		[EVC_NOT_PERMITTED] = "is not permitted",
	};
	static const struct {
		uint32_t flags;
		const char *fault;
	} flaws[] = {
		{ EVC_COUNT_PARTIAL, "is a sum with a part missing" },
		{ EVC_COUNT_SCALED | EVC_COUNT_UNSCALED,
		  "had a counter for only part of the time; --exact avoids that" },
		{ EVC_COUNT_USER_ONLY,
		  "was permitted in user space only; if that is enough, add --all-user" },
	};

	if (count->state != EVC_COUNTED)
		return states[count->state];
	for (size_t i = 0; i < ARRAY_SIZE(flaws); i++)
		if (count->flags & flaws[i].flags)
			return flaws[i].fault;
	return NULL;
}

static bool was_asked_for(const struct evc_metric *metric)
{
	return !(metric->flags & (EVC_METRIC_DEFAULT | EVC_METRIC_RATIO));
}

static bool is_required(const struct evc_plan *plan, size_t output)
{
	const struct evc_metric *metric;

	if (!(evc_plan_output(plan, output)->flags & EVC_OUTPUT_FOR_METRIC))
		return true;
	for (size_t i = 0; (metric = evc_plan_metric(plan, i)); i++)
		for (size_t j = 0; was_asked_for(metric) && j < metric->input_count; j++)
			if (metric->inputs[j] == output)
				return true;
	return false;
}

/* A task need not visit every type of core. */
static bool is_unvisited_part(const struct row *row)
{
	return row->pmu && row->count.state == EVC_NOT_COUNTED && row->count.enabled &&
	       row->part_count && row->parts->event->flags & EVC_EVENT_CORE_TYPE;
}

static void remember(size_t slot, const char *name, const char *fault)
{
	if (!faults[slot] && asprintf(&faults[slot], "%s %s", name, fault) < 0)
		must(NULL);
}

void required_check(const struct report *report)
{
	size_t outputs = evc_plan_output_count(report->plan);
	const struct evc_metric *metric;

	if (!requires_counts)
		return;
	fault_slots = outputs + evc_plan_metric_count(report->plan);
	faults = faults ?: must(calloc(fault_slots + 1, sizeof(*faults)));
	for (const struct row *row = report->rows; row < report->rows + report->row_count; row++) {
		const char *fault = row->metric ? NULL : fault_of(&row->count);

		if (fault && !is_unvisited_part(row) && is_required(report->plan, row->output))
			remember(row->output, evc_plan_output(report->plan, row->output)->name,
				 fault);
	}
	for (size_t i = 0; (metric = evc_plan_metric(report->plan, i)); i++)
		if (metric->unavailable && was_asked_for(metric))
			remember(outputs + i, metric->name, "is not available");
}

void required_enforce(void)
{
	bool failed = false;

	for (size_t i = 0; i < fault_slots; i++) {
		if (faults[i])
			fprintf(stderr, "error: --require-counts: %s\n", evc_text_clean(faults[i]));
		failed |= faults[i] != NULL;
	}
	if (failed)
		exit(EXIT_EVC_FAILED);
}
