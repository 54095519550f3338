/* SPDX-License-Identifier: MIT */
/*
 * Vendors' event tables. A catalog has models of CPU, a model has a table for each kind of PMU, and
 * a table has events and metrics. All are known by their index. docs/targets.md defines the text.
 */
#ifndef CATALOG_H
#define CATALOG_H

#include "suggest.h"

#define CATALOG_VERSION 2

/* The name of a table for whatever PMU the CPU's cores have. */
#define CORE_TABLE "core"

/* The architecture of a model that serves them all. */
#define ANY_ARCH "any"

/* A catalog in the packed form, which is read in place. */
struct catalog;

struct catalog_model {
	const char *arch, *name;
	const char *serves; /* globs for the models that it gives metrics to, or NULL */
};

struct catalog_table {
	size_t model;
	const char *pmu;
	const char *compat; /* globs for the PMU's identifier, which decides instead of the CPU */
	unsigned int general_counters, fixed_counters; /* both 0 if they are not known */
	size_t event_count;
};

enum catalog_flag {
	CATALOG_PRECISE = 1 << 0,
	CATALOG_PRECISE_ONLY = 1 << 1,
	CATALOG_DEPRECATED = 1 << 2,
	CATALOG_PER_PACKAGE = 1 << 3,
};

/* An event on a fixed counter whose number the table does not give. */
#define SOME_FIXED_COUNTER (1U << 31)

struct catalog_event {
	const char *name, *terms, *unit;
	const char *description; /* or NULL */
	double scale;
	double retire_latency;	   /* its mean in cycles, which :R stands for; or 0 */
	uint64_t general_counters; /* that it may use, as bits; none of either kind means any */
	uint32_t fixed_counters;
	uint32_t flags;
};

#define METRIC_NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.%-"

struct catalog_metric {
	size_t table;
	const char *name, *formula, *unit;
	const char *groups, *main_event, *description; /* or NULL */
	const char *unavailable;		       /* why it has no formula, or NULL */
	const char *threshold; /* a formula that holds when the value matters, or NULL */
	double scale;
	bool ungrouped;
};

size_t catalog_model_count(const struct catalog *catalog);
size_t catalog_table_count(const struct catalog *catalog);
size_t catalog_event_count(const struct catalog *catalog);
size_t catalog_metric_count(const struct catalog *catalog);

struct catalog_model catalog_model(const struct catalog *catalog, size_t model);
struct catalog_table catalog_table(const struct catalog *catalog, size_t table);
struct catalog_event catalog_event(const struct catalog *catalog, size_t event);
const char *catalog_event_name(const struct catalog *catalog, size_t event);

/* Metrics are in the order of the text, so those of one table are neighbours. */
struct catalog_metric catalog_metric(const struct catalog *catalog, size_t metric);

/* The model with that name, or for perf's identifier of a CPU; EVC_NONE if there is none. */
size_t catalog_find_model(const struct catalog *catalog, const char *id);

/* Events of one name are neighbours: those from `first` up to `end`. */
struct event_range {
	size_t first, end;
};

struct event_range catalog_find(const struct catalog *catalog, const char *lower_case_name);

/* Offers the name of each event once. */
void catalog_suggest(const struct catalog *catalog, struct suggestions *suggestions);

/* The indexes of a table's metrics. */
struct event_range catalog_metrics_of(const struct catalog *catalog, size_t table);

size_t catalog_table_of(const struct catalog *catalog, size_t event);

/* The table's event number `position`, in the order of its text. It is in no event_range. */
size_t catalog_event_of(const struct catalog *catalog, size_t table, size_t position);

/*
 * The low byte of each event's `event` term, or 0, by position. A search skips most events by it.
 */
const uint8_t *catalog_codes(const struct catalog *catalog, size_t table);

/* Packs catalog files into `arena`, or fails its job with a file's name and line. */
const struct catalog *catalog_load(struct arena *arena, const char *const *paths, size_t count,
				   size_t *size);

/*
 * The same for a user's file, laid out for a cache. An event that `authority` has for the same
 * model takes its encoding from there. It may be NULL.
 */
const struct catalog *catalog_load_under(struct arena *arena, const struct catalog *authority,
					 const char *path, size_t *size);

/* Whether it is a user's, in which each look-up by name may have to read a cache. */
bool catalog_is_file(const struct catalog *catalog);

#endif
