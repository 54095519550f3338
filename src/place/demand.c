// SPDX-License-Identifier: MIT
#include "demand.h"

/* No PMU's counters are known yet. */
const struct demand *demand_of(struct pmu *pmu, const struct evc_event *event)
{
	(void)pmu, (void)event;
	return NULL;
}

enum fit demands_fit(struct pmu *pmu, const struct demand *const *demands, size_t count)
{
	(void)pmu, (void)demands, (void)count;
	return FIT_UNKNOWN;
}
