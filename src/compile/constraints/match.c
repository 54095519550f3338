// SPDX-License-Identifier: MIT
/* Bipartite matching by augmenting paths, with a machine word for each set of counters. */
#include "match.h"

#define EVEN_GENERAL (ANY_GENERAL / 3)

struct matching {
	const struct constraint *const *constraints;
	counter_mask free, paired, tried;
	uint8_t holder[MAX_COUNTERS];
};

static unsigned int lowest(counter_mask counters)
{
	return __builtin_ctzll(counters);
}

static counter_mask fixed_first(counter_mask counters)
{
	return counters & ~ANY_GENERAL ?: counters;
}

/* Takes a free counter, or else one whose event can move to another. */
static bool assign_counter(struct matching *m, uint8_t constraint)
{
	counter_mask allowed = m->constraints[constraint]->counters & ~m->paired;

	if (allowed & m->free) {
		unsigned int counter = lowest(fixed_first(allowed & m->free));

		m->free &= ~BIT(counter);
		m->holder[counter] = constraint;
		return true;
	}
	while (allowed & ~m->tried) {
		unsigned int counter = lowest(allowed & ~m->tried);

		m->tried |= BIT(counter);
		if (assign_counter(m, m->holder[counter])) {
			m->holder[counter] = constraint;
			return true;
		}
	}
	return false;
}

/*
 * This needs no backtracking. On a PMU with pairs all general counters are alike, so any pair will
 * do, and a fixed counter saves two of them here but only one for another event.
 */
static bool assign_pair(struct matching *m, uint8_t constraint)
{
	counter_mask open = m->constraints[constraint]->counters & m->free;
	counter_mask starts = (open & ~ANY_GENERAL) ?: open & open >> 1 & EVEN_GENERAL;
	unsigned int counter;

	if (!starts)
		return false;
	counter = lowest(starts);
	m->paired |= (counter < FIRST_FIXED ? UINT64_C(3) : 1) << counter;
	m->free &= ~m->paired;
	m->holder[counter] = constraint;
	if (counter < FIRST_FIXED)
		m->holder[counter + 1] = constraint;
	return true;
}

static bool is_one_too_many(const struct claim *claim, struct claim *held, size_t *count)
{
	unsigned int copies = 0;

	for (size_t i = 0; i < *count; i++) {
		if (held[i].on == claim->on && held[i].value == claim->value)
			return false;
		copies += held[i].on == claim->on;
	}
	held[(*count)++] = *claim;
	return copies >= claim->on->copies;
}

const struct shared_register *oversubscribed_register(const struct constraint *const *constraints,
						      size_t count)
{
	struct claim held[MAX_COUNTERS * MAX_CLAIMS];
	size_t held_count = 0;

	for (size_t i = 0; i < MIN(count, MAX_COUNTERS); i++)
		for (size_t j = 0; j < constraints[i]->claim_count; j++)
			if (is_one_too_many(&constraints[i]->claims[j], held, &held_count))
				return constraints[i]->claims[j].on;
	return NULL;
}

unsigned int general_limit(const struct constraint *const *constraints, size_t count)
{
	unsigned int limit = 0;

	for (size_t i = 0; i < MIN(count, MAX_COUNTERS); i++)
		if (constraints[i]->max_general && (!limit || constraints[i]->max_general < limit))
			limit = constraints[i]->max_general;
	return limit;
}

bool match(const struct constraint *const *constraints, size_t count, uint8_t *chosen)
{
	struct matching m = { .constraints = constraints, .free = UINT64_MAX };

	if (count > MAX_COUNTERS)
		return false;
	for (size_t i = 0; i < count; i++)
		if (constraints[i]->takes_pair && !assign_pair(&m, i))
			return false;
	for (size_t i = 0; i < count; i++) {
		m.tried = 0;
		if (!constraints[i]->takes_pair && !assign_counter(&m, i))
			return false;
	}
	for (unsigned int counter = MAX_COUNTERS; chosen && counter-- > 0;)
		if (!(m.free & BIT(counter)))
			chosen[m.holder[counter]] = counter;
	/* Every usable fixed counter is taken, so no matching uses fewer general ones. */
	if (count_counters(~m.free & ANY_GENERAL) >
	    (general_limit(constraints, count) ?: FIRST_FIXED))
		return false;
	return !oversubscribed_register(constraints, count);
}
