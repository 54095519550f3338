// SPDX-License-Identifier: MIT
// Regular expressions become globs, which evc matches with nothing to compile first. Each function
// returns a new list of globs, or NULL for what it cannot translate.
#include "import.h"

#include <ctype.h>

enum {
	MAX_GLOBS = 256,
	MAX_REPEATS = 32
};

static json_t *alternatives(const char **regex);

static json_t *only(const char *glob)
{
	return must(json_pack("[s]", glob));
}

/* Each head followed by each tail. Releases the heads. */
static json_t *product(json_t *heads, const json_t *tails)
{
	json_t *globs = NULL, *head, *tail;
	size_t i, j;

	if (heads && tails && json_array_size(heads) * json_array_size(tails) <= MAX_GLOBS) {
		globs = must(json_array());
		json_array_foreach(heads, i, head) {
			json_array_foreach(tails, j, tail) {
				json_array_append_new(globs,
						      json_sprintf("%s%s", json_string_value(head),
								   json_string_value(tail)));
			}
		}
	}
	json_decref(heads);
	json_array_foreach(globs, i, head) {
		if (json_string_length(head) > MAX_REGEX) {
			json_decref(globs);
			return NULL;
		}
	}
	return globs;
}

static json_t *bracket(const char **regex)
{
	const char *start = *regex;
	bool negated = *start == '^';
	const char *p = start + negated;

	/* These mean something else in a glob or in a catalog. */
	if (*p == '!' || *p == ']')
		return NULL;
	for (; *p != ']'; p++) {
		if (!*p || *p == '\\' || *p == '|')
			return NULL;
		if (p[0] == '[' && p[1] == ':') {
			p = strstr(p + 2, ":]");
			if (!p++)
				return NULL;
		}
	}
	*regex = p + 1;
	start += negated;
	return only(format("[%s%.*s]", negated ? "!" : "", (int)(p - start), start));
}

static json_t *atom(const char **regex)
{
	char c = *(*regex)++;
	json_t *globs;

	switch (c) {
	case '.':
		return only("?");
	case '[':
		return bracket(regex);
	case '(':
		globs = alternatives(regex);
		if (**regex == ')') {
			++*regex;
			return globs;
		}
		json_decref(globs);
		return NULL;
	case '\\':
		c = **regex;
		if (!ispunct((unsigned char)c) || c == '|' || c == '\\')
			return NULL;
		++*regex;
		return only(format(strchr("*?[", c) ? "[%c]" : "%c", c));
	default:
		return strchr("*+?{^$", c) ? NULL : only(format("%c", c));
	}
}

/* Reads {N} or {N,M}. */
static bool bounds(const char **regex, unsigned long *least, unsigned long *most)
{
	char *end;

	*least = *most = strtoul(*regex + 1, &end, 10);
	if (end[0] == ',' && isdigit((unsigned char)end[1]))
		*most = strtoul(end + 1, &end, 10);
	if (*end != '}' || end == *regex + 1)
		return false;
	*regex = end + 1;
	return *least <= *most && *most <= MAX_REPEATS;
}

static json_t *repeat(const json_t *once, unsigned long least, unsigned long most)
{
	json_t *globs = must(json_array()), *run = only("");

	for (unsigned long n = 0; run; n++) {
		if (n >= least)
			json_array_extend(globs, run);
		if (n == most) {
			json_decref(run);
			return globs;
		}
		run = product(run, once);
	}
	json_decref(globs);
	return NULL;
}

/* A glob cannot repeat a class without bound, so only the first character of a run is checked. */
static json_t *run_of(const char *one, bool optional)
{
	if (optional && strcmp(one, "?") == 0)
		return only("*");
	if (optional)
		return must(json_pack("[ss]", "", format("%s*", one)));
	return only(format("%s*", one));
}

static json_t *piece(const char **regex)
{
	bool is_class = **regex == '.' || **regex == '[';
	json_t *once = atom(regex), *globs = NULL;
	unsigned long least, most;
	char mark = **regex;

	if (!once || !mark || !strchr("*+?{", mark))
		return once;
	if (mark == '{') {
		if (bounds(regex, &least, &most))
			globs = repeat(once, least, most);
	} else {
		++*regex;
		if (mark == '?')
			globs = repeat(once, 0, 1);
		else if (is_class)
			globs = run_of(json_string_value(json_array_get(once, 0)), mark == '*');
	}
	json_decref(once);
	return globs;
}

/* A glob matches the whole text, so anchors at the ends say nothing. */
static json_t *sequence(const char **regex)
{
	json_t *globs = only("");

	*regex += **regex == '^';
	while (globs && !strchr("|)", **regex)) {
		json_t *tails;

		if (**regex == '$' && strchr("|)", (*regex)[1])) {
			++*regex;
			break;
		}
		tails = piece(regex);
		globs = product(globs, tails);
		json_decref(tails);
	}
	return globs;
}

static json_t *alternatives(const char **regex)
{
	json_t *globs = sequence(regex), *rest;

	if (!globs || **regex != '|')
		return globs;
	++*regex;
	rest = alternatives(regex);
	if (json_array_extend(globs, rest)) {
		json_decref(globs);
		globs = NULL;
	}
	json_decref(rest);
	return globs;
}

json_t *globs_of_regex(const char *regex)
{
	json_t *globs, *glob;
	bool usable;
	size_t i;

	if (!is_word(regex) || strlen(regex) > MAX_REGEX)
		return NULL;
	globs = alternatives(&regex);
	usable = !*regex;
	json_array_foreach(globs, i, glob) {
		usable &= json_string_length(glob) > 0;
	}
	if (usable)
		return globs;
	json_decref(globs);
	return NULL;
}
