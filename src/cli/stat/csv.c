// SPDX-License-Identifier: MIT
/* -x: the columns of perf stat, with the quoting of RFC 4180. */
#include "format.h"

#include <stdlib.h>
#include <string.h>

/* A field that began with # could make a comment of its line. */
static bool needs_quotes(const char *text, const char *separator)
{
	return *text == '#' || strchr(text, '"') || strstr(text, separator);
}

static void field(const struct page *page, const char *text)
{
	if (needs_quotes(text, page->separator)) {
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
	fputs(page->separator, page->out);
}

static void owned_field(const struct page *page, char *text)
{
	field(page, evc_text_clean(text));
	free(text);
}

static bool has_whole_scale(const struct row *row)
{
	for (size_t i = 0; i < row->part_count; i++) {
		double scale = row->parts[i].event->scale;

		if (scale < 1 || scale > UINT32_MAX || scale != (uint32_t)scale)
			return false;
	}
	return row->part_count;
}

static const char *value_text(struct number *number, const struct row *row)
{
	if (row->count.state != EVC_COUNTED)
		return perf_mark(row->count.state);
	if (row->count.flags & EVC_COUNT_WHOLE)
		return whole_text(number, row->count.scaled);
	return fixed_text(number, row->count.value, has_whole_scale(row) ? 0 : 2);
}

static void print_row(const struct page *page, const struct row *row)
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
	field(page, value_text(&number, row));
	owned_field(page, must(strdup(row->unit)));
	owned_field(page, event_label(row));
	if (page->has_cgroups)
		owned_field(page, must(strdup(row->cgroup ?: "")));
	if (report->runs > 1)
		owned_field(page, format_text("%.2f%%", 100 * row->spread));
	field(page, whole_text(&number, row->count.running));
	field(page, fixed_text(&number, running_percent(row), 2));
	/* A metric's value and unit. */
	field(page, "");
	fputc('\n', page->out);
	notes_refer_needed(row);
}

static void end(const struct page *page)
{
	notes_print_comments(page->out);
}

const struct format csv_format = { "csv", .row = print_row, .end = end, .dated = true };
