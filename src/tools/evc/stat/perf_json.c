// SPDX-License-Identifier: MIT
/* -j: the keys of perf stat, with its blanks too, for those who parse it with a pattern. */
#include "format.h"

#include <stdlib.h>
#include <string.h>

static const char *comma; /* what the object's next key needs before it */

static void bare_member(FILE *out, const char *key, const char *json)
{
	fputs(comma, out);
	json_string(out, key);
	fprintf(out, " : %s", json);
	comma = ", ";
}

static void member(FILE *out, const char *key, const char *text)
{
	bare_member(out, key, "");
	json_string(out, text);
}

static void owned_member(FILE *out, const char *key, char *text)
{
	member(out, key, text);
	free(text);
}

static void print_place(FILE *out, const struct report *report, const struct row *row)
{
	enum evc_aggregation aggregation = report->scope->aggregation;
	struct number number;

	if (aggregation == EVC_PER_CPU)
		member(out, "cpu", whole_text(&number, row->place->cpu));
	else if (aggregation != EVC_ALL_IN_ONE)
		owned_member(out, aggregation_name(aggregation), place_label(report, row));
	if (sums_cpus(aggregation))
		bare_member(out, "aggregate-number", whole_text(&number, row->count.cpu_count));
}

static void print_value(FILE *out, const struct evc_count *count)
{
	struct number number;

	if (count->state != EVC_COUNTED)
		member(out, "counter-value", perf_mark(count->state));
	else if (count->flags & EVC_COUNT_WHOLE)
		owned_member(out, "counter-value",
			     format_text("%s.000000", whole_text(&number, count->scaled)));
	else
		member(out, "counter-value", fixed_text(&number, count->value, 6));
}

/* One string, so that the object stays flat. `key` is freed. */
static void print_notes(FILE *out, char *key, const struct evc_note *const *notes)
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
		owned_member(out, key, reason);
	free(key);
}

static void begin_object(const struct page *page, const struct row *row)
{
	const struct report *report = page->report;
	struct number number;

	fputc('{', page->out);
	comma = "";
	if (report->interval)
		bare_member(page->out, "interval", seconds_text(&number, report->timestamp));
	print_place(page->out, report, row);
}

static void end_object(const struct page *page)
{
	struct number number;

	if (exact_runs(page->report))
		bare_member(page->out, "exact-runs", whole_text(&number, exact_runs(page->report)));
	fputs("}\n", page->out);
}

static void print_cgroup_and_spread(const struct page *page, const struct row *row)
{
	struct number number;

	if (page->has_cgroups)
		member(page->out, "cgroup", row->cgroup ?: "");
	snprintf(number.text, sizeof(number.text), "%.2f", 100 * row->spread);
	if (page->report->runs > 1 && !row->reason && !page->metric_only)
		bare_member(page->out, "variance", number.text);
}

/* perf too has "nan" for a metric with no value. */
static void print_metric(FILE *out, const struct row *metric)
{
	struct number number;

	member(out, "metric-value",
	       metric->reason ? "nan" : fixed_text(&number, metric->count.value, 6));
	owned_member(out, "metric-unit", perf_metric_label(metric->metric));
	print_notes(out, copy_text("metric-reason"), metric->count.notes);
}

/* An empty unit is how perf says that there is no metric. */
static void print_rate(FILE *out, const struct row *row)
{
	struct number number;
	double rate = 0;
	const char *unit = perf_rate(row, &rate);

	member(out, "metric-value", fixed_text(&number, rate, 6));
	member(out, "metric-unit", unit ?: "");
}

static void print_lone_metric(const struct page *page, const struct row *metric)
{
	begin_object(page, metric);
	print_cgroup_and_spread(page, metric);
	print_metric(page->out, metric);
	end_object(page);
}

static void print_row(const struct page *page, const struct row *row)
{
	FILE *out = page->out;
	struct number number;

	begin_object(page, row);
	print_value(out, &row->count);
	member(out, "unit", row->unit);
	owned_member(out, "event", event_label(row));
	print_cgroup_and_spread(page, row);
	bare_member(out, "event-runtime", whole_text(&number, row->count.running));
	bare_member(out, "pcnt-running", fixed_text(&number, running_percent(row), 2));
	if (row->beside)
		print_metric(out, row->beside);
	else
		print_rate(out, row);
	if (needs_notes(row))
		print_notes(out, copy_text("reason"), row->count.notes);
	end_object(page);
	for (row = row->beside; row && row->beside; row = row->beside)
		print_lone_metric(page, row->beside);
}

/* A metric's label is its key, so one that is named as another key gets two blanks before it. */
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
	struct number number;

	begin_object(page, line);
	print_cgroup_and_spread(page, line);
	for (size_t i = 0; i < grid->width; i++) {
		if (!cells[i])
			continue;
		member(page->out, grid->headings[i],
		       cells[i]->reason ? "nan" : metric_text(&number, cells[i]));
		print_notes(page->out, format_text("%s reason", grid->headings[i]),
			    cells[i]->count.notes);
	}
	end_object(page);
}

static void print_metrics(const struct page *page)
{
	if (page->metric_only) {
		struct grid grid = grid_of(page->report, key_for);

		grid_print_lines(page, &grid, print_line);
		grid_free(&grid);
		return;
	}
	FOR_EACH_METRIC(metric, page->report)
		if (!metric->has_host)
			print_lone_metric(page, metric);
}

const struct format perf_json_format = {
	.name = "perf-json",
	.row = print_row,
	.metrics = print_metrics,
};
