/* SPDX-License-Identifier: MIT */
/* libtraceevent trusts its input, and leaks or crashes on a field that no kernel would write. */
#ifndef FIELD_LINE_H
#define FIELD_LINE_H

#include <stdbool.h>

/*
 * Whether what follows "field:" is as in "char *names[4]; offset:8; size:32; signed:0;". It blanks
 * out any __attribute__.
 */
bool field_line_vet(char *line);

#endif
