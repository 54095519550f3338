/* SPDX-License-Identifier: MIT */
/* evc mem: live.c or replay.c fills the profiles; text.c, document.c or folded.c prints them. */
#ifndef MEM_H
#define MEM_H

#include "cli.h"

/* main.c */

struct mem_settings {
	struct evc_memory_options memory;
	const char *input, *output, *cpus, *processes, *symfs;
	char **command;	     /* or NULL */
	char **command_line; /* all of evc's */
	bool system_wide, as_json, as_folded, wants_callers;
	uint64_t tables; /* enum evc_profile_flag */
	int timeout;	 /* in milliseconds, or 0 */
	size_t ring_pages, rows;
};

extern struct mem_settings mem;

/* Each does one form of the command, and returns the exit status. */
int list_recipes(void);
int dump_recipe(void);
int sample_live(void);
int replay(void);

/* events.c */

/* An event, on each type of core; or the loads and stores of a recipe. */
struct mem_event {
	char *name;
	struct evc_profile *profile;
};

struct mem_events {
	struct mem_event *at;
	size_t count;
	struct evc_profile **of_source; /* NULL for one that was not chosen */
	size_t source_count;
};

/*
 * Opens a profile for each event of the sampler or else the recording. `chosen` is a list of names,
 * or NULL for all. It completes `options` from the settings, and exits on failure.
 */
void events_open(struct mem_events *events, const struct evc_sampler *sampler,
		 const struct evc_recording *recording, const char *chosen,
		 struct evc_profile_options options);
int events_add(struct mem_events *events, const struct evc_record *record);
void events_close(struct mem_events *events);

/* report.c */

struct mem_report {
	FILE *out;
	const struct evc_profile *profile;
	const struct evc_access_totals *totals;
	const struct evc_sample_totals *kernel;
	const char *event;
	bool has_others; /* whether other events were sampled too */
	int columns;	 /* of the terminal, or 0 */
};

int64_t now_ms(void);

/* Shows on a terminal that a long run goes on. NULL erases the line. */
void show_progress(const struct evc_sample_totals *totals);

/* Finishes the profiles, and prints them. */
void report_events(FILE *out, const struct mem_events *events,
		   const struct evc_sample_totals *kernel, bool lacks_memory);

/* NULL past the last row, or past the limit of --rows. */
const struct evc_hotspot *shown_row(const struct mem_report *report, enum evc_hotspot_kind kind,
				    size_t index);

/* text.c, document.c and folded.c: each takes a report for each event. */

void print_profiles(const struct mem_report *reports, size_t count);
void json_profiles(const struct mem_report *reports, size_t count);
void fold_profiles(const struct mem_report *reports, size_t count);

/* text.c */

const char *share_heading(const struct mem_report *report);
void print_sums(const struct mem_report *report, uint64_t samples, uint64_t period,
		uint64_t scaled_weight);

/* aborts.c: each prints nothing if there are none. A `code` of NULL is for all samples. */

void print_aborts(const struct mem_report *report);
void print_code_aborts(const struct mem_report *report, const struct evc_hotspot *code);
void json_aborts(struct json *json, const struct mem_report *report,
		 const struct evc_hotspot *code);

#endif
