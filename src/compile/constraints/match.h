/* SPDX-License-Identifier: MIT */
/* Gives each of several demands a counter, whenever that can be done. It knows no PMU. */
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
	counter_mask counters;	   /* any one of these, of which at most one is not general */
	bool takes_pair;	   /* but of the general ones, two */
	unsigned int most_general; /* that may be in use while it counts; 0 for any number */
	size_t claim_count;
	struct claim claims[MAX_CLAIMS];
	uint64_t config;
	const struct constraint *leader; /* that the kernel wants it behind, or NULL */
};

/* A register of which the demands want more copies than there are, or NULL. */
const struct shared_register *overdrawn_register(const struct constraint *const *constraints,
						 size_t count);

/* The lowest `most_general` that any of them has, or 0. */
unsigned int general_limit(const struct constraint *const *constraints, size_t count);

/* `chosen` may be NULL. It gets each demand's counter, or the first of its pair. */
bool match(const struct constraint *const *constraints, size_t count, uint8_t *chosen);

static inline unsigned int count_counters(counter_mask counters)
{
	return __builtin_popcountll(counters);
}

#endif
