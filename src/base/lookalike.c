// SPDX-License-Identifier: MIT
#include "lookalike.h"

#define FULL_WIDTH_OFFSET 0xfee0

/* The first matching row wins. */
static const struct lookalike {
	uint16_t first, last;
	char name[28];
	char plain[4]; /* empty if the character cannot be seen */
} lookalikes[] = {
	{ 0x00a0, 0x00a0, "a no-break space", " " },
	{ 0x00ad, 0x00ad, "a soft hyphen", "" },
	{ 0x00b4, 0x00b4, "an acute accent", "'" },
	{ 0x00d7, 0x00d7, "a multiplication sign", "*" },
	{ 0x00f7, 0x00f7, "a division sign", "/" },
	{ 0x2000, 0x200a, "a typeset space", " " },
	{ 0x200b, 0x200b, "a zero-width space", "" },
	{ 0x200c, 0x200d, "a zero-width character", "" },
	{ 0x200e, 0x200f, "a mark of direction", "" },
	{ 0x2010, 0x2011, "a typeset hyphen", "-" },
	{ 0x2013, 0x2013, "an en dash", "-" },
	{ 0x2014, 0x2014, "an em dash", "-" },
	{ 0x2012, 0x2015, "a typeset dash", "-" },
	{ 0x2018, 0x201b, "a curly quote", "'" },
	{ 0x201c, 0x201f, "a curly quote", "\"" },
	{ 0x2028, 0x2029, "a line separator", "" },
	{ 0x202a, 0x202e, "a mark of direction", "" },
	{ 0x202f, 0x202f, "a narrow no-break space", " " },
	{ 0x2044, 0x2044, "a fraction slash", "/" },
	{ 0x2060, 0x2064, "a zero-width character", "" },
	{ 0x2066, 0x2069, "a mark of direction", "" },
	{ 0x2212, 0x2212, "a minus sign", "-" },
	{ 0x2215, 0x2215, "a division slash", "/" },
	{ 0x2217, 0x2217, "an asterisk operator", "*" },
	{ 0x2264, 0x2264, "a less-or-equal sign", "<=" },
	{ 0x2265, 0x2265, "a greater-or-equal sign", ">=" },
	{ 0x3000, 0x3000, "a full-width space", " " },
	{ 0x3001, 0x3001, "an ideographic comma", "," },
	{ 0xfb00, 0xfb00, "a ligature", "ff" },
	{ 0xfb01, 0xfb01, "a ligature", "fi" },
	{ 0xfb02, 0xfb02, "a ligature", "fl" },
	{ 0xfeff, 0xfeff, "a byte order mark", "" },
	{ 0xff0c, 0xff0c, "a full-width comma", "," },
	{ 0xff01, 0xff5e, "a full-width character", "" },
};

/* The character at `p` if it has two or three bytes of UTF-8, as all in the table do; or 0. */
static unsigned int code_at(const unsigned char *p, size_t left)
{
	if (left < 2 || (p[1] & 0xc0) != 0x80)
		return 0;
	if ((p[0] & 0xe0) == 0xc0)
		return (p[0] & 0x1fU) << 6 | (p[1] & 0x3f);
	if (left < 3 || (p[0] & 0xf0) != 0xe0 || (p[2] & 0xc0) != 0x80)
		return 0;
	return (p[0] & 0xfU) << 12 | (p[1] & 0x3fU) << 6 | (p[2] & 0x3f);
}

static const char *cure(struct arena *arena, const struct lookalike *row, unsigned int code)
{
	const char *plain =
		code > 0xff00 ? arena_printf(arena, "%c", code - FULL_WIDTH_OFFSET) : row->plain;

	if (!*plain)
		return "it cannot be seen, so type the text again";
	if (*plain == ' ')
		return "type a plain space in its place";
	return arena_printf(arena, "type a plain %s in its place", plain);
}

const char *lookalike_hint(struct arena *arena, const char *text, size_t length)
{
	for (size_t i = 0; i < length; i++) {
		unsigned int code = code_at((const unsigned char *)text + i, length - i);

		if (!code)
			continue;
		FOR_ARRAY(row, lookalikes)
			if (code >= row->first && code <= row->last)
				return arena_printf(arena, "this has %s (U+%04X): %s", row->name,
						    code, cure(arena, row, code));
	}
	return NULL;
}
