/* SPDX-License-Identifier: MIT */
/* A user's catalog. Its packed form is kept in a cache, and read from there block by block. */
#ifndef CACHE_H
#define CACHE_H

#include "packed.h"

#define CACHE_BLOCK 4096

struct catalog_source {
	const char *path;
	const char *cache_folder;	 /* or NULL */
	const struct catalog *authority; /* see catalog_load_under(); or NULL */
	uint64_t format;		 /* differs between builds that pack a text differently */
	const struct arena *owner;	 /* its job fails if a block cannot be had later */
};

/* What a packed copy was made from, and by what. */
struct cache_key {
	uint64_t format, has_authority, device, inode, size, times[4];
};

struct catalog_file {
	struct catalog header; /* a copy, with `is_file` set */
	struct catalog_source source;
	const char *compressed; /* a built-in catalog, which the blocks then come from */
	const char *cache_path;
	struct cache_key key;
	uint64_t digest; /* of all the bytes */
	size_t size;
	char *bytes;
	bool *missing; /* for each block; NULL if all are there */
};

/* Fails the arena's job as catalog_load() does. No trouble with the cache is an error. */
const struct catalog *catalog_open(struct arena *arena, const struct catalog_source *source);

/* These read the blocks that are missing. */
const void *catalog_file_bytes(const struct catalog *catalog, size_t offset, size_t size);
const char *catalog_file_string(const struct catalog *catalog, size_t offset);

#endif
