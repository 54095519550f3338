/* SPDX-License-Identifier: MIT */
/* Printing a report: output.c picks a format, which fills a page, and sink.c delivers it. */
#ifndef FORMAT_H
#define FORMAT_H

#include "sink.h"
#include "stat.h"

#include <float.h>

/* One report while it is printed. */
struct page {
	FILE *out;
	const struct report *report;
	const char *separator; /* of -x */
	const char *file;      /* of -o, or NULL */
	struct screen screen;
	bool colour, group_digits;
	bool marks_summary; /* -x says "summary" where an interval has its time */
	bool clear;	    /* it replaces the last page on the screen */
	bool has_cgroups;   /* some row has one, so all have the column */
	bool metric_only;
	bool as_perf; /* it has no line, key or quote that perf's would not */
};

/* A page is `begin`, `row` for each count, `metrics` and `end`. Only `metrics` is required. */
struct report_format {
	const char *name;
	void (*begin)(const struct page *page);
	void (*row)(const struct page *page, const struct row *row);
	void (*metrics)(const struct page *page);
	void (*end)(const struct page *page);
	bool dated;    /* a file opens with "# started on", as perf's does */
	bool replaces; /* a file holds only the newest page */
};

extern const struct report_format table_format, csv_format, perf_json_format, json_format,
	prometheus_format;

#define FOR_EACH_ROW(each, report)                                                                 \
	for (const struct row *each = (report)->rows; each < (report)->rows + (report)->row_count; \
	     each++)

#define FOR_EACH_METRIC(each, report)                    \
	for (const struct row *each = (report)->metrics; \
	     each && each < (report)->metrics + (report)->metric_count; each++)

/* format.c: text that all formats share. */

/* Any double fits, in fixed notation and with its digits grouped. */
struct number {
	char text[2 * DBL_MAX_10_EXP];
};

/* With that many decimals, or as many more as keep a small value from reading as 0. */
const char *fixed_text(struct number *number, double value, int decimals);
const char *whole_text(struct number *number, uint64_t value);
const char *seconds_text(struct number *number, uint64_t nanoseconds);

/* Of a row that was counted. */
const char *count_text(struct number *number, const struct row *row);

/* Of the time that the row was counting. It is rounded down: only all of the time reads as 100. */
double running_percent(const struct row *row);

/* "not_counted" and its like. */
const char *state_name(enum evc_count_state state);

/* What perf has for the value of a count in that state: its parsers know only two such marks. */
const char *perf_mark(enum evc_count_state state);

/* "cpu", "core" and their like. */
const char *aggregation_name(enum evc_aggregation aggregation);

/* Whether a place has several CPUs, whose number a row then tells. */
bool sums_cpus(enum evc_aggregation aggregation);

/* Calls `visit` with each number that tells the row's place from others, from the socket down. */
void for_each_coordinate(FILE *out, const struct row *row,
			 void (*visit)(FILE *out, const char *name, int number));

/* Both are as perf writes them, and the caller's to free. Neither is safe for a terminal yet. */
char *place_label(const struct report *report, const struct row *row); /* "S0-D0-C3", or "" */
char *event_label(const struct row *row); /* with --no-merge, it names the PMU */

/* Both give the caller a name with the kind of core. The second has the unit too, as in perf. */
char *metric_label(const struct evc_metric *metric);
char *perf_metric_label(const struct evc_metric *metric);

/* Of a metric that has a value. */
const char *metric_text(struct number *number, const struct row *row);

/* What perf prints in the metric column: a count for each second of CPU time. NULL if there is
 * none. */
const char *perf_rate(const struct row *row, double *rate);

/* How often --exact ran the command for this report, or 0. */
size_t exact_runs(const struct report *report);

/* grid.c */

struct grid {
	char **headings; /* they are not yet safe for a terminal */
	size_t width;
	size_t *columns;   /* by metric */
	size_t first, end; /* the columns that the table is printing */
};

typedef char *metric_namer(const struct evc_metric *metric);

/* `line` tells the place and the cgroup. A cell is NULL if its metric is not of this line. */
typedef void line_printer(const struct page *page, const struct grid *grid, const struct row *line,
			  const struct row *const *cells);

struct grid grid_of(const struct report *report, metric_namer *name);
void grid_print_lines(const struct page *page, const struct grid *grid, line_printer *print);
void grid_free(struct grid *grid);

/* notes.c: a note is printed once, however many rows and intervals have it. */

/* Whether the row's value is missing or misleads without its notes. */
bool needs_notes(const struct row *row);

/* Queues a note of `row` unless it has been printed, and returns its number, from 1. */
size_t note_refer(const struct row *row, const struct evc_note *note);

/* Queues all of the row's notes, if it needs them. */
void notes_refer_needed(const struct row *row);

struct queued_note {
	const struct evc_note *note;
	size_t number;
	struct evc_span span; /* of the first row that has it and no whole count; or all 0 */
};

/* Empty the queue with one of these before the report is freed. The first takes one note. */
bool notes_take(struct queued_note *taken);
void notes_print_comments(FILE *out);

/* Starts afresh, for a page that is read without those before it. */
void notes_forget(void);

/* title.c */

/* Whether the command is what was counted, and not only a timer. */
bool counts_command(const struct scope *scope);
void print_title(const struct page *page);

/* placeholders.c */

const char *host_name(void);

/* Fills in %h, %p, %q{VAR} and %%, or exits. The caller frees the result. */
char *expand_placeholders(const char *pattern);

#endif
