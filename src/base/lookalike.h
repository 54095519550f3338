/* SPDX-License-Identifier: MIT */
/* Characters that web pages and word processors put in place of ASCII. */
#ifndef LOOKALIKE_H
#define LOOKALIKE_H

#include "arena.h"

/* A hint that names the first such character among `length` bytes, or NULL if there is none. */
const char *lookalike_hint(struct arena *arena, const char *text, size_t length);

#endif
