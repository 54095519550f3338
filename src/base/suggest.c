// SPDX-License-Identifier: MIT
#include "suggest.h"
#include "text.h"

#include <ctype.h>

#define LONGEST_NAME 127
#define MOST_SUGGESTIONS 3

/* Case and the choice among - _ . are the commonest slips, and cost nothing. */
static bool alike(char a, char b)
{
	return tolower((unsigned char)a) == tolower((unsigned char)b) ||
	       ((a == '-' || a == '_' || a == '.') && (b == '-' || b == '_' || b == '.'));
}

/* Counts insertions, deletions, changes and swaps of neighbours. Stops early once over `limit`. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length,
			    size_t limit)
{
	uint8_t rows[3][LONGEST_NAME + 1] = { 0 };

	for (size_t j = 0; j <= b_length; j++)
		rows[0][j] = (uint8_t)j;
	for (size_t i = 1; i <= a_length; i++) {
		uint8_t *row = rows[i % 3], *last = rows[(i + 2) % 3], *older = rows[(i + 1) % 3];
		size_t least = row[0] = (uint8_t)i;

		for (size_t j = 1; j <= b_length; j++) {
			int cost = MIN(last[j], row[j - 1]) + 1;

			cost = MIN(cost, last[j - 1] + !alike(a[i - 1], b[j - 1]));
			if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) &&
			    alike(a[i - 2], b[j - 1]))
				cost = MIN(cost, older[j - 2] + 1);
			row[j] = (uint8_t)cost;
			least = MIN(least, row[j]);
		}
		if (least > limit)
			return least;
	}
	return rows[a_length % 3][b_length];
}

void suggest(struct suggestions *s, const char *candidate)
{
	size_t typed = strnlen(s->typed, LONGEST_NAME + 1), length = strlen(candidate);
	size_t farthest = MIN(1 + typed / 5, 4), limit = s->nearest.count ? s->distance : farthest;
	size_t distance = MAX(typed, length) - MIN(typed, length);

	if (MAX(typed, length) > LONGEST_NAME)
		return;
	if (distance <= limit)
		distance = edit_distance(s->typed, typed, candidate, length, limit);
	/* A name that was typed only up to its dot is suggested, unless another is nearer. */
	if (length > typed && candidate[typed] == '.' && !strncasecmp(candidate, s->typed, typed))
		distance = MIN(distance, farthest);
	if (distance > limit || distance >= length)
		return;
	if (distance < s->distance)
		s->nearest.count = 0;
	s->distance = distance;
	FOR_EACH(earlier, s->nearest)
		if (strcasecmp(*earlier, candidate) == 0)
			return;
	if (s->nearest.count < MOST_SUGGESTIONS)
		PUSH(s->arena, s->nearest, candidate);
}

const char *suggestions_hint(const struct suggestions *s, const char *otherwise)
{
	strings quoted = { 0 };

	if (!s->nearest.count)
		return otherwise;
	FOR_EACH(name, s->nearest)
		PUSH(s->arena, quoted, arena_printf(s->arena, "'%s'", *name));
	return arena_printf(s->arena, "did you mean %s?",
			    text_list(s->arena, &quoted, MOST_SUGGESTIONS, "or"));
}
