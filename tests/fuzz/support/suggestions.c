// SPDX-License-Identifier: MIT
/* suggest() skips cells, and runs of names. It must agree with a search that skips nothing. */
#include "fuzz.h"
#include "suggest.h"

#include <ctype.h>

#define LONGEST_NAME 127
#define MOST_NAMES 16
#define TOO_FAR 255

static bool is_alike(char a, char b)
{
	return tolower((unsigned char)a) == tolower((unsigned char)b) ||
	       (strchr("-_.", a) && strchr("-_.", b));
}

static size_t edit_distance(const char *a, size_t rows, const char *b, size_t columns)
{
	static uint8_t cells[LONGEST_NAME + 1][LONGEST_NAME + 1];

	for (size_t i = 0; i <= MAX(rows, columns); i++)
		cells[i][0] = cells[0][i] = i;
	for (size_t i = 1; i <= rows; i++)
		for (size_t j = 1; j <= columns; j++) {
			int cost = MIN(cells[i - 1][j], cells[i][j - 1]) + 1;

			cost = MIN(cost, cells[i - 1][j - 1] + !is_alike(a[i - 1], b[j - 1]));
			if (i > 1 && j > 1 && is_alike(a[i - 1], b[j - 2]) &&
			    is_alike(a[i - 2], b[j - 1]))
				cost = MIN(cost, cells[i - 2][j - 2] + 1);
			cells[i][j] = cost;
		}
	return cells[rows][columns];
}

static size_t distance_of(const char *typed, const char *name)
{
	size_t rows = strlen(typed), columns = strlen(name), farthest = MIN(1 + rows / 5, 4);
	size_t distance;

	if (MAX(rows, columns) > LONGEST_NAME)
		return TOO_FAR;
	distance = edit_distance(typed, rows, name, columns);
	if (!strncasecmp(name, typed, rows) && name[rows] == '.')
		distance = MIN(distance, farthest);
	return distance <= farthest && distance < columns ? distance : TOO_FAR;
}

static void compare_searches(struct arena *arena, const char *text)
{
	char *rest = arena_strdup(arena, text);
	struct suggestions found = { .arena = arena, .typed = strsep(&rest, ",") };
	const char *nearest = NULL;
	size_t least = TOO_FAR;

	for (size_t i = 0; rest && i < MOST_NAMES; i++) {
		const char *name = strsep(&rest, ",");
		size_t distance = distance_of(found.typed, name);

		suggest(&found, name);
		if (distance < least) {
			least = distance;
			nearest = name;
		}
	}
	REQUIRE(nearest == (found.nearest.count ? found.nearest.at[0] : NULL), text);
	REQUIRE(!nearest || found.distance == least, text);
}

void require_nearest_suggested(const char *text)
{
	struct job job;

	JOB_TRY(&job, NULL)
		compare_searches(&job.scratch, text);
	REQUIRE(job_end(&job) == EVC_OK, text);
}
