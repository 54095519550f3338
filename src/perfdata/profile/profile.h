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

/* Tells a file from another of the same name. */
struct dso_id {
	uint64_t inode, generation;
	uint8_t build_id_size, build_id[23];
};

/* A file that was mapped, or a name such as [heap]. */
struct dso {
	const char *path, *name; /* as recorded, and safe to print */
	struct dso_id identity;
	uint64_t seen_at; /* as evc_profile_options.recorded_at */
	bool grows;	  /* as the heap and the stack do, which stay one row */
	bool is_read;
	struct binary binary;
	bool has_code;
	/* Of the kernel: a symbol, and the address that it had. */
	const char *ref_symbol;
	uint64_t ref_address;
};

struct mapped_range {
	uint64_t begin, end, offset;
	struct dso *object;
	struct hotspot_row *row; /* of its last sample, which may be of a space that shares it */
};

/* A process, from one fork or exec to the next. */
struct address_space {
	int pid;
	const char *task;
	VEC(struct mapped_range) mappings; /* by address, and none overlaps another */
	bool shares_mappings;		   /* with its parent or a child, until it changes them */
};

/* It is compared as bytes, so it must have no padding. */
struct hotspot_key {
	const void *owner;
	struct dso *object;
	uint64_t address;
};

struct hotspot_row {
	struct hotspot_key key;
	struct evc_hotspot view;
	size_t number; /* in order of appearance */
};

struct hotspot_table {
	struct map by_key;
	VEC(struct hotspot_row *) rows;
};

struct levels {
	struct map by_source, by_name;
	const struct decoded_data_src *recent[1 << RECENT_SOURCE_BITS];
	VEC(struct level_summary *) all;
	bool any_is_known;
};

/* What a profile needs of a sample's record. */
struct memory_sample {
	uint64_t ip, addr, phys_addr, page_size, weight, data_src;
	int pid;
	uint8_t mode;
	bool has_ip;
	/* These are found when it is counted. */
	bool is_remote;
	struct address_space *space;
};

struct evc_profile {
	struct arena arena;
	struct evc_profile_options options;
	struct evc_access_totals totals;
	struct map spaces, objects;
	struct address_space *recent_space;
	struct dso kernel, guest;
	struct levels levels;
	struct hotspot_table instructions; /* These are summed by function at the end. */
	struct hotspot_table tables[HOTSPOT_KINDS];
	bool is_finished;
	/* A job for each sample would cost as much as counting it, so they are counted in batches.
	 */
	size_t batched, counted;
	struct memory_sample batch[256];
};

static inline void add_weight(uint64_t *sum, uint64_t weight)
{
	if (__builtin_add_overflow(*sum, weight, sum))
		*sum = UINT64_MAX;
}

/* A multiplicative hash of 1 to 64 bits. */
static inline size_t hash_word(uint64_t word, unsigned int bits)
{
	const uint64_t golden_ratio = 0x9e3779b97f4a7c15;

	return word * golden_ratio >> (64 - bits);
}

/* table.c */

struct hotspot_row *table_add(struct arena *arena, struct hotspot_table *table,
			      struct hotspot_key key);
void table_sort(struct hotspot_table *table);

/* Each sample looks up several rows, and hash_bytes() would slow a whole report by a quarter. */
static inline uint32_t hash_hotspot_key(struct hotspot_key key)
{
	return hash_word(
		key.address + ((uintptr_t)key.owner ^ (uint64_t)(uintptr_t)key.object << 16), 32);
}

static inline struct hotspot_row *table_row(struct arena *arena, struct hotspot_table *table,
					    struct hotspot_key key)
{
	return map_find_hashed(&table->by_key, &key, sizeof(key), hash_hotspot_key(key))
		       ?: table_add(arena, table, key);
}

/* spaces.c */

struct address_space *space_find(struct evc_profile *profile, int pid);
void spaces_follow(struct evc_profile *profile, const struct evc_record *record);

static inline struct address_space *space_of(struct evc_profile *profile, int pid)
{
	struct address_space *recent = profile->recent_space;

	return recent && recent->pid == pid ? recent : space_find(profile, pid);
}

static inline size_t first_ending_after(const struct address_space *space, uint64_t address)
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

/* NULL if nothing is mapped there. */
static inline struct mapped_range *space_mapping_at(const struct address_space *space,
						    uint64_t address)
{
	size_t i = first_ending_after(space, address);

	if (i == space->mappings.count || space->mappings.at[i].begin > address)
		return NULL;
	return &space->mappings.at[i];
}

/* objects.c */

struct dso *dso_of(struct evc_profile *profile, const struct evc_record *mmap);

/* The function at an offset in a file or at an address in the kernel, or NULL. */
const struct function *dso_function(struct evc_profile *profile, struct dso *object,
				    uint64_t address);

/* levels.c */

/* A data_src, decoded once. */
struct decoded_data_src {
	uint64_t word;
	uint32_t flags;
	struct accesses *kind; /* of its level */
};

const struct decoded_data_src *levels_find_source(struct evc_profile *profile, uint64_t word);

static inline const struct decoded_data_src *levels_source(struct evc_profile *profile,
							   uint64_t word)
{
	const struct decoded_data_src **recent =
		&profile->levels.recent[hash_word(word, RECENT_SOURCE_BITS)];

	if (!*recent || (*recent)->word != word)
		*recent = levels_find_source(profile, word);
	return *recent;
}

void levels_add(struct arena *arena, const struct decoded_data_src *source, uint64_t weight);
void levels_finish(struct levels *levels);

#endif
