/* SPDX-License-Identifier: MIT */
/* Assigns a counter to each of several constraints, if that is possible. It knows no PMU. */
#ifndef MATCH_H
#define MATCH_H

#include "counters.h"

#include <stddef.h>

#define MAX_COUNTERS 64
#define MAX_CLAIMS 4

struct claim {
	const struct shared_register *on;
	uint64_t value;
};

struct constraint {
	counter_mask counters;	  /* it needs one; at most one of them is not general */
	bool takes_pair;	  /* on general counters, it needs two */
	unsigned int max_general; /* limit on those in use while it counts; 0 for none */
	size_t claim_count;
	struct claim claims[MAX_CLAIMS];
	uint64_t config;
	const struct constraint *leader; /* that the kernel requires, or NULL */
};

/* A register that must hold more different values than it has copies, or NULL. */
const struct shared_register *oversubscribed_register(const struct constraint *const *constraints,
						      size_t count);

/* The lowest `max_general` that any of them has, or 0. */
unsigned int general_limit(const struct constraint *const *constraints, size_t count);

/* `chosen` may be NULL. It gets each constraint's counter, or the first of its pair. */
bool match(const struct constraint *const *constraints, size_t count, uint8_t *chosen);

static inline unsigned int count_counters(counter_mask counters)
{
	return __builtin_popcountll(counters);
}

#endif
