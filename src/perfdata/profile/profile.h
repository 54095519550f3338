/* SPDX-License-Identifier: MIT */
/*
 * A profile follows tasks and their mappings (spaces.c), and sums samples into levels and rows
 * (count.c). At the end it merges rows by name (places.c), and describes the hottest (views.c).
 */
#ifndef PROFILE_H
#define PROFILE_H

#include "binary.h"
#include "constants.h"
#include "map.h"

#include <evc/profile.h>

#define HOTSPOT_KINDS (EVC_HOT_STACKS + 1)
#define RECENT_SOURCE_BITS 8
#define ROWS_IN_A_BLOCK 64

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
	struct unwind_table *unwind_table; /* NULL until a sample needs it */
	bool has_code;
	/* Of the kernel: a symbol, and the address that it had. */
	const char *ref_symbol;
	uint64_t ref_address;
};

struct mapped_range {
	uint64_t begin, end, offset;
	struct dso *object;
	struct sampled_mapping *sampled; /* at its last sample, maybe in a space that shares it */
};

/* A process, from one fork or exec to the next. */
struct address_space {
	int pid;
	const char *task;
	VEC(struct mapped_range) mappings; /* by address, and none overlaps another */
	bool shares_mappings;		   /* with its parent or a child, until it changes them */
};

/* A mapping of one process, in which data was sampled. */
struct sampled_mapping {
	const struct address_space *space;
	struct hotspot_row *row;
	struct dso *image; /* the file whose globals it may hold, or NULL */
	uint64_t begin, end;
	uint64_t bias; /* from an address to its distance from the start of that file */
};

/* Code by its names. */
struct code_place {
	const char *function, *file, *inlined;
	uint32_t line;
};

/*
 * Table		owner			object or code		address
 * instructions		-			file			offset
 * code, source lines	place, if named		file			offset, if not named
 * calls, stacks	the caller's row	its instruction, code	-
 * mappings		space			what is mapped		start
 * pages, lines		space			what is mapped		start
 * accesses		the line's row		its instruction, code	an access_word()
 * aborts		-			its instruction		the transaction word
 * threads, CPUs	-			-			pid and tid, CPU
 */
struct hotspot_key {
	const void *owner;
	union {
		struct dso *object;
		struct hotspot_row *code;
	};
	uint64_t address;
};

struct sample_sums {
	uint64_t samples, weight, period, scaled_weight, remote;
};

/* There may be millions, so only those that are kept get a struct evc_hotspot. */
struct hotspot_row {
	struct hotspot_key key;
	struct sample_sums sums;
	union {
		/* Of data. */
		struct {
			struct sampled_mapping *mapping;
			uint64_t length : 63;
			uint64_t has_hitm : 1; /* of a page: whether any of its lines has a row */
			uint64_t physical;
			uint64_t lowest, highest; /* of the sampled addresses */
		};
		/* Of an instruction or a call: the rows that it was merged into. */
		struct {
			struct hotspot_row *function, *source_line, *stack;
			/* Of an instruction: its struct return_rule, once that is looked up. */
			uint64_t rule_end;
			uint32_t return_offset;
			bool has_rule;
		};
	};
	struct evc_hotspot *view;
};

struct row_slot {
	uint32_t hash, number; /* from 1 */
};

struct hotspot_table {
	struct row_slot *slots;
	unsigned int bits; /* of an index into `slots` */
	size_t count;
	VEC(struct hotspot_row *) blocks;
};

struct ranking {
	struct evc_hotspot **views;
	size_t kept, count;
};

struct levels {
	struct map by_source, by_name;
	const struct decoded_data_src *recent[1 << RECENT_SOURCE_BITS];
	VEC(struct level_summary *) all;
	bool any_is_known;
};

/* What a profile needs of a sample's record. */
struct memory_sample {
	uint64_t ip, addr, phys_addr, page_size, data_src, transaction;
	struct sample_sums sums;
	int pid, tid, cpu;
	uint8_t mode;
	bool has_ip, has_transaction;
};

struct evc_profile {
	struct arena arena;
	struct evc_profile_options options;
	struct evc_access_totals totals;
	struct map spaces, objects, thread_names;
	struct address_space *recent_space;
	struct dso kernel, guest;
	struct levels levels;
	struct hotspot_table instructions, calls,
		accesses; /* These are merged by name at the end. */
	struct hotspot_table tables[HOTSPOT_KINDS], named_accesses;
	struct ranking rankings[HOTSPOT_KINDS];
	struct hotspot_table aborts;
	struct map abort_lists;		    /* by the view of their code, or by NULL */
	struct unwind_table *unwind_tables; /* a list */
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

static inline void add_sums(struct sample_sums *sums, const struct sample_sums *more)
{
	sums->samples += more->samples;
	sums->remote += more->remote;
	add_weight(&sums->weight, more->weight);
	add_weight(&sums->period, more->period);
	add_weight(&sums->scaled_weight, more->scaled_weight);
}

/* The thread, the offset in a cache line, and EVC_DATA_LOAD or EVC_DATA_STORE. */
#define ACCESS_FLAGS (EVC_DATA_LOAD | EVC_DATA_STORE)
#define ACCESS_OFFSET_SHIFT 34
#define ACCESS_FLAGS_SHIFT 32

static inline uint64_t access_word(uint64_t offset, uint32_t flags, int tid)
{
	return offset << ACCESS_OFFSET_SHIFT |
	       (uint64_t)(flags & ACCESS_FLAGS) << ACCESS_FLAGS_SHIFT | (uint32_t)tid;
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

/* The `most` hottest of the rows with samples, in order, in `scratch`. */
typedef VEC(struct hotspot_row *) row_list;
row_list table_hottest(struct arena *scratch, const struct hotspot_table *table, size_t most,
		       size_t *count);

/* In order of appearance. */
static inline struct hotspot_row *table_at(const struct hotspot_table *table, size_t index)
{
	return &table->blocks.at[index / ROWS_IN_A_BLOCK][index % ROWS_IN_A_BLOCK];
}

/* Each sample looks up several rows, and hash_bytes() would slow a whole report by a quarter. */
static inline uint32_t hash_hotspot_key(struct hotspot_key key)
{
	/* The hash spreads consecutive numbers best, and this makes neighbouring pages so. */
	uint64_t rotated = key.address >> 12 | key.address << 52;

	return hash_word(rotated + ((uintptr_t)key.owner ^ (uint64_t)(uintptr_t)key.object << 16),
			 32);
}

static inline struct row_slot *table_home(const struct hotspot_table *table, uint32_t hash)
{
	return &table->slots[hash >> (32 - table->bits)];
}

static inline struct row_slot *table_next(const struct hotspot_table *table, struct row_slot *slot)
{
	return ++slot == table->slots + BIT(table->bits) ? table->slots : slot;
}

static inline struct hotspot_row *table_find(const struct hotspot_table *table,
					     struct hotspot_key key)
{
	uint32_t hash = hash_hotspot_key(key);

	if (!table->count)
		return NULL;
	for (struct row_slot *slot = table_home(table, hash); slot->number;
	     slot = table_next(table, slot)) {
		struct hotspot_row *row;

		if (slot->hash != hash)
			continue;
		row = table_at(table, slot->number - 1);
		if (row->key.address == key.address && row->key.owner == key.owner &&
		    row->key.object == key.object)
			return row;
	}
	return NULL;
}

static inline struct hotspot_row *table_row(struct arena *arena, struct hotspot_table *table,
					    struct hotspot_key key)
{
	return table_find(table, key) ?: table_add(arena, table, key);
}

/* count.c */

/* `record` is needed only for its callers, and may be NULL. */
void count_sample(struct evc_profile *profile, struct memory_sample *sample,
		  const struct evc_record *record);
void count_batch(struct evc_profile *profile);

/* frameless.c */

/*
 * The return address that a user's call chain lacks, or 0. `interrupted` is the instruction that
 * begins that chain, at which the stack was read.
 */
uint64_t frameless_return_address(struct evc_profile *profile, struct hotspot_row *sampled,
				  struct hotspot_row *interrupted, const struct evc_record *record);
void frameless_close(struct evc_profile *profile);

/* places.c */

/* Fills the tables of code, source lines and stacks. */
void merge_by_place(struct evc_profile *profile, bool by_name);

/* Then this fills `named_accesses`, for the cache lines that have a view. */
void merge_accesses(struct evc_profile *profile);

/* views.c */

void rank_rows(struct evc_profile *profile, size_t most, bool by_name);

/* aborts.c */

void rank_aborts(struct evc_profile *profile); /* after rank_rows() */

/* spaces.c */

struct address_space *space_find(struct evc_profile *profile, int pid);
const char *thread_name(const struct evc_profile *profile, int tid); /* its last, or NULL */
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

void levels_add(struct arena *arena, const struct decoded_data_src *source,
		const struct sample_sums *sample);
void levels_finish(struct levels *levels);

#endif
