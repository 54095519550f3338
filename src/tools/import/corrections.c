// SPDX-License-Identifier: MIT
// Applies the rows of corrections.def.
#include "import.h"

#include <fnmatch.h>

static const struct {
	const char *models, *conditions, *key, *value;
} entries[] = {
#define ENTRY(...) { __VA_ARGS__ },
#define CPU(...)
#include "corrections.def"
#undef ENTRY
#undef CPU
};

static const struct {
	const char *models, *wrong, *right;
} cpus[] = {
#define ENTRY(...)
#define CPU(...) { __VA_ARGS__ },
#include "corrections.def"
#undef ENTRY
#undef CPU
};

static bool has_word(const char *words, const char *word)
{
	while (*words) {
		size_t length = strcspn(words, " ");

		if (length == strlen(word) && strncmp(words, word, length) == 0)
			return true;
		words += length + (words[length] == ' ');
	}
	return false;
}

static bool meets(const json_t *fields, const char *conditions)
{
	char *copy = must(strdup(conditions)), *rest = copy;
	bool met = true;

	while (met && rest) {
		char *glob = strsep(&rest, " ");
		const json_t *value = json_object_get(fields, strsep(&glob, "="));
		const char *text = value ? json_string_value(value) : "";

		met = text && fnmatch(glob, text, FNM_CASEFOLD) == 0;
	}
	free(copy);
	return met;
}

void correct_entry(const char *model, json_t *fields)
{
	for (size_t i = 0; i < ARRAY_SIZE(entries); i++)
		if (has_word(entries[i].models, model) && meets(fields, entries[i].conditions))
			json_object_set_new(fields, entries[i].key,
					    must(json_string(entries[i].value)));
}

const char *corrected_patterns(const char *model, const char *pattern)
{
	for (size_t i = 0; i < ARRAY_SIZE(cpus); i++)
		if (has_word(cpus[i].models, model) && strcmp(cpus[i].wrong, pattern) == 0)
			return cpus[i].right;
	return NULL;
}
