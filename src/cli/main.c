// SPDX-License-Identifier: MIT
#include "cli.h"

#include <errno.h>
#include <string.h>

const struct cli_command commands[] = {
	{ "stat", stat_main, "count a command, with the options of perf stat" },
	{ "mem", mem_main, "sample memory accesses, and say where the data came from" },
	{ "explain", explain_main, "tell whether events fit the counters, before a run" },
	{ "list", list_main, "list events, PMUs and built-in targets" },
	{ "decode", decode_main, "name an attr, or say what a data source means" },
	{ "emit", emit_main, "write C, Rust or Go that has the encodings of events" },
	{ "snapshot", snapshot_main, "describe this machine, to compile for it elsewhere" },
	{ 0 },
};

/* With no command's name, evc counts, unless it is only asked to show what it would count. */
static bool asks_for_dump(char **argv)
{
	for (; *argv && strcmp(*argv, "--") != 0; argv++)
		if (strncmp(*argv, "--dump-", strlen("--dump-")) == 0)
			return true;
	return false;
}

static int run(int argc, char **argv)
{
	if (argc < 2)
		die_usage("there is nothing to do\n"
			  "try `evc task-clock,page-faults -- ls`, or `evc --help`");
	for (const struct cli_command *command = commands; command->name; command++)
		if (strcmp(argv[1], command->name) == 0)
			return command->main(argc - 1, argv + 1);
	return asks_for_dump(argv) ? dump_main(argc, argv) : count_main(argc, argv);
}

int main(int argc, char **argv)
{
	int status;

	diags = must(evc_diags_new());
	status = run(argc, argv);
	flush_diags();
	if (fflush(stdout) != 0 || ferror(stdout))
		die("cannot write the output: %s", strerror(errno));
	return status;
}
