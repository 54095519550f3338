// SPDX-License-Identifier: MIT
/* Splits a command into words, with the shell's quotes and none of its expansions. */
#include "compare.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"
#define SHELL_ONLY "|&;<>`$"

/* Copies the word at `at` to `*to`, and returns its end. */
static const char *copy_word(const char *text, const char *at, char **to)
{
	char quote = 0;

	for (; *at && (quote || !strchr(BLANKS, *at)); at++) {
		if (*at == quote)
			quote = 0;
		else if (!quote && strchr("'\"", *at))
			quote = *at;
		else if (*at == '\\' && at[1] &&
			 (!quote || (quote == '"' && strchr("\"\\$`", at[1]))))
			*(*to)++ = *++at;
		else if (!quote && strchr(SHELL_ONLY, *at))
			die_usage("'%c' in '%s' needs a shell\nadd --shell, or quote the character",
				  *at, text);
		else
			*(*to)++ = *at;
	}
	if (quote)
		die_usage("a %c is not closed in '%s'", quote, text);
	*(*to)++ = '\0';
	return at;
}

char **command_words(const char *text, bool with_shell)
{
	static char shell[] = "/bin/sh", option[] = "-c";
	size_t length = strlen(text), most = length / 2 + 4;
	char **words = must(calloc(1, most * sizeof(*words) + length + 1)), **next = words;
	char *to = (char *)(words + most);

	if (with_shell) {
		words[0] = shell;
		words[1] = option;
		words[2] = memcpy(to, text, length + 1);
		return words;
	}
	for (const char *at = text; *(at += strspn(at, BLANKS));) {
		*next++ = to;
		at = copy_word(text, at, &to);
	}
	if (!*words)
		die_usage("a command is empty");
	return words;
}
