/* SPDX-License-Identifier: MIT */
/* The checks that refusal.c makes of an attempt. Each gives NULL if it does not find the cause. */
#ifndef REFUSAL_H
#define REFUSAL_H

#include "attempt.h"
#include "pmu.h"

static inline uint64_t type_of(const struct attempt *attempt)
{
	return attr_get(&attempt->attr, ATTR_TYPE);
}

static inline const char *pmu_name_of(const struct attempt *attempt)
{
	return attempt->counter->event->pmu ?: "the PMU";
}

/* Or NULL. */
static inline struct pmu *pmu_of(const struct attempt *attempt)
{
	const char *name = attempt->counter->event->pmu;

	return name ? target_pmu(attempt->opener->target, name) : NULL;
}

/* Whether `attr` would open alone for `pid_cpu`, as a negative errno or 0. */
static inline int probe_alone(struct evc_attr attr, struct pid_cpu pid_cpu)
{
	attr_set(&attr, ATTR_DISABLED, 1);
	attr_set(&attr, ATTR_ENABLE_ON_EXEC, 0);
	return kernel_probe(&attr, &pid_cpu);
}

static inline bool opens_with(const struct attempt *attempt, enum field field, uint64_t value)
{
	struct evc_attr attr = attempt->attr;

	attr_set(&attr, field, value);
	return !probe_alone(attr, *attempt->pid_cpu);
}

/* Makes `attr` count at every level, and in hosts and guests. False if it did already. */
bool clear_exclusions(struct evc_attr *attr);

/* refusal_caller.c */

const struct evc_note *no_such_cpu(const struct attempt *attempt);
const struct evc_note *other_core_type(const struct attempt *attempt);
const struct evc_note *uncore_on_task(const struct attempt *attempt);
const struct evc_note *pinned_member(const struct attempt *attempt);

/* refusal_permission.c */

const struct evc_note *sandboxed(const struct attempt *attempt);
const struct evc_note *probe_denied(const struct attempt *attempt);
const struct evc_note *watches_kernel(const struct attempt *attempt);
const struct evc_note *other_users_task(const struct attempt *attempt);
const struct evc_note *physical_denied(const struct attempt *attempt);
const struct evc_note *paranoid(const struct attempt *attempt);

/* refusal_sampling.c */

const struct evc_note *no_branch_records(const struct attempt *attempt);
const struct evc_note *no_aux_leader(const struct attempt *attempt);
const struct evc_note *frequency_too_high(const struct attempt *attempt);
const struct evc_note *period_too_short(const struct attempt *attempt);
const struct evc_note *counts_only(const struct attempt *attempt);

/* refusal_x86.c */

const struct evc_note *x86_any_thread_denied(const struct attempt *attempt);
const struct evc_note *x86_no_such_register(const struct attempt *attempt);
const struct evc_note *x86_no_fixed_counter(const struct attempt *attempt);
const struct evc_note *x86_bad_extra_register(const struct attempt *attempt);
const struct evc_note *x86_bad_topdown(const struct attempt *attempt);
const struct evc_note *x86_no_any_thread(const struct attempt *attempt);
const struct evc_note *x86_lacks_loads_aux(const struct attempt *attempt);
const struct evc_note *x86_bad_ibs(const struct attempt *attempt);

/* Why an event that did open has less precision than was asked for, as a hint; or "". */
const char *x86_precision_limit(const struct attempt *attempt);

#endif
