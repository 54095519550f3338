/* SPDX-License-Identifier: MIT */
/*
 * Tours of the public API. Each writes down all that it is told, so that a tour in hard conditions
 * can be compared with one in easy ones. A tour itself allocates nothing, and ignores the locale.
 */
#ifndef TOURS_H
#define TOURS_H

#include "suite.h"

struct log {
	struct evc_diags *diags;
	size_t retries, length;
	char text[1 << 18];
};

struct tour {
	const char *name;
	const char *machine; /* or NULL for this one; "traced" has tracepoints and a catalog */
	void (*take)(struct log *log, struct evc_target *target);
	const char *sight; /* a piece of its log, which shows that it got all the way */
};

#define TOUR_COUNT 11
extern const struct tour tours[TOUR_COUNT];

/* Makes the files that tours read. Call it first. */
void tours_prepare(void);

/* The log lasts until the test ends. */
struct log *log_new(void);
void log_printf(struct log *log, const char *format, ...) PRINTF(2, 3);

/* Returns false, and logs nothing, if the call ran out of memory and is to be made again. */
bool log_status(struct log *log, int status);

#define STEP(log, call) \
	do {            \
	} while (!log_status(log, call))

void log_plan(struct log *log, const struct evc_plan *plan);

struct evc_target *tour_open(const struct tour *tour, struct log *log);

/* Starts the log afresh. With `target` NULL, the tour opens and closes its own. */
void tour_take(const struct tour *tour, struct log *log, struct evc_target *target);

/* The log of a tour in easy conditions. */
const struct log *tour_expected(const struct tour *tour);

/* NULL if the logs are the same, or else the first line that differs. */
const char *log_difference(const struct log *log, const struct log *expected);

#endif
