/* SPDX-License-Identifier: MIT */
#ifndef PACK_COMPRESS_H
#define PACK_COMPRESS_H

#include "catalog.h"

/* Writes the form that compressed.h describes, or gives `catalog` back if that is smaller. */
const struct catalog *catalog_compress(struct arena *arena, const struct catalog *catalog,
				       size_t *size);

#endif
