/* SPDX-License-Identifier: MIT */
/* The kernel's names for the values of attr fields. */
#ifndef SYMBOLS_H
#define SYMBOLS_H

#include "attr.h"

/* The value of `field` in the kernel's words, or NULL. Bits with no name are shown in hex. */
const char *attr_symbol(struct arena *arena, const struct evc_attr *attr, enum field field);

/* The value of one of the constants of `field`. A flag may lack its prefix, as perf prints it. */
bool symbol_value(enum field field, const char *symbol, uint64_t *value);

#endif
