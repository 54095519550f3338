/* SPDX-License-Identifier: MIT */
/* A PMU's counters on one target: its catalog, its design and the machine's settings together. */
#ifndef PMU_COUNTERS_H
#define PMU_COUNTERS_H

#include "match.h"
#include "pmu.h"

struct pmu_counters {
	const struct counter_design *design;
	const char *source; /* NULL if the numbers are not known */
	const char *remark; /* or NULL */
	unsigned int general, fixed;
	counter_mask all;
	counter_mask catalog_any_general; /* its mask for "any general counter" */
	VEC(const struct counter_rule *) rules;
	VEC(const struct register_claim *) claims;
	bool has_watchdog;
	const struct constraint *watchdog; /* cached by watchdog_constraint() */
	struct map *from_catalog;	   /* cached by constraint.c; boxes of one kind share it */
};

/* It lasts as long as the target. */
struct pmu_counters *pmu_counters(struct pmu *pmu);

static inline bool is_limited(const struct pmu_counters *hw)
{
	return hw->source && !hw->design->unlimited;
}

/* As in "general 0-3, fixed 1", or "PMC2". */
const char *counter_names(struct arena *arena, const struct pmu_counters *hw,
			  counter_mask counters);

#endif
