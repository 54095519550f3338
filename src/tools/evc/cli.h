/* SPDX-License-Identifier: MIT */
/* What the commands share. They are ordinary clients, and see only libevc's public headers. */
#ifndef CLI_H
#define CLI_H

#include "json.h"
#include "options.h"

#include <evc/evc.h>
#include <stdarg.h>
#include <stdio.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
#define PRINTF(fmt, first) __attribute__((format(printf, fmt, first)))

enum exit_status {
	EXIT_BAD_INPUT = 1,
	EXIT_USAGE = 2,
	EXIT_EVC_FAILED = 125,	/* in a measurement, where the others belong to the command */
	STATUS_SIGNALLED = 128, /* plus the signal */
	EXIT_PERF_USAGE = 129,	/* these two are perf's */
	EXIT_PERF_FAILED = 255,
};

/* Each gets the arguments from its own name on, and returns the exit status. */
int count_main(int argc, char **argv);
int stat_main(int argc, char **argv);
int compare_main(int argc, char **argv);
int dump_main(int argc, char **argv);
int decode_main(int argc, char **argv);
int emit_main(int argc, char **argv);
int explain_main(int argc, char **argv);
int list_main(int argc, char **argv);
int mem_main(int argc, char **argv);
int perf_script_main(int argc, char **argv);
int snapshot_main(int argc, char **argv);

struct cli_command {
	const char *name;
	int (*main)(int argc, char **argv);
	const char *help;
};

/* Ends with an empty row. */
extern const struct cli_command commands[];

/* as_perf.c */

/* Whether evc stands in for perf: it was run under that name, or with EVC_PERF=1. */
bool acts_as_perf(void);

/* In perf's place, answers `version`, and returns the arguments without perf's own options. */
char **take_perf_words(int *argc, char **argv);

/* Exits if `word` is a command of perf's that evc lacks, and says what to use. */
void refuse_perf_command(const char *word);

/* messages.c */

extern struct evc_diags *diags;

/* The exit statuses of die() and die_usage(). A measurement sets both to EXIT_EVC_FAILED. */
extern int failure_status, usage_status;

/* Prints the diagnostics gathered so far on stderr, and forgets them. */
void flush_diags(void);

/* Flushes the diagnostics of a library call, and exits if it failed. */
void check(int status);

/* In each format, what follows a newline is the hint. */
_Noreturn void die(const char *format, ...) PRINTF(1, 2);
_Noreturn void die_usage(const char *format, ...) PRINTF(1, 2);
void warn(const char *format, ...) PRINTF(1, 2);

/* Exits if `pointer`, fresh from an allocation, is NULL. */
void *must(void *pointer);

/* NO_COLOR and TERM decide this. */
bool colour_is_allowed(void);

/* advice.c */

void advise_flags(struct evc_diags *to);

/* stdout.c */

/* From here on, the first write to stdout that fails ends evc, with its cause. */
void stdout_guard(bool is_main_output);

/* strings.c: each gives a new string, which the caller frees. */

char *copy_text(const char *text); /* NULL stays NULL */
char *vformat(const char *format, va_list args) PRINTF(1, 0);
char *format_text(const char *format, ...) PRINTF(1, 2);
char *format_clean(const char *format, ...) PRINTF(1, 2); /* safe for a terminal */

/* raw.c */

/* Adds a warning if `event` was typed as a raw code that is no event of its PMU. */
int warn_of_unmatched_code(const struct evc_event *event, const struct evc_decoded *decoded);

/* Says on stderr which event each raw code of the plan is, or warns. */
void explain_raw_codes(const struct evc_plan *plan);

/* request.c: the options that say what to compile, and for which machine. */

struct request {
	struct evc_target_options target;
	struct evc_input *inputs;
	size_t input_count;
	unsigned int flags;
	bool topdown;
};

extern struct request request;
extern const struct cli_option event_options[], target_options[], catalog_options[];

void request_add(enum evc_input_kind kind, const char *text);
void request_add_events(const char *events);
void request_take_flag(const struct cli_option *option, const char *value); /* the row's code */

bool request_has(enum evc_input_kind kind);

/* Whether any input names events to count. If none does, the default set is used. */
bool request_has_events(void);

/* `request.target`, with the catalogs of EVC_CATALOG. */
const struct evc_target_options *request_target_options(void);

/* These exit on failure. The target is opened once and stays open. */
struct evc_target *request_target(void);
struct evc_plan *request_compile(void);

/* inputs.c */

/*
 * Calls `answer` for each line of `path` ("-" is stdin) but blank ones and comments. Returns
 * whether all of the calls returned true.
 */
bool for_each_line(const char *path, bool (*answer)(const char *line));

/* Calls `answer` for the request as it is or, given a `path`, with each line added in turn. */
bool answer_inputs(const char *path, bool (*answer)(const char *spec));

/* answer.c */

/* Opens the answer's JSON object on stdout, and returns its writer. For text it returns NULL. */
struct json *begin_answer(const char *spec, bool as_json);

/* Reports the diagnostics, ends the answer, and returns whether `status` is EVC_OK. */
bool end_answer(struct json *json, int status);

/* Moves the diagnostics of a call that returned `status` into "warnings" and "error". */
void json_diags(struct json *json, int status);

/* signals.c */

/* From here on, signals that would end evc are blocked, so that it can still report. */
void signals_hold(void);

/* A signalfd. It is readable while a signal is pending, SIGCHLD included. */
int signals_fd(void);

/* Reads the pending signals and forwards them to `command`, which may be NULL. */
void signals_take(const struct evc_command *command);

/* The same, until the command has ended. */
void signals_await(const struct evc_command *command);

/* Like kill(), but it also continues a stopped process. */
void signals_send(int pid, int number);

/* The last signal taken that asks evc to end, or 0. */
int signals_interruption(void);

/* tasks.c */

/* Parses the argument of -p or -t. The list ends with 0, and the caller frees it. */
int *tasks_parse(const char *option, const char *text);

/* Whether either list is given, and none is still running. */
bool tasks_have_ended(const int *processes, const int *threads);

/* temporary.c */

FILE *open_temporary(void); /* it has no name; exits on failure */
int open_recording(const char *path, struct evc_recording **recording);

/* layout.c */

extern enum evc_data_layout data_layout;
extern const struct cli_option layout_options[];

/* describe.c: what a decoded attr holds. */

void print_fields(const char *heading, const struct evc_field *const *fields);
void json_fields(struct json *json, const char *key, const struct evc_field *const *fields);

#endif
