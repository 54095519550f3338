/* SPDX-License-Identifier: MIT */
/* The table's lines, a cell at a time. No line ends with a blank. */
#ifndef CELLS_H
#define CELLS_H

#include "format.h"

#define BOLD "\033[1m"
#define FAINT "\033[2m"

int text_width(const char *text);

/* Prints a cell after a blank, on the right of `width` columns, or on the left if negative. */
void cell(const struct page *page, int width, const char *style, const char *text);

/* For text that evc did not write. It is freed. */
void owned_cell(const struct page *page, int width, char *text);

/* Prints a # instead of the first cell's blank. */
void begin_comment(const struct page *page);
void end_line(const struct page *page);

const char *group_digits(const struct page *page, struct number *number);

#endif
