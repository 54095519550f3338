// SPDX-License-Identifier: MIT
/* evc snapshot */
#include "cli.h"

#include <stdlib.h>

static bool tracepoints;

static const struct cli_option options[] = {
	{ .help = "Contents" },
	{ "tracepoints", 0, NULL, "add each tracepoint's id and fields", .flag = &tracepoints },
	{ 0 },
};

static const struct cli_syntax syntax = {
	.usage = "usage: evc snapshot [OPTIONS] > FILE\n\n"
		 "Describes this machine's PMUs, for `evc --target FILE` on any other.\n",
	.tables = { options, target_options },
};

int snapshot_main(int argc, char **argv)
{
	struct cli_arguments arguments = parse_options(&syntax, argc, argv);
	struct evc_snapshot_options wanted = { sizeof(wanted),
					       tracepoints ? EVC_SNAPSHOT_TRACEPOINTS : 0 };
	char *text = NULL;

	if (*arguments.operands || *arguments.command)
		die_usage("a snapshot goes to stdout\nwrite `evc snapshot > FILE`");
	check(evc_target_snapshot(request_target(), &wanted, diags, &text));
	fputs(text, stdout);
	free(text);
	return EXIT_SUCCESS;
}
