/* SPDX-License-Identifier: MIT */
/* Numbers that describe a machine: a formula's #literals, and the tool events of those names. */
#ifndef FACTS_H
#define FACTS_H

#include "pmu.h"

/* What each function gives if the target does not tell. */
#define UNKNOWN_FACT (-1)

int64_t fact_num_cpus(struct evc_target *target);
int64_t fact_num_cpus_online(struct evc_target *target);
int64_t fact_num_cores(struct evc_target *target);
int64_t fact_num_dies(struct evc_target *target);
int64_t fact_num_packages(struct evc_target *target);
int64_t fact_smt_on(struct evc_target *target);
int64_t fact_has_pmem(struct evc_target *target);
int64_t fact_system_tsc_freq(struct evc_target *target);

/* The machine has one number only if all kinds of core agree. */
int64_t fact_slots(struct evc_target *target);
int64_t fact_slots_of(struct pmu *pmu);

#endif
