/* SPDX-License-Identifier: MIT */
/* A profile follows tasks and their mappings (spaces.c), and sums samples into levels and rows. */
#ifndef PROFILE_H
#define PROFILE_H

#include "binary.h"
#include "map.h"

#include <evc/profile.h>

#define HOTSPOT_KINDS (EVC_HOT_LINES + 1)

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
	bool is_read;
	struct binary binary;
};

struct mapping {
	uint64_t begin, end, offset;
	struct object *object;
};

/* A process, from one fork or exec to the next. */
struct space {
	int pid;
	const char *task;
	VEC(struct mapping) mappings; /* by address, and none overlaps another */
	bool shares_mappings;	      /* with its parent or a child, until it changes them */
};

/* It has no padding, so that it can be hashed. */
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
	struct map index;
	VEC(struct row *) rows;
};

struct levels {
	struct map by_source, by_name;
	VEC(struct level *) all;
	bool any_is_known;
};

struct evc_profile {
	struct arena arena;
	struct evc_profile_options options;
	struct evc_profile_totals totals;
	struct map spaces, objects;
	struct object kernel, guest;
	struct levels levels;
	struct table sites; /* each instruction, until the end makes functions of them */
	struct table tables[HOTSPOT_KINDS];
	bool is_finished;
};

static inline void add_weight(uint64_t *sum, uint64_t weight)
{
	*sum += MIN(weight, UINT64_MAX - *sum);
}

/* table.c */

struct row *table_row(struct arena *arena, struct table *table, struct row_key key);
void table_sort(struct table *table);

/* spaces.c */

struct space *space_of(struct evc_profile *profile, int pid);
const struct mapping *space_mapping_at(const struct space *space, uint64_t address); /* or NULL */
void spaces_follow(struct evc_profile *profile, const struct evc_record *record);

/* objects.c */

struct object *object_of(struct evc_profile *profile, const struct evc_record *mmap);

/* The function at an offset in a file or at an address in the kernel, or NULL. */
const struct function *object_function(struct evc_profile *profile, struct object *object,
				       uint64_t place);

/* levels.c */

/* Returns the sample's enum evc_data_flag bits. */
uint32_t levels_add(struct evc_profile *profile, const struct evc_record *sample);
void levels_finish(struct levels *levels);

#endif
