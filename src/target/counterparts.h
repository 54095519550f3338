/* SPDX-License-Identifier: MIT */
/* Why the target lacks a name that is real, and what it has instead. Each text may be NULL. */
#ifndef COUNTERPARTS_H
#define COUNTERPARTS_H

#include "pmu.h"
#include "suggest.h"

/* Of the events that a driver shows only if the CPU has their registers. `pmu` NULL is any. */
const char *why_no_event(struct evc_target *target, const struct pmu *pmu, const char *name);
bool is_optional_event(const char *name);

/* Whether the target looks like an Intel guest, and this like an event that its host has. */
bool is_hidden_by_hypervisor(struct evc_target *target, const char *name);

/* As in "it is an Intel term", of a term that the PMU lacks. */
const char *whose_term(struct pmu *pmu, const char *term);

/* Names the target's PMUs that do the job of one that it lacks. */
const char *pmu_counterpart(struct evc_target *target, const char *name);

/* Adds what a PMU's name may be short for, as l3 is for amd_l3; else other machines' PMUs. */
void suggest_pmus(struct evc_target *target, struct suggestions *nearest);

#endif
