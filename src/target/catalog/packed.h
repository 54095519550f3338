/* SPDX-License-Identifier: MIT */
/*
 * The packed form. It has offsets from its own start, and no pointer to relocate. It is always
 * little-endian, so that evc can be cross-compiled. It has no version: a cache is tied to the
 * build that wrote it, by cmake/packed_format.cmake.
 */
#ifndef PACKED_H
#define PACKED_H

#include "catalog.h"

#include <endian.h>

typedef struct {
	uint32_t bytes;
} le32;

static inline uint32_t get32(le32 number)
{
	return le32toh(number.bytes);
}

static inline le32 put32(size_t number)
{
	return (le32){ htole32((uint32_t)number) };
}

static inline double get_real(uint64_t bytes)
{
	double real;

	bytes = le64toh(bytes);
	memcpy(&real, &bytes, sizeof(real));
	return real;
}

static inline uint64_t put_real(double real)
{
	uint64_t bytes;

	memcpy(&bytes, &real, sizeof(bytes));
	return htole64(bytes);
}

/* A file of MAX_FILE bytes has fewer events than this. */
#define SLOT_INDEX 0xffffffU

/* With some of its hash in a slot, a search passes other names without reading them. */
static inline uint32_t slot_tag(uint64_t hash)
{
	return (uint32_t)(hash >> 32) & ~SLOT_INDEX;
}

enum catalog_section {
	MODELS,
	PATTERNS,
	LABELS, /* the strings of models, patterns and tables, which most starts read */
	TABLES,
	EVENTS,	 /* with those of one name together */
	MEMBERS, /* indexes of events, table by table */
	COPIES,	 /* of the events, in the order of MEMBERS; or none: see `by_table` in packer.h */
	CODES,	 /* a byte beside each of those: see catalog_codes() */
	SLOTS,	 /* a hash table of names: slot_tag() | 1 + the index of its first event */
	FACTS,
	METRICS,
	STRINGS, /* offset 0 stands for no string */
	SECTIONS
};

struct catalog {
	struct {
		le32 offset, count;
	} sections[SECTIONS];
	uint64_t is_file; /* this begins a struct catalog_file, and the sections are elsewhere */
	uint64_t expanded_size; /* 0 unless it is in the form of compressed.h */
};

struct packed_model {
	le32 arch, name, serves;
};

struct packed_pattern {
	le32 glob, rank, model;
};

struct packed_table {
	le32 model, pmu, compat, general_counters, fixed_counters, first_member, member_count;
	le32 first_metric, metric_count;
};

struct packed_event {
	le32 name, terms, facts, table;
};

/* For a loop that is too hot for a call on each event. The range must not be empty. */
const struct packed_event *catalog_rows(const struct catalog *catalog, struct event_range events);

/* Thousands of events share each of these, unless they have descriptions. */
struct packed_facts {
	le32 unit, description, flags, fixed_counters;
	uint64_t general_counters, scale, retire_latency;
};

struct packed_metric {
	le32 table, name, formula, unit, groups, main_event, description, unavailable, ungrouped,
		threshold;
	uint64_t scale;
};

#endif
