/* SPDX-License-Identifier: MIT */
/* HEADER_BUILD_ID: the build id of each mapped file, by its name. */
#ifndef BUILD_IDS_H
#define BUILD_IDS_H

#include "map.h"
#include "perf_data.h"
#include "text.h"

/* Adds the entries to `ids`. `entries` is overrun if they are damaged. */
void build_ids_read(struct arena *arena, struct map *ids, struct cursor *entries);

/* Gives a mapping that has no build id the one in `ids`, if there is one. */
void build_ids_apply(const struct map *ids, struct evc_record *mapping);

/* Appends an entry for a mapping of this machine, unless its file is in `seen`. */
void build_ids_write(struct text *out, struct map *seen, const struct evc_record *mapping);

static inline bool is_mmap_record(const struct evc_record *record)
{
	return record->type == EVC_RECORD_MMAP || record->type == EVC_RECORD_MMAP2;
}

#endif
