// SPDX-License-Identifier: MIT
/* evc snapshot */
#include "cli.h"

#include <stdlib.h>

static const struct cli_syntax syntax = {
	.usage = "usage: evc snapshot [OPTIONS] > FILE\n\n"
		 "Describes this machine's PMUs, for `evc --target FILE` on any other.\n",
	.tables = { target_options },
};

int snapshot_main(int argc, char **argv)
{
	struct cli_arguments arguments = parse_options(&syntax, argc, argv);
	char *text = NULL;

	if (*arguments.operands || *arguments.command)
		die_usage("a snapshot goes to stdout\nwrite `evc snapshot > FILE`");
	check(evc_target_snapshot(request_target(), NULL, diags, &text));
	fputs(text, stdout);
	free(text);
	return EXIT_SUCCESS;
}
