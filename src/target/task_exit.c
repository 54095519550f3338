// SPDX-License-Identifier: MIT
/* Whether tasks have ended. They need not be the caller's children, so no signal tells of it. */
#include <errno.h>
#include <evc/count.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FIELDS_FROM_STATE_TO_THREADS 17 /* in /proc/PID/stat */

/* Returns the fields from the state on, or NULL if they cannot be read. */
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

/*
 * This needs no descriptor and no right to see the task. A zombie has no working directory, and
 * its folder of threads has a link for each, besides the usual two.
 */
static bool seems_to_run(int id, bool whole_process)
{
	struct stat threads;
	char path[64], target;

	if (kill(id, 0) && errno == ESRCH)
		return false;
	snprintf(path, sizeof(path), "/proc/%d/task", id);
	if (stat(path, &threads) || (whole_process && threads.st_nlink > 2 + 1))
		return true;
	snprintf(path, sizeof(path), "/proc/%d/cwd", id);
	return readlink(path, &target, 1) >= 0 || errno != ENOENT;
}

/* A zombie has ended, but the other threads of its process may run on. */
static bool is_running(int id, bool whole_process)
{
	char text[1024];
	const char *field = read_status(id, text, sizeof(text));

	if (!field)
		return seems_to_run(id, whole_process);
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

bool evc_tasks_have_ended(const int *processes, const int *threads)
{
	return (processes || threads) && !any_is_running(processes, true) &&
	       !any_is_running(threads, false);
}
