// SPDX-License-Identifier: MIT
/* The report for people. What needs a sentence is a footnote, said once however many share it. */
#include "format.h"

#include <stdlib.h>
#include <string.h>

#define TIME_WIDTH 15
#define CPUS_WIDTH 4
#define VALUE_WIDTH 18
#define RATE_WIDTH 8
#define WIDEST 48 /* a longer name does not push the other rows along */
#define INTERVALS_PER_HEADING 25

#define BOLD "\033[1m"
#define FAINT "\033[2m"
#define PLAIN "\033[0m"
#define CLEAR_SCREEN "\033[H\033[2J"

/* They only grow, so that intervals line up. */
static struct {
	int place, unit, name, cgroup;
} widths;

static int blanks; /* owed, if anything more comes on the line */

static int columns(const char *text)
{
	int count = 0;

	for (; *text; text++)
		count += (*text & 0xc0) != 0x80;
	return count;
}

/* Prints a cell after a blank, on the right of `width` columns, or on the left if negative. */
static void cell(const struct page *page, int width, const char *style, const char *text)
{
	int spare = abs(width) > columns(text) ? abs(width) - columns(text) : 0;
	bool styled = style && page->colour;

	blanks += 1 + (width > 0 ? spare : 0);
	if (*text) {
		fprintf(page->out, "%*s%s%s%s", blanks, "", styled ? style : "", text,
			styled ? PLAIN : "");
		blanks = 0;
	}
	blanks += width < 0 ? spare : 0;
}

/* For text that evc did not write. It is freed. */
static void owned_cell(const struct page *page, int width, char *text)
{
	cell(page, width, NULL, evc_text_clean(text));
	free(text);
}

static void end_line(const struct page *page)
{
	fputc('\n', page->out);
	blanks = 0;
}

static const char *group_digits(const struct page *page, struct number *number)
{
	char *text = number->text;

	for (size_t at = strspn(text, "0123456789"); at > 3 && page->group_digits;) {
		at -= 3;
		memmove(text + at + 1, text + at, strlen(text + at) + 1);
		text[at] = ',';
	}
	return text;
}

static void print_value(const struct page *page, const struct evc_count *count)
{
	struct number number;

	if (count->state != EVC_COUNTED) {
		cell(page, VALUE_WIDTH, FAINT,
		     count->state == EVC_NOT_PERMITTED ? "<not permitted>"
						       : perf_mark(count->state));
		return;
	}
	if (count->flags & EVC_COUNT_WHOLE)
		whole_text(&number, count->scaled);
	else
		fixed_text(&number, count->value, 2);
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

static void print_remarks(const struct page *page, const struct row *row)
{
	uint32_t flags = row->count.flags;
	const char *share = flags & EVC_COUNT_SCALED	  ? "scaled from"
			    : flags & EVC_COUNT_UNSCALED  ? "not scaled: counted"
			    : flags & EVC_COUNT_SOME_CPUS ? "on its CPUs"
							  : NULL;

	print_spread(page, row->spread);
	if (share)
		owned_cell(page, 0,
			   format_text("(%s %.2f%% of the time)", share, running_percent(row)));
	if ((flags & EVC_COUNT_SYSTEM_WIDE) && !page->report->scope->system_wide && !row->cgroup)
		cell(page, 0, NULL, "(system-wide)");
	if (flags & EVC_COUNT_PARTIAL)
		cell(page, 0, BOLD, "(partial: a part is missing)");
}

static void print_row(const struct page *page, const struct row *row)
{
	const struct report *report = page->report;
	struct number number;

	if (report->interval)
		cell(page, TIME_WIDTH, NULL, seconds_text(&number, report->timestamp));
	if (report->scope->aggregation != EVC_ALL_IN_ONE)
		owned_cell(page, -widths.place, place_label(report, row));
	if (sums_cpus(report->scope->aggregation))
		cell(page, CPUS_WIDTH, NULL, whole_text(&number, row->count.cpu_count));
	print_value(page, &row->count);
	owned_cell(page, -widths.unit, must(strdup(row->unit)));
	owned_cell(page, -widths.name, event_label(row));
	if (page->has_cgroups)
		owned_cell(page, -widths.cgroup, must(strdup(row->cgroup ?: "")));
	print_rate(page, row);
	if (row->count.state == EVC_COUNTED)
		print_remarks(page, row);
	for (const struct evc_note *const *note = row->count.notes; *note; note++) {
		snprintf(number.text, sizeof(number.text), "[%zu]", note_refer(row, *note));
		cell(page, 0, FAINT, number.text);
	}
	end_line(page);
}

/* `text` is freed. */
static void widen(int *width, char *text)
{
	int needed = columns(evc_text_clean(text));

	if (needed > *width && needed <= WIDEST)
		*width = needed;
	free(text);
}

static void fit_columns(const struct report *report)
{
	FOR_EACH_ROW(row, report)
	{
		widen(&widths.place, place_label(report, row));
		widen(&widths.unit, must(strdup(row->unit)));
		widen(&widths.name, event_label(row));
		widen(&widths.cgroup, must(strdup(row->cgroup ?: "")));
	}
}

static void heading_cell(const struct page *page, int *width, const char *text)
{
	widen(width, must(strdup(text)));
	cell(page, -*width, FAINT, text);
}

/* The # lets a script skip the line, as it does perf's. */
static void print_column_names(const struct page *page)
{
	enum evc_aggregation aggregation = page->report->scope->aggregation;

	fputc('#', page->out);
	blanks = -1;
	if (page->report->interval)
		cell(page, TIME_WIDTH, FAINT, "time");
	if (aggregation != EVC_ALL_IN_ONE)
		heading_cell(page, &widths.place, aggregation_name(aggregation));
	if (sums_cpus(aggregation))
		cell(page, CPUS_WIDTH, FAINT, "cpus");
	cell(page, VALUE_WIDTH, FAINT, "count");
	heading_cell(page, &widths.unit, "unit");
	heading_cell(page, &widths.name, "event");
	if (page->has_cgroups)
		heading_cell(page, &widths.cgroup, "cgroup");
	cell(page, RATE_WIDTH, FAINT, "rate");
	end_line(page);
}

static void begin(const struct page *page)
{
	const struct report *report = page->report;

	fit_columns(report);
	if (!report->interval || page->clear)
		notes_forget();
	if (!report->interval)
		print_title(page->out, report);
	else if (page->clear)
		fputs(CLEAR_SCREEN, page->out);
	if (report->interval ? page->clear || report->interval % INTERVALS_PER_HEADING == 1
			     : sums_cpus(report->scope->aggregation))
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
	if (!page->report->interval)
		print_times(page);
	notes_print_footnotes(page->out);
}

const struct format table_format = { "table", .begin = begin, .row = print_row, .end = end,
				     .dated = true };
