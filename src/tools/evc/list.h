/* SPDX-License-Identifier: MIT */
#ifndef LIST_H
#define LIST_H

#include "cli.h"

/* list_print.c */

void print_listing(const struct evc_listing *listing, bool verbose);
void print_ranking(const struct evc_listing *listing, size_t most, bool verbose);
void json_listing(const struct evc_listing *listing);

/* Each name once, with `separator` between them and a newline after the last. */
void print_names(const struct evc_listing *listing, char separator);

/* list_complete.c: prints each way to go on with `text`, the start of an event string. */

void print_completions(const char *text);

#endif
