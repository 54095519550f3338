// SPDX-License-Identifier: MIT
/* A live view says once what cannot be counted, and has the busiest threads first. */
#include "table.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define LINES_BESIDE_ROWS 2 /* the heading, and the cursor's */
#define LINES_FOR_NOTES 5

bool is_live(const struct page *page)
{
	return page->screen.columns && page->report->interval;
}

/* A metric is, if one of its inputs is. */
static bool is_refused(const struct report *report, const struct row *row)
{
	for (size_t i = 0; row->reason && i < row->metric->input_count; i++) {
		const struct row *input =
			report_find(report, row->place, row->metric->inputs[i], NULL);

		if (input && is_refused(report, input))
			return true;
	}
	return row->count.state == EVC_NOT_SUPPORTED || row->count.state == EVC_NOT_PERMITTED;
}

static bool is_listed(const struct page *page, const struct row *row)
{
	return row->metric ? has_own_line(page, row) : is_shown(row);
}

static int compare_events(const struct row *a, const struct row *b)
{
	return COMPARE(a->output, b->output) ?: strverscmp(a->pmu ?: "", b->pmu ?: "");
}

static double activity(const struct row *row)
{
	return row->count.state == EVC_COUNTED ? row->count.value : -1;
}

static int busiest_first(const void *left, const void *right)
{
	const struct row *a = *(const struct row *const *)left,
			 *b = *(const struct row *const *)right;

	return compare_events(a, b) ?: COMPARE(activity(b), activity(a)) ?: COMPARE(a, b);
}

/* How many rows from the first are of its event. */
static size_t places_of_event(const struct row *const *rows, size_t count)
{
	size_t places = 1;

	while (places < count && compare_events(rows[0], rows[places]) == 0)
		places++;
	return places;
}

static bool is_refused_everywhere(const struct report *report, const struct row *const *rows,
				  size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (!is_refused(report, rows[i]) || rows[i]->count.state != rows[0]->count.state)
			return false;
	return true;
}

/* A page that is taller than the screen would lose its top, where the busiest threads are. */
static size_t most_threads(const struct page *page)
{
	const struct evc_plan *plan = page->report->plan;
	int lines = page->screen.lines - LINES_BESIDE_ROWS;
	bool has_notes = false;
	size_t events;

	if (!page->clear || !page->screen.lines)
		return SIZE_MAX;
	FOR_EACH_ROW(row, page->report)
		has_notes |= *row->count.notes != NULL;
	lines -= has_notes ? LINES_FOR_NOTES : 0;
	events = evc_plan_output_count(plan);
	for (size_t i = 0; i < evc_plan_metric_count(plan); i++)
		events += !is_ratio(evc_plan_metric(plan, i));
	return MAX((size_t)MAX(lines, 0) / MAX(events, 1), 2);
}

static void print_threads(const struct page *page, const struct row *const *rows, size_t count,
			  row_printer *print)
{
	size_t most = most_threads(page), shown = count <= most ? count : most - 1;

	for (size_t i = 0; i < shown; i++)
		print(page, rows[i]);
	if (shown < count) {
		owned_cell(page, 0, format_text("and %zu more threads", count - shown));
		end_line(page);
	}
}

/* Whether this is the first interval in which the row's event or metric is refused. */
static bool is_news(const struct report *report, const struct row *row)
{
	static size_t *first_intervals; /* by output, and then by metric */
	size_t outputs = evc_plan_output_count(report->plan), *first;

	if (!first_intervals)
		first_intervals =
			must(calloc(outputs + evc_plan_metric_count(report->plan), sizeof(size_t)));
	first = &first_intervals[row->metric ? outputs + row->output : row->output];
	*first = *first ?: report->interval;
	return *first == report->interval;
}

/* One row stands for all places. */
static void print_refusal(const struct page *page, const struct row *const *rows, size_t count,
			  row_printer *print)
{
	struct row all = *rows[0];

	if (count > 1)
		all.place = NULL;
	if (page->clear || is_news(page->report, &all))
		print(page, &all);
}

void print_live_rows(const struct page *page, const struct row *rows, size_t count,
		     row_printer *print)
{
	bool by_thread = page->report->scope->aggregation == EVC_PER_THREAD;
	const struct row **sorted = must(calloc(count + 1, sizeof(void *)));
	bool *is_due = must(calloc(count + 1, sizeof(*is_due)));
	size_t listed = 0;

	for (size_t i = 0; i < count; i++)
		if (is_listed(page, &rows[i]))
			sorted[listed++] = &rows[i];
	qsort(sorted, listed, sizeof(void *), busiest_first);
	for (size_t first = 0, places; first < listed; first += places) {
		places = places_of_event(sorted + first, listed - first);
		if (is_refused_everywhere(page->report, sorted + first, places))
			print_refusal(page, sorted + first, places, print);
		else if (by_thread)
			print_threads(page, sorted + first, places, print);
		else
			for (size_t i = first; i < first + places; i++)
				is_due[sorted[i] - rows] = true;
	}
	/* Places that are not threads keep their order. */
	for (size_t i = 0; i < count; i++)
		if (is_due[i])
			print(page, &rows[i]);
	free(is_due);
	free(sorted);
}
