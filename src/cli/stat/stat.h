/* SPDX-License-Identifier: MIT */
/* Counting a command: measure.c runs it, report.c makes rows of it, and table.c prints them. */
#ifndef STAT_H
#define STAT_H

#include "cli.h"

/* measure.c */

struct run {
	const struct evc_plan *plan;
	char **argv;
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

struct row {
	const struct evc_count *count;
	const char *unit;
	bool has_rate;
	double rate;  /* per second of elapsed time */
	double share; /* of its enabled time that it was counting, from 0 to 1 */
};

/* All that a format prints. It points into its run. */
struct report {
	char **argv;
	struct row *rows;
	size_t row_count;
	const struct evc_times *times;
	const struct evc_exit *end;
};

struct report report_of(const struct run *run);
void report_free(struct report *report);

/* What stands in for the value of a count in that state. */
const char *state_text(enum evc_count_state state);

/* table.c */

void print_table(FILE *out, const struct report *report, bool colour);

#endif
