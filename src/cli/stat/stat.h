/* SPDX-License-Identifier: MIT */
/* Counting a command: measure.c runs it, report.c makes rows of it, and table.c prints them. */
#ifndef STAT_H
#define STAT_H

#include "cli.h"

/* What was counted. A list that was not given is NULL. */
struct scope {
	char **argv; /* the command, which is not what was counted if any of the rest is set */
	bool system_wide;
	const char *cpus, *processes, *threads; /* as they were typed */
	enum evc_aggregation aggregation;
};

/* measure.c */

struct run {
	const struct evc_plan *plan;
	struct scope scope;
	struct evc_command *command;
	struct evc_session *session;
	const struct evc_exit *end;
};

/* Runs `argv` to its end. Returns false, having said why, if it could not be started. */
bool measure(struct run *run);
void run_free(struct run *run);

/* signals.c */

/* Until signals_restore(), what would end evc goes to the command, and evc lives to report. */
void signals_relay(int pid);
void signals_relay_ended(void); /* the command is gone, and its pid may be another's */
void signals_restore(void);

/* report.c */

struct part {
	const struct evc_event *event;
	struct evc_count count;
};

/* Over several runs, the numbers in a count are means. */
struct row {
	const struct evc_place *place;
	struct evc_span span; /* of the typed event */
	struct evc_count count;
	const char *unit;
	const char *pmu;    /* with --no-merge, of the one part that the row is; otherwise NULL */
	const char *cgroup; /* or NULL */
	struct part *parts;
	size_t part_count;
	bool has_rate;
	double rate;   /* per second of elapsed time */
	double share;  /* of its enabled time that it was counting, from 0 to 1 */
	double spread; /* over several runs: the mean's standard error, over the mean */
};

/* All that a format prints: a whole measurement, or one interval. Rows are in the order of
 * printing. */
struct report {
	const struct scope *scope;
	struct row *rows;
	size_t row_count;
	struct evc_times times;
	const struct evc_exit
		*end; /* NULL unless a command has ended; only then are CPU times known */
	size_t runs;
	double elapsed_spread;
	size_t interval;    /* 1 for the first; 0 for a whole measurement */
	uint64_t timestamp; /* of an interval's end, in nanoseconds from the start */
};

struct report report_of(const struct run *run);
void report_free(struct report *report);

/* What stands in for the value of a count in that state. */
const char *state_text(enum evc_count_state state);

/* output.c: the options that say where reports go, and in which format. */

extern const struct cli_option output_options[];

/* Each exits if it fails. The first comes before the command is forked. */
void output_open(void);
void output_report(const struct report *report);
void output_close(void);

/* table.c */

void print_table(FILE *out, const struct report *report, bool colour);

#endif
