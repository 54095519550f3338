// SPDX-License-Identifier: MIT
#include "topology.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *cpu_file(struct evc_target *target, int cpu, const char *file)
{
	return target_text(target, CPU_DIR "/cpu%d/%s", cpu, file);
}

/* An id is unique only within its die. Kernels before 5.3 have no dies. */
static const char *within_die(struct evc_target *target, int cpu, const char *id)
{
	const char *package = id ? cpu_file(target, cpu, "topology/physical_package_id") : NULL;

	if (!package)
		return NULL;
	return job_printf(target_job(target), "%s %s %s", package,
			  cpu_file(target, cpu, "topology/die_id") ?: "", id);
}

const char *target_core_cpus(struct evc_target *target, int cpu)
{
	return cpu_file(target, cpu, "topology/core_cpus_list")
		       ?: cpu_file(target, cpu, "topology/thread_siblings_list");
}

const char *target_domain(struct evc_target *target, enum topology_level level, int cpu)
{
	switch (level) {
	case TOPOLOGY_CORE:
		/* core_id may begin again in each cluster, but some snapshots have nothing else. */
		return target_core_cpus(target, cpu)
			       ?: within_die(target, cpu,
					     cpu_file(target, cpu, "topology/core_id"));
	case TOPOLOGY_CLUSTER:
		return cpu_file(target, cpu, "topology/cluster_cpus_list");
	case TOPOLOGY_L3:
		return cpu_file(target, cpu, "cache/index3/shared_cpu_list");
	case TOPOLOGY_DIE:
		return within_die(target, cpu, "");
	default:
		return cpu_file(target, cpu, "topology/physical_package_id");
	}
}

size_t target_domain_count(struct evc_target *target, enum topology_level level)
{
	struct map seen = { 0 };

	FOR_EACH(cpu, *target_online_cpus(target)) {
		const char *domain = target_domain(target, level, *cpu);

		if (!domain)
			return 0;
		map_add(&target_job(target)->scratch, &seen, domain);
	}
	return seen.count;
}

int target_node_of(struct evc_target *target, int cpu)
{
	strings names = { 0 };

	target_list(target, job_printf(target_job(target), CPU_DIR "/cpu%d", cpu), &names);
	FOR_EACH(name, names)
		if (strncmp(*name, "node", 4) == 0 && isdigit((unsigned char)(*name)[4]))
			return (int)strtol(*name + 4, NULL, 10);
	return 0;
}

bool target_cache_of(struct evc_target *target, int cpu, uint64_t wanted, int *level,
		     int *first_cpu)
{
	*level = 0;
	for (int index = 0;; index++) {
		const char *dir =
			job_printf(target_job(target), CPU_DIR "/cpu%d/cache/index%d", cpu, index);
		const char *text = target_text(target, "%s/level", dir), *cpus;
		int found;

		if (!text)
			return *level > 0;
		found = (int)strtol(text, NULL, 10);
		if (found <= *level || (wanted && (uint64_t)found != wanted))
			continue;
		cpus = target_text(target, "%s/shared_cpu_list", dir);
		if (cpus) {
			*level = found;
			*first_cpu = (int)strtol(cpus, NULL, 10);
		}
	}
}

static const char **domains_of(struct evc_target *target, int cpu, struct map *domains)
{
	struct arena *scratch = &target_job(target)->scratch;
	const char **by_level = map_find(domains, &cpu, sizeof(cpu));

	if (by_level)
		return by_level;
	by_level = NEW_ARRAY(scratch, const char *, TOPOLOGY_LEVELS);
	for (enum topology_level level = 0; level < TOPOLOGY_LEVELS; level++)
		by_level[level] = target_domain(target, level, cpu);
	*map_insert(scratch, domains, arena_copy(scratch, &cpu, sizeof(cpu)), sizeof(cpu)) =
		by_level;
	return by_level;
}

static bool has_cpu(const cpu_list *cpus, int cpu)
{
	FOR_EACH(each, *cpus)
		if (*each == cpu)
			return true;
	return false;
}

/* sysfs does not tell a PMU's scope, but the nearest CPU of its cpumask must lie within it. */
static int nearest(struct evc_target *target, const cpu_list *mask, int cpu, struct map *domains)
{
	const char **own = domains_of(target, cpu, domains);

	for (enum topology_level level = 0; level < TOPOLOGY_LEVELS; level++) {
		int found = -1, count = 0;

		FOR_EACH(each, *mask) {
			const char *other = domains_of(target, *each, domains)[level];

			if (own[level] && other && equal(own[level], other)) {
				found = *each;
				count++;
			}
		}
		if (count)
			return count == 1 ? found : -1;
	}
	return -1;
}

int pmu_designated_cpu(struct pmu *pmu, int cpu, struct map *domains)
{
	struct arena *scratch = &target_job(pmu->target)->scratch;
	void **served = map_put(scratch, domains, job_printf(scratch->job, "PMU %s", pmu->name));
	cpu_list mask, associated;

	/* Some of Arm's PMUs do tell which CPUs they serve. */
	*served = *served ?: arena_strdup(scratch, pmu_file(pmu, "associated_cpus") ?: "");
	if (!pmu->cpus || !cpus_parse(scratch, pmu->cpus, &mask))
		return -1;
	if (has_cpu(&mask, cpu))
		return cpu;
	if (mask.count == 1 && cpus_parse(scratch, *served, &associated) && associated.count)
		return has_cpu(&associated, cpu) ? mask.at[0] : -1;
	return nearest(pmu->target, &mask, cpu, domains);
}
