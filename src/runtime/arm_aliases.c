// SPDX-License-Identifier: MIT
/*
 * Before Linux 6.6, Arm's driver refuses a generic event that names a core type. Each PMU has the
 * same event in sysfs, under the name that the architecture gives it.
 */
#include "pmu.h"
#include "session.h"
#include "text.h"

#define READS(cache) (cache)
#define READ_MISSES(cache) ((cache) | 1 << 16)

enum {
	L1D,
	L1I,
	LL,
	DTLB,
	ITLB,
	BPU
};

/* Where a config has two rows, a PMU's first is taken. */
static const struct {
	uint32_t type, config;
	const char *alias;
} arm_aliases[] = {
	{ PERF_TYPE_HARDWARE, 0, "cpu_cycles" },
	{ PERF_TYPE_HARDWARE, 1, "inst_retired" },
	{ PERF_TYPE_HARDWARE, 2, "l1d_cache" },
	{ PERF_TYPE_HARDWARE, 3, "l1d_cache_refill" },
	{ PERF_TYPE_HARDWARE, 4, "br_retired" },
	{ PERF_TYPE_HARDWARE, 4, "pc_write_retired" },
	{ PERF_TYPE_HARDWARE, 5, "br_mis_pred" },
	{ PERF_TYPE_HARDWARE, 6, "bus_cycles" },
	{ PERF_TYPE_HARDWARE, 7, "stall_frontend" },
	{ PERF_TYPE_HARDWARE, 8, "stall_backend" },
	{ PERF_TYPE_HW_CACHE, READS(L1D), "l1d_cache" },
	{ PERF_TYPE_HW_CACHE, READ_MISSES(L1D), "l1d_cache_refill" },
	{ PERF_TYPE_HW_CACHE, READS(L1I), "l1i_cache" },
	{ PERF_TYPE_HW_CACHE, READ_MISSES(L1I), "l1i_cache_refill" },
	{ PERF_TYPE_HW_CACHE, READS(LL), "ll_cache_rd" },
	{ PERF_TYPE_HW_CACHE, READ_MISSES(LL), "ll_cache_miss_rd" },
	{ PERF_TYPE_HW_CACHE, READS(DTLB), "l1d_tlb" },
	{ PERF_TYPE_HW_CACHE, READ_MISSES(DTLB), "l1d_tlb_refill" },
	{ PERF_TYPE_HW_CACHE, READS(ITLB), "l1i_tlb" },
	{ PERF_TYPE_HW_CACHE, READ_MISSES(ITLB), "l1i_tlb_refill" },
	{ PERF_TYPE_HW_CACHE, READS(BPU), "br_pred" },
	{ PERF_TYPE_HW_CACHE, READ_MISSES(BPU), "br_mis_pred" },
};

static bool code_of(struct pmu *pmu, const char *alias, uint64_t *code)
{
	const char *terms = pmu_file(pmu, job_printf(target_job(pmu->target), "events/%s", alias));
	const char *number = terms ? after(terms, "event=") : NULL;

	return number && is_number(number, code);
}

bool use_arm_alias(struct attempt *attempt)
{
	uint64_t type = attr_get(&attempt->attr, ATTR_TYPE), code;
	uint64_t config = attr_get(&attempt->attr, ATTR_CONFIG);
	const char *name = attempt->counter->event->pmu;
	struct pmu *pmu;

	if (type >= PERF_TYPE_RAW || !(config >> PERF_PMU_TYPE_SHIFT) || !name)
		return false;
	pmu = target_pmu(attempt->opener->target, name);
	FOR_ARRAY(row, arm_aliases) {
		if (pmu && row->type == type && row->config == (uint32_t)config &&
		    code_of(pmu, row->alias, &code)) {
			attr_set(&attempt->attr, ATTR_TYPE, pmu->type);
			attr_set(&attempt->attr, ATTR_CONFIG, code);
			return true;
		}
	}
	return false;
}
