/* SPDX-License-Identifier: MIT */
/* evc mem: live.c or replay.c fills a profile, and text.c or document.c prints it. */
#ifndef MEM_H
#define MEM_H

#include "cli.h"

/* main.c */

struct mem_settings {
	struct evc_memory_options memory;
	const char *input, *output, *cpus, *processes;
	char **command;	     /* or NULL */
	char **command_line; /* all of evc's */
	bool system_wide, as_json;
	size_t ring_pages, rows;
};

extern struct mem_settings mem;

/* Each does one form of the command, and returns the exit status. */
int list_recipes(void);
int dump_recipe(void);
int sample_live(void);
int replay(void);

/* report.c */

struct mem_report {
	FILE *out;
	const struct evc_profile *profile;
	const struct evc_access_totals *totals;
	const struct evc_sample_totals *kernel;
};

/* Shows on a terminal that a long run goes on. NULL erases the line. */
void show_progress(const struct evc_sample_totals *totals);

/* Finishes the profile, and prints it. */
void report_profile(FILE *out, struct evc_profile *profile, const struct evc_sample_totals *kernel,
		    bool lacks_memory);

/* NULL past the last row, or past the limit of --rows. */
const struct evc_hotspot *shown_row(const struct mem_report *report, enum evc_hotspot_kind kind,
				    size_t index);
size_t count_rows(const struct mem_report *report, enum evc_hotspot_kind kind);

/* text.c and document.c */

void print_profile(const struct mem_report *report);
void json_profile(const struct mem_report *report);

#endif
