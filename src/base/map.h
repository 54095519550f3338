/* SPDX-License-Identifier: MIT */
/* A hash table from bytes to a pointer. It keeps the key's address, and starts out as zeros. */
#ifndef MAP_H
#define MAP_H

#include "arena.h"

struct map {
	struct map_slot *slots;
	size_t count, room;
};

/* The same on every host. */
uint64_t hash_bytes(const void *key, size_t length);

void *map_find(const struct map *map, const void *key, size_t length);

/* Where the key's value is kept, NULL if it is new. The place is good until the next insertion. */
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

#endif
