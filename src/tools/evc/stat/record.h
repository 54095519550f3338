/* SPDX-License-Identifier: MIT */
/* evc stat record and evc stat report. */
#ifndef STAT_RECORD_H
#define STAT_RECORD_H

#include "stat.h"

/* record.c */

extern const struct cli_option record_options[];

/* The first comes before the command is forked. */
void record_open(const struct evc_plan *plan, char **argv);
bool record_is_open(void);
void record_close(void);

/* If a file is open, writes the report there, and makes it the one that was asked for. */
void record_report(struct report *report);

/* `path`, or else "-" if `fd` is a pipe, or else perf.data. */
const char *record_path(const char *path, int fd);

/* record_report.c */

int stat_report_main(int argc, char **argv);

/* record_sums.c: sums the counts of CPUs as settings.scope.aggregation says. */

struct sums {
	const struct evc_plan *plan;
	const struct evc_stat_header *header;
	struct recorded_sums *places;
	size_t count;
	struct evc_merge *merge;
};

/* A plan's outputs are the first columns, and its events the rest. */
void sums_add(struct sums *sums, int cpu, size_t column, const struct evc_count *count);

/* The report is a view until sums_clear(). */
struct report sums_report(struct sums *sums, const struct evc_times *times);
void sums_clear(struct sums *sums);

#endif
