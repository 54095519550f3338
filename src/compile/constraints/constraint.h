/* SPDX-License-Identifier: MIT */
/* The counters and registers that an event needs, and whether several events fit at once. */
#ifndef CONSTRAINT_H
#define CONSTRAINT_H

#include "plan.h"
#include "pmu.h"

enum fit {
	FIT_YES,
	FIT_NO,
	FIT_UNKNOWN, /* the number of the PMU's counters is not known */
};

/* In the job's scratch memory. `event` has an attr, and `pmu` is the hardware that counts it. */
const struct constraint *event_constraint(struct pmu *pmu, const struct evc_event *event);

/* The NMI watchdog's constraint, or NULL if it holds no counter. */
const struct constraint *watchdog_constraint(struct pmu *pmu);

/* Appends the leaders that are missing, as far as MAX_COUNTERS. Returns the count with them all. */
size_t add_leaders(const struct constraint **constraints, size_t count);

/* Whether they fit as one group, with any leader that they need, beside the NMI watchdog. */
enum fit constraints_fit(struct pmu *pmu, const struct constraint *const *constraints,
			 size_t count);

#endif
