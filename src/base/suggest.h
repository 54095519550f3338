/* SPDX-License-Identifier: MIT */
/* Finds the real names that are nearest to a mistyped one. */
#ifndef SUGGEST_H
#define SUGGEST_H

#include "job.h"

/* Set `arena` and `typed`, then offer every candidate. */
struct suggestions {
	struct arena *arena;
	const char *typed;
	size_t distance;
	strings nearest;
	/* For suggest() itself. */
	const char *folded; /* `typed`, in one case and with one separator */
	size_t length;
	const char *too_far; /* no name that begins with this many bytes of it can be near */
	size_t too_far_length;
};

void suggest(struct suggestions *suggestions, const char *candidate);

/* "did you mean ...?", or `otherwise` if nothing came close. */
const char *suggestions_hint(const struct suggestions *suggestions, const char *otherwise);

#endif
