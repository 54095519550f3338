/* SPDX-License-Identifier: MIT */
/* The table's lines, a cell at a time. No line ends with a blank, or passes a terminal's edge. */
#ifndef CELLS_H
#define CELLS_H

#include "format.h"

#define BOLD "\033[1m"
#define FAINT "\033[2m"

int text_width(const char *text);
const char *skip_columns(const char *text, int count);

/* Prints from column `indent`, where the line is now, and returns the column where it ends. */
int print_wrapped(const struct page *page, int indent, const char *text);

/* A cell that does not fit goes on the next line, a little to the right of this call's column. */
void hang_here(void);

/* Keeps the next cells, of `width` in all, on one line. */
void keep_together(const struct page *page, int width);
int room_on_line(const struct page *page);

/* A page whose text is dropped. */
struct page trial_of(const struct page *page);
void end_trial(struct page *trial);
size_t lines_wrapped(void); /* so far, on all pages */

/* Prints a cell after a blank, on the right of `width` columns, or on the left if negative. */
void cell(const struct page *page, int width, const char *style, const char *text);

/* For text that evc did not write. It is freed. */
void owned_cell(const struct page *page, int width, char *text);

/* Prints a # instead of the first cell's blank. */
void begin_comment(const struct page *page);
void end_line(const struct page *page);

const char *group_digits(const struct page *page, struct number *number);

#endif
