/* SPDX-License-Identifier: MIT */
/* Counting a command: measure.c runs it, report.c makes rows of it, and output.c prints them. */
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

/* settings.c: the options that say what to measure, and when. */

#define UNTIL_ENABLED (-1) /* as a delay */
#define FOR_EVER 0	   /* as a number of runs */

/* Times are in milliseconds. A time or a limit that was not given is 0. */
struct settings {
	struct scope scope;
	int *processes, *threads; /* both end with 0 */
	bool no_inherit, no_scale, no_merge, no_events, summary, sync, verbose;
	int detail, delay, timeout, interval, interval_count, runs;
	const char *each_cgroup, *control, *pre, *post;
};

extern struct settings settings;
extern const struct cli_option measure_options[];

bool settings_have_target(void);

/* Fills in what the options imply, and exits if they contradict each other. */
void settings_settle(const struct evc_plan *plan);

/* lacking.c: what perf stat has and evc does not. */

extern const struct cli_option lacking_options[];

void refuse_perf_subcommand(const char *word);

/* repeat.c */

/* Makes all the runs that were asked for, and their reports. Returns the exit status. */
int measure_all(const struct evc_plan *plan);

/* measure.c */

struct run {
	const struct evc_plan *plan;
	struct evc_command *command; /* NULL if there is none, and then so is `end` */
	struct evc_session *session;
	const struct evc_exit *end;
	struct means *intervals; /* for --summary, once one has been counted */
	struct evc_times times;	 /* of all intervals together */
};

/*
 * Counts run->plan once, and reports its intervals.
 * Returns false if the run did not begin: a signal came first, or the command could not be run.
 */
bool measure(struct run *run);
struct report run_report(const struct run *run); /* of the whole run, and a view of it */
void run_free(struct run *run);

/* control.c: the commands of --control. */

enum order {
	ORDER_ENABLE,
	ORDER_DISABLE,
	ORDER_STOP,
	ORDER_PING
};

void control_open(const char *channels);
int control_fd(void); /* -1 if there is nothing to listen to */

/* Calls `obey` for each order that has come, and then acknowledges it. */
void control_take(void (*obey)(enum order order, void *context), void *context);

/* cgroups.c */

/* Repeats the request's events for each cgroup in the list `names`. */
void request_each_cgroup(const char *names);

/* report.c */

struct part {
	const struct evc_event *event;
	struct evc_count count;
};

/* Over several runs, the numbers in a count are means. */
struct row {
	const struct evc_place *place;
	size_t output;	      /* its index in the plan */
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
	struct part *parts; /* the memory of the rows' parts, if it is the report's */
	struct evc_times times;
	/* NULL unless a command has ended; only then are CPU times known. */
	const struct evc_exit *end;
	size_t runs;
	double elapsed_spread;
	size_t interval;    /* 1 for the first; 0 for a whole measurement */
	uint64_t timestamp; /* of an interval's end, in nanoseconds from the start */
};

struct report report_of(const struct run *run);
void report_free(struct report *report);

/* Sets what follows from the row's count, given the nanoseconds that it took. */
void row_derive(struct row *row, uint64_t elapsed);

/* Orders rows for printing. Rows of different runs are equal if they count the same thing. */
int row_compare(const struct row *a, const struct row *b);

/* Prints all but the rows that would only be noise, and frees the report. */
void report_deliver(struct report *report);

/* means.c: the reports of several runs or intervals, made into one. */

struct means;

struct means *means_new(void);
void means_add(struct means *means, const struct report *report); /* it copies what it needs */
void means_free(struct means *means);

/* Each needs one report at least, and returns a view of `means`. */
struct report means_report(struct means *means);
struct report means_total(struct means *means, const struct evc_times *times,
			  const struct evc_exit *end);

/* output.c: the options that say where reports go, and in which format. */

extern const struct cli_option output_options[];

/* Each exits if it fails. The first comes before the command is forked. */
void report_output_open(void);
void output_report(const struct report *report);
void report_output_close(void);

#endif
