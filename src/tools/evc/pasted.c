// SPDX-License-Identifier: MIT
/* The messages quote the word, so the library's hint names the character in it. */
#include "pasted.h"
#include "cli.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

static const char *const dashes[] = { "\u2010", "\u2011", "\u2012", "\u2013", "\u2014",
				      "\u2015", "\u2212", "\uff0d", NULL };
static const char *const blanks[] = { "\u00a0", "\u2002", "\u2003", "\u2009", "\u200b",
				      "\u200c", "\u200d", "\u200e", "\u202f", "\u2060",
				      "\u3000", "\ufeff", NULL };

/* What follows the first of `starts` that `text` begins with, or NULL. */
static const char *after_any(const char *text, const char *const *starts)
{
	for (; *starts; starts++)
		if (strncmp(text, *starts, strlen(*starts)) == 0)
			return text + strlen(*starts);
	return NULL;
}

static bool is_option(const char *text)
{
	return text[0] == '-' && (text[1] == '-' || isalpha((unsigned char)text[1]));
}

static bool has_unicode_blank(const char *word)
{
	const char *rest = after_any(word, blanks);

	if (rest && !*rest)
		return true;
	for (const struct cli_command *command = commands; command->name; command++) {
		size_t length = strlen(command->name);

		if (rest && strcmp(rest, command->name) == 0)
			return true;
		if (strncmp(word, command->name, length) == 0 && after_any(word + length, blanks))
			return true;
	}
	/* The output of perf that is pasted for `evc decode` may quote a command line. */
	for (const char *at = word; *at && !strchr(" \n", *at); at++)
		if ((rest = after_any(at, blanks)) && is_option(rest))
			return true;
	return false;
}

/* A shell leaves such a word if a backslash is quoted, or is followed by a blank or a CR. */
static bool is_broken_continuation(const char *word)
{
	size_t length = strspn(word, "\\ \t\r\n");

	return length && (!word[length] || is_option(word + length));
}

void refuse_damaged_word(const char *word)
{
	const char *problem = after_any(word, dashes)	? "is not an option"
			      : has_unicode_blank(word) ? "is one word to the shell"
							: NULL;

	if (problem && access(word, F_OK) != 0)
		die_usage("'%s' %s", word, problem);
	if (is_broken_continuation(word))
		die_usage(
			"the argument '%s' looks like the remains of a backslash-newline\n"
			"a backslash goes on to the next line only if no space or carriage return "
			"follows it; join the lines",
			word);
}

void refuse_pasted_command(const char *word)
{
	static const char *const starts[] = { "$", "sudo", "perf", "evc" };

	for (size_t i = 0; i < ARRAY_SIZE(starts); i++)
		if (strcmp(word, starts[i]) == 0)
			die_usage("'%s' begins a command line, and is not an event\n"
				  "write evc in place of perf, as in `evc stat -e cycles ls`",
				  word);
}
