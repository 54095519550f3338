// SPDX-License-Identifier: MIT
/* The table's columns: how wide they are, their headings, and the cells that all lines have. */
#include "table.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define TIME_WIDTH 15
#define CPUS_WIDTH 4
#define VALUE_WIDTH 18
#define WIDEST 48 /* a longer name does not push the other rows along */
#define WIDEST_DENSE_LABEL 18
#define NARROWEST_NAME 16
#define ROOM_AFTER_NAME 27 /* enough for a ratio */

struct widths widths;
enum density density;

/* `text` is freed. */
static void widen(int *width, char *text)
{
	int needed = text_width(evc_text_clean(text));

	if (needed > *width && needed <= WIDEST)
		*width = needed;
	free(text);
}

static void fit_row(const struct page *page, const struct row *row)
{
	const struct report *report = page->report;
	struct number number;

	widen(&widths.value, copy_text(value_text(page, &number, row)));
	widen(&widths.place, place_label(report, row));
	widen(&widths.unit, copy_text(row->metric ? short_unit(row->unit) : row->unit));
	widen(&widths.name, row->metric ? metric_label(row->metric) : count_label(report, row));
	widen(&widths.cgroup, copy_text(row->cgroup ?: ""));
}

void fit_columns(const struct page *page)
{
	const struct report *report = page->report;
	struct number number;

	widen(&widths.time, copy_text(seconds_text(&number, report->timestamp)));
	/* The times below the table have six decimals. */
	widen(&widths.value, format_text("%.6f", (double)report->times.elapsed / 1e9));
	for (size_t i = 0; !page->metric_only && i < report->row_count; i++)
		if (is_shown(&report->rows[i]))
			fit_row(page, &report->rows[i]);
	FOR_EACH_METRIC(metric, report)
		if (has_own_line(page, metric))
			fit_row(page, metric);
}

int value_width(void)
{
	return density == ROOMY ? VALUE_WIDTH : widths.value;
}

static int time_width(void)
{
	return density == ROOMY ? TIME_WIDTH : widths.time;
}

/* A name is never cut. Where room is short, a long one pushes only its own row along. */
static int name_width(const struct page *page)
{
	int room = room_on_line(page) - ROOM_AFTER_NAME;

	return density < FEW_RATES ? widths.name : MIN(widths.name, MAX(room, NARROWEST_NAME));
}

/* Of a place or a cgroup, which is never cut either. */
static int label_width(int widest)
{
	return density < FEW_RATES ? widest : MIN(widest, WIDEST_DENSE_LABEL);
}

void print_place(const struct page *page, const struct row *row)
{
	const struct report *report = page->report;
	struct number number;

	if (report->interval)
		cell(page, time_width(), NULL, seconds_text(&number, report->timestamp));
	if (report->scope->aggregation != EVC_ALL_IN_ONE)
		owned_cell(page, -label_width(widths.place),
			   row->place ? place_label(report, row) : copy_text("all"));
	if (sums_cpus(report->scope->aggregation))
		cell(page, CPUS_WIDTH, NULL, whole_text(&number, row->count.cpu_count));
}

void print_name(const struct page *page, char *name)
{
	hang_here();
	owned_cell(page, -name_width(page), name);
}

void print_cgroup(const struct page *page, const struct row *row)
{
	if (page->has_cgroups)
		owned_cell(page, -label_width(widths.cgroup), copy_text(row->cgroup ?: ""));
}

void heading_cell(const struct page *page, int *width, const char *text)
{
	widen(width, copy_text(text));
	cell(page, -label_width(*width), FAINT, text);
}

/* The # lets a script skip the line, as it does perf's. */
void begin_column_names(const struct page *page)
{
	enum evc_aggregation aggregation = page->report->scope->aggregation;

	begin_comment(page);
	if (page->report->interval)
		cell(page, time_width(), FAINT, "time");
	if (aggregation != EVC_ALL_IN_ONE)
		heading_cell(page, &widths.place, aggregation_name(aggregation));
	if (sums_cpus(aggregation))
		cell(page, CPUS_WIDTH, FAINT, "cpus");
}

void print_column_names(const struct page *page)
{
	begin_column_names(page);
	cell(page, value_width(), FAINT, "count");
	heading_cell(page, &widths.unit, "unit");
	widen(&widths.name, copy_text("event"));
	cell(page, -name_width(page), FAINT, "event");
	if (page->has_cgroups)
		heading_cell(page, &widths.cgroup, "cgroup");
	if (density < NO_RATES)
		cell(page, RATE_WIDTH, FAINT, "rate");
	end_line(page);
}
