/* SPDX-License-Identifier: MIT */
/* `list` as perf 6.12 has it. */
#ifndef LIST_PERF_H
#define LIST_PERF_H

#include "cli.h"

/* An event, or a metric in one of its groups. What does not apply is NULL. */
struct perf_row {
	const char *section; /* an event's topic, or a metric's group */
	const char *name, *alias, *pmu;
	const char *type; /* as in "Hardware event" */
	const char *scale_unit, *description, *encoding;
	const char *formula, *threshold; /* only a metric has a formula */
	bool is_core, is_deprecated;
};

struct perf_layout {
	FILE *out;
	bool as_json, names_only, descriptions, long_descriptions, details, deprecated;
	bool shows_metrics, shows_groups;
	const char *pmu_glob, *glob;
};

/* In the order that perf lists them. */
enum perf_part {
	PART_HARDWARE = 1 << 0,
	PART_SOFTWARE = 1 << 1,
	PART_CACHE = 1 << 2,
	PART_PMU = 1 << 3,
	PART_FORMS = 1 << 4,
	PART_TRACEPOINTS = 1 << 5,
	PART_METRICS = 1 << 6,
	PART_PFM = 1 << 7,
};

/* list_perf.c */

int perf_list_main(int argc, char **argv);

/* list_perf_rows.c */

void print_perf_parts(const struct perf_layout *layout, unsigned int parts);

/* The PMU that --cputype means: "atom" is cpu_atom. The caller frees it. Exits if there is none. */
char *pmu_of_cputype(const char *type);

/* list_perf_print.c */

void begin_perf_list(const struct perf_layout *layout);
void print_perf_row(const struct perf_layout *layout, const struct perf_row *row);
void end_perf_list(const struct perf_layout *layout);

#endif
