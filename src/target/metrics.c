// SPDX-License-Identifier: MIT
#include "metrics.h"

/* No catalog defines a metric yet. */
definition_list target_metrics(struct evc_target *target)
{
	(void)target;
	return (definition_list){ 0 };
}

definition_list common_metrics(struct evc_target *target)
{
	return target_metrics(target);
}

const char *metric_elsewhere(struct evc_target *target, const char *name)
{
	(void)target, (void)name;
	return NULL;
}
