/* SPDX-License-Identifier: MIT */
/* Whether a core PMU can count a generic event. Any of them compiles, but drivers map only some. */
#ifndef GENERIC_SUPPORT_H
#define GENERIC_SUPPORT_H

#include "attr.h"
#include "pmu.h"

static inline bool is_generic_type(uint64_t type)
{
	return type == PERF_TYPE_HARDWARE || type == PERF_TYPE_HW_CACHE;
}

/* A generic event and nothing else, for that PMU. `pmu` may be NULL, for the kernel to choose. */
struct evc_attr generic_attr(struct pmu *pmu, uint32_t type, uint32_t config);

/*
 * Sets `lacks[i]` if the PMU is known to lack the event of that type and `configs[i]`. The running
 * kernel answers if `asks_kernel` and it will; else arch/generic_maps.c does.
 */
void find_lacking_generics(struct pmu *pmu, bool asks_kernel, uint32_t type,
			   const uint32_t *configs, size_t count, bool *lacks);

/* The same for one attr of any type: the event's canonical name if the PMU lacks it, or NULL. */
const char *lacking_generic(struct pmu *pmu, bool asks_kernel, const struct evc_attr *attr);

#endif
