// SPDX-License-Identifier: MIT
#include "field_line.h"
#include "text.h"

#define BLANKS " \t"
#define DIGITS "0123456789"
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_"
#define ATTRIBUTE "__attribute__"

/* Each of these returns what follows its piece, or NULL if that is not there. */

static const char *past_blanks(const char *text)
{
	return text ? text + strspn(text, BLANKS) : NULL;
}

static const char *past(const char *text, const char *piece)
{
	return text ? past_blanks(after(text, piece)) : NULL;
}

static const char *past_word(const char *text)
{
	if (!text || !strspn(text, LETTERS) || after(text, ATTRIBUTE))
		return NULL;
	return past_blanks(text + strspn(text, LETTERS DIGITS));
}

/* An older kernel gives a length as the source had it: "[sizeof(struct in6_addr)]". */
static const char *past_length(const char *text)
{
	text = past(text, "[");
	return text ? past(text + strspn(text, LETTERS DIGITS " ()+-*/"), "]") : NULL;
}

static const char *past_number(const char *text, const char *key)
{
	text = past(text, key);
	return text && strspn(text, DIGITS) ? past(text + strspn(text, DIGITS), ";") : NULL;
}

static const char *past_declaration(const char *text)
{
	bool is_named = false;
	const char *next;

	text = past_word(past_blanks(text));
	for (; (next = past_word(text) ?: past(text, "*")); text = next)
		is_named = past_word(text);
	/* As in "__data_loc char[] name". */
	next = past_word(past(text, "[]"));
	return !is_named ? NULL : next ?: past_length(text) ?: text;
}

/* Kernels do write these, and libtraceevent 1.7 leaks each. */
static void blank_attributes(char *text)
{
	for (const char *end; (text = strstr(text, ATTRIBUTE)); text++)
		if ((end = past(past_word(past(text, ATTRIBUTE "((")), "))")))
			memset(text, ' ', end - text);
}

bool field_line_vet(char *line)
{
	const char *text;

	blank_attributes(line);
	text = past(past_declaration(line), ";");
	text = past_number(past_number(past_number(text, "offset:"), "size:"), "signed:");
	return text && !*text;
}
