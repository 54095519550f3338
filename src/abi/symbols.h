/* SPDX-License-Identifier: MIT */
/* The kernel's names for the values of attr fields. */
#ifndef SYMBOLS_H
#define SYMBOLS_H

#include "attr.h"

/* The value of `field` in the kernel's words, or NULL. Bits with no name are shown in hex. */
const char *attr_symbol(struct arena *arena, const struct evc_attr *attr, enum field field);

#endif
