// SPDX-License-Identifier: MIT
/* The options that say where reports go, and in which format. */
#include "perf_output.h"
#include "sink.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define FORMAT_NAMES "table, perf, csv, perf-json, json or prometheus"

static const struct report_format *const formats[] = {
	&table_format,	   &perf_format, &csv_format,
	&perf_json_format, &json_format, &prometheus_format,
};

static struct {
	const char *format, *separator, *file, *descriptor;
	bool perf_json, append, quiet, clear, big_num, no_big_num, plain_summary, hybrid_merge;
} asked;

static const struct report_format *format;
static struct page page_template;
static char *path;
static char *refusal;	       /* why the kernel did not permit a count, if the report cannot say */
static time_t unprinted_start; /* for the head of a file, or 0 */

static void take_digits(const struct cli_option *option, const char *value)
{
	(void)value;
	asked.no_big_num = option->code;
	asked.big_num = !option->code;
}

const struct cli_option output_options[] = {
	{ .help = "Output" },
	{ "format", 0, "NAME", FORMAT_NAMES, .text = &asked.format },
	{ "field-separator", 'x', "SEP", "print perf's columns, with SEP between them",
	  .text = &asked.separator },
	{ "no-csv-summary", 0, NULL, "with -x, give --summary no column of its own",
	  .flag = &asked.plain_summary },
	{ "json", 'j', NULL, "print perf's JSON, one object a row", .flag = &asked.perf_json },
	{ "json-output", .flag = &asked.perf_json },
	{ "metric-only", 0, NULL, "print the metrics, and no counts",
	  .flag = &settings.metric_only },
	{ "no-metric-only", 0, NULL, "print the counts too, even with --topdown",
	  .flag = &settings.shows_counts },
	{ "output", 'o', "FILE", "report there; %h is the host, %p the pid, %q{VAR} a variable",
	  .text = &asked.file },
	{ "append", 0, NULL, "add to that file", .flag = &asked.append },
	{ "log-fd", 0, "N", "report to that descriptor", .text = &asked.descriptor },
	{ "quiet", 'q', NULL, "print no report", .flag = &asked.quiet },
	{ "hide-zero-events", 0, NULL, "leave out the counts that are 0",
	  .flag = &settings.hides_zeros },
	{ "hybrid-merge", 0, NULL, "sum the core types in perf's formats too",
	  .flag = &asked.hybrid_merge },
	{ "interval-clear", 0, NULL, "clear the terminal for each interval", .flag = &asked.clear },
	{ "big-num", 'B', NULL, "put commas in the table's numbers, as on a terminal",
	  .take = take_digits },
	{ "no-big-num", 0, NULL, "leave them out", .take = take_digits, .code = true },
	{ 0 },
};

static const struct report_format *format_named(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(formats); i++)
		if (strcmp(formats[i]->name, name) == 0)
			return formats[i];
	die_usage("there is no format '%s'\nuse " FORMAT_NAMES, name);
}

/* -j beats -x, as in perf. */
static const struct report_format *implied_format(void)
{
	if (asked.perf_json)
		return &perf_json_format;
	return asked.separator ? &csv_format : NULL;
}

static const struct report_format *choose_format(void)
{
	const struct report_format *implied = implied_format();
	const struct report_format *named = asked.format ? format_named(asked.format) : implied;

	if (implied && implied != named)
		die_usage("%s means --format %s, so it cannot go with --format %s",
			  asked.perf_json ? "-j" : "-x", implied->name, named->name);
	return named ?: acts_as_perf() ? &perf_format : &table_format;
}

static const char *choose_separator(void)
{
	const char *separator = asked.separator ?: ",";

	if (!*separator || strpbrk(separator, "\"\r\n"))
		die_usage("the separator of -x cannot be empty, or hold a quote or a line break");
	return strcmp(separator, "\\t") == 0 ? "\t" : separator;
}

static int choose_descriptor(void)
{
	const char *text = asked.descriptor;
	char *end;
	long number;

	if (!text)
		return STDERR_FILENO;
	number = strtol(text, &end, 10);
	if (end == text || *end || number < 0 || number > INT_MAX)
		die_usage("--log-fd needs the number of a descriptor, not '%s'", text);
	return (int)number;
}

static void open_file(void)
{
	if (asked.descriptor)
		die_usage("-o and --log-fd cannot go together");
	if (asked.append && format->replaces)
		die_usage("--append would repeat the series of --format %s\n"
			  "give each report its own file, as with %%p in -o",
			  format->name);
	page_template.file = path = expand_placeholders(asked.file);
	if (!*path)
		die_usage("-o needs the name of a file");
	if (format->replaces)
		sink_open_file(path, SINK_REPLACE);
	else
		sink_open_file(path, asked.append ? SINK_APPEND : SINK_OVERWRITE);
	unprinted_start = format->dated ? time(NULL) : 0;
}

void report_output_open(void)
{
	format = choose_format();
	page_template.as_perf =
		format == &perf_format ||
		(acts_as_perf() && (format == &csv_format || format == &perf_json_format));
	if (acts_as_perf())
		failure_status = EXIT_PERF_FAILED;
	page_template.separator = choose_separator();
	if (asked.quiet)
		return;
	/* For perf, -o - is stderr. */
	if (asked.file && strcmp(asked.file, "-") != 0)
		open_file();
	else
		sink_open_descriptor(choose_descriptor());
	page_template.marks_summary = settings.summary && !asked.plain_summary;
	page_template.metric_only = settings.metric_only;
	page_template.group_digits = asked.big_num || (sink_is_terminal() && !asked.no_big_num);
	page_template.colour = colour_is_allowed() && sink_is_terminal();
	page_template.clear = asked.clear && sink_is_terminal();
}

static void print_page(FILE *out, const struct report *report)
{
	struct page page = page_template;
	char date[26];

	page.out = out;
	page.report = report;
	page.screen = sink_screen();
	FOR_EACH_ROW(row, report)
		page.has_cgroups |= row->cgroup != NULL;
	FOR_EACH_METRIC(row, report)
		page.has_cgroups |= row->cgroup != NULL;
	if (unprinted_start)
		fprintf(out, "# started on %s\n", ctime_r(&unprinted_start, date));
	unprinted_start = 0;
	if (format->begin)
		format->begin(&page);
	for (size_t i = 0; format->row && !page.metric_only && i < report->row_count; i++)
		format->row(&page, &report->rows[i]);
	format->metrics(&page);
	if (format->end)
		format->end(&page);
}

static void remember_refusal(const struct report *report)
{
	FOR_EACH_ROW(row, report) {
		const struct evc_note *note = *row->count.notes;

		if (!refusal && row->count.state == EVC_NOT_PERMITTED && note)
			refusal = format_clean("%s: %s", row->count.name, note->message);
	}
}

/* perf's formats have no room for notes, so only -v shows them. */
static void print_as_perf(FILE *out, const struct report *report)
{
	struct report view = perf_rows_of(report, asked.hybrid_merge);

	print_page(out, &view);
	perf_rows_free(&view);
	if (acts_as_perf())
		remember_refusal(report);
	if (!settings.verbose)
		return;
	FOR_EACH_ROW(row, report)
		notes_refer_needed(row);
	FOR_EACH_METRIC(metric, report)
		notes_refer_needed(metric);
	notes_print_comments(stderr);
}

/* A failure ends the counting, but a command is left to finish: the error waits for the close. */
void output_report(const struct report *report)
{
	char *text = NULL;
	size_t size = 0;
	FILE *out;

	if (asked.quiet || sink_error())
		return;
	out = must(open_memstream(&text, &size));
	if (page_template.as_perf)
		print_as_perf(out, report);
	else
		print_page(out, report);
	must(ferror(out) | fclose(out) ? NULL : text);
	sink_write(text, size);
	free(text);
}

void report_output_close(void)
{
	int error = sink_close();

	if (error && path)
		die("cannot write the report to '%s': %s", path, strerror(error));
	if (error)
		die("cannot write the report: %s", strerror(error));
	free(path);
	/* Scripts ask perf's status whether they may count. */
	if (refusal)
		die("%s\n-v says what would permit it", refusal);
}
