// SPDX-License-Identifier: MIT
#include "text.h"

#include <ctype.h>
#include <evc/base.h>
#include <fnmatch.h>

void text_append(struct text *text, const char *bytes, size_t length)
{
	if (text->length + length >= text->room) {
		size_t room = 2 * (text->length + length) + 32;

		text->data = memcpy(arena_take(text->arena, room), text_string(text), text->length);
		text->room = room;
	}
	memcpy(text->data + text->length, bytes, length);
	text->length += length;
	text->data[text->length] = '\0';
}

void text_add(struct text *text, const char *string)
{
	text_append(text, string, strlen(string));
}

void text_printf(struct text *text, const char *format, ...)
{
	va_list args;
	char *piece;

	va_start(args, format);
	piece = arena_vprintf(text->arena, format, args);
	va_end(args);
	text_add(text, piece);
}

void text_separate(struct text *text, const char *separator)
{
	if (text->length)
		text_add(text, separator);
}

char *text_join(struct arena *arena, const char *const *pieces)
{
	size_t size = 1;
	char *joined, *end;

	for (const char *const *piece = pieces; *piece; piece++)
		size += strlen(*piece);
	end = joined = arena_take(arena, size);
	for (; *pieces; pieces++)
		end = stpcpy(end, *pieces);
	return joined;
}

const char *text_list(struct arena *arena, const strings *items, size_t most,
		      const char *conjunction)
{
	struct text list = { .arena = arena };

	for (size_t i = 0; i < MIN(items->count, most); i++) {
		if (i && i + 1 == items->count)
			text_printf(&list, " %s ", conjunction);
		else
			text_separate(&list, ", ");
		text_add(&list, items->at[i]);
	}
	if (items->count > most)
		text_printf(&list, " %s %zu more", conjunction, items->count - most);
	return text_string(&list);
}

strings text_split(struct arena *arena, const char *text, const char *separators)
{
	char *rest = arena_strdup(arena, text), *piece;
	strings pieces = { 0 };

	while ((piece = strsep(&rest, separators)))
		if (*piece)
			PUSH(arena, pieces, piece);
	return pieces;
}

char *text_trim(char *text)
{
	char *end = text + strlen(text);

	while (end > text && isspace((unsigned char)end[-1]))
		*--end = '\0';
	return text + strspn(text, " \t");
}

char *text_lower(struct arena *arena, const char *text)
{
	size_t size = strlen(text) + 1;
	char *lower = arena_take(arena, size);

	for (size_t i = 0; i < size; i++)
		lower[i] = (char)tolower((unsigned char)text[i]);
	return lower;
}

/* The length of the printable UTF-8 character at `p`, or 0. mbrtowc() would ask the locale. */
static size_t printable_length(const char *p)
{
	static const uint32_t least[] = { 0, 0, 0xa0, 0x800, 0x10000 };
	unsigned char lead = *p;
	size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
	uint32_t code = lead & (0x7f >> length);

	if (lead < 0xc0 || lead >= 0xf8)
		return lead >= ' ' && lead < 0x7f;
	for (size_t i = 1; i < length; i++) {
		if ((p[i] & 0xc0) != 0x80)
			return 0;
		code = code << 6 | (p[i] & 0x3f);
	}
	return code >= least[length] && code <= 0x10ffff && code >> 11 != 0x1b ? length : 0;
}

bool text_is_clean(const char *text)
{
	for (size_t length;; text += length) {
		while (*text >= ' ' && *text < 0x7f)
			text++;
		length = *text == '\t' ? 1 : printable_length(text);
		if (!length)
			return !*text;
	}
}

char *evc_text_clean(char *text)
{
	for (char *p = text; *p;) {
		size_t length = *p >= ' ' && *p < 0x7f ? 1 : printable_length(p);

		if (length)
			p += length;
		else
			*p++ = '?';
	}
	return text;
}

bool text_is_glob(const char *text)
{
	return strpbrk(text, "*?[");
}

static int folded(char c)
{
	return c >= 'A' && c <= 'Z' ? c | 0x20 : c;
}

/*
 * Compares the glob's literal prefix first, because fnmatch() is slow to start. With fnmatch()
 * alone, opening the live target and compiling `cycles` takes 75,000 instructions, not 33,000.
 */
static bool glob_matches(const char *glob, const char *end, const char *name)
{
	char rest[256];

	while (*glob == *name && isalnum((unsigned char)*glob))
		glob++, name++;
	for (; glob < end && *glob != '*' && *glob != '?' && *glob != '[' && *glob != '\\';
	     glob++, name++)
		if (*glob != *name && folded(*glob) != folded(*name))
			return false;
	if (glob == end || (glob + 1 == end && *glob == '*'))
		return glob < end || !*name;
	if (end - glob >= (ptrdiff_t)sizeof(rest))
		return false;
	*(char *)mempcpy(rest, glob, end - glob) = '\0';
	return fnmatch(rest, name, FNM_CASEFOLD) == 0;
}

bool text_matches(const char *globs, const char *name)
{
	for (const char *end; *globs; globs = end + (*end == ' ')) {
		end = strchrnul(globs, ' ');
		if (glob_matches(globs, end, name))
			return true;
	}
	return false;
}

static unsigned int digit_value(char c)
{
	if (c >= '0' && c <= '9')
		return c - '0';
	c |= 0x20;
	return c >= 'a' && c <= 'f' ? c - 'a' + 10 : 16;
}

/* strtoull() would take blanks, a sign and octal, none of which an event string has. */
enum number_syntax text_number(const char *text, unsigned int base, uint64_t *value,
			       const char **end)
{
	bool overflow = false;
	unsigned int digit;
	uint64_t sum = 0;
	const char *p;

	if (base != 10 && text[0] == '0' && (text[1] | 0x20) == 'x') {
		text += 2;
		base = 16;
	}
	base = base ?: 10;
	for (p = text; (digit = digit_value(*p)) < base; p++) {
		if (sum >> 59)
			overflow |= sum > (UINT64_MAX - digit) / base;
		sum = sum * base + digit;
	}
	if (p == text || (!end && *p))
		return NOT_A_NUMBER;
	if (end)
		*end = p;
	*value = sum;
	return overflow ? NUMBER_TOO_BIG : NUMBER_OK;
}
