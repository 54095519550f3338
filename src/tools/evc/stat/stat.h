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
	bool exact;
	bool hides_zeros;
	bool metric_only, shows_counts; /* as typed, until settings_settle() */
	int delay, timeout, interval, interval_count, runs;
	bool percore_show_thread;
	unsigned int cache_level; /* of --per-cache; 0 for the last */
	const char *each_cgroup, *control, *pre, *post;
};

extern struct settings settings;
extern const struct cli_option measure_options[];

bool settings_have_target(void);

/* Whether each row will hold all threads of each of its cores, whatever they run. */
bool settings_cover_cores(void);

/* Fills in what the options imply, and exits if they contradict each other. */
void settings_settle(const struct evc_plan *plan);

/* unsupported_options.c: what perf stat has and evc does not. */

extern const struct cli_option unsupported_options[];

/* repeat.c */

/* Makes all the runs that were asked for, and their reports. Returns the exit status. */
int measure_all(const struct evc_plan *plan);

/* measure.c */

struct run {
	const struct evc_plan *plan;
	size_t pass;		     /* of --exact, from 1; otherwise 0 */
	const bool *left_out;	     /* of that pass, by event */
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
void measure_nothing(struct run *run);		 /* opens the counters, and runs no command */
struct report run_report(const struct run *run); /* of the whole run, and a view of it */
void run_free(struct run *run);

/* exact.c */

/* A round has one run for each pass. */
struct passes {
	const struct evc_plan *plan;
	size_t count, done;
	size_t *of_events;
	bool *left_out; /* by event, in the run under way */
	struct means *merged;
	int first_status;			     /* of this round */
	bool exit_statuses_differ, were_multiplexed; /* in any round */
};

struct passes *passes_new(const struct evc_plan *plan);
struct run passes_next_run(struct passes *passes);
void passes_add(struct passes *passes, const struct report *report);

/* Ends a round of one run at least. The report is a view until the next run's is added. */
struct report passes_report(struct passes *passes);
void passes_warn(const struct passes *passes);
void passes_free(struct passes *passes);

/* control.c: the commands of --control. */

enum control_command {
	CONTROL_ENABLE,
	CONTROL_DISABLE,
	CONTROL_STOP,
	CONTROL_PING
};

void control_open(const char *channels);
int control_fd(void); /* -1 if there is nothing to listen to */

/* `event` is the name after enable or disable, or NULL. */
typedef void control_handler(enum control_command command, const char *event, void *context);

/* Calls `handle_command` for each command that has arrived, and then acknowledges it. */
void control_take(control_handler *handle_command, void *context);

/* cgroups.c */

/* Repeats the request's events for each cgroup in the list `names`. */
void request_each_cgroup(const char *names);

/* report.c */

struct part {
	const struct evc_event *event;
	struct evc_count count;
	size_t index; /* of the event, in the plan */
};

/*
 * In a report of several runs, a count holds means. A metric has a row too, whose count has a
 * name, a state, flags, a value, notes and CPUs.
 */
struct row {
	const struct evc_place *place;
	const struct evc_metric *metric; /* or NULL */
	const char *reason;		 /* why the metric has no value, or NULL */
	size_t output;			 /* its index among the plan's outputs, or metrics */
	size_t pass;			 /* of --exact, from 1; otherwise 0 */
	struct evc_span span;		 /* of the typed event */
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
	/* Only metrics use the row: it is a sum with --no-merge, or a part of another row. */
	bool is_only_input;
	enum evc_threshold threshold;	   /* of a metric */
	struct evc_bottleneck *bottleneck; /* that a metric of TopDown helps to find, or NULL */

	/* report_deliver() sets the rest. */
	const struct row *next_metric; /* the next metric to print on a count's line */
	bool has_count_row;	       /* a metric that is printed with a count */
	double cpu_seconds;	       /* of task-clock or cpu-clock at the same place, or 0 */
	bool is_hidden_in_table;       /* only the formats for programs print it */
	bool is_of_unused_type;	       /* of a core type on which the task never ran */
};

static inline bool is_ratio(const struct evc_metric *metric)
{
	return metric->flags & EVC_METRIC_RATIO;
}

/* A core type at one place and in one cgroup. */
struct core_type {
	const struct row *row; /* any row of that place and cgroup */
	const char *pmu;
	uint64_t enabled, running; /* the shortest and the longest of its events' */
	bool is_accounted_for;	   /* the other types ran all of the time */
	bool has_line;		   /* the table prints one line instead of its rows */
};

/* All that a format prints: a whole measurement, or one interval. Its rows are sorted. */
struct report {
	const struct scope *scope;
	const struct evc_plan *plan;
	const struct evc_session *session; /* the rows are views of this, or of `merge` */
	const struct evc_merge *merge;
	size_t pass; /* of the session, with --exact; otherwise 0 */
	struct row *rows;
	size_t row_count;
	struct row *metrics; /* they are the last of `rows`, until the report is delivered */
	size_t metric_count;
	struct metric_notes *metric_notes; /* the memory of the metrics' notes */
	struct part *parts;	      /* the memory of the rows' parts, if it is the report's */
	struct core_type *core_types; /* report_deliver() sets them */
	size_t core_type_count;
	struct evc_times times;
	/* NULL unless a command has ended; only then are CPU times known. */
	const struct evc_exit *end;
	size_t runs;   /* with --exact, rounds */
	size_t passes; /* the runs in a round of --exact; otherwise 0 */
	double elapsed_spread;
	size_t interval;    /* 1 for the first; 0 for a whole measurement */
	uint64_t timestamp; /* of an interval's end, in nanoseconds from the start */
};

extern const struct evc_note *const no_notes[1];

struct report report_of(const struct run *run);
struct report report_of_merge(const struct evc_plan *plan, const struct evc_merge *merge);

/* The places of its session or merge, in a list that the caller frees. */
const struct evc_place **report_places(const struct report *report, size_t *count);
void report_free(struct report *report);

/* Sets what follows from the row's count, given the nanoseconds that it took. */
void row_derive(struct row *row, uint64_t elapsed);

/* Orders rows for printing. Rows of different runs are equal if they count the same thing. */
int row_compare(const struct row *a, const struct row *b);
int place_compare(const struct evc_place *a, const struct evc_place *b);
int row_compare_place_cgroup(const struct row *a, const struct row *b); /* by place and cgroup */
void report_sort(struct report *report);

/* The row of an output at a place, or with `pmu` that of its part. NULL if there is none. */
struct row *report_find(const struct report *report, const struct evc_place *place, size_t output,
			const char *pmu);

/* Whether it is a count of 0, or a metric of nothing but such counts. */
bool row_is_idle(const struct row *row);

/* metrics.c */

/* The report is sorted, and has room for each of its plan's metrics at each place. */
void metrics_add_rows(struct report *report, const struct evc_place *const *places, size_t count);
void metrics_free(struct report *report);

/* core_types.c */

/* Marks the rows of core types on which the task never ran. The caller frees `core_types`. */
void core_types_find_unused(struct report *report);

/* arrange.c */

/* Prints all but the rows that would only be noise, and frees the report. */
void report_deliver(struct report *report);

/* means.c: the reports of several runs or intervals, made into one. */

struct means;

struct means *means_new(void);
void means_add(struct means *means, const struct report *report); /* adds its session or merge */

/* Adds the rows unchanged, and no elapsed time. It is for a pass that was never run. */
void means_add_rows(struct means *means, const struct report *report);
void means_free(struct means *means);

/* Each needs one report at least, and returns a view of `means`. */
struct report means_report(struct means *means);
struct report means_merged(struct means *means); /* of runs that counted different events */
struct report means_total(struct means *means, const struct evc_times *times,
			  const struct evc_exit *end);

/* output.c: the options that say where reports go, and in which format. */

extern const struct cli_option output_options[];

/* Each exits if it fails. The first comes before the command is forked. */
void report_output_open(void);
void output_report(const struct report *report);
void report_output_close(void);

#endif
