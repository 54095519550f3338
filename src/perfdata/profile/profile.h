/* SPDX-License-Identifier: MIT */
/* A profile follows tasks and their mappings (spaces.c), and sums samples into levels and rows. */
#ifndef PROFILE_H
#define PROFILE_H

#include "binary.h"
#include "constants.h"
#include "map.h"

#include <evc/profile.h>

#define HOTSPOT_KINDS (EVC_HOT_LINES + 1)
#define RECENT_SOURCE_BITS 8

/* What tells a file from another of the same name. */
struct identity {
	uint64_t inode, generation;
	uint8_t build_id_size, build_id[23];
};

/* A file that was mapped, or a name such as [heap]. */
struct object {
	const char *path, *name; /* as recorded, and clean */
	struct identity identity;
	uint64_t seen_at; /* as evc_profile_options.recorded_at */
	bool grows;	  /* as the heap and the stack do, which stay one row */
	bool is_read;
	struct binary binary;
};

struct mapping {
	uint64_t begin, end, offset;
	struct object *object;
	struct row *row; /* of its last sample, which may be of a space that shares it */
};

/* A process, from one fork or exec to the next. */
struct space {
	int pid;
	const char *task;
	VEC(struct mapping) mappings; /* by address, and none overlaps another */
	bool shares_mappings;	      /* with its parent or a child, until it changes them */
};

/* It is compared as bytes, so it must have no padding. */
struct row_key {
	const void *owner;
	struct object *object;
	uint64_t address;
};

struct row {
	struct row_key key;
	struct evc_hotspot view;
	size_t number; /* in order of appearance */
};

struct table {
	struct map by_key;
	VEC(struct row *) rows;
};

struct levels {
	struct map by_source, by_name;
	const struct source *recent[1 << RECENT_SOURCE_BITS];
	VEC(struct level *) all;
	bool any_is_known;
};

/* What a profile needs of a sample's record. */
struct sample {
	uint64_t ip, addr, phys_addr, page_size, weight, data_src;
	int pid;
	uint8_t mode;
	bool has_ip;
	/* These are found when it is counted. */
	bool is_remote;
	struct space *space;
};

struct evc_profile {
	struct arena arena;
	struct evc_profile_options options;
	struct evc_access_totals totals;
	struct map spaces, objects;
	struct space *recent_space;
	struct object kernel, guest;
	struct levels levels;
	struct table sites; /* each instruction, until the end makes functions of them */
	struct table tables[HOTSPOT_KINDS];
	bool is_finished;
	/* A job for each sample would cost as much as counting it, so samples wait for company. */
	size_t waiting, counted;
	struct sample batch[256];
};

static inline void add_weight(uint64_t *sum, uint64_t weight)
{
	if (__builtin_add_overflow(*sum, weight, sum))
		*sum = UINT64_MAX;
}

/* From 1 to 64 bits that depend on all of `word`. */
static inline size_t hash_word(uint64_t word, unsigned int bits)
{
	const uint64_t golden_ratio = 0x9e3779b97f4a7c15;

	return word * golden_ratio >> (64 - bits);
}

/* table.c */

struct row *table_add(struct arena *arena, struct table *table, struct row_key key);
void table_sort(struct table *table);

/* Each sample looks up several rows, and hash_bytes() would slow a whole report by a tenth. */
static inline uint32_t hash_row_key(struct row_key key)
{
	return hash_word(
		key.address + ((uintptr_t)key.owner ^ (uint64_t)(uintptr_t)key.object << 16), 32);
}

static inline struct row *table_row(struct arena *arena, struct table *table, struct row_key key)
{
	return map_find_hashed(&table->by_key, &key, sizeof(key), hash_row_key(key))
		       ?: table_add(arena, table, key);
}

/* spaces.c */

struct space *space_find(struct evc_profile *profile, int pid);
void spaces_follow(struct evc_profile *profile, const struct evc_record *record);

static inline struct space *space_of(struct evc_profile *profile, int pid)
{
	struct space *recent = profile->recent_space;

	return recent && recent->pid == pid ? recent : space_find(profile, pid);
}

static inline size_t first_ending_after(const struct space *space, uint64_t address)
{
	size_t low = 0, high = space->mappings.count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (space->mappings.at[middle].end <= address)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* Or NULL. */
static inline struct mapping *space_mapping_at(const struct space *space, uint64_t address)
{
	size_t i = first_ending_after(space, address);

	if (i == space->mappings.count || space->mappings.at[i].begin > address)
		return NULL;
	return &space->mappings.at[i];
}

/* objects.c */

struct object *object_of(struct evc_profile *profile, const struct evc_record *mmap);

/* The function at an offset in a file or at an address in the kernel, or NULL. */
const struct function *object_function(struct evc_profile *profile, struct object *object,
				       uint64_t place);

/* levels.c */

/* A data_src, decoded once. */
struct source {
	uint64_t word;
	uint32_t flags;
	struct accesses *part; /* of its level */
};

const struct source *levels_find_source(struct evc_profile *profile, uint64_t word);

static inline const struct source *levels_source(struct evc_profile *profile, uint64_t word)
{
	const struct source **recent = &profile->levels.recent[hash_word(word, RECENT_SOURCE_BITS)];

	if (!*recent || (*recent)->word != word)
		*recent = levels_find_source(profile, word);
	return *recent;
}

void levels_add(struct arena *arena, const struct source *source, uint64_t weight);
void levels_finish(struct levels *levels);

#endif
