// SPDX-License-Identifier: MIT
/* The report for people: what a page has, in which order, and how dense it must be to fit. */
#include "table.h"
#include "run_times.h"

#define INTERVALS_PER_HEADING 25
#define CLEAR_SCREEN "\033[H\033[2J"

/* One set of metrics reads best as a list, and many as lines to compare. */
static bool is_grid(const struct page *page)
{
	return page->metric_only && (page->report->interval || page->has_cgroups ||
				     page->report->scope->aggregation != EVC_ALL_IN_ONE);
}

static bool is_heading_due(const struct page *page)
{
	size_t interval = page->report->interval;

	if (interval)
		return page->clear || interval % INTERVALS_PER_HEADING == 1;
	return is_grid(page) || sums_cpus(page->report->scope->aggregation);
}

static void print_list(const struct page *page)
{
	const struct report *report = page->report;
	bool follows_counts = !page->metric_only && !report->interval && report->row_count;

	if (is_live(page)) {
		print_live_rows(page, report->rows, page->metric_only ? 0 : report->row_count,
				print_row);
		print_live_rows(page, report->metrics, report->metric_count, print_metric);
		return;
	}
	FOR_EACH_ROW(row, report)
		if (!page->metric_only && is_shown(row))
			print_row(page, row);
	FOR_EACH_METRIC(metric, report) {
		if (!has_own_line(page, metric))
			continue;
		if (follows_counts)
			end_line(page);
		follows_counts = false;
		print_metric(page, metric);
	}
}

static void print_body(const struct page *page, bool with_heading)
{
	if (is_grid(page)) {
		print_grid(page, with_heading);
		return;
	}
	if (with_heading)
		print_column_names(page);
	print_list(page);
	for (size_t i = 0; i < page->report->core_type_count; i++)
		if (page->report->core_types[i].has_line)
			print_unused_type(page, &page->report->core_types[i]);
}

/* Takes the first density that wraps the fewest lines. Intervals that scroll never loosen it. */
static void choose_density(const struct page *page)
{
	static int last_columns;
	bool continues = page->report->interval > 1 && page->screen.columns == last_columns;
	enum density best = continues ? density : ROOMY;
	size_t fewest = SIZE_MAX;

	last_columns = page->screen.columns;
	for (density = best; page->screen.columns && fewest && density <= NO_RATES; density++) {
		struct page trial = trial_of(page);
		size_t before = lines_wrapped(), wraps;

		print_body(&trial, page->report->interval || is_heading_due(page));
		end_trial(&trial);
		wraps = lines_wrapped() - before;
		if (wraps < fewest) {
			fewest = wraps;
			best = density;
		}
	}
	density = best;
}

static void begin(const struct page *page)
{
	if (!page->report->interval || page->clear)
		notes_forget();
	if (!page->report->interval)
		print_title(page);
	else if (page->clear)
		fputs(CLEAR_SCREEN, page->out);
}

static void print_table(const struct page *page)
{
	enum density before = density;

	fit_columns(page);
	choose_density(page);
	print_body(page, is_heading_due(page) || (page->report->interval && density != before));
}

static void print_seconds(const struct page *page, uint64_t nanoseconds, const char *what)
{
	owned_cell(page, value_width(), format_text("%.6f", (double)nanoseconds / 1e9));
	owned_cell(page, 0, format_text("seconds %s", what));
}

static void print_times(const struct page *page)
{
	const struct report *report = page->report;

	end_line(page);
	run_times_print(page->out, report, 6);
	print_seconds(page, report->times.elapsed, "elapsed");
	print_spread(page, report->elapsed_spread);
	end_line(page);
	if (report->end && counts_command(report->scope)) {
		print_seconds(page, report->times.user, "user");
		end_line(page);
		print_seconds(page, report->times.system, "system");
		end_line(page);
	}
	end_line(page);
}

static void end(const struct page *page)
{
	if (!page->report->interval) {
		print_bottlenecks(page);
		print_times(page);
	}
	print_footnotes(page);
}

const struct report_format table_format = {
	.name = "table",
	.begin = begin,
	.metrics = print_table,
	.end = end,
	.dated = true,
};
