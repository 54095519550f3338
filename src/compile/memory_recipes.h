/* SPDX-License-Identifier: MIT */
/* An architecture's ways to sample memory accesses, filled in for one target. */
#ifndef MEMORY_RECIPES_H
#define MEMORY_RECIPES_H

#include "pmu.h"

#include <evc/memory.h>

#define BOTH_ACCESSES (EVC_MEMORY_LOADS | EVC_MEMORY_STORES)

struct recipe {
	struct evc_recipe view;
	const struct memory_recipe *row; /* the last row of that name, which needs the least */
	uint64_t period;		 /* 0 if its PMU can sample at a frequency */
	const struct memory_recipe *latency_filter; /* the row in use, if that has one */
};

typedef VEC(struct recipe) recipe_list;

struct evc_memory_options import_memory_options(struct job *job,
						const struct evc_memory_options *theirs);

/* In the job's scratch memory. */
recipe_list target_recipes(struct evc_target *target, const struct evc_memory_options *options);

#endif
