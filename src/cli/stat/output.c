// SPDX-License-Identifier: MIT
#include "stat.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static FILE *out;

const struct cli_option output_options[] = {
	{ 0 },
};

void output_open(void)
{
	out = stderr;
}

/* In one write, so that it does not mingle with the output of whatever is still running. */
void output_report(const struct report *report)
{
	char *text = NULL;
	size_t size = 0;
	FILE *page = must(open_memstream(&text, &size));

	print_table(page, report, use_colour(out));
	if (fclose(page) || fwrite(text, 1, size, out) != size)
		die("cannot write the report: %s", strerror(errno));
	free(text);
}

void output_close(void)
{
	if (fflush(out))
		die("cannot write the report: %s", strerror(errno));
}
