/* SPDX-License-Identifier: MIT */
/* The named events of PMUs. Case does not matter in their names. */
#ifndef ALIAS_H
#define ALIAS_H

#include "pmu.h"

struct alias {
	struct pmu *pmu;
	const char *name;
	const char *terms; /* as in "event=0xcd,umask=0x1,ldlat=3" */
	const char *unit;
	double scale;
	bool per_package, gauge;
	bool from_sysfs; /* if not, it is known only from the vendor's table */
	/* From the vendor's table. */
	bool deprecated, precise, precise_only;
	const char *description;   /* or NULL */
	uint64_t general_counters; /* as in struct catalog_event */
	uint32_t fixed_counters;
	double retire_latency; /* its mean in cycles, or 0 */
};

/* In the job's scratch memory. */
typedef VEC(struct alias) alias_list;

bool pmu_find_alias(struct pmu *pmu, const char *name, struct alias *alias);

/* The event of that name on each PMU that has it. */
alias_list target_find_aliases(struct evc_target *target, const char *name);

/* All events of the PMU, with those from sysfs first. */
alias_list pmu_aliases(struct pmu *pmu);

/* The same, but it may leave out those whose `event` term has a bit that `code` lacks. */
alias_list pmu_aliases_near(struct pmu *pmu, uint64_t code);

/*
 * Merges two lists that are in PMU order. If both have a PMU, `resolve` picks, or else `first`
 * wins.
 */
alias_list aliases_merge(const alias_list *first, const alias_list *second,
			 struct alias (*resolve)(const struct alias *, const struct alias *));

#endif
