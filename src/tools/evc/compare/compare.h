/* SPDX-License-Identifier: MIT */
/* evc compare. A round runs each command once for each pass, and gives each measure one value. */
#ifndef COMPARE_H
#define COMPARE_H

#include "cli.h"
#include "statistics.h"

#define COMPARE_FORMAT "evc-compare"
#define COMPARE_VERSION 1
#define MOST_ROUNDS 100000

/* The first of each command's measures, in this order. */
enum {
	MEASURE_ELAPSED,
	MEASURE_USER,
	MEASURE_SYSTEM,
	MEASURE_MEMORY,
	USAGE_MEASURES,
};

enum measure_source {
	FROM_USAGE,
	FROM_OUTPUT,
	FROM_METRIC,
	FROM_CYCLES_PER_INSTRUCTION,
};

struct measure {
	char *name, *unit;
	const char *typed; /* the name before any fallback to :u */
	enum measure_source source;
	size_t index, divisor; /* in the plan */
	double step;
	struct sample runs; /* NaN where it was not counted */
	char *missing;	    /* why it has no summary, or NULL */
	char *note;
	struct summary summary;
	const struct measure *reference; /* what `change` is from, or NULL if there is none */
	struct change change;
};

struct compared {
	char *text;
	char **argv; /* NULL for a command of the baseline's */
	const struct compared *reference;
	struct measure *measures;
	size_t measure_count;
};

/* The baseline's commands come first. */
struct command_comparison {
	struct compared *commands;
	size_t count, saved_count;
	size_t rounds, passes;
	char *cpu;
};

struct compare_settings {
	int rounds, warmup;
	double seconds;
	bool shell, show_output;
	const char *pre, *post, *save, *baseline;
	void (*print)(FILE *out, const struct command_comparison *comparison);
};

extern struct compare_settings compare_settings;

/* words.c */

/* The list ends with NULL, and is one allocation. Exits if `text` needs a shell and has none. */
char **command_words(const char *text, bool with_shell);

/* measures.c */

struct evc_plan *measures_compile(void);
void measures_create(struct compared *command, const struct evc_plan *plan);
bool measure_is_instructions(const struct measure *measure);

/* Adds a round's values. `usage` has USAGE_MEASURES. */
void measures_record(struct compared *command, const struct evc_plan *plan,
		     const struct evc_merge *passes, const double *usage);

/* child.c */

void children_prepare(void);

/* Runs a command to its end. These return false after a signal, and exit if the command fails. */
bool child_finish(struct evc_command *child, const char *text, const struct evc_exit **end);
bool child_run_hook(const char *text);

/* The peak memory of a child that never becomes a program. No command can show less. */
double child_least_memory(void);

/* rounds.c */

void rounds_run(struct command_comparison *comparison, const struct evc_plan *plan);

/* analysis.c */

extern const char *const verdict_names[];

void comparison_analyse(struct command_comparison *comparison);

/* gates.c */

void gates_take(const struct cli_option *option, const char *value);
void gates_check_names(const struct command_comparison *comparison);
int gates_status(const struct command_comparison *comparison);

/* baseline.c */

char *this_cpu(void);

/*
 * For each of `texts`, adds the file's command with that text, or else its first, once. Their
 * indexes go in `references`.
 */
void baseline_read(struct command_comparison *comparison, const char *path, char *const *texts,
		   size_t *references);

/* wording.c: each gives a new string. */

enum column {
	COLUMN_NAME,
	COLUMN_MEAN,
	COLUMN_STDDEV,
	COLUMN_MEDIAN,
	COLUMN_RANGE,
	COLUMN_CHANGE,
	COLUMN_INTERVAL,
	COLUMN_VERDICT,
	COLUMN_COUNT,
};

/* With no measure, it is the heading. */
char *cell_text(const struct measure *measure, enum column column);
char *title_text(const struct command_comparison *comparison, const struct compared *command);
char *remark_text(const struct compared *command, const struct measure *measure); /* or NULL */
char *outliers_text(const struct compared *command);				  /* or NULL */
char *conclusion_text(const struct compared *command);

/* table.c, markdown.c and document.c */

void compare_print_table(FILE *out, const struct command_comparison *comparison);
void compare_print_markdown(FILE *out, const struct command_comparison *comparison);
void compare_print_json(FILE *out, const struct command_comparison *comparison);

#define FOR_EACH_COMMAND(each, of) \
	for (struct compared *each = (of)->commands; each < (of)->commands + (of)->count; each++)
#define FOR_EACH_MEASURE(each, of)                                                               \
	for (struct measure *each = (of)->measures; each < (of)->measures + (of)->measure_count; \
	     each++)

#endif
