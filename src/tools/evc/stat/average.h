/* SPDX-License-Identifier: MIT */
/* One count over many runs or intervals. Both structs start out as zeros. */
#ifndef AVERAGE_H
#define AVERAGE_H

#include "cli.h"

/* Welford's method, which keeps its precision where counts are large and close together. */
struct moments {
	size_t count;
	long double mean, squares;
};

/* Of one count. Its session is closed after each run, so its strings are copies. */
struct average {
	struct evc_count count;
	struct moments value;
	long double raw, scaled, enabled, running;
	struct evc_count last; /* its strings are not valid */
	bool has_gap;	       /* in some report it was enabled, and not counted */
	const struct evc_note **notes;
	size_t note_count;
};

void moments_add(struct moments *moments, long double value);
double moments_spread(const struct moments *moments); /* the mean's standard error, over the mean */
uint64_t rounded(long double number);

void average_add(struct average *average, const struct evc_count *count);
struct evc_count average_total(const struct average *average);

/* A run in which an event was not counted has no say in that event's mean. */
struct evc_count average_mean(struct average *average, size_t all_runs);
double average_fraction(const struct average *average); /* the mean, less its rounded `scaled` */
void average_free(struct average *average);

#endif
