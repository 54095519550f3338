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

struct level {
	struct evc_level view;
	unsigned int distance;
	struct accesses all, loads, stores, others;
};

/* A data_src, decoded once. */
struct source {
	uint64_t word;
	uint32_t flags;
	struct level *level;
};

static struct level *level_of(struct arena *arena, struct levels *levels,
			      const struct evc_data_source *decoded)
{
	struct level *level = map_get(&levels->by_name, decoded->level);

	if (level)
		return level;
	level = NEW(arena, struct level);
	level->view =
		(struct evc_level){ arena_strdup(arena, decoded->level), &level->all.view,
				    &level->loads.view, &level->stores.view, &level->others.view };
	level->distance = decoded->distance;
	PUSH(arena, levels->all, level);
	*map_put(arena, &levels->by_name, level->view.name) = level;
	levels->any_is_known |= !!(decoded->flags & EVC_DATA_HAS_LEVEL);
	return level;
}

static const struct source *new_source(struct evc_profile *profile, uint64_t word)
{
	struct evc_data_source decoded = { .size = sizeof(decoded) };
	struct arena *arena = &profile->arena;
	struct source *source = NEW(arena, struct source);

	evc_data_source_decode(word, profile->options.layout, &decoded);
	*source =
		(struct source){ word, decoded.flags, level_of(arena, &profile->levels, &decoded) };
	*map_insert(arena, &profile->levels.by_source, &source->word, sizeof(word)) = source;
	return source;
}

static void add_access(struct arena *arena, struct accesses *accesses, uint64_t weight)
{
	int dropped = weight >> KEPT_BITS ? 64 - KEPT_BITS - __builtin_clzll(weight) : 0;

	accesses->view.samples++;
	if (!weight)
		return;
	if (!accesses->counts[dropped])
		accesses->counts[dropped] = NEW_ARRAY(arena, uint64_t, BIT(KEPT_BITS));
	accesses->counts[dropped][weight >> dropped]++;
	accesses->weighed++;
	accesses->view.max = MAX(accesses->view.max, weight);
	add_weight(&accesses->view.weight, weight);
}

uint32_t levels_add(struct evc_profile *profile, const struct evc_record *sample)
{
	uint64_t word = sample->data_src;
	const struct source *source = map_find(&profile->levels.by_source, &word, sizeof(word))
					      ?: new_source(profile, word);
	struct level *level = source->level;
	struct accesses *part = &level->others;

	if (source->flags & (EVC_DATA_LOAD | EVC_DATA_STORE))
		part = source->flags & EVC_DATA_LOAD ? &level->loads : &level->stores;
	add_access(&profile->arena, &level->all, sample->weight);
	add_access(&profile->arena, part, sample->weight);
	return source->flags;
}

/* The least weight that this share of the weights does not exceed. */
static uint64_t percentile(const struct accesses *accesses, unsigned int percent)
{
	uint64_t rank = (accesses->weighed * percent + 99) / 100, seen = 0;

	for (int dropped = 0; dropped < SCALES; dropped++)
		for (uint64_t kept = 0; accesses->counts[dropped] && kept < BIT(KEPT_BITS); kept++)
			if ((seen += accesses->counts[dropped][kept]) >= rank)
				return kept << dropped;
	return 0;
}

static void set_percentiles(struct accesses *accesses)
{
	accesses->view.p50 = percentile(accesses, 50);
	accesses->view.p90 = percentile(accesses, 90);
	accesses->view.p99 = percentile(accesses, 99);
}

static int nearest_first(const void *a, const void *b)
{
	const struct level *x = *(struct level *const *)a, *y = *(struct level *const *)b;

	return COMPARE(x->distance, y->distance) ?: strcmp(x->view.name, y->view.name);
}

void levels_finish(struct levels *levels)
{
	SORT(levels->all, nearest_first);
	FOR_EACH(level, levels->all) {
		set_percentiles(&(*level)->all);
		set_percentiles(&(*level)->loads);
		set_percentiles(&(*level)->stores);
		set_percentiles(&(*level)->others);
	}
}

const struct evc_level *evc_profile_level(const struct evc_profile *profile, size_t index)
{
	const struct levels *levels = &profile->levels;

	if (!profile->is_finished || !levels->any_is_known || index >= levels->all.count)
		return NULL;
	return &levels->all.at[index]->view;
}
