// SPDX-License-Identifier: MIT
/* Arranges a report as perf does: a row for each core type, and no number that needs a note. */
#include "perf_output.h"

#include <stdlib.h>
#include <string.h>

struct arrangement {
	const struct report *from;
	struct report view;
	struct row *free_metric; /* in the view's memory, for the metrics on a count's line */
};

static bool sums_core_types(const struct row *row)
{
	for (size_t i = 0; i < row->part_count; i++)
		if (!(row->parts[i].event->flags & EVC_EVENT_CORE_TYPE) ||
		    !row->parts[i].event->pmu)
			return false;
	return row->part_count > 1;
}

static double spread_of_part(const struct report *report, const struct row *row)
{
	const struct evc_place *place;

	for (size_t i = 0; report->merge && (place = evc_merge_place(report->merge, i)); i++)
		if (place == row->place)
			return evc_merge_event(report->merge, i, row->parts->index)->spread;
	return 0;
}

/* perf has no way to say that a sum lacks a part. */
static void withhold_if_partial(struct row *row)
{
	if (!(row->count.flags & EVC_COUNT_PARTIAL))
		return;
	row->count.state = EVC_NOT_COUNTED;
	row->has_rate = false;
	if (row->metric)
		row->reason = "a part of an input is missing";
}

static void add_count(struct report *view, struct row row)
{
	if (row.part_count == 1 && row.parts->event->flags & EVC_EVENT_CORE_TYPE)
		row.pmu = row.parts->event->pmu;
	withhold_if_partial(&row);
	view->rows[view->row_count++] = row;
}

static void add_each_core_type(struct arrangement *a, const struct row *sum)
{
	for (size_t i = 0; i < sum->part_count; i++) {
		struct row row = *sum;

		row.parts = &sum->parts[i];
		row.part_count = 1;
		row.count = row.parts->count;
		row.count.name = sum->count.name;
		row.spread = spread_of_part(a->from, &row);
		row_derive(&row, a->from->times.elapsed);
		add_count(&a->view, row);
	}
}

/* Works out `ratio` again, from the rows of one core type. A clock is of all types, so it fails. */
static bool narrow_ratio(const struct report *view, struct row *ratio, const char *pmu)
{
	const struct evc_metric *metric = ratio->metric;
	const struct evc_count **inputs = must(calloc(metric->input_count + 1, sizeof(void *)));
	struct evc_metric_value value = { .size = sizeof(value) };
	size_t found = 0;

	for (const struct row *input;
	     found < metric->input_count &&
	     (input = report_find(view, ratio->place, metric->inputs[found], pmu));)
		inputs[found++] = &input->count;
	if (found == metric->input_count)
		check(evc_metric_evaluate(view->plan, ratio->output, inputs, view->times.elapsed,
					  &value));
	free(inputs);
	ratio->reason = value.reason;
	ratio->count.value = value.value;
	return found == metric->input_count && !value.reason;
}

static void attach(struct arrangement *a, struct row *count, struct row metric)
{
	if (count->pmu)
		metric.pmu = NULL; /* the count's name has it */
	metric.next_metric = count->next_metric;
	*a->free_metric = metric;
	count->next_metric = a->free_metric++;
}

/* Fills `rows` with the sum of an output at a place, or else with its parts. Returns how many. */
static size_t find_rows(const struct report *view, const struct evc_place *place, size_t index,
			struct row **rows)
{
	const struct evc_output *output = evc_plan_output(view->plan, index);
	size_t count = 0;

	rows[0] = report_find(view, place, index, NULL);
	if (rows[0])
		return 1;
	for (size_t i = 0; i < output->part_count; i++) {
		rows[count] = report_find(view, place, index,
					  evc_plan_event(view->plan, output->parts[i])->pmu);
		count += rows[count] != NULL;
	}
	return count;
}

/* A count that has a ratio has no rate, even if the ratio has no value. */
static void attach_ratio(struct arrangement *a, struct row **rows, size_t count,
			 const struct row *ratio)
{
	size_t counted = 0;

	for (size_t i = 0; i < count; i++)
		counted += rows[i]->count.state == EVC_COUNTED;
	for (size_t i = 0; i < count; i++) {
		struct row narrowed = *ratio;

		rows[i]->has_rate = false;
		if (rows[i]->count.state != EVC_COUNTED)
			continue;
		if (count > 1 && narrow_ratio(&a->view, &narrowed, rows[i]->pmu))
			attach(a, rows[i], narrowed);
		else if (counted == 1 && !ratio->reason)
			attach(a, rows[i], *ratio);
	}
}

/* Returns whether there is a count's line for the metric. */
static bool attach_to_counts(struct arrangement *a, const struct row *metric)
{
	const struct evc_output *output =
		evc_plan_output(a->view.plan, metric->metric->main_output);
	struct row **rows;
	size_t count;

	if (!output || metric->metric->flags & EVC_METRIC_DEFAULT)
		return false;
	rows = must(calloc(output->part_count + 1, sizeof(void *)));
	count = find_rows(&a->view, metric->place, metric->metric->main_output, rows);
	if (is_ratio(metric->metric))
		attach_ratio(a, rows, count, metric);
	else if (count == 1)
		attach(a, rows[0], *metric);
	free(rows);
	return count == 1;
}

static size_t most_counts(const struct report *report, size_t *most_parts)
{
	size_t count = 0;

	FOR_EACH_ROW(row, report) {
		size_t parts = evc_plan_output(report->plan, row->output)->part_count;

		count += row->part_count ?: 1;
		if (parts > *most_parts)
			*most_parts = parts;
	}
	return count;
}

struct report perf_rows_of(const struct report *report, bool merges_core_types)
{
	size_t parts = 1, counts = most_counts(report, &parts);
	struct arrangement a = { .from = report, .view = *report };
	struct report *view = &a.view;

	view->rows =
		must(calloc(counts + report->metric_count * (parts + 1) + 1, sizeof(struct row)));
	view->row_count = view->metric_count = 0;
	FOR_EACH_ROW(each, report) {
		struct row row = *each;

		row.next_metric = NULL;
		if (row.is_hidden_in_table)
			continue;
		if (sums_core_types(&row) && !merges_core_types)
			add_each_core_type(&a, &row);
		else
			add_count(view, row);
	}
	report_sort(view);
	view->metrics = view->rows + view->row_count;
	FOR_EACH_METRIC(metric, report)
		if (!metric->is_hidden_in_table && !metric->is_of_unused_type)
			view->metrics[view->metric_count++] = *metric;
	a.free_metric = view->metrics + view->metric_count;
	for (struct row *metric = a.free_metric; metric-- > view->metrics;) {
		withhold_if_partial(metric);
		metric->has_count_row = attach_to_counts(&a, metric) || is_ratio(metric->metric);
	}
	return a.view;
}

void perf_rows_free(struct report *view)
{
	free(view->rows);
}

char *perf_row_label(const struct row *metric)
{
	struct evc_metric named = *metric->metric;

	named.pmu = metric->pmu;
	return perf_metric_label(&named);
}

int perf_decimals(const struct evc_metric *metric)
{
	if (!is_ratio(metric))
		return *metric->unit ? 1 : 2;
	return *metric->unit == '%' || strstr(metric->unit, " per ") ? 2 : 3;
}

const char *perf_value_text(struct number *number, const struct row *row)
{
	if (row->metric)
		return fixed_text(number, row->count.value, perf_decimals(row->metric));
	if (row->count.flags & EVC_COUNT_WHOLE || !row->part_count || row->parts->event->scale != 1)
		return count_text(number, row);
	/* A script that looks for digits before a name would read a mean of 51.50 as 50. */
	snprintf(number->text, sizeof(number->text), "%.0f", row->count.value);
	return number->text;
}

struct grid perf_grid_of(const struct report *report)
{
	struct grid grid = grid_of(report, perf_metric_label);
	const struct evc_metric *metric;

	for (size_t i = 0; (metric = evc_plan_metric(report->plan, i)); i++) {
		char **heading = &grid.headings[grid.columns[i]], *before = *heading;

		if (is_ratio(metric) && strstr(before, "CPUs utilized")) {
			*before = '\0';
		} else if (is_ratio(metric) && strncmp(before, "of all", strlen("of all")) == 0) {
			*heading = format_text(
				"%s %s", evc_plan_output(report->plan, metric->main_output)->name,
				before);
			free(before);
		}
	}
	return grid;
}
