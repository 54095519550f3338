// SPDX-License-Identifier: MIT
/* Writes text as a string literal of the emitted language. */
#include "codegen.h"

/* Takes one character of whole UTF-8. */
static unsigned int take_code_point(const unsigned char **next)
{
	unsigned int point = *(*next)++;
	int more = (point >= 0xc0) + (point >= 0xe0) + (point >= 0xf0);

	if (more)
		point &= 0x3f >> more;
	while (more--)
		point = point << 6 | (*(*next)++ & 0x3f);
	return point;
}

/* Controls can be escaped in any language, but Rust's strings hold only UTF-8. */
static void require_utf8(struct job *job, const char *text)
{
	char *plain = arena_strdup(&job->scratch, text);

	for (char *c = plain; *c; c++)
		if ((unsigned char)*c < ' ' || *c == '\x7f')
			*c = ' ';
	if (!text_is_clean(plain))
		job_fail(job, EVC_CODE_BAD_VALUE, NOWHERE,
			 "cannot emit '%s': it is not text in UTF-8", text);
}

const char *quote(struct job *job, const struct language *language, const char *text)
{
	const unsigned char *next = (const unsigned char *)(text ?: "");
	struct text out = { .arena = &job->scratch };

	if (language->escapes == CODE_POINTS)
		require_utf8(job, (const char *)next);
	text_add(&out, "\"");
	for (int last = 0; *next; last = next[-1]) {
		bool starts_trigraph =
			language->escapes == OCTAL_BYTES && *next == '?' && last == '?';

		if (*next == '"' || *next == '\\' || starts_trigraph)
			text_printf(&out, "\\%c", *next++);
		else if (*next >= ' ' && *next <= '~')
			text_printf(&out, "%c", *next++);
		else if (language->escapes == CODE_POINTS)
			text_printf(&out, "\\u{%x}", take_code_point(&next));
		else
			text_printf(&out, language->escapes == HEX_BYTES ? "\\x%02x" : "\\%03o",
				    *next++);
	}
	text_add(&out, "\"");
	return out.data;
}
