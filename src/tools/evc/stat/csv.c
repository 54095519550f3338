// SPDX-License-Identifier: MIT
/* -x: the columns of perf stat, with the quoting of RFC 4180. */
#include "perf_output.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A field that began with # could make a comment of its line. */
static bool needs_quotes(const char *text, const char *separator)
{
	return *text == '#' || strchr(text, '"') || strstr(text, separator);
}

static void last_field(const struct page *page, const char *text)
{
	if (!page->as_perf && needs_quotes(text, page->separator)) {
		fputc('"', page->out);
		for (; *text; text++) {
			if (*text == '"')
				fputc('"', page->out);
			fputc(*text, page->out);
		}
		fputc('"', page->out);
	} else {
		fputs(text, page->out);
	}
}

static void field(const struct page *page, const char *text)
{
	last_field(page, text);
	fputs(page->separator, page->out);
}

/* A spreadsheet would run such a cell, quoted or not. An apostrophe before it makes it text. */
static bool is_formula(const char *text)
{
	text += strspn(text, " \t");
	return *text && strchr("=+-@", *text);
}

/* For text that evc did not write. It is freed. */
static void last_text_field(const struct page *page, char *text)
{
	char *cell = format_clean("%s%s", !page->as_perf && is_formula(text) ? "'" : "", text);

	last_field(page, cell);
	free(cell);
	free(text);
}

static void owned_field(const struct page *page, char *text)
{
	last_text_field(page, text);
	fputs(page->separator, page->out);
}

static void print_place(const struct page *page, const struct row *row)
{
	const struct report *report = page->report;
	struct number number;

	if (report->interval)
		field(page, seconds_text(&number, report->timestamp));
	else if (page->marks_summary)
		field(page, "summary");
	if (report->scope->aggregation != EVC_ALL_IN_ONE)
		owned_field(page, place_label(report, row));
	if (sums_cpus(report->scope->aggregation))
		field(page, whole_text(&number, row->count.cpu_count));
}

static void refer_to_notes(const struct page *page, const struct row *row)
{
	if (!page->as_perf)
		notes_refer_needed(row);
}

static const char *value_text(const struct page *page, struct number *number, const struct row *row)
{
	if (page->as_perf)
		return perf_value_text(number, row);
	return row->metric ? metric_text(number, row) : count_text(number, row);
}

/* As in perf, a metric that has no value has an empty field. */
static void metric_field(const struct page *page, const struct row *metric)
{
	struct number number;

	field(page, metric->reason ? "" : value_text(page, &number, metric));
	refer_to_notes(page, metric);
}

static void end_with_metric(const struct page *page, const struct row *metric)
{
	metric_field(page, metric);
	last_text_field(page, perf_row_label(metric));
	fputc('\n', page->out);
}

static void end_with_rate(const struct page *page, const struct row *row)
{
	struct number number;
	double rate;
	const char *unit = perf_rate(row, &rate);

	field(page, unit ? fixed_text(&number, rate, 3) : "");
	last_field(page, unit ?: "");
	fputc('\n', page->out);
}

static void print_cgroup_and_spread(const struct page *page, const struct row *row)
{
	if (page->has_cgroups)
		owned_field(page, copy_text(row->cgroup ?: ""));
	if (page->report->runs > 1)
		owned_field(page,
			    row->reason ? copy_text("") : format_text("%.2f%%", 100 * row->spread));
}

/* It has a count's columns, and they are empty. */
static void print_lone_metric(const struct page *page, const struct row *metric)
{
	print_place(page, metric);
	fprintf(page->out, "%1$s%1$s%1$s", page->separator);
	print_cgroup_and_spread(page, metric);
	fprintf(page->out, "%1$s%1$s", page->separator);
	end_with_metric(page, metric);
}

static void print_row(const struct page *page, const struct row *row)
{
	struct number number;

	print_place(page, row);
	field(page, row->count.state == EVC_COUNTED ? value_text(page, &number, row)
						    : perf_mark(row->count.state));
	owned_field(page, copy_text(row->unit));
	owned_field(page, event_label(row));
	print_cgroup_and_spread(page, row);
	field(page, whole_text(&number, row->count.running));
	field(page, fixed_text(&number, running_percent(row), 2));
	refer_to_notes(page, row);
	if (!row->next_metric) {
		end_with_rate(page, row);
		return;
	}
	end_with_metric(page, row->next_metric);
	for (row = row->next_metric->next_metric; row; row = row->next_metric)
		print_lone_metric(page, row);
}

static void print_headings(const struct page *page, const struct grid *grid)
{
	enum evc_aggregation aggregation = page->report->scope->aggregation;

	if (page->report->interval || page->marks_summary)
		field(page, "time");
	if (aggregation != EVC_ALL_IN_ONE)
		field(page,
		      aggregation == EVC_PER_THREAD ? "comm-pid" : aggregation_name(aggregation));
	if (sums_cpus(aggregation))
		field(page, "cpus");
	if (page->has_cgroups)
		field(page, "cgroup");
	for (size_t i = 0; i < grid->width; i++)
		if (*grid->headings[i])
			owned_field(page, copy_text(grid->headings[i]));
	fputc('\n', page->out);
}

static void print_line(const struct page *page, const struct grid *grid, const struct row *line,
		       const struct row *const *cells)
{
	print_place(page, line);
	if (page->has_cgroups)
		owned_field(page, copy_text(line->cgroup ?: ""));
	for (size_t i = 0; i < grid->width; i++) {
		if (!*grid->headings[i])
			continue;
		if (cells[i])
			metric_field(page, cells[i]);
		else
			field(page, "");
	}
	fputc('\n', page->out);
}

static void print_grid(const struct page *page)
{
	static bool has_headings;
	struct grid grid = page->as_perf ? perf_grid_of(page->report)
					 : grid_of(page->report, perf_metric_label);

	if (!has_headings)
		print_headings(page, &grid);
	has_headings = true;
	/* No column tells which lines are estimates, so each interval has its own notes. */
	if (!page->as_perf)
		notes_forget();
	grid_print_lines(page, &grid, print_line);
	grid_free(&grid);
}

static void print_metrics(const struct page *page)
{
	if (page->metric_only) {
		print_grid(page);
		return;
	}
	FOR_EACH_METRIC(metric, page->report)
		if (!metric->has_count_row)
			print_lone_metric(page, metric);
}

/* A comment is prose, in which an option may follow a blank. */
static bool is_formula_in_comment(const char *separator, const char *text)
{
	const char *first = text + strspn(text, "\" \t");
	bool follows_blank = *text == ' ' || strcmp(separator, " ") == 0;

	return is_formula(first) && !(follows_blank && *first == '-' &&
				      (first[1] == '-' || isalpha((unsigned char)first[1])));
}

/* A spreadsheet knows no comments, and begins a cell at each separator in one. */
static void print_comments(const struct page *page)
{
	size_t size, gap = strlen(page->separator);
	char *text = NULL;
	FILE *out = must(open_memstream(&text, &size));
	const char *at;

	notes_print_comments(out);
	at = must(ferror(out) | fclose(out) ? NULL : text);
	for (const char *next; (next = strstr(at, page->separator)); at = next + gap) {
		fwrite(at, 1, next + gap - at, page->out);
		if (is_formula_in_comment(page->separator, next + gap))
			fputc('\'', page->out);
	}
	fputs(at, page->out);
	free(text);
}

static void end(const struct page *page)
{
	if (page->as_perf)
		return;
	if (exact_runs(page->report))
		fprintf(page->out, "# runs for --exact: %zu\n", exact_runs(page->report));
	print_comments(page);
}

const struct report_format csv_format = {
	.name = "csv",
	.row = print_row,
	.metrics = print_metrics,
	.end = end,
	.dated = true,
};
