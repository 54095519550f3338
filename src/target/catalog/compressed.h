/* SPDX-License-Identifier: MIT */
/*
 * A build that chooses among the tables wants to be small, so its events are compressed. The packed
 * form stays as it is up to EVENTS, which is enough to find a model in place. Then come the
 * offsets of the chunks, and the chunks. A target expands each when it first reads from it.
 *
 * A chunk begins with a stride. If that is not 0, it holds rows of so many bytes column by column,
 * each byte less the one above it. Runs follow. A run has a byte of two counts, that many literal
 * bytes, and then two bytes that say how far back to copy the rest from. A count of LONG_RUN goes
 * on in further bytes, up to the first that is not 255. The last run ends after its literals.
 */
#ifndef COMPRESSED_H
#define COMPRESSED_H

#include "cache.h"

#define CHUNK_BYTES ((size_t)4 * CACHE_BLOCK)
#define LONG_RUN 15
#define SHORTEST_COPY 4

/* Either a built-in catalog itself, or a reader of it in `arena`. */
const struct catalog *catalog_of_builtin(struct arena *arena, const char *embedded);

/* Fills the chunk that has this block. */
void catalog_expand(struct catalog_file *file, size_t block);

#endif
