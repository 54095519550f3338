// SPDX-License-Identifier: MIT
#include "facts.h"
#include "pmem.h"
#include "text.h"
#include "topology.h"
#include "tsc.h"

#define SMT_FILE CPU_DIR "/smt/active"

static int64_t count_or_unknown(uint64_t count)
{
	return count && count <= INT64_MAX ? (int64_t)count : UNKNOWN_FACT;
}

int64_t fact_num_cpus(struct evc_target *target)
{
	const char *list = target_text(target, CPU_DIR "/present");
	cpu_list cpus;

	if (!list || !cpus_parse(&target_job(target)->scratch, list, &cpus) || !cpus.count)
		return UNKNOWN_FACT;
	return cpus.at[cpus.count - 1] + 1;
}

int64_t fact_num_cpus_online(struct evc_target *target)
{
	return count_or_unknown(target_online_cpus(target)->count);
}

/* An older snapshot has only ids, which may repeat; but without SMT each CPU is a core. */
int64_t fact_num_cores(struct evc_target *target)
{
	int64_t smt;

	if (!target_text(target, CPU_DIR "/cpu0/topology/core_cpus_list") &&
	    target_integer(target, SMT_FILE, &smt) && !smt)
		return fact_num_cpus_online(target);
	return count_or_unknown(target_domain_count(target, TOPOLOGY_CORE));
}

int64_t fact_num_dies(struct evc_target *target)
{
	return count_or_unknown(target_domain_count(target, TOPOLOGY_DIE));
}

int64_t fact_num_packages(struct evc_target *target)
{
	return count_or_unknown(target_domain_count(target, TOPOLOGY_PACKAGE));
}

int64_t fact_smt_on(struct evc_target *target)
{
	int64_t active, cores;

	if (target_integer(target, SMT_FILE, &active))
		return active != 0;
	cores = fact_num_cores(target);
	return cores == UNKNOWN_FACT ? UNKNOWN_FACT : cores < fact_num_cpus_online(target);
}

int64_t fact_has_pmem(struct evc_target *target)
{
	enum presence presence = target_pmem(target);

	return presence == NOT_CAPTURED ? UNKNOWN_FACT : presence == PRESENT;
}

int64_t fact_system_tsc_freq(struct evc_target *target)
{
	return count_or_unknown(target_tsc_khz(target) * 1000);
}

int64_t fact_slots_of(struct pmu *pmu)
{
	uint64_t count;

	return is_number(pmu_file(pmu, "caps/slots"), &count) ? count_or_unknown(count)
							      : UNKNOWN_FACT;
}

int64_t fact_slots(struct evc_target *target)
{
	const pmu_list *kinds = target_core_pmus(target);

	FOR_EACH(kind, *kinds)
		if (fact_slots_of(*kind) != fact_slots_of(kinds->at[0]))
			return UNKNOWN_FACT;
	return kinds->count ? fact_slots_of(kinds->at[0]) : UNKNOWN_FACT;
}
