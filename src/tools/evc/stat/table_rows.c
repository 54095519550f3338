// SPDX-License-Identifier: MIT
/* The table's line for a count, and for a metric. */
#include "table.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define RATIO_WIDTH 7

static bool has_value(const struct row *row)
{
	return row->metric ? !row->reason : row->count.state == EVC_COUNTED;
}

const char *value_text(const struct page *page, struct number *number, const struct row *row)
{
	if (!has_value(row) && row->metric)
		return UNAVAILABLE;
	if (!has_value(row))
		return row->count.state == EVC_NOT_PERMITTED ? "<not permitted>"
							     : perf_mark(row->count.state);
	if (row->metric)
		metric_text(number, row);
	else
		count_text(number, row);
	return group_digits(page, number);
}

void print_value(const struct page *page, int width, const struct row *row)
{
	struct number number;

	cell(page, width, has_value(row) ? BOLD : FAINT, value_text(page, &number, row));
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
	keep_together(page, RATE_WIDTH + 1 + (int)strlen(unit) + (int)strlen("K/s") + !!*unit);
	cell(page, RATE_WIDTH, NULL, fixed_text(&number, rate, 2));
	owned_cell(page, -unit_width,
		   format_text("%s%s%s/s", prefixes[prefix], prefix && *unit ? " " : "", unit));
}

void print_spread(const struct page *page, double spread)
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
			   format_text("(%s %.2f%%%s)", share, running_percent(row),
				       density == ROOMY ? " of the time" : ""));
	if ((flags & EVC_COUNT_SYSTEM_WIDE) && !page->report->scope->system_wide && !row->cgroup)
		cell(page, 0, NULL, "(system-wide)");
	if (flags & EVC_COUNT_PARTIAL)
		cell(page, 0, BOLD, "(partial: a part is missing)");
}

void print_note_marks(const struct page *page, const struct row *row)
{
	for (const struct evc_note *const *note = row->count.notes; *note; note++) {
		char mark[sizeof("[]") + 20];

		snprintf(mark, sizeof(mark), "[%zu]", footnote_number(page, row, *note));
		cell(page, 0, FAINT, mark);
	}
}

static bool has_ratio(const struct row *row)
{
	while ((row = row->next_metric))
		if (is_ratio(row->metric))
			return true;
	return false;
}

static bool has_rate_for_ratio(const struct row *row)
{
	return density == CLOCK_RATES && row->has_rate && strcmp(row->unit, "msec") == 0;
}

/* Where only some rows have a rate, it follows the spread, which all have. */
static bool has_late_rate(const struct row *row)
{
	if (density < FEW_RATES || density == NO_RATES || !row->has_rate)
		return false;
	return has_rate_for_ratio(row) || (!has_ratio(row) && !words_for_share(row->count.flags));
}

static void print_ratios(const struct page *page, const struct row *row)
{
	struct number number;

	while ((row = row->next_metric)) {
		if (!is_ratio(row->metric))
			continue;
		keep_together(page,
			      2 + MAX(RATIO_WIDTH, text_width(value_text(page, &number, row))) + 1 +
				      text_width(row->unit));
		cell(page, 0, FAINT, "#");
		print_value(page, RATIO_WIDTH, row);
		owned_cell(page, 0, copy_text(row->unit));
		print_note_marks(page, row);
	}
}

/* Metrics of two core types may have inputs of one name. */
char *count_label(const struct report *report, const struct row *row)
{
	struct row part = *row;

	if (row->part_count == 1 && row->parts->event->flags & EVC_EVENT_CORE_TYPE &&
	    evc_plan_output(report->plan, row->output)->flags & EVC_OUTPUT_FOR_METRIC &&
	    evc_plan_output(report->plan, row->output)->part_count == 1)
		part.pmu = row->parts->event->pmu;
	return event_label(&part);
}

bool is_shown(const struct row *row)
{
	return !row->is_hidden_in_table && !row->is_of_unused_type;
}

void print_row(const struct page *page, const struct row *row)
{
	print_place(page, row);
	print_value(page, value_width(), row);
	owned_cell(page, -widths.unit, copy_text(row->unit));
	print_name(page, count_label(page->report, row));
	print_cgroup(page, row);
	if (density < FEW_RATES)
		print_rate(page, row);
	if (row->count.state == EVC_COUNTED) {
		print_spread(page, row->spread);
		if (has_late_rate(row))
			print_rate(page, row);
		print_remarks(page, row);
	}
	print_note_marks(page, row);
	if (!has_rate_for_ratio(row))
		print_ratios(page, row);
	end_line(page);
}

/* A unit of several words would push all names along, so it comes after its own. */
const char *short_unit(const char *unit)
{
	return strchr(unit, ' ') ? "" : unit;
}

bool has_own_line(const struct page *page, const struct row *metric)
{
	return is_shown(metric) &&
	       (page->metric_only || !metric->has_count_row || !is_ratio(metric->metric));
}

void print_metric(const struct page *page, const struct row *metric)
{
	print_place(page, metric);
	print_value(page, value_width(), metric);
	owned_cell(page, -widths.unit, copy_text(short_unit(metric->unit)));
	print_name(page, metric_label(metric->metric));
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

void print_unused_type(const struct page *page, const struct core_type *type)
{
	print_place(page, type->row);
	cell(page, value_width(), FAINT, perf_mark(EVC_NOT_COUNTED));
	cell(page, -widths.unit, NULL, "");
	print_name(page, copy_text(type->pmu));
	print_cgroup(page, type->row);
	cell(page, 0, NULL,
	     type->is_accounted_for
		     ? "(the task never ran on this core type)"
		     : "(the task never ran on this core type, or no counter was free there)");
	end_line(page);
}
