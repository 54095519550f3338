// SPDX-License-Identifier: MIT
/* A stdout that reports a failed write with its errno, which stdio and exit() would lose. */
#include "spool.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool was_closed; /* so that descriptor 1 may be some other file by now */

/* It may run within exit() or flush_diags(), and so calls neither. */
static ssize_t write_or_exit(void *cookie, const char *text, size_t size)
{
	int error = was_closed ? EBADF : write_all(STDOUT_FILENO, text, size);

	(void)cookie;
	if (error) {
		fprintf(stderr, "error: cannot write the output: %s\n", strerror(error));
		_exit(EXIT_BAD_INPUT);
	}
	return (ssize_t)size;
}

void stdout_guard(bool is_main_output)
{
	stdout = must(fopencookie(NULL, "w", (cookie_io_functions_t){ .write = write_or_exit }));
	/* A measurement prints only its help here, so it skips the system call. */
	if (!is_main_output)
		return;
	if (isatty(STDOUT_FILENO))
		setvbuf(stdout, NULL, _IOLBF, 0);
	else
		was_closed = errno == EBADF;
}
