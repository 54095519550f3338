// SPDX-License-Identifier: MIT
#include "cells.h"

#include <stdlib.h>
#include <string.h>

#define PLAIN "\033[0m"

static int blanks; /* to print before the next text on the line */

int text_width(const char *text)
{
	int count = 0;

	for (; *text; text++)
		count += (*text & 0xc0) != 0x80;
	return count;
}

void cell(const struct page *page, int width, const char *style, const char *text)
{
	int spare = abs(width) > text_width(text) ? abs(width) - text_width(text) : 0;
	bool styled = style && page->colour;

	blanks += 1 + (width > 0 ? spare : 0);
	if (*text) {
		fprintf(page->out, "%*s%s%s%s", blanks, "", styled ? style : "", text,
			styled ? PLAIN : "");
		blanks = 0;
	}
	blanks += width < 0 ? spare : 0;
}

void owned_cell(const struct page *page, int width, char *text)
{
	cell(page, width, NULL, evc_text_clean(text));
	free(text);
}

void begin_comment(const struct page *page)
{
	fputc('#', page->out);
	blanks = -1;
}

void end_line(const struct page *page)
{
	fputc('\n', page->out);
	blanks = 0;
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
