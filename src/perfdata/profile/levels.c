// SPDX-License-Identifier: MIT
/* Samples by the level that served them, each with a histogram of its latencies. */
#include "profile.h"

#include <stdlib.h>

/* A histogram keeps the highest ten bits of a weight. */
#define KEPT_BITS 10
#define SCALES (64 - KEPT_BITS + 1)

struct accesses {
	struct evc_accesses view;
	uint64_t weighed;
	uint64_t *counts[SCALES]; /* by the number of bits dropped, and then by those kept */
};

enum access_kind {
	ACCESS_LOAD,
	ACCESS_STORE,
	ACCESS_OTHER,
	ACCESS_KINDS
};

struct level_summary {
	struct evc_level view;
	unsigned int distance;
	struct evc_accesses all;
	struct accesses kinds[ACCESS_KINDS];
};

static struct level_summary *level_of(struct arena *arena, struct levels *levels,
				      const struct evc_data_source *decoded)
{
	struct level_summary *level = map_get(&levels->by_name, decoded->level);
	void **slot;

	if (level)
		return level;
	level = NEW(arena, struct level_summary);
	level->view = (struct evc_level){ arena_strdup(arena, decoded->level), &level->all,
					  &level->kinds[ACCESS_LOAD].view,
					  &level->kinds[ACCESS_STORE].view,
					  &level->kinds[ACCESS_OTHER].view };
	level->distance = decoded->distance;
	slot = map_put(arena, &levels->by_name, level->view.name);
	PUSH(arena, levels->all, level);
	*slot = level;
	levels->any_is_known |= !!(decoded->flags & EVC_DATA_HAS_LEVEL);
	return level;
}

static const struct decoded_data_src *new_source(struct evc_profile *profile, uint64_t word)
{
	struct evc_data_source decoded = { .size = sizeof(decoded) };
	struct arena *arena = &profile->arena;
	struct decoded_data_src *source = NEW(arena, struct decoded_data_src);
	enum access_kind kind = ACCESS_OTHER;

	evc_data_source_decode(word, profile->options.layout, &decoded);
	if (decoded.flags & (EVC_DATA_LOAD | EVC_DATA_STORE))
		kind = decoded.flags & EVC_DATA_LOAD ? ACCESS_LOAD : ACCESS_STORE;
	*source = (struct decoded_data_src){
		word, decoded.flags, &level_of(arena, &profile->levels, &decoded)->kinds[kind]
	};
	*map_insert(arena, &profile->levels.by_source, &source->word, sizeof(word)) = source;
	return source;
}

const struct decoded_data_src *levels_find_source(struct evc_profile *profile, uint64_t word)
{
	return map_find(&profile->levels.by_source, &word, sizeof(word))
		       ?: new_source(profile, word);
}

void levels_add(struct arena *arena, const struct decoded_data_src *source,
		const struct sample_sums *sample)
{
	uint64_t weight = sample->weight;
	struct accesses *accesses = source->kind;
	int dropped = weight >> KEPT_BITS ? 64 - KEPT_BITS - __builtin_clzll(weight) : 0;

	if (weight && !accesses->counts[dropped])
		accesses->counts[dropped] = NEW_ARRAY(arena, uint64_t, BIT(KEPT_BITS));
	accesses->view.samples++;
	add_weight(&accesses->view.period, sample->period);
	if (!weight)
		return;
	accesses->counts[dropped][weight >> dropped]++;
	accesses->weighed++;
	if (accesses->view.max < weight)
		accesses->view.max = weight;
	add_weight(&accesses->view.weight, weight);
	add_weight(&accesses->view.scaled_weight, sample->scaled_weight);
}

/* The weight at position `rank`, from 1, when those of all these kinds are sorted. */
static uint64_t weight_at(const struct accesses *kinds, size_t count, uint64_t rank)
{
	uint64_t seen = 0;

	for (int dropped = 0; rank && dropped < SCALES; dropped++) {
		for (uint64_t kept = 0; kept < BIT(KEPT_BITS); kept++) {
			for (size_t i = 0; i < count; i++)
				seen += kinds[i].counts[dropped] ? kinds[i].counts[dropped][kept]
								 : 0;
			if (seen >= rank)
				return kept << dropped;
		}
	}
	return 0;
}

static struct evc_accesses sum_of(const struct accesses *kinds, size_t count)
{
	struct evc_accesses sum = { 0 };
	uint64_t weighed = 0;

	for (size_t i = 0; i < count; i++) {
		weighed += kinds[i].weighed;
		sum.samples += kinds[i].view.samples;
		sum.max = MAX(sum.max, kinds[i].view.max);
		add_weight(&sum.weight, kinds[i].view.weight);
		add_weight(&sum.period, kinds[i].view.period);
		add_weight(&sum.scaled_weight, kinds[i].view.scaled_weight);
	}
	sum.p50 = weight_at(kinds, count, (weighed * 50 + 99) / 100);
	sum.p90 = weight_at(kinds, count, (weighed * 90 + 99) / 100);
	sum.p99 = weight_at(kinds, count, (weighed * 99 + 99) / 100);
	return sum;
}

static int nearest_first(const void *a, const void *b)
{
	const struct level_summary *x = *(struct level_summary *const *)a,
				   *y = *(struct level_summary *const *)b;

	return COMPARE(x->distance, y->distance) ?: strcmp(x->view.name, y->view.name);
}

void levels_finish(struct levels *levels)
{
	SORT(levels->all, nearest_first);
	FOR_EACH(level, levels->all) {
		(*level)->all = sum_of((*level)->kinds, ACCESS_KINDS);
		FOR_ARRAY(kind, (*level)->kinds)
			kind->view = sum_of(kind, 1);
	}
}

const struct evc_level *evc_profile_level(const struct evc_profile *profile, size_t index)
{
	const struct levels *levels = &profile->levels;

	if (!profile->is_finished || !levels->any_is_known || index >= levels->all.count)
		return NULL;
	return &levels->all.at[index]->view;
}
