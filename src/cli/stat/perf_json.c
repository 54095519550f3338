// SPDX-License-Identifier: MIT
/* -j: the keys of perf stat, with its blanks too, for those who parse it with a pattern. */
#include "format.h"

#include <stdlib.h>

static void member(FILE *out, const char *key, const char *text)
{
	fprintf(out, "\"%s\" : ", key);
	json_string(out, text);
	fputs(", ", out);
}

static void owned_member(FILE *out, const char *key, char *text)
{
	member(out, key, text);
	free(text);
}

static void print_place(FILE *out, const struct report *report, const struct row *row)
{
	enum evc_aggregation aggregation = report->scope->aggregation;

	if (aggregation == EVC_PER_CPU)
		fprintf(out, "\"cpu\" : \"%d\", ", row->place->cpu);
	else if (aggregation != EVC_ALL_IN_ONE)
		owned_member(out, aggregation_name(aggregation), place_label(report, row));
	if (sums_cpus(aggregation))
		fprintf(out, "\"aggregate-number\" : %zu, ", row->count.cpu_count);
}

static void print_value(FILE *out, const struct evc_count *count)
{
	struct number number;

	if (count->state != EVC_COUNTED)
		member(out, "counter-value", perf_mark(count->state));
	else if (count->flags & EVC_COUNT_WHOLE)
		fprintf(out, "\"counter-value\" : \"%s.000000\", ",
			whole_text(&number, count->scaled));
	else
		member(out, "counter-value", fixed_text(&number, count->value, 6));
}

/* One string, so that the object stays flat. */
static void print_reason(FILE *out, const struct evc_note *const *notes)
{
	char *reason = NULL;

	for (; *notes; notes++) {
		char *before = reason;

		reason = format_text("%s%s%s%s%s", before ?: "", before ? "; " : "",
				     (*notes)->message, (*notes)->hint ? "; hint: " : "",
				     (*notes)->hint ?: "");
		free(before);
	}
	fputs(", \"reason\" : ", out);
	json_string(out, reason);
	free(reason);
}

static void print_row(const struct page *page, const struct row *row)
{
	const struct report *report = page->report;
	FILE *out = page->out;
	struct number number;

	fputc('{', out);
	if (report->interval)
		fprintf(out, "\"interval\" : %s, ", seconds_text(&number, report->timestamp));
	print_place(out, report, row);
	print_value(out, &row->count);
	member(out, "unit", row->unit);
	owned_member(out, "event", event_label(row));
	if (page->has_cgroups)
		member(out, "cgroup", row->cgroup ?: "");
	if (report->runs > 1)
		fprintf(out, "\"variance\" : %.2f, ", 100 * row->spread);
	fprintf(out, "\"event-runtime\" : %s, \"pcnt-running\" : %.2f, ",
		whole_text(&number, row->count.running), running_percent(row));
	/* This is how perf says that there is no metric. */
	fputs("\"metric-value\" : \"0.000000\", \"metric-unit\" : \"\"", out);
	if (needs_notes(row))
		print_reason(out, row->count.notes);
	fputs("}\n", out);
}

const struct format perf_json_format = { "perf-json", .row = print_row };
