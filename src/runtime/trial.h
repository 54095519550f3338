/* SPDX-License-Identifier: MIT */
/* Asking the running kernel whether a group can have its counters. Sessions use attempt.h. */
#ifndef TRIAL_H
#define TRIAL_H

#include "job.h"
#include "plan.h"

#include <evc/explain.h>

struct trial_result {
	enum evc_fit fit;
	const char *reason; /* in the job's scratch memory; NULL if the group fits */
};

/* `events` are the indexes of those members of one of the plan's groups that need a counter. */
struct trial_result trial_of_group(struct job *job, const struct evc_plan *plan,
				   const size_t *events, size_t count);

#endif
