/* SPDX-License-Identifier: MIT */
/* Why the target lacks a name that is real, and what it has instead. Each text may be NULL. */
#ifndef COUNTERPARTS_H
#define COUNTERPARTS_H

#include "pmu.h"
#include "suggest.h"

/* For events that a driver shows only if the CPU has their registers. A NULL `pmu` means any. */
const char *why_no_event(struct evc_target *target, const struct pmu *pmu, const char *name);
bool is_optional_event(const char *name);

/* Whether the target seems to be an Intel guest, and `name` an event that hypervisors hide. */
bool is_hidden_by_hypervisor(struct evc_target *target, const char *name);

/* Says where a term that the PMU lacks does exist, as in "it is an Intel term". */
const char *whose_term(struct pmu *pmu, const char *term);

/* Names the target's PMUs that count the same hardware unit as the missing PMU `name`. */
const char *pmu_counterpart(struct evc_target *target, const char *name);

/* Suggests the PMUs that a name may be short for, as l3 is for amd_l3, or else other machines'. */
void suggest_pmus(struct evc_target *target, struct suggestions *nearest);

#endif
