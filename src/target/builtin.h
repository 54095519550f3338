/* SPDX-License-Identifier: MIT */
#ifndef BUILTIN_H
#define BUILTIN_H

#include "target.h"

/* For a target whose `builtin` is set. */
extern const struct backend builtin_backend;

#endif
