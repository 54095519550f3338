/* SPDX-License-Identifier: MIT */
/* What it means to give an option twice, if it stores one text. */
#ifndef REPEATED_H
#define REPEATED_H

#include "cli.h"

/* What `option` stores now that it is given `value`. */
const char *repeated_value(const struct cli_option *option, const char *value);

/* The files of each -f but the last, in their order; NULL past the end. */
const char *repeated_file(size_t index);

#endif
