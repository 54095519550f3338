// SPDX-License-Identifier: MIT
/* The report for people. Each note is a footnote, printed once however many rows have it. */
#include "cells.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define TIME_WIDTH 15
#define CPUS_WIDTH 4
#define VALUE_WIDTH 18
#define RATE_WIDTH 8
#define RATIO_WIDTH 7
#define SPREAD_WIDTH 9
#define MARK_WIDTH 3
#define UNAVAILABLE "<unavailable>"
#define WIDEST 48 /* a longer name does not push the other rows along */
#define INTERVALS_PER_HEADING 25

#define CLEAR_SCREEN "\033[H\033[2J"

/* They only grow, so that intervals line up. */
static struct {
	int place, unit, name, cgroup;
} widths;

static void print_value(const struct page *page, const struct row *row)
{
	const struct evc_count *count = &row->count;
	struct number number;

	if (count->state != EVC_COUNTED) {
		cell(page, VALUE_WIDTH, FAINT,
		     count->state == EVC_NOT_PERMITTED ? "<not permitted>"
						       : perf_mark(count->state));
		return;
	}
	count_text(&number, row);
	cell(page, VALUE_WIDTH, BOLD, group_digits(page, &number));
}

/* 0 if the unit is not one of time. */
static double seconds_in(const char *unit)
{
	return strcmp(unit, "msec") == 0 ? 1e-3 : strcmp(unit, "ns") == 0 ? 1e-9 : 0;
}

static void print_rate(const struct page *page, const struct row *row)
{
	static const char *const prefixes[] = { "", "K", "M", "G", "T" };
	int unit_width = widths.unit + (int)strlen("K /s");
	double seconds = seconds_in(row->unit), rate = seconds ? row->rate * seconds : row->rate;
	const char *unit = seconds ? "s" : row->unit;
	struct number number;
	size_t prefix = 0;

	if (!row->has_rate) {
		cell(page, RATE_WIDTH + 1 + unit_width, NULL, "");
		return;
	}
	for (; rate >= 999.995 && prefix + 1 < ARRAY_SIZE(prefixes); prefix++)
		rate /= 1000;
	cell(page, RATE_WIDTH, NULL, fixed_text(&number, rate, 2));
	owned_cell(page, -unit_width,
		   format_text("%s%s%s/s", prefixes[prefix], prefix && *unit ? " " : "", unit));
}

static void print_spread(const struct page *page, double spread)
{
	if (page->report->runs > 1)
		owned_cell(page, 0, format_text("+- %5.2f%%", 100 * spread));
}

static const char *words_for_share(uint32_t flags)
{
	if (flags & EVC_COUNT_SCALED)
		return "scaled from";
	if (flags & EVC_COUNT_UNSCALED)
		return "not scaled: counted";
	return flags & EVC_COUNT_SOME_CPUS ? "on its CPUs" : NULL;
}

static void print_remarks(const struct page *page, const struct row *row)
{
	uint32_t flags = row->count.flags;
	const char *share = words_for_share(flags);

	if (share)
		owned_cell(page, 0,
			   format_text("(%s %.2f%% of the time)", share, running_percent(row)));
	if ((flags & EVC_COUNT_SYSTEM_WIDE) && !page->report->scope->system_wide && !row->cgroup)
		cell(page, 0, NULL, "(system-wide)");
	if (flags & EVC_COUNT_PARTIAL)
		cell(page, 0, BOLD, "(partial: a part is missing)");
}

static void print_note_marks(const struct page *page, const struct row *row)
{
	for (const struct evc_note *const *note = row->count.notes; *note; note++) {
		char mark[sizeof("[]") + 20];

		snprintf(mark, sizeof(mark), "[%zu]", note_refer(row, *note));
		cell(page, 0, FAINT, mark);
	}
}

static void print_metric_value(const struct page *page, int width, const struct row *metric)
{
	struct number number;

	if (metric->reason) {
		cell(page, width, FAINT, UNAVAILABLE);
		return;
	}
	metric_text(&number, metric);
	cell(page, width, BOLD, group_digits(page, &number));
}

static void print_ratios(const struct page *page, const struct row *row)
{
	while ((row = row->next_metric)) {
		if (!is_ratio(row->metric))
			continue;
		cell(page, 0, FAINT, "#");
		print_metric_value(page, RATIO_WIDTH, row);
		owned_cell(page, 0, copy_text(row->unit));
		print_note_marks(page, row);
	}
}

static void print_place(const struct page *page, const struct row *row)
{
	const struct report *report = page->report;
	struct number number;

	if (report->interval)
		cell(page, TIME_WIDTH, NULL, seconds_text(&number, report->timestamp));
	if (report->scope->aggregation != EVC_ALL_IN_ONE)
		owned_cell(page, -widths.place, place_label(report, row));
	if (sums_cpus(report->scope->aggregation))
		cell(page, CPUS_WIDTH, NULL, whole_text(&number, row->count.cpu_count));
}

static void print_cgroup(const struct page *page, const struct row *row)
{
	if (page->has_cgroups)
		owned_cell(page, -widths.cgroup, copy_text(row->cgroup ?: ""));
}

/* Metrics of two core types may have inputs of one name. */
static char *count_label(const struct report *report, const struct row *row)
{
	struct row part = *row;

	if (row->part_count == 1 && row->parts->event->flags & EVC_EVENT_CORE_TYPE &&
	    evc_plan_output(report->plan, row->output)->flags & EVC_OUTPUT_FOR_METRIC &&
	    evc_plan_output(report->plan, row->output)->part_count == 1)
		part.pmu = row->parts->event->pmu;
	return event_label(&part);
}

static bool is_shown(const struct row *row)
{
	return !row->is_hidden_in_table && !row->is_of_unused_type;
}

static void print_row(const struct page *page, const struct row *row)
{
	if (!is_shown(row))
		return;
	print_place(page, row);
	print_value(page, row);
	owned_cell(page, -widths.unit, copy_text(row->unit));
	owned_cell(page, -widths.name, count_label(page->report, row));
	print_cgroup(page, row);
	print_rate(page, row);
	if (row->count.state == EVC_COUNTED) {
		print_spread(page, row->spread);
		print_remarks(page, row);
	}
	print_note_marks(page, row);
	print_ratios(page, row);
	end_line(page);
}

/* A unit of several words would push all names along, so it comes after its own. */
static const char *short_unit(const char *unit)
{
	return strchr(unit, ' ') ? "" : unit;
}

static bool has_own_line(const struct page *page, const struct row *metric)
{
	return is_shown(metric) &&
	       (page->metric_only || !metric->has_count_row || !is_ratio(metric->metric));
}

static void print_metric(const struct page *page, const struct row *metric)
{
	print_place(page, metric);
	print_metric_value(page, VALUE_WIDTH, metric);
	owned_cell(page, -widths.unit, copy_text(short_unit(metric->unit)));
	owned_cell(page, -widths.name, metric_label(metric->metric));
	print_cgroup(page, metric);
	if (*metric->unit && !*short_unit(metric->unit))
		owned_cell(page, 0, copy_text(metric->unit));
	if (!metric->reason)
		print_spread(page, metric->spread);
	if (metric->threshold == EVC_THRESHOLD_EXCEEDED)
		cell(page, 0, BOLD, "(over threshold)");
	print_note_marks(page, metric);
	end_line(page);
}

/* `text` is freed. */
static void widen(int *width, char *text)
{
	int needed = text_width(evc_text_clean(text));

	if (needed > *width && needed <= WIDEST)
		*width = needed;
	free(text);
}

static void fit_row(const struct report *report, const struct row *row)
{
	widen(&widths.place, place_label(report, row));
	widen(&widths.unit, copy_text(row->metric ? short_unit(row->unit) : row->unit));
	widen(&widths.name, row->metric ? metric_label(row->metric) : count_label(report, row));
	widen(&widths.cgroup, copy_text(row->cgroup ?: ""));
}

static void fit_columns(const struct page *page)
{
	const struct report *report = page->report;

	for (size_t i = 0; !page->metric_only && i < report->row_count; i++)
		if (is_shown(&report->rows[i]))
			fit_row(report, &report->rows[i]);
	FOR_EACH_METRIC(metric, report)
		if (has_own_line(page, metric))
			fit_row(report, metric);
}

static void heading_cell(const struct page *page, int *width, const char *text)
{
	widen(width, copy_text(text));
	cell(page, -*width, FAINT, text);
}

/* The # lets a script skip the line, as it does perf's. */
static void begin_column_names(const struct page *page)
{
	enum evc_aggregation aggregation = page->report->scope->aggregation;

	begin_comment(page);
	if (page->report->interval)
		cell(page, TIME_WIDTH, FAINT, "time");
	if (aggregation != EVC_ALL_IN_ONE)
		heading_cell(page, &widths.place, aggregation_name(aggregation));
	if (sums_cpus(aggregation))
		cell(page, CPUS_WIDTH, FAINT, "cpus");
}

static void print_column_names(const struct page *page)
{
	begin_column_names(page);
	cell(page, VALUE_WIDTH, FAINT, "count");
	heading_cell(page, &widths.unit, "unit");
	heading_cell(page, &widths.name, "event");
	if (page->has_cgroups)
		heading_cell(page, &widths.cgroup, "cgroup");
	cell(page, RATE_WIDTH, FAINT, "rate");
	end_line(page);
}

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

static char *grid_heading(const struct evc_metric *metric)
{
	char *name = metric_label(metric);
	const char *unit = *metric->unit == '%' ? "%" : short_unit(metric->unit);
	char *heading = *unit ? format_text("%s (%s)", name, unit) : copy_text(name);

	free(name);
	return heading;
}

static int grid_width(const struct grid *grid, size_t column)
{
	return MAX(text_width(evc_text_clean(grid->headings[column])), text_width(UNAVAILABLE));
}

/* A cell has room for its spread and for one note's mark. More marks push the line along. */
static void print_cell(const struct page *page, int width, const struct row *metric)
{
	if (metric && !is_shown(metric)) {
		cell(page, width, FAINT, "-");
		metric = NULL;
	} else if (metric) {
		print_metric_value(page, width, metric);
	} else {
		cell(page, width, NULL, "");
	}
	if (metric && !metric->reason)
		print_spread(page, metric->spread);
	else if (page->report->runs > 1)
		cell(page, SPREAD_WIDTH, NULL, "");
	if (metric && *metric->count.notes)
		print_note_marks(page, metric);
	else
		cell(page, MARK_WIDTH, NULL, "");
}

static void print_line(const struct page *page, const struct grid *grid, const struct row *line,
		       const struct row *const *cells)
{
	print_place(page, line);
	print_cgroup(page, line);
	for (size_t i = 0; i < grid->width; i++)
		print_cell(page, grid_width(grid, i), cells[i]);
	end_line(page);
}

static void print_grid(const struct page *page)
{
	struct grid grid = grid_of(page->report, grid_heading);

	if (is_heading_due(page)) {
		begin_column_names(page);
		if (page->has_cgroups)
			heading_cell(page, &widths.cgroup, "cgroup");
		for (size_t i = 0; i < grid.width; i++) {
			cell(page, grid_width(&grid, i), FAINT, grid.headings[i]);
			cell(page, MARK_WIDTH + (page->report->runs > 1 ? 1 + SPREAD_WIDTH : 0),
			     NULL, "");
		}
		end_line(page);
	}
	grid_print_lines(page, &grid, print_line);
	grid_free(&grid);
}

static void print_unused_type(const struct page *page, const struct core_type *type)
{
	print_place(page, type->row);
	cell(page, VALUE_WIDTH, FAINT, perf_mark(EVC_NOT_COUNTED));
	cell(page, -widths.unit, NULL, "");
	owned_cell(page, -widths.name, copy_text(type->pmu));
	print_cgroup(page, type->row);
	cell(page, 0, NULL,
	     type->is_accounted_for
		     ? "(the task never ran on this core type)"
		     : "(the task never ran on this core type, or no counter was free there)");
	end_line(page);
}

static bool is_same_topdown(const struct row *a, const struct row *b)
{
	return row_compare_place_cgroup(a, b) == 0 && strcmp(a->pmu ?: "", b->pmu ?: "") == 0;
}

static bool repeats_bottleneck(const struct report *report, const struct row *metric)
{
	for (const struct row *earlier = report->metrics; earlier < metric; earlier++)
		if (earlier->bottleneck && is_shown(earlier) && is_same_topdown(earlier, metric))
			return true;
	return false;
}

static void print_bottleneck(const struct page *page, const struct row *metric)
{
	const struct evc_bottleneck *found = metric->bottleneck;

	owned_cell(page, 0,
		   format_text("Bottleneck%s%s%s%s: %s (%.1f%%)%s", metric->pmu ? " on " : "",
			       metric->pmu ?: "", metric->cgroup ? " in " : "",
			       metric->cgroup ?: "", found->name, found->share,
			       found->child ? "," : ""));
	if (found->child)
		owned_cell(page, 0,
			   format_text("led by %s (%.1f%%)", found->child, found->child_share));
	end_line(page);
}

static void print_bottlenecks(const struct page *page)
{
	size_t printed = 0;

	FOR_EACH_METRIC(metric, page->report) {
		if (!metric->bottleneck || !is_shown(metric) ||
		    repeats_bottleneck(page->report, metric))
			continue;
		if (!printed++)
			end_line(page);
		print_bottleneck(page, metric);
	}
}

static void print_metrics(const struct page *page)
{
	bool follows_counts =
		!page->metric_only && !page->report->interval && page->report->row_count;

	if (is_grid(page)) {
		print_grid(page);
		return;
	}
	FOR_EACH_METRIC(metric, page->report) {
		if (!has_own_line(page, metric))
			continue;
		if (follows_counts)
			end_line(page);
		follows_counts = false;
		print_metric(page, metric);
	}
	for (size_t i = 0; i < page->report->core_type_count; i++)
		if (page->report->core_types[i].has_line)
			print_unused_type(page, &page->report->core_types[i]);
}

static void begin(const struct page *page)
{
	const struct report *report = page->report;

	fit_columns(page);
	if (!report->interval || page->clear)
		notes_forget();
	if (!report->interval)
		print_title(page->out, report);
	else if (page->clear)
		fputs(CLEAR_SCREEN, page->out);
	if (is_heading_due(page) && !is_grid(page))
		print_column_names(page);
}

static void print_seconds(const struct page *page, uint64_t nanoseconds, const char *what)
{
	fprintf(page->out, " %*.6f seconds %s", VALUE_WIDTH, (double)nanoseconds / 1e9, what);
}

static void print_times(const struct page *page)
{
	const struct report *report = page->report;

	end_line(page);
	print_seconds(page, report->times.elapsed, "elapsed");
	print_spread(page, report->elapsed_spread);
	end_line(page);
	if (report->end && counts_command(report->scope)) {
		print_seconds(page, report->times.user, "user\n");
		print_seconds(page, report->times.system, "system\n");
	}
	end_line(page);
}

static void end(const struct page *page)
{
	if (!page->report->interval) {
		print_bottlenecks(page);
		print_times(page);
	}
	notes_print_footnotes(page->out);
}

const struct report_format table_format = {
	.name = "table",
	.begin = begin,
	.row = print_row,
	.metrics = print_metrics,
	.end = end,
	.dated = true,
};
