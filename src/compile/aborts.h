/* SPDX-License-Identifier: MIT */
/* Has the samples of a transaction event tell why it aborted, and how many cycles that cost. */
#ifndef COMPILE_ABORTS_H
#define COMPILE_ABORTS_H

#include "plan.h"

/* Changes the transaction events of a sampling plan. Where the target cannot tell, it warns. */
void ask_for_abort_reasons(struct evc_target *target, struct evc_plan *plan);

#endif
