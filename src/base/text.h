/* SPDX-License-Identifier: MIT */
/* Building and taking apart strings. */
#ifndef TEXT_H
#define TEXT_H

#include "arena.h"

/* A growing string. Set `arena` and leave the rest zero. */
struct text {
	struct arena *arena;
	char *data;
	size_t length, room;
};

void text_append(struct text *text, const char *bytes, size_t length);
void text_add(struct text *text, const char *string);
void text_printf(struct text *text, const char *format, ...) PRINTF(2, 3);
void text_separate(struct text *text, const char *separator); /* unless it is empty */

static inline const char *text_string(const struct text *text)
{
	return text->data ?: "";
}

/* The strings one after another, for a path: printf() takes ten times as long. */
#define TEXT_JOIN(arena, ...) text_join(arena, (const char *const[]){ __VA_ARGS__, NULL })
char *text_join(struct arena *arena, const char *const *pieces);

/* "a", "a and b", "a, b and c", or past `most` of them, "a, b and 7 more". */
const char *text_list(struct arena *arena, const strings *items, size_t most,
		      const char *conjunction);

/* The non-empty pieces of `text` between any of `separators`. */
strings text_split(struct arena *arena, const char *text, const char *separators);

char *text_trim(char *text);
char *text_lower(struct arena *arena, const char *text);

/* Whether `text` has no control character but tabs, and is whole UTF-8. */
bool text_is_clean(const char *text);

/* Whether the `length` bytes at `text` are `word`. For short words this is faster than libc. */
static inline bool is_word(const char *text, size_t length, const char *word)
{
	for (size_t i = 0; i < length; i++)
		if (text[i] != word[i])
			return false;
	return !word[length];
}

bool text_is_glob(const char *text);

/* Whether `name` matches one of `globs`, which spaces separate. Case is ignored. */
bool text_matches(const char *globs, const char *name);

enum number_syntax {
	NUMBER_OK,
	NOT_A_NUMBER,
	NUMBER_TOO_BIG
};

/*
 * Reads digits in `base`, where 0 means decimal, or hex after 0x. As in perf, 010 is ten.
 * With `end` NULL, the number must be all of the text.
 */
enum number_syntax text_number(const char *text, unsigned int base, uint64_t *value,
			       const char **end);

static inline bool is_number(const char *text, uint64_t *value)
{
	return text && text_number(text, 0, value, NULL) == NUMBER_OK;
}

#endif
