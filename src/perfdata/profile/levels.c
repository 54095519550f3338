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

enum part {
	LOAD_PART,
	STORE_PART,
	OTHER_PART,
	PARTS
};

struct level {
	struct evc_level view;
	unsigned int distance;
	struct evc_accesses all;
	struct accesses parts[PARTS];
};

static struct level *level_of(struct arena *arena, struct levels *levels,
			      const struct evc_data_source *decoded)
{
	struct level *level = map_get(&levels->by_name, decoded->level);
	void **slot;

	if (level)
		return level;
	level = NEW(arena, struct level);
	level->view =
		(struct evc_level){ arena_strdup(arena, decoded->level), &level->all,
				    &level->parts[LOAD_PART].view, &level->parts[STORE_PART].view,
				    &level->parts[OTHER_PART].view };
	level->distance = decoded->distance;
	slot = map_put(arena, &levels->by_name, level->view.name);
	PUSH(arena, levels->all, level);
	*slot = level;
	levels->any_is_known |= !!(decoded->flags & EVC_DATA_HAS_LEVEL);
	return level;
}

static const struct source *new_source(struct evc_profile *profile, uint64_t word)
{
	struct evc_data_source decoded = { .size = sizeof(decoded) };
	struct arena *arena = &profile->arena;
	struct source *source = NEW(arena, struct source);
	enum part part = OTHER_PART;

	evc_data_source_decode(word, profile->options.layout, &decoded);
	if (decoded.flags & (EVC_DATA_LOAD | EVC_DATA_STORE))
		part = decoded.flags & EVC_DATA_LOAD ? LOAD_PART : STORE_PART;
	*source = (struct source){ word, decoded.flags,
				   &level_of(arena, &profile->levels, &decoded)->parts[part] };
	*map_insert(arena, &profile->levels.by_source, &source->word, sizeof(word)) = source;
	return source;
}

const struct source *levels_find_source(struct evc_profile *profile, uint64_t word)
{
	return map_find(&profile->levels.by_source, &word, sizeof(word))
		       ?: new_source(profile, word);
}

void levels_add(struct arena *arena, const struct source *source, uint64_t weight)
{
	struct accesses *accesses = source->part;
	int dropped = weight >> KEPT_BITS ? 64 - KEPT_BITS - __builtin_clzll(weight) : 0;

	if (weight && !accesses->counts[dropped])
		accesses->counts[dropped] = NEW_ARRAY(arena, uint64_t, BIT(KEPT_BITS));
	accesses->view.samples++;
	if (!weight)
		return;
	accesses->counts[dropped][weight >> dropped]++;
	accesses->weighed++;
	if (accesses->view.max < weight)
		accesses->view.max = weight;
	add_weight(&accesses->view.weight, weight);
}

/* The least weight that is not below `rank` of the weights in these parts. */
static uint64_t weight_at(const struct accesses *parts, size_t count, uint64_t rank)
{
	uint64_t seen = 0;

	for (int dropped = 0; rank && dropped < SCALES; dropped++) {
		for (uint64_t kept = 0; kept < BIT(KEPT_BITS); kept++) {
			for (size_t i = 0; i < count; i++)
				seen += parts[i].counts[dropped] ? parts[i].counts[dropped][kept]
								 : 0;
			if (seen >= rank)
				return kept << dropped;
		}
	}
	return 0;
}

static struct evc_accesses sum_of(const struct accesses *parts, size_t count)
{
	struct evc_accesses sum = { 0 };
	uint64_t weighed = 0;

	for (size_t i = 0; i < count; i++) {
		weighed += parts[i].weighed;
		sum.samples += parts[i].view.samples;
		sum.max = MAX(sum.max, parts[i].view.max);
		add_weight(&sum.weight, parts[i].view.weight);
	}
	sum.p50 = weight_at(parts, count, (weighed * 50 + 99) / 100);
	sum.p90 = weight_at(parts, count, (weighed * 90 + 99) / 100);
	sum.p99 = weight_at(parts, count, (weighed * 99 + 99) / 100);
	return sum;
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
		(*level)->all = sum_of((*level)->parts, PARTS);
		FOR_ARRAY(part, (*level)->parts)
			part->view = sum_of(part, 1);
	}
}

const struct evc_level *evc_profile_level(const struct evc_profile *profile, size_t index)
{
	const struct levels *levels = &profile->levels;

	if (!profile->is_finished || !levels->any_is_known || index >= levels->all.count)
		return NULL;
	return &levels->all.at[index]->view;
}
