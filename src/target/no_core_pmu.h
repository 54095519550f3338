/* SPDX-License-Identifier: MIT */
#ifndef NO_CORE_PMU_H
#define NO_CORE_PMU_H

#include "target.h"

/* Says that the target has no core PMU, and the likeliest reason, in the job's scratch memory. */
const char *describe_no_core_pmu(struct evc_target *target);

#endif
