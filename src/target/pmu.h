/* SPDX-License-Identifier: MIT */
/* The target's PMUs, and what sysfs says of each. */
#ifndef PMU_H
#define PMU_H

#include "target.h"

/* Where a term's value goes: into the set bits of `mask`, lowest first. */
struct format {
	const char *name;
	uint64_t mask;
	unsigned int word; /* 0 for config, 1 for config1, ... */
};

typedef VEC(struct format) format_list;

struct pmu {
	struct evc_target *target;
	const char *name;
	size_t index;
	/* Known after pmu_load(). */
	bool loaded, core, uncore;
	bool offline; /* a core PMU with no online CPU */
	uint32_t type;
	const char *cpus; /* its cpumask or cpus file, or NULL */
	enum pmu_role role;
	const struct known_pmu *known; /* or NULL */
	/* Caches for the functions below. */
	const format_list *formats;
	format_list used_formats; /* that were read one by one, before `formats` was */
	struct alias_table *aliases;
	const char *other_name, *cpu_id;
	struct private_data *privates;
};

const pmu_list *target_pmus(struct evc_target *target); /* not yet loaded */
const pmu_list *target_core_pmus(struct evc_target *target);

/*
 * The kernel keeps the PMU of a core type that is fused off or offline. The other functions here
 * treat it as absent, and these two explain why.
 */
const pmu_list *target_offline_pmus(struct evc_target *target);
const char *target_why_offline(struct evc_target *target, const char *name); /* NULL if it is not */

/* Whether a generic event needs the PMU's type in its config to reach this core PMU. */
bool pmu_needs_extended_type(const struct pmu *pmu);

/* These return loaded PMUs, or NULL. */
struct pmu *target_pmu(struct evc_target *target, const char *name);
struct pmu *target_pmu_of_type(struct evc_target *target, uint32_t type);

/* Why generic hardware events cannot be counted, or NULL if the target has a core PMU. */
const char *target_lacks_core_pmu(struct evc_target *target);

/* The PMUs that `typed` names as a glob, without uncore_ or a number, or by their alias file. */
pmu_list target_match_pmus(struct evc_target *target, const char *typed);

/* `typed` in the target's own upper or lower case, as the functions above need it. */
const char *target_spell_pmu(struct evc_target *target, const char *typed);

/* Returns NULL if the PMU is offline, or if its folder has no `type` file. */
struct pmu *pmu_load(struct pmu *pmu);
const char *pmu_default_terms(struct pmu *pmu); /* or NULL */
const char *pmu_file(struct pmu *pmu, const char *file);
const format_list *pmu_formats(struct pmu *pmu);
const struct format *pmu_format(struct pmu *pmu, const char *name, size_t length);

/*
 * Where a higher layer keeps what it has worked out about the PMU, for as long as the target lives.
 * `key` is the address of any static object of that layer's. The pointer there is NULL at first.
 */
void **pmu_private(struct pmu *pmu, const void *key);
void **target_private(struct evc_target *target, const void *key); /* about no one PMU */

/* Whether `name` is `stem`, with or without a box's number after it. */
bool pmu_name_has_stem(const char *name, const char *stem);
const char *pmu_stem(struct arena *arena, const char *name);

/* Whether a PMU called `name` is meant by `typed`. */
bool pmu_name_matches(const char *name, const char *typed);

/* The same, to try on many names. */
struct pmu_pattern {
	const char *glob, *stem; /* one is NULL */
};

struct pmu_pattern pmu_pattern(const char *typed);
bool pmu_pattern_matches(const struct pmu_pattern *pattern, const char *name);

/* False if `value` is too wide. */
bool format_deposit(const struct format *format, uint64_t value, uint64_t *bits);
uint64_t format_extract(const struct format *format, uint64_t word);

static inline unsigned int format_width(const struct format *format)
{
	return __builtin_popcountll(format->mask);
}

#endif
