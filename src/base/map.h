/* SPDX-License-Identifier: MIT */
/* A hash table from bytes to a pointer. It keeps the key's address, and starts out as zeros. */
#ifndef MAP_H
#define MAP_H

#include "arena.h"

struct map_slot {
	const void *key;
	void *value;
	uint32_t hash, length;
};

struct map {
	struct map_slot *slots;
	size_t count, room;
};

/* The same on every host. */
uint64_t hash_bytes(const void *key, size_t length);

void *map_find(const struct map *map, const void *key, size_t length);

/* Points to the key's value, which is NULL for a new key, until the next insertion. */
void **map_insert(struct arena *arena, struct map *map, const void *key, size_t length);

static inline void *map_get(const struct map *map, const char *key)
{
	return map_find(map, key, strlen(key));
}

static inline void **map_put(struct arena *arena, struct map *map, const char *key)
{
	return map_insert(arena, map, key, strlen(key));
}

/* Uses the map as a set, and tells whether `key` is new to it. */
bool map_add(struct arena *arena, struct map *map, const char *key);

/* The slot that holds the key, or the empty one where it belongs. */
static inline struct map_slot *map_probe(const struct map *map, const void *key, size_t length,
					 uint32_t hash)
{
	for (size_t i = hash;; i++) {
		struct map_slot *slot = &map->slots[i & (map->room - 1)];

		if (!slot->key || (slot->hash == hash && slot->length == length &&
				   memcmp(slot->key, key, length) == 0))
			return slot;
	}
}

/* For a hot loop that has a cheaper hash for its keys. A map must use one hash throughout. */
void **map_insert_hashed(struct arena *arena, struct map *map, const void *key, size_t length,
			 uint32_t hash);

static inline void *map_find_hashed(const struct map *map, const void *key, size_t length,
				    uint32_t hash)
{
	return map->room ? map_probe(map, key, length, hash)->value : NULL;
}

#endif
