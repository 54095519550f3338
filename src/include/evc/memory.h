/* SPDX-License-Identifier: MIT */
/* The events that sample memory accesses, and what their samples say of where the data was. */
#ifndef EVC_MEMORY_H
#define EVC_MEMORY_H

#include <evc/plan.h>

EVC_BEGIN_DECLS

enum evc_memory_flag {
	EVC_MEMORY_LOADS = 1 << 0, /* neither this nor the next means both */
	EVC_MEMORY_STORES = 1 << 1,
	EVC_MEMORY_PHYSICAL = 1 << 2, /* samples have the physical address too */
	EVC_MEMORY_LATENCY = 1 << 3,  /* `min_latency` is given; it is otherwise 30 */
};

struct evc_memory_options {
	size_t size;
	uint32_t flags;		/* enum evc_memory_flag */
	uint32_t compile_flags; /* enum evc_compile_flag */
	const char *events;	/* a recipe's name or an event string; NULL lets `flags` choose */
	uint64_t min_latency;	/* of the loads to sample, in cycles */
	uint64_t period, frequency; /* both 0 for the default */
	const char *cpus;	    /* that will be sampled, as for EVC_INPUT_CPUS; or NULL */
};

/* A plan to sample with. EVC_UNAVAILABLE if the target lacks the recipe. `options` may be NULL. */
EVC_API int evc_compile_memory(struct evc_target *target, const struct evc_memory_options *options,
			       struct evc_diags *diags, struct evc_plan **plan);

struct evc_recipe {
	const char *name;
	const char *hardware; /* the CPUs that it is for */
	uint32_t accesses;    /* EVC_MEMORY_LOADS, EVC_MEMORY_STORES or both */
	const char *events; /* the event string; where it is not supported, with PMU for the PMU */
	bool supported;
};

struct evc_recipes {
	const struct evc_recipe *const *recipes; /* of the target's architecture; ends with NULL */
};

/* `options` may be NULL. The result is the caller's to free, and outlives the target. */
EVC_API int evc_memory_recipes(struct evc_target *target, const struct evc_memory_options *options,
			       struct evc_diags *diags, struct evc_recipes **recipes);
EVC_API void evc_recipes_free(struct evc_recipes *recipes);

enum evc_data_layout {
	EVC_LAYOUT_MERGED, /* Linux's */
	EVC_LAYOUT_LVLX,   /* proposed before that one, with other bits from 33 on */
};

enum evc_data_flag {
	EVC_DATA_LOAD = 1 << 0,
	EVC_DATA_STORE = 1 << 1,
	EVC_DATA_HAS_LEVEL = 1 << 2,
	EVC_DATA_REMOTE = 1 << 3,
	EVC_DATA_HITM = 1 << 4, /* the line was modified in another cache */
};

/* A sample's data_src in perf's words; "N/A" for what it does not tell. */
struct evc_data_source {
	size_t size;
	uint32_t flags;	       /* enum evc_data_flag */
	unsigned int distance; /* orders levels from the core outwards */
	uint64_t unknown_bits;
	char operation[40], level[192], snoop[64], tlb[64], lock[8], block[16];
	char region[32]; /* the part of the caches or of memory, on Intel's newest cores */
};

/* Set `source->size` first. Returns EVC_INVALID for an unknown layout. */
EVC_API int evc_data_source_decode(uint64_t data_src, enum evc_data_layout layout,
				   struct evc_data_source *source);

EVC_END_DECLS

#endif
