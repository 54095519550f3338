// SPDX-License-Identifier: MIT
/* -j: the keys of perf stat, with its blanks too, for those who parse it with a pattern. */
#include "perf_output.h"

#include <stdlib.h>
#include <string.h>

static void string_and_free(struct json *json, const char *key, char *text)
{
	json_text(json, key, text);
	free(text);
}

static void print_place(struct json *json, const struct report *report, const struct row *row)
{
	enum evc_aggregation aggregation = report->scope->aggregation;
	struct number number;

	if (aggregation == EVC_PER_CPU)
		json_text(json, "cpu", whole_text(&number, row->place->cpu));
	else if (aggregation != EVC_ALL_IN_ONE)
		string_and_free(json, aggregation_name(aggregation), place_label(report, row));
	if (sums_cpus(aggregation))
		json_literal(json, "aggregate-number", whole_text(&number, row->count.cpu_count));
}

static void print_value(struct json *json, const struct evc_count *count)
{
	struct number number;

	if (count->state != EVC_COUNTED)
		json_text(json, "counter-value", perf_mark(count->state));
	else if (count->flags & EVC_COUNT_WHOLE)
		string_and_free(json, "counter-value",
				format_text("%s.000000", whole_text(&number, count->scaled)));
	else
		json_text(json, "counter-value", fixed_text(&number, count->value, 6));
}

/* The notes become one string, so that the object stays flat. `key` is freed. */
static void print_notes(struct json *json, char *key, const struct evc_note *const *notes)
{
	char *reason = NULL;

	for (; *notes; notes++) {
		char *before = reason;

		reason = format_text("%s%s%s%s%s", before ?: "", before ? "; " : "",
				     (*notes)->message, (*notes)->hint ? "; hint: " : "",
				     (*notes)->hint ?: "");
		free(before);
	}
	if (reason)
		string_and_free(json, key, reason);
	free(key);
}

static void begin_object(struct json *json, const struct page *page, const struct row *row)
{
	const struct report *report = page->report;
	struct number number;

	*json = (struct json){ .out = page->out, .has_blanks = true };
	json_begin_object(json, NULL);
	if (report->interval)
		json_literal(json, "interval", seconds_text(&number, report->timestamp));
	print_place(json, report, row);
}

static void end_object(struct json *json, const struct page *page)
{
	struct number number;

	if (exact_runs(page->report) && !page->as_perf)
		json_literal(json, "exact-runs", whole_text(&number, exact_runs(page->report)));
	json_end_document(json);
}

static void print_cgroup_and_spread(struct json *json, const struct page *page,
				    const struct row *row)
{
	struct number number;

	if (page->has_cgroups)
		json_text(json, "cgroup", row->cgroup ?: "");
	snprintf(number.text, sizeof(number.text), "%.2f", 100 * row->spread);
	if (page->report->runs > 1 && !row->reason && !page->metric_only)
		json_literal(json, "variance", number.text);
}

/* perf too has "nan" for a metric with no value. */
static void print_metric(struct json *json, const struct page *page, const struct row *metric)
{
	struct number number;

	json_text(json, "metric-value",
		  metric->reason ? "nan" : fixed_text(&number, metric->count.value, 6));
	string_and_free(json, "metric-unit", perf_row_label(metric));
	if (!page->as_perf)
		print_notes(json, copy_text("metric-reason"), metric->count.notes);
}

/* An empty unit is how perf says that there is no metric. */
static void print_rate(struct json *json, const struct row *row)
{
	struct number number;
	double rate = 0;
	const char *unit = perf_rate(row, &rate);

	json_text(json, "metric-value", fixed_text(&number, rate, 6));
	json_text(json, "metric-unit", unit ?: "");
}

static void print_lone_metric(const struct page *page, const struct row *metric)
{
	struct json json;

	begin_object(&json, page, metric);
	print_cgroup_and_spread(&json, page, metric);
	print_metric(&json, page, metric);
	end_object(&json, page);
}

static void print_row(const struct page *page, const struct row *row)
{
	struct json json;
	struct number number;

	begin_object(&json, page, row);
	print_value(&json, &row->count);
	json_text(&json, "unit", row->unit);
	string_and_free(&json, "event", event_label(row));
	print_cgroup_and_spread(&json, page, row);
	json_literal(&json, "event-runtime", whole_text(&number, row->count.running));
	json_literal(&json, "pcnt-running", fixed_text(&number, running_percent(row), 2));
	if (row->next_metric)
		print_metric(&json, page, row->next_metric);
	else
		print_rate(&json, row);
	if (needs_notes(row) && !page->as_perf)
		print_notes(&json, copy_text("reason"), row->count.notes);
	end_object(&json, page);
	for (row = row->next_metric; row && row->next_metric; row = row->next_metric)
		print_lone_metric(page, row->next_metric);
}

/* A metric's label is its key, so a name that clashes with a fixed key gets two leading blanks. */
static char *key_for(const struct evc_metric *metric)
{
	static const char *const taken[] = { "interval",  "cpu",    "core",   "die",
					     "socket",	  "thread", "cgroup", "aggregate-number",
					     "exact-runs" };

	for (size_t i = 0; !*metric->unit && i < ARRAY_SIZE(taken); i++)
		if (strcmp(metric->name, taken[i]) == 0)
			return format_text("  %s", metric->name);
	return perf_metric_label(metric);
}

static void print_line(const struct page *page, const struct grid *grid, const struct row *line,
		       const struct row *const *cells)
{
	struct json json;
	struct number number;

	begin_object(&json, page, line);
	print_cgroup_and_spread(&json, page, line);
	for (size_t i = 0; i < grid->width; i++) {
		if (!cells[i] || !*grid->headings[i])
			continue;
		json_text(&json, grid->headings[i],
			  cells[i]->reason ? "nan" : metric_text(&number, cells[i]));
		if (!page->as_perf)
			print_notes(&json, format_text("%s reason", grid->headings[i]),
				    cells[i]->count.notes);
	}
	end_object(&json, page);
}

static void print_metrics(const struct page *page)
{
	if (page->metric_only) {
		struct grid grid =
			page->as_perf ? perf_grid_of(page->report) : grid_of(page->report, key_for);

		grid_print_lines(page, &grid, print_line);
		grid_free(&grid);
		return;
	}
	FOR_EACH_METRIC(metric, page->report)
		if (!metric->has_count_row)
			print_lone_metric(page, metric);
}

const struct report_format perf_json_format = {
	.name = "perf-json",
	.row = print_row,
	.metrics = print_metrics,
};
