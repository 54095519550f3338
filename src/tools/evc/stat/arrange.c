// SPDX-License-Identifier: MIT
/* Chooses the rows to print, and attaches each metric to the count that it is printed with. */
#include "record.h"
#include "required.h"

#include <stdlib.h>
#include <string.h>

/* Most of a machine's threads are idle, and their rows would hide the rest. */
static bool is_idle_thread(const struct report *report, const struct row *row)
{
	return report->scope->system_wide && report->scope->aggregation == EVC_PER_THREAD &&
	       row_is_idle(row);
}

/* A 0 that lacks a part is not known to be 0. */
static bool is_hidden_zero(const struct row *row)
{
	return settings.hides_zeros && row && !row->metric && row_is_idle(row) &&
	       !(row->count.flags & EVC_COUNT_PARTIAL);
}

/* A ratio is a remark on a count, and goes with it. */
static void drop_ratios_of_zeros(struct report *report)
{
	for (struct row *row = report->rows; row < report->rows + report->row_count; row++)
		if (row->metric && is_ratio(row->metric) &&
		    is_hidden_zero(report_find(report, row->place, row->metric->main_output, NULL)))
			row->is_only_input = true;
}

static void keep_printed_rows(struct report *report)
{
	size_t kept = 0;

	if (settings.hides_zeros && !settings.metric_only)
		drop_ratios_of_zeros(report);
	for (size_t i = 0; i < report->row_count; i++) {
		const struct row *row = &report->rows[i];

		if (row->is_only_input || is_idle_thread(report, row) || is_hidden_zero(row))
			continue;
		report->metric_count += row->metric != NULL;
		report->rows[kept++] = *row;
	}
	report->row_count = kept - report->metric_count;
	report->metrics = report->rows + report->row_count;
}

/* The one row that an output has at a place, or NULL. */
static struct row *only_row(const struct report *report, const struct evc_place *place,
			    size_t index)
{
	const struct evc_output *output = evc_plan_output(report->plan, index);
	struct row *found = report_find(report, place, index, NULL);

	if (found || !output)
		return found;
	for (size_t i = 0; i < output->part_count; i++) {
		const char *pmu = evc_plan_event(report->plan, output->parts[i])->pmu;
		struct row *part = report_find(report, place, index, pmu);

		if (part && found)
			return NULL;
		found = found ?: part;
	}
	return found;
}

static void attach_metrics(struct report *report)
{
	for (struct row *metric = report->metrics + report->metric_count;
	     metric-- > report->metrics;) {
		struct row *count = only_row(report, metric->place, metric->metric->main_output);

		metric->has_count_row = count;
		/* A row that has no count says why, and a ratio would only say it again. */
		if (count && (count->count.state == EVC_COUNTED || !is_ratio(metric->metric))) {
			metric->next_metric = count->next_metric;
			count->next_metric = metric;
		}
	}
}

/* Sorting these puts the clocks first among the rows of one place and cgroup. */
struct clock_row {
	struct row *row;
	bool is_clock;
};

static bool is_clock(const struct report *report, const struct row *row)
{
	const struct evc_output *output = evc_plan_output(report->plan, row->output);
	const char *pmu = evc_plan_event(report->plan, output->parts[0])->pmu;

	return row->count.state == EVC_COUNTED && row->count.value > 0 && !row->pmu &&
	       !(row->count.flags & EVC_COUNT_PART_TIME) && strcmp(pmu ?: "", "software") == 0 &&
	       strcmp(output->unit, "msec") == 0;
}

static int clocks_first(const void *left, const void *right)
{
	const struct clock_row *a = left, *b = right;
	int order = row_compare_place_cgroup(a->row, b->row) ?: COMPARE(b->is_clock, a->is_clock);

	return order ?: COMPARE(a->row->output, b->row->output);
}

/* Gives each row the time of the first clock at its place and in its cgroup. */
static void share_clocks(struct report *report)
{
	struct clock_row *all = must(calloc(report->row_count + 1, sizeof(*all)));
	struct clock_row *end = all + report->row_count;

	for (size_t i = 0; i < report->row_count; i++)
		all[i] = (struct clock_row){ &report->rows[i], is_clock(report, &report->rows[i]) };
	qsort(all, report->row_count, sizeof(*all), clocks_first);
	for (struct clock_row *each = all, *first = all; each < end; each++) {
		const struct clock_row *clock;

		if (row_compare_place_cgroup(first->row, each->row) != 0)
			first = each;
		clock = first + (first == each);
		if (clock->is_clock && row_compare_place_cgroup(clock->row, each->row) == 0)
			each->row->cpu_seconds = clock->row->count.value / 1e3;
	}
	free(all);
}

/* The user did not ask for the default metrics, so one that has no value may be hidden. */
static bool is_needless(const struct report *report, const struct row *metric)
{
	if (!(metric->metric->flags & EVC_METRIC_DEFAULT) || !metric->reason)
		return false;
	for (size_t i = 0; i < metric->metric->input_count; i++) {
		const struct row *input =
			report_find(report, metric->place, metric->metric->inputs[i], NULL);

		/* The kernel refused the input, or -C names none of its CPUs. */
		if (input && input->count.state != EVC_COUNTED && !input->count.enabled)
			return true;
	}
	return row_is_idle(metric);
}

/* As in perf, people see the default metrics without the events that only they need. */
static void hide_default_inputs(struct report *report)
{
	bool *is_wanted = must(calloc(evc_plan_output_count(report->plan) + 1, sizeof(bool)));
	const struct evc_metric *metric;

	for (size_t i = 0; (metric = evc_plan_metric(report->plan, i)); i++)
		for (size_t j = 0; j < metric->input_count; j++)
			is_wanted[metric->inputs[j]] |= !(metric->flags & EVC_METRIC_DEFAULT);
	for (struct row *row = report->rows; row < report->metrics; row++)
		row->is_hidden_in_table =
			!is_wanted[row->output] &&
			evc_plan_output(report->plan, row->output)->flags & EVC_OUTPUT_FOR_METRIC;
	for (struct row *row = report->metrics; row < report->metrics + report->metric_count; row++)
		row->is_hidden_in_table = is_needless(report, row);
	free(is_wanted);
}

void report_deliver(struct report *report)
{
	record_report(report);
	required_check(report);
	keep_printed_rows(report);
	attach_metrics(report);
	share_clocks(report);
	hide_default_inputs(report);
	core_types_find_unused(report);
	output_report(report);
	free(report->core_types);
	report_free(report);
}
