// SPDX-License-Identifier: MIT
#include "suggest.h"
#include "text.h"

#define LONGEST_NAME 127
#define MOST_SUGGESTIONS 3

/* Case and the choice among - _ . are the commonest slips, and cost nothing. */
static char fold(char c)
{
	if (c >= 'A' && c <= 'Z')
		return (char)(c - 'A' + 'a');
	return (char)(c == '-' || c == '.' ? '_' : c);
}

static void fold_typed(struct suggestions *s)
{
	char *folded;

	s->length = strnlen(s->typed, LONGEST_NAME + 1);
	s->folded = folded = arena_strndup(s->arena, s->typed, s->length);
	for (; *folded; folded++)
		*folded = fold(*folded);
}

/*
 * Counts insertions, deletions, changes and swaps of neighbours. The lengths must be within `limit`
 * of each other, and a result over `limit` is not exact: only the cells that near the diagonal are
 * filled. Each letter of the candidate is a row, so the first row that is all over `limit` rules
 * out every name that begins alike.
 */
static size_t edit_distance(struct suggestions *s, const char *candidate, size_t length,
			    size_t limit)
{
	uint8_t rows[3][LONGEST_NAME + 2], *row = rows[0], *above = rows[1], *older = rows[2];
	const char *typed = s->folded, *rest = candidate;
	size_t columns = s->length;

	for (; *typed && *typed == fold(*rest); typed++, rest++)
		columns--, length--;
	for (size_t j = 0; j <= limit + 1; j++)
		row[j] = (uint8_t)j;
	for (size_t i = 1; i <= length; i++) {
		size_t first = i > limit ? i - limit : 1, last = MIN(columns, i + limit), least = i;
		char letter = fold(rest[i - 1]), previous = (char)(i > 1 ? fold(rest[i - 2]) : 0);
		uint8_t *spare = older;

		older = above;
		above = row;
		row = spare;
		row[first - 1] = (uint8_t)i;
		row[last + 1] = (uint8_t)(limit + 1);
		for (size_t j = first; j <= last; j++) {
			int cost = MIN(above[j], row[j - 1]) + 1;

			cost = MIN(cost, above[j - 1] + (typed[j - 1] != letter));
			if (typed[j - 1] == previous && j > 1 && typed[j - 2] == letter)
				cost = MIN(cost, older[j - 2] + 1);
			row[j] = (uint8_t)cost;
			least = MIN(least, row[j]);
		}
		if (least > limit) {
			s->too_far = candidate;
			s->too_far_length = (size_t)(rest - candidate) + i;
			return least;
		}
	}
	return row[columns];
}

static __attribute__((noinline)) void consider(struct suggestions *s, const char *candidate)
{
	size_t typed = s->length, length = strlen(candidate);
	size_t farthest = MIN(1 + typed / 5, 4), limit = s->nearest.count ? s->distance : farthest;
	size_t distance = MAX(typed, length) - MIN(typed, length);

	if (MAX(typed, length) > LONGEST_NAME)
		return;
	if (distance <= limit)
		distance = edit_distance(s, candidate, length, limit);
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

/* Vendors' tables are mostly in order, so one name that is too far rules out a run of others. */
void suggest(struct suggestions *s, const char *candidate)
{
	if (s->too_far && strncmp(candidate, s->too_far, s->too_far_length) == 0)
		return;
	if (!s->folded)
		fold_typed(s);
	consider(s, candidate);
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
