/* SPDX-License-Identifier: MIT */
/* The generic transaction events, in terms of a target's own counters. */
#ifndef TRANSACTION_H
#define TRANSACTION_H

#include "alias.h"

/* The PMU that would take the generic encoding. No released kernel has it. */
#define GENERIC_TRANSACTION_PMU "hw_transaction"

/* The target's table, and the core PMU that it speaks of; NULL if it has none. */
const struct transactions *target_transactions(struct evc_target *target, struct pmu **pmu);

/* The events whose sum is generic_events[index]; none if the target cannot count it. */
alias_list transaction_parts(struct evc_target *target, size_t index);

#endif
