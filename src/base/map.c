// SPDX-License-Identifier: MIT
#include "map.h"

#include <endian.h>

static uint64_t mix(uint64_t hash, uint64_t word)
{
	hash = (hash ^ word) * 0x9e3779b97f4a7c15;
	return hash ^ hash >> 32;
}

static uint64_t word_at(const unsigned char *bytes)
{
	uint64_t word;

	memcpy(&word, bytes, sizeof(word));
	return le64toh(word);
}

uint64_t hash_bytes(const void *key, size_t length)
{
	const unsigned char *p = key;
	uint64_t hash = length, word;

	if (length < sizeof(word)) {
		for (word = 0; length; length--)
			word = word << 8 | *p++;
		return mix(mix(hash, word), 0);
	}
	/* The last word may overlap the one before it. */
	for (size_t at = 0; at + sizeof(word) < length; at += sizeof(word))
		hash = mix(hash, word_at(p + at));
	return mix(mix(hash, word_at(p + length - sizeof(word))), 0);
}

void *map_find(const struct map *map, const void *key, size_t length)
{
	return map_find_hashed(map, key, length, (uint32_t)hash_bytes(key, length));
}

static void grow(struct arena *arena, struct map *map)
{
	struct map larger = { .count = map->count, .room = map->room ? map->room * 2 : 16 };

	larger.slots = NEW_ARRAY(arena, struct map_slot, larger.room);
	for (size_t i = 0; i < map->room; i++) {
		const struct map_slot *slot = &map->slots[i];

		if (slot->key)
			*map_probe(&larger, slot->key, slot->length, slot->hash) = *slot;
	}
	*map = larger;
}

void **map_insert_hashed(struct arena *arena, struct map *map, const void *key, size_t length,
			 uint32_t hash)
{
	struct map_slot *slot;

	if (map->count >= map->room / 4 * 3)
		grow(arena, map);
	slot = map_probe(map, key, length, hash);
	if (!slot->key) {
		*slot = (struct map_slot){ .key = key, .hash = hash, .length = (uint32_t)length };
		map->count++;
	}
	return &slot->value;
}

void **map_insert(struct arena *arena, struct map *map, const void *key, size_t length)
{
	return map_insert_hashed(arena, map, key, length, (uint32_t)hash_bytes(key, length));
}

bool map_add(struct arena *arena, struct map *map, const char *key)
{
	void **value = map_put(arena, map, key);
	bool is_new = !*value;

	*value = (void *)key;
	return is_new;
}
