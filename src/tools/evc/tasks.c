// SPDX-License-Identifier: MIT
/* The tasks of -p and -t. */
#include "cli.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

/* Blanks separate too, as in the output of pidof and pgrep. */
int *tasks_parse(const char *option, const char *text)
{
	int *ids = must(calloc(strlen(text) + 1, sizeof(*ids))), *id = ids;
	const char *rest = text;

	do {
		char *end;
		long long number = strtoll(rest, &end, 10);

		if (number <= 0 || number > INT_MAX || !strchr("," BLANKS, *end))
			die_usage("%s takes ids such as 123,456, and '%s' is no such list", option,
				  text);
		*id++ = (int)number;
		rest = end + strspn(end, "," BLANKS);
	} while (*rest);
	return ids;
}

bool tasks_have_ended(const int *processes, const int *threads)
{
	return evc_tasks_have_ended(processes, threads);
}
