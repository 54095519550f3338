// SPDX-License-Identifier: MIT
/* The tasks of -p and -t. They are not evc's children, so no signal tells of their end. */
#include "cli.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"
#define FIELDS_FROM_STATE_TO_THREADS 17 /* in /proc/PID/stat */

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

/* Returns the fields from the state on, or NULL if the task is gone. */
static const char *read_status(int id, char *text, size_t size)
{
	FILE *file;

	snprintf(text, size, "/proc/%d/stat", id);
	file = fopen(text, "re");
	if (!file)
		return NULL;
	text[fread(text, 1, size - 1, file)] = '\0';
	fclose(file);
	text = strrchr(text, ')');
	return text ? text + strlen(") ") : NULL;
}

/* A zombie has ended, but the other threads of its process may run on. */
static bool is_running(int id, bool whole_process)
{
	char text[1024];
	const char *field = read_status(id, text, sizeof(text));

	if (!field)
		return false;
	if (*field != 'Z' && *field != 'X')
		return true;
	for (int i = 0; field && i < FIELDS_FROM_STATE_TO_THREADS; i++)
		field = strchr(field + 1, ' ');
	return whole_process && field && strtol(field, NULL, 10) > 1;
}

static bool any_is_running(const int *ids, bool whole_process)
{
	while (ids && *ids)
		if (is_running(*ids++, whole_process))
			return true;
	return false;
}

bool tasks_have_ended(const int *processes, const int *threads)
{
	return (processes || threads) && !any_is_running(processes, true) &&
	       !any_is_running(threads, false);
}
