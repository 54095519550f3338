/* SPDX-License-Identifier: MIT */
/* libpfm4's events for core PMUs. Rows hold indexes, not pointers, and are sorted by name. */
#ifndef LIBPFM4_TABLE_H
#define LIBPFM4_TABLE_H

#include "pmu.h"

#define NO_CODE UINT16_MAX

struct table_code {
	uint64_t config, config1;
};

/* The masks of one event that go with the same others form a class. These are sets of classes. */
struct table_rule {
	uint32_t class, excludes;
	uint32_t needs;	       /* one of these, if it is not empty */
	uint8_t default_bit;   /* 0 unless the mask is a default */
	uint8_t keeps;	       /* the defaults that this mask does not replace */
	uint16_t default_code; /* what it sets when it was not typed */
};

struct table_umask {
	uint16_t name, code, rule;
	uint16_t dots; /* the underscores that are dots in the vendor's name, first one lowest */
};

struct table_event {
	uint16_t name;
	uint16_t code; /* with no mask typed, or NO_CODE if it needs one */
	uint16_t first_umask, umask_count;
};

struct table_pmu {
	uint16_t name, models;
	uint16_t first_event, event_count;
};

const char *table_text(uint16_t name);
const struct table_code *table_code(uint16_t code);
const struct table_rule *table_rule(const struct table_umask *umask);

/* These return NULL past the end. */
const struct table_pmu *table_pmu_at(size_t index);
const struct table_event *table_event_at(const struct table_pmu *table, size_t index);
const struct table_umask *table_umask_at(const struct table_event *event, size_t index);

/* These return NULL if there is none. The last two ignore case. */
const struct table_pmu *table_of_prefix(const char *prefix);
const struct table_pmu *table_of_core(struct pmu *core);
const struct table_event *table_find_event(const struct table_pmu *table, const char *name);
const struct table_umask *table_find_umask(const struct table_event *event, const char *name);

bool any_table_has_event(struct evc_target *target, const char *name); /* in any case */

#endif
