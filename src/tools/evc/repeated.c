// SPDX-License-Identifier: MIT
#include "repeated.h"

#include <stdlib.h>
#include <string.h>

struct texts {
	const char **at;
	size_t count;
};

static struct texts files, lists;

static const char *keep(struct texts *texts, const char *text)
{
	texts->at = must(reallocarray(texts->at, texts->count + 1, sizeof(*texts->at)));
	return texts->at[texts->count++] = text;
}

static const char *join_lists(const struct cli_option *option, const char *value)
{
	return keep(&lists, format_text("%s,%s", *option->text, value));
}

static const char *add_file(const struct cli_option *option, const char *value)
{
	keep(&files, *option->text);
	return value;
}

static const char *warn_of_loss(const struct cli_option *option, const char *value)
{
	warn("--%s takes one value, so '%s' replaces '%s'", option->name, value, *option->text);
	return value;
}

/* For any other option the last value wins, so that a user can override an alias or a wrapper. */
static const struct {
	const char *name;
	const char *(*repeat)(const struct cli_option *option, const char *value);
} rules[] = {
	{ "cpu", join_lists },	     { "pid", join_lists },
	{ "tid", join_lists },	     { "for-each-cgroup", join_lists },
	{ "file", add_file },	     { "input", warn_of_loss },
	{ "target", warn_of_loss },  { "cpuid", warn_of_loss },
	{ "pmu", warn_of_loss },     { "unit", warn_of_loss },
	{ "pre", warn_of_loss },     { "post", warn_of_loss },
	{ "control", warn_of_loss },
};

const char *repeated_value(const struct cli_option *option, const char *value)
{
	if (!*option->text || !option->name || strcmp(*option->text, value) == 0)
		return value;
	for (size_t i = 0; i < ARRAY_SIZE(rules); i++)
		if (strcmp(rules[i].name, option->name) == 0)
			return rules[i].repeat(option, value);
	return value;
}

const char *repeated_file(size_t index)
{
	return index < files.count ? files.at[index] : NULL;
}
