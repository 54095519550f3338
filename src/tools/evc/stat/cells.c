// SPDX-License-Identifier: MIT
#include "cells.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define PLAIN "\033[0m"
#define HANG 2

static int blanks; /* to print before the next text on the line */
static int column, hang;
static size_t wraps;

int text_width(const char *text)
{
	int count = 0;

	for (; *text; text++)
		count += (*text & 0xc0) != 0x80;
	return count;
}

const char *skip_columns(const char *text, int count)
{
	for (; *text && (count > 0 || (*text & 0xc0) == 0x80); text++)
		count -= (*text & 0xc0) != 0x80;
	return text;
}

/* Where a line of `room` columns ends: at a blank, or else within a word that is not a number. */
static const char *line_end(const char *text, int room)
{
	const char *end = skip_columns(text, MAX(room, 1));
	const char *blank = *end ? memrchr(text, ' ', end - text + 1) : end;
	const char *number_end = text + strspn(text, "-0123456789,.");

	return blank && blank > text ? blank : MAX(end, number_end);
}

int print_wrapped(const struct page *page, int indent, const char *text)
{
	int room = page->screen.columns ? page->screen.columns - indent : INT_MAX;

	for (const char *end; *(end = line_end(text, room)); text = end + strspn(end, " "))
		fprintf(page->out, "%.*s\n%*s", (int)(end - text), text, indent, "");
	fputs(text, page->out);
	return indent + text_width(text);
}

int room_on_line(const struct page *page)
{
	return page->screen.columns ? page->screen.columns - column - blanks : INT_MAX;
}

void hang_here(void)
{
	hang = column + blanks + HANG;
}

void keep_together(const struct page *page, int width)
{
	if (width < room_on_line(page))
		return;
	if (column)
		fputc('\n', page->out);
	wraps++;
	column = 0;
	blanks = MAX(MIN(hang ?: HANG, page->screen.columns - width - 1), 0);
}

void cell(const struct page *page, int width, const char *style, const char *text)
{
	int spare = MAX(abs(width) - text_width(text), 0), before = width > 0 ? spare : 0;
	bool styled = style && page->colour;

	if (*text)
		keep_together(page, before + text_width(text));
	blanks += 1 + before;
	if (*text) {
		fprintf(page->out, "%*s%s", blanks, "", styled ? style : "");
		column = print_wrapped(page, column + blanks, text);
		fputs(styled ? PLAIN : "", page->out);
		blanks = 0;
	}
	blanks += spare - before;
}

void owned_cell(const struct page *page, int width, char *text)
{
	cell(page, width, NULL, evc_text_clean(text));
	free(text);
}

void begin_comment(const struct page *page)
{
	fputc('#', page->out);
	column = 1;
	blanks = -1;
}

void end_line(const struct page *page)
{
	fputc('\n', page->out);
	blanks = column = hang = 0;
}

const char *group_digits(const struct page *page, struct number *number)
{
	char *text = number->text;
	size_t sign = *text == '-';

	for (size_t at = sign + strspn(text + sign, "0123456789");
	     at > sign + 3 && page->group_digits;) {
		at -= 3;
		memmove(text + at + 1, text + at, strlen(text + at) + 1);
		text[at] = ',';
	}
	return text;
}

struct page trial_of(const struct page *page)
{
	struct page trial = *page;

	/* A stream with no functions drops what is written. */
	trial.out = must(fopencookie(NULL, "w", (cookie_io_functions_t){ 0 }));
	return trial;
}

void end_trial(struct page *trial)
{
	fclose(trial->out);
}

size_t lines_wrapped(void)
{
	return wraps;
}
