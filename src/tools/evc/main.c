// SPDX-License-Identifier: MIT
/* Chooses the command to run. */
#include "cli.h"

#include <string.h>

const struct cli_command commands[] = {
	{ "stat", stat_main, "count a command, with the options of perf stat" },
	{ "compare", compare_main, "tell whether one command is faster than another, and why" },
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

static const struct cli_command *choose_command(char **argv)
{
	static const struct cli_command dump = { .main = dump_main },
					count = { .main = count_main },
					script = { "script", perf_script_main, NULL };

	for (const struct cli_command *command = commands; command->name; command++)
		if (strcmp(argv[1], command->name) == 0)
			return command;
	if (acts_as_perf() && strcmp(argv[1], script.name) == 0)
		return &script;
	refuse_perf_command(argv[1]);
	return asks_for_dump(argv) ? &dump : &count;
}

int main(int argc, char **argv)
{
	const struct cli_command *command;
	int status;

	diags = must(evc_diags_new());
	advise_flags(diags);
	argv = take_perf_words(&argc, argv);
	if (argc < 2)
		die_usage("there is nothing to do\n"
			  "try `evc task-clock,page-faults -- ls`, or `evc --help`");
	command = choose_command(argv);
	stdout_guard(command->main != count_main && command->main != stat_main);
	status = command->name ? command->main(argc - 1, argv + 1) : command->main(argc, argv);
	flush_diags();
	return status;
}
