// SPDX-License-Identifier: MIT
/* Bipartite matching by augmenting paths, with a machine word for each set of counters. */
#include "match.h"

#define EVEN_GENERAL (ANY_GENERAL / 3)

struct matching {
	const struct demand *const *demands;
	counter_set free, paired, tried;
	uint8_t holder[MAX_COUNTERS];
};

static unsigned int lowest(counter_set counters)
{
	return __builtin_ctzll(counters);
}

static counter_set fixed_first(counter_set counters)
{
	return counters & ~ANY_GENERAL ?: counters;
}

/* Takes a free counter, or else that of a demand which can move to another. */
static bool seat(struct matching *m, uint8_t demand)
{
	counter_set allowed = m->demands[demand]->counters & ~m->paired;

	if (allowed & m->free) {
		unsigned int counter = lowest(fixed_first(allowed & m->free));

		m->free &= ~BIT(counter);
		m->holder[counter] = demand;
		return true;
	}
	while (allowed & ~m->tried) {
		unsigned int counter = lowest(allowed & ~m->tried);

		m->tried |= BIT(counter);
		if (seat(m, m->holder[counter])) {
			m->holder[counter] = demand;
			return true;
		}
	}
	return false;
}

/*
 * Where there are pairs, general counters are all alike, so no choice made here is regretted: any
 * pair is as good as another, and a fixed counter saves more for this demand than for a single one.
 */
static bool seat_pair(struct matching *m, uint8_t demand)
{
	counter_set open = m->demands[demand]->counters & m->free;
	counter_set starts = (open & ~ANY_GENERAL) ?: open & open >> 1 & EVEN_GENERAL;
	unsigned int counter;

	if (!starts)
		return false;
	counter = lowest(starts);
	m->paired |= (counter < FIRST_FIXED ? UINT64_C(3) : 1) << counter;
	m->free &= ~m->paired;
	m->holder[counter] = demand;
	if (counter < FIRST_FIXED)
		m->holder[counter + 1] = demand;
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

const struct shared_register *overdrawn_register(const struct demand *const *demands, size_t count)
{
	struct claim held[MAX_COUNTERS * MAX_CLAIMS];
	size_t held_count = 0;

	for (size_t i = 0; i < MIN(count, MAX_COUNTERS); i++)
		for (size_t j = 0; j < demands[i]->claim_count; j++)
			if (is_one_too_many(&demands[i]->claims[j], held, &held_count))
				return demands[i]->claims[j].on;
	return NULL;
}

unsigned int general_limit(const struct demand *const *demands, size_t count)
{
	unsigned int limit = 0;

	for (size_t i = 0; i < MIN(count, MAX_COUNTERS); i++)
		if (demands[i]->most_general && (!limit || demands[i]->most_general < limit))
			limit = demands[i]->most_general;
	return limit;
}

bool match(const struct demand *const *demands, size_t count, uint8_t *chosen)
{
	struct matching m = { .demands = demands, .free = UINT64_MAX };

	if (count > MAX_COUNTERS)
		return false;
	for (size_t i = 0; i < count; i++)
		if (demands[i]->takes_pair && !seat_pair(&m, i))
			return false;
	for (size_t i = 0; i < count; i++) {
		m.tried = 0;
		if (!demands[i]->takes_pair && !seat(&m, i))
			return false;
	}
	for (unsigned int counter = MAX_COUNTERS; chosen && counter-- > 0;)
		if (!(m.free & BIT(counter)))
			chosen[m.holder[counter]] = counter;
	/* Each fixed counter that anyone could use is in use, so no fewer general ones would do. */
	if (count_counters(~m.free & ANY_GENERAL) > (general_limit(demands, count) ?: FIRST_FIXED))
		return false;
	return !overdrawn_register(demands, count);
}
