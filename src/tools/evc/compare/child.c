// SPDX-License-Identifier: MIT
/* The processes of a comparison: their streams, and their failures. */
#include "compare.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int null_fd;

/* Each run must find the same input, and a report that is for a program must stay whole. */
static void redirect_streams(void)
{
	dup2(null_fd, STDIN_FILENO);
	if (!compare_settings.show_output) {
		dup2(null_fd, STDOUT_FILENO);
		dup2(null_fd, STDERR_FILENO);
	} else if (compare_settings.print != compare_print_table) {
		dup2(STDERR_FILENO, STDOUT_FILENO);
	}
}

void children_prepare(void)
{
	int opened = open("/dev/null", O_RDWR | O_CLOEXEC);

	/* If evc was started with a stream closed, `opened` has that stream's number. */
	null_fd = opened < 0 ? -1 : fcntl(opened, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
	if (null_fd < 0 || (errno = pthread_atfork(NULL, NULL, redirect_streams)))
		die("cannot send the commands' output to /dev/null: %s", strerror(errno));
	if (opened > STDERR_FILENO)
		close(opened);
	signals_hold();
}

bool child_finish(struct evc_command *child, const char *text, const struct evc_exit **end)
{
	const char *hint = compare_settings.show_output ? "" : "\n--show-output shows what it says";

	check(evc_command_release(child, diags));
	signals_await(child);
	check(evc_command_wait(child, diags, end));
	/* Ctrl-C reaches the command too, which may have ended before evc looked. */
	if ((*end)->status)
		signals_take(NULL);
	if (signals_interruption())
		return false;
	if ((*end)->signal)
		die("'%s' was ended by a signal: %s%s", format_clean("%s", text),
		    strsignal((*end)->signal), hint);
	if ((*end)->status)
		die("'%s' failed with status %d%s", format_clean("%s", text), (*end)->status, hint);
	return true;
}

bool child_run_hook(const char *text)
{
	const struct evc_exit *end;
	struct evc_command *child;
	bool finished;
	char **argv;

	if (!text)
		return true;
	argv = command_words(text, true);
	check(evc_command_fork(argv, diags, &child));
	finished = child_finish(child, text, &end);
	evc_command_free(child);
	free(argv);
	return finished;
}

double child_least_memory(void)
{
	static char no_program[] = "/";
	const struct evc_exit *end;
	struct evc_command *child;
	double least;

	check(evc_command_fork((char *[]){ no_program, NULL }, diags, &child));
	evc_command_release(child, NULL);
	check(evc_command_wait(child, diags, &end));
	least = (double)end->peak_memory;
	evc_command_free(child);
	return least;
}
