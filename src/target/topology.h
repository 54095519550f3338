/* SPDX-License-Identifier: MIT */
/* Which CPUs share a core, a cache or a package. Results are in the job's scratch memory. */
#ifndef TOPOLOGY_H
#define TOPOLOGY_H

#include "pmu.h"

enum topology_level {
	TOPOLOGY_CORE,
	TOPOLOGY_CLUSTER,
	TOPOLOGY_L3,
	TOPOLOGY_DIE,
	TOPOLOGY_PACKAGE,
	TOPOLOGY_LEVELS
};

/*
 * A key that is equal for exactly the CPUs that share this level; NULL if the target does not tell.
 */
const char *target_domain(struct evc_target *target, enum topology_level level, int cpu);

/* The list of the CPUs of this one's core, or NULL. */
const char *target_core_cpus(struct evc_target *target, int cpu);

/* How many cores, dies or the like have an online CPU; 0 if the target does not tell. */
size_t target_domain_count(struct evc_target *target, enum topology_level level);

/* The CPU's NUMA node. A kernel without NUMA has node 0 alone. */
int target_node_of(struct evc_target *target, int cpu);

/* Finds the CPU's cache of the level `wanted`, or its last for 0, and the first CPU that shares it.
 */
bool target_cache_of(struct evc_target *target, int cpu, uint64_t wanted, int *level,
		     int *first_cpu);

/*
 * An uncore PMU's cpumask has one CPU for each package, die, cache or core that has counters. This
 * returns the one that stands for `cpu`, or -1. `domains` saves reading twice, and begins empty.
 */
int pmu_designated_cpu(struct pmu *pmu, int cpu, struct map *domains);

#endif
