// SPDX-License-Identifier: MIT
/* --format perf: the table of perf 6.12 in the C locale, blank for blank. */
#include "perf_output.h"
#include "run_times.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define TIME_WIDTH 16
#define COMM_WIDTH 16
#define PID_WIDTH 7
#define VALUE_WIDTH 18
#define LEAST_UNIT_WIDTH 4
#define NAME_WIDTH 32
#define CGROUP_WIDTH 16
#define METRIC_INDENT 49
#define METRIC_WIDTH 38
#define COLUMN_WIDTH 20 /* of --metric-only */
#define INTERVALS_PER_HEADING 26

static const int place_widths[] = {
	[EVC_PER_SOCKET] = 6, [EVC_PER_DIE] = 12,
	[EVC_PER_CORE] = 18,  [EVC_PER_CPU] = 6,
	[EVC_PER_NODE] = 6,   [EVC_PER_CLUSTER] = 20,
	[EVC_PER_CACHE] = 22, [EVC_PER_THREAD] = COMM_WIDTH,
};

static int unit_width;

/* A negative width pads on the right. `text` is freed. */
static void print_padded(const struct page *page, int width, char *text)
{
	fprintf(page->out, "%*s", width, evc_text_clean(text));
	free(text);
}

static void print_place(const struct page *page, const struct row *row)
{
	const struct report *report = page->report;
	enum evc_aggregation aggregation = report->scope->aggregation;
	struct number number;

	if (report->interval)
		fprintf(page->out, "%*s ", TIME_WIDTH, seconds_text(&number, report->timestamp));
	if (aggregation == EVC_PER_THREAD) {
		print_padded(page, COMM_WIDTH, copy_text(row->place->thread_name ?: ""));
		fprintf(page->out, "-%-*d ", PID_WIDTH, row->place->thread);
	} else if (aggregation != EVC_ALL_IN_ONE) {
		print_padded(page, -place_widths[aggregation], place_label(report, row));
		fputc(' ', page->out);
	}
	if (sums_cpus(aggregation))
		fprintf(page->out, "%4zu ", (size_t)row->count.cpu_count);
}

static void print_cgroup(const struct page *page, const struct row *row)
{
	if (page->has_cgroups)
		print_padded(page, -(1 + CGROUP_WIDTH), format_text(" %s", row->cgroup ?: ""));
}

static void print_spread(const struct page *page, double spread)
{
	if (page->report->runs > 1 && spread)
		fprintf(page->out, "  ( +-%6.2f%% )", 100 * spread);
}

/* A ratio with two decimals has a percent sign or a blank in the place of a third. */
static char *metric_cell(const struct row *metric)
{
	struct number number;
	const char *unit = metric->metric->unit;
	const char *value = metric->reason ? "nan" : perf_value_text(&number, metric);

	if (is_ratio(metric->metric) && perf_decimals(metric->metric) == 2)
		return format_text("%7s%c", value, *unit == '%' ? '%' : ' ');
	return format_text("%8s", value);
}

static void print_remark(const struct page *page, char *value, char *label)
{
	print_padded(page, -METRIC_WIDTH, format_text(" # %s %s", value, label));
	free(value);
	free(label);
}

static void print_metric(const struct page *page, const struct row *metric)
{
	print_remark(page, metric_cell(metric), perf_row_label(metric));
}

static void print_rate(const struct page *page, const struct row *row)
{
	struct number number;
	double rate;
	const char *unit = perf_rate(row, &rate);

	if (unit)
		print_remark(page, format_text("%8s", fixed_text(&number, rate, 3)),
			     copy_text(unit));
	else
		fprintf(page->out, "%*s", METRIC_WIDTH, "");
}

/* `group` heads the default metrics, where a count would have its name. It is freed. */
static void print_lone_metric(const struct page *page, const struct row *metric, char *group)
{
	int indent = METRIC_INDENT + (page->report->scope->aggregation == EVC_PER_CPU ? 8 : 0);

	print_place(page, metric);
	print_padded(page, -indent, format_text(" %*s", NAME_WIDTH, group ?: ""));
	print_metric(page, metric);
	free(group);
}

static void print_row(const struct page *page, const struct row *row)
{
	bool is_counted = row->count.state == EVC_COUNTED;
	const struct row *metric = row->next_metric;
	struct number number;

	print_place(page, row);
	fprintf(page->out, "%*s ", VALUE_WIDTH,
		is_counted ? perf_value_text(&number, row) : perf_mark(row->count.state));
	print_padded(page, -unit_width, copy_text(row->unit));
	fputc(' ', page->out);
	print_padded(page, -NAME_WIDTH, event_label(row));
	print_cgroup(page, row);
	if (metric)
		print_metric(page, metric);
	else
		print_rate(page, row);
	while (metric && (metric = metric->next_metric)) {
		fputc('\n', page->out);
		print_lone_metric(page, metric, NULL);
	}
	if (is_counted)
		print_spread(page, row->spread);
	if (row->count.running < row->count.enabled)
		fprintf(page->out, "  (%.2f%%)", running_percent(row));
	fputc('\n', page->out);
}

static bool is_heading_due(const struct page *page)
{
	size_t interval = page->report->interval;

	return interval ? page->clear || interval % INTERVALS_PER_HEADING == 1 : !settings.interval;
}

static int column_width(const char *heading)
{
	return MAX(COLUMN_WIDTH, (int)strlen(heading));
}

static void print_line(const struct page *page, const struct grid *grid, const struct row *line,
		       const struct row *const *cells)
{
	print_place(page, line);
	print_cgroup(page, line);
	for (size_t i = 0; i < grid->width; i++) {
		if (!*grid->headings[i])
			continue;
		print_padded(page, column_width(grid->headings[i]),
			     cells[i] ? metric_cell(cells[i]) : copy_text(""));
		fputc(' ', page->out);
	}
	fputc('\n', page->out);
}

static void print_grid_headings(const struct page *page, const struct grid *grid)
{
	int indent = place_widths[page->report->scope->aggregation] +
		     (page->has_cgroups ? 1 + CGROUP_WIDTH : 0);

	fprintf(page->out, " %*s", page->report->interval ? 0 : indent, "");
	for (size_t i = 0; i < grid->width; i++)
		if (*grid->headings[i])
			print_padded(page, COLUMN_WIDTH + 1, format_text("%s ", grid->headings[i]));
	fputc('\n', page->out);
}

static void print_grid(const struct page *page)
{
	struct grid grid = perf_grid_of(page->report);

	if (is_heading_due(page))
		print_grid_headings(page, &grid);
	grid_print_lines(page, &grid, print_line);
	grid_free(&grid);
}

/* The default metrics are TopDown's first two levels. Any other metric has level 0. */
static int level_of(const struct row *metric)
{
	static const char *const first[] = { "retiring", "bad_speculation", "frontend_bound",
					     "backend_bound" };

	if (!(metric->metric->flags & EVC_METRIC_DEFAULT))
		return 0;
	for (size_t i = 0; i < ARRAY_SIZE(first); i++)
		if (strstr(metric->metric->name, first[i]))
			return 1;
	return 2;
}

/* The heading that a default metric needs after `last`, or NULL. */
static char *group_of(const struct row *metric, const struct row *last)
{
	int level = level_of(metric);

	if (!level ||
	    (last && level_of(last) == level && row_compare_place_cgroup(last, metric) == 0 &&
	     strcmp(last->pmu ?: "", metric->pmu ?: "") == 0))
		return NULL;
	return metric->pmu ? format_text("TopdownL%d (%s)", level, metric->pmu)
			   : format_text("TopdownL%d", level);
}

static void print_metrics(const struct page *page)
{
	const struct row *last = NULL;

	if (page->metric_only) {
		print_grid(page);
		return;
	}
	FOR_EACH_METRIC(metric, page->report) {
		struct row shown = *metric;

		if (metric->has_count_row)
			continue;
		if (level_of(metric))
			shown.pmu = NULL; /* the heading has it */
		print_lone_metric(page, &shown, group_of(metric, last));
		fputc('\n', page->out);
		last = metric;
	}
}

static void print_subject(const struct page *page, const struct scope *scope)
{
	if (scope->cpus) {
		print_padded(page, 0, format_text("'CPU(s) %s", scope->cpus));
	} else if (scope->system_wide) {
		fputs("'system wide", page->out);
	} else if (scope->processes || scope->threads) {
		print_padded(page, 0,
			     format_text("%s id '%s", scope->processes ? "process" : "thread",
					 scope->processes ?: scope->threads));
	} else if (scope->argv) {
		for (char **word = scope->argv; *word; word++)
			print_padded(page, 0,
				     format_text("%c%s", word == scope->argv ? '\'' : ' ', *word));
	} else {
		fputs("'pipe", page->out);
	}
	fputc('\'', page->out);
}

static void print_perf_title(const struct page *page)
{
	fputs("\n Performance counter stats for ", page->out);
	print_subject(page, page->report->scope);
	if (page->report->runs > 1)
		fprintf(page->out, " (%zu runs)", page->report->runs);
	fputs(":\n\n", page->out);
}

static void print_interval_heading(const struct page *page)
{
	enum evc_aggregation aggregation = page->report->scope->aggregation;

	fprintf(page->out, "%s#%*s", page->clear ? "\033[H\033[2J\n" : "", TIME_WIDTH - 1, "time");
	if (aggregation == EVC_PER_THREAD)
		fprintf(page->out, " %*s-%-*s", COMM_WIDTH, "comm", PID_WIDTH, "pid");
	else if (aggregation != EVC_ALL_IN_ONE)
		fprintf(page->out, " %-*s%s", place_widths[aggregation],
			aggregation_name(aggregation), sums_cpus(aggregation) ? " cpus" : "");
	if (!page->metric_only)
		fprintf(page->out, " %*s %*s events\n", VALUE_WIDTH, "counts", unit_width, "unit");
}

static void begin(const struct page *page)
{
	unit_width = LEAST_UNIT_WIDTH;
	FOR_EACH_ROW(row, page->report)
		unit_width = MAX(unit_width, (int)strlen(row->unit));
	if (!is_heading_due(page))
		return;
	if (page->report->interval)
		print_interval_heading(page);
	else
		print_perf_title(page);
}

static void print_seconds(const struct page *page, uint64_t nanoseconds, const char *what)
{
	struct number number;

	fprintf(page->out, "%*s seconds %s", VALUE_WIDTH, seconds_text(&number, nanoseconds), what);
}

/* The mean has two decimals more than it takes to reach its error's first digit. */
static void print_mean_time(const struct page *page)
{
	double mean = (double)page->report->times.elapsed / 1e9;
	double error = mean * page->report->elapsed_spread, shifted = error;
	int decimals = 2;

	for (; shifted < 1 && decimals < 9; decimals++)
		shifted *= 10;
	run_times_print(page->out, page->report, decimals);
	fprintf(page->out, "%*.*f +- %.*f seconds time elapsed", VALUE_WIDTH, decimals, mean,
		decimals, error);
	print_spread(page, page->report->elapsed_spread);
}

static void print_times(const struct page *page)
{
	const struct report *report = page->report;

	if (!settings.no_events)
		fputc('\n', page->out);
	if (report->runs > 1)
		print_mean_time(page);
	else
		print_seconds(page, report->times.elapsed, "time elapsed");
	if (report->runs == 1 && report->end && counts_command(report->scope)) {
		fputs("\n\n", page->out);
		print_seconds(page, report->times.user, "user\n");
		print_seconds(page, report->times.system, "sys\n");
	}
	fputs("\n\n", page->out);
}

static void end(const struct page *page)
{
	if (!page->report->interval)
		print_times(page);
}

const struct report_format perf_format = {
	.name = "perf",
	.begin = begin,
	.row = print_row,
	.metrics = print_metrics,
	.end = end,
	.dated = true,
};
