/* SPDX-License-Identifier: MIT */
/* The parts of the report for people, which table.c puts on a page. */
#ifndef TABLE_H
#define TABLE_H

#include "cells.h"

#define RATE_WIDTH 8
#define UNAVAILABLE "<unavailable>"

/* table_columns.c */

/* What gives way on a narrow terminal. Each step includes those before it. */
enum density {
	ROOMY,
	TIGHT,	     /* no spare blanks before a number, and shorter remarks */
	FEW_RATES,   /* a row with a ratio or a remark has no rate */
	CLOCK_RATES, /* a clock has its rate, and not the longer ratio that says the same */
	NO_RATES,
};

/* Widths only grow, so that intervals line up. */
extern struct widths {
	int time, place, value, unit, name, cgroup;
} widths;
extern enum density density;

void fit_columns(const struct page *page);
int value_width(void);
void print_place(const struct page *page, const struct row *row);
void print_name(const struct page *page, char *name); /* frees it */
void print_cgroup(const struct page *page, const struct row *row);
void heading_cell(const struct page *page, int *width, const char *text);
void begin_column_names(const struct page *page);
void print_column_names(const struct page *page);

/* table_rows.c */

bool is_shown(const struct row *row);
bool has_own_line(const struct page *page, const struct row *metric);
char *count_label(const struct report *report, const struct row *row);
const char *short_unit(const char *unit);
const char *value_text(const struct page *page, struct number *number, const struct row *row);
void print_value(const struct page *page, int width, const struct row *row);
void print_spread(const struct page *page, double spread);
void print_note_marks(const struct page *page, const struct row *row);
void print_row(const struct page *page, const struct row *row);
void print_metric(const struct page *page, const struct row *metric);
void print_unused_type(const struct page *page, const struct core_type *type);

/* table_live.c */

typedef void row_printer(const struct page *page, const struct row *row);

/* Intervals on a terminal, which somebody watches. */
bool is_live(const struct page *page);

/* Prints the page's counts, or its metrics, as a live view has them. */
void print_live_rows(const struct page *page, const struct row *rows, size_t count,
		     row_printer *print);

/* table_grid.c */

void print_grid(const struct page *page, bool with_heading);

/* table_notes.c */

/* As note_refer(). Off a terminal the note names no event, so that grep finds only its row. */
size_t footnote_number(const struct page *page, const struct row *row, const struct evc_note *note);
void print_footnotes(const struct page *page);

/* bottlenecks.c */

void print_bottlenecks(const struct page *page);

#endif
