// SPDX-License-Identifier: MIT
/* The options of evc mem, and which of its forms they ask for. */
#include "mem.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define USUAL_ROWS 10

struct mem_settings mem = { .memory.size = sizeof(mem.memory), .rows = USUAL_ROWS };

static bool wants_attrs;

static bool is_word(const char *text, size_t length, const char *word)
{
	return length == strlen(word) && strncmp(text, word, length) == 0;
}

static void take_type(const struct cli_option *option, const char *value)
{
	for (const char *rest = value;; rest++) {
		size_t length = strcspn(rest, ",");

		if (is_word(rest, length, "load"))
			mem.memory.flags |= EVC_MEMORY_LOADS;
		else if (is_word(rest, length, "store"))
			mem.memory.flags |= EVC_MEMORY_STORES;
		else
			die_usage("--%s is load, store or load,store, and not '%s'", option->name,
				  value);
		if (!*(rest += length))
			return;
	}
}

static void take_events(const struct cli_option *option, const char *value)
{
	char *earlier = (char *)mem.memory.events;

	(void)option;
	mem.memory.events = format_text("%s%s%s", earlier ?: "", earlier ? "," : "", value);
	free(earlier);
}

static void take_latency(const struct cli_option *option, const char *value)
{
	mem.memory.flags |= EVC_MEMORY_LATENCY;
	mem.memory.min_latency = option_number(option, value, 0);
}

static void take_physical(const struct cli_option *option, const char *value)
{
	(void)option, (void)value;
	mem.memory.flags |= EVC_MEMORY_PHYSICAL;
}

static void take_rate(const struct cli_option *option, const char *value)
{
	*(option->letter == 'c' ? &mem.memory.period : &mem.memory.frequency) =
		option_number(option, value, 1);
	if (mem.memory.period && mem.memory.frequency)
		die_usage("-c and -F exclude each other\nchoose a period or a frequency");
}

static void take_ring(const struct cli_option *option, const char *value)
{
	mem.ring_pages = option_number(option, value, 1);
	if (mem.ring_pages & (mem.ring_pages - 1))
		die_usage("--%s takes a power of two, and %s is not one", option->name, value);
}

static void take_rows(const struct cli_option *option, const char *value)
{
	mem.rows = strcmp(value, "all") == 0 ? SIZE_MAX : (size_t)option_number(option, value, 0);
}

static void take_sort(const struct cli_option *option, const char *value)
{
	for (const char *rest = value;; rest++) {
		size_t length = strcspn(rest, ",");

		if (is_word(rest, length, "line"))
			mem.tables |= EVC_PROFILE_SOURCE_LINES;
		else if (is_word(rest, length, "thread"))
			mem.tables |= EVC_PROFILE_THREADS;
		else if (is_word(rest, length, "cpu"))
			mem.tables |= EVC_PROFILE_CPUS;
		else
			die_usage("--%s takes line, thread and cpu, and not '%s'", option->name,
				  value);
		if (!*(rest += length))
			return;
	}
}

static void take_format(const struct cli_option *option, const char *value)
{
	mem.as_json = strcmp(value, "json") == 0;
	mem.as_folded = strcmp(value, "folded") == 0;
	if (!mem.as_json && !mem.as_folded && strcmp(value, "text") != 0)
		die_usage("--%s is text, json or folded, and not '%s'", option->name, value);
}

static void take_timeout(const struct cli_option *option, const char *value)
{
	mem.timeout = option_number(option, value, 1);
}

/* clang-format off */
static const struct cli_option mem_options[] = {
	{ .help = "Events" },
	{ "type", 't', "load|store", "sample only these; the default is load,store", .take = take_type },
	{ "event", 'e', "EVENTS", "a recipe, or any events; `list` shows the recipes; with -i, which to report", .take = take_events },
	{ "ldlat", 0, "CYCLES", "the least latency of a load to sample; 30 by default", .take = take_latency },
	{ "phys-data", 0, NULL, "take physical addresses too", .take = take_physical },
	{ "count", 'c', "N", "take a sample every N events", .take = take_rate },
	{ "freq", 'F', "HZ", "take about HZ samples a second", .take = take_rate },
	{ "all-user", 0, NULL, "sample user space only", .take = request_take_flag, .code = EVC_ALL_USER },
	{ "all-kernel", 0, NULL, "sample the kernel only", .take = request_take_flag, .code = EVC_ALL_KERNEL },
	{ "dump-attr", 0, NULL, "show the encodings, and sample nothing", .flag = &wants_attrs },

	{ .help = "What to sample" },
	{ "all-cpus", 'a', NULL, "the whole machine", .flag = &mem.system_wide },
	{ "cpu", 'C', "CPUS", "all that runs on these CPUs, as in 0-3,8", .text = &mem.cpus },
	{ "pid", 'p', "PID,...", "these processes, with their threads", .text = &mem.processes },
	{ "timeout", 0, "MS", "stop after MS milliseconds, and end the command", .take = take_timeout },
	{ "mmap-pages", 'm', "PAGES", "the size of each CPU's ring, a power of two", .take = take_ring },
	{ "output", 'o', "FILE", "keep the samples too, as perf.data", .text = &mem.output },
	{ "input", 'i', "FILE", "report on a perf.data instead; - is stdin", .text = &mem.input },

	{ .help = "Report" },
	{ "json", 'j', NULL, "print one JSON object", .flag = &mem.as_json },
	{ "format", 0, "FORMAT", "text, json, or folded stacks for a flame graph", .take = take_format },
	{ "sort", 's', "KEY,...", "add a table by line, thread or cpu", .take = take_sort },
	{ "call-graph", 'g', NULL, "take the callers of each sample, and show them", .flag = &mem.wants_callers },
	{ "symfs", 0, "FOLDER", "read programs and debug files under this folder", .text = &mem.symfs },
	{ "rows", 'n', "N|all", "of each table of code or data; 10 by default", .take = take_rows },
	{ .more = layout_options },
};
/* clang-format on */

static const struct cli_syntax syntax = {
	.usage = "usage: evc mem [OPTIONS] [--] COMMAND...\n"
		 "       evc mem [OPTIONS] -a|-C CPUS|-p PID,...\n"
		 "       evc mem [OPTIONS] -i FILE\n"
		 "       evc mem [OPTIONS] --dump-attr|-e list\n\n"
		 "Samples memory accesses, and says where the data came from.\n",
	.tables = { mem_options, target_options },
	.stop_at_operand = true,
};

static void set_statuses(bool measures)
{
	failure_status = measures ? EXIT_EVC_FAILED : EXIT_BAD_INPUT;
	usage_status = measures ? EXIT_EVC_FAILED : EXIT_USAGE;
}

/* A bad option needs its exit status before all of the options have been read. */
static bool seems_to_measure(char **argv)
{
	static const char *const starts[] = { "-i",   "--input", "--dump",
					      "list", "-elist",	 "--event=list" };

	for (; *argv && strcmp(*argv, "--") != 0; argv++)
		for (size_t i = 0; i < ARRAY_SIZE(starts); i++)
			if (strncmp(*argv, starts[i], strlen(starts[i])) == 0)
				return false;
	return true;
}

static bool has_scope(void)
{
	return mem.command || mem.system_wide || mem.cpus || mem.processes;
}

static void refuse_sampling(const char *form)
{
	if (mem.timeout)
		die_usage("%s samples nothing\nleave out --timeout", form);
	if (has_scope() || mem.output || mem.ring_pages)
		die_usage("%s samples nothing\nleave out the command, and -a, -C, -p, -m and -o",
			  form);
}

static int run_form(void)
{
	const struct evc_memory_options *memory = &mem.memory;
	bool wants_list = memory->events && strcmp(memory->events, "list") == 0;

	set_statuses(!mem.input && !wants_list && !wants_attrs);
	if (mem.input) {
		refuse_sampling("-i");
		if (wants_attrs || wants_list || memory->flags || memory->compile_flags ||
		    memory->period || memory->frequency || request.target.name)
			die_usage("-i reports on samples that are taken already\n"
				  "of the options that choose events, only -e applies");
		return replay();
	}
	if (wants_list || wants_attrs) {
		refuse_sampling(wants_list ? "-e list" : "--dump-attr");
		return wants_list ? list_recipes() : dump_recipe();
	}
	if (request.target.name)
		die_usage("only this machine can be sampled\n"
			  "use --target with --dump-attr or -e list");
	if (!has_scope())
		die_usage("there is nothing to sample\n"
			  "give a command, -a, -C or -p, or a file with -i");
	return sample_live();
}

int mem_main(int argc, char **argv)
{
	char **command;
	int status;

	/* The parser writes over the arguments. */
	mem.command_line = must(calloc(argc + 2, sizeof(*argv)));
	memcpy(mem.command_line, argv - 1, (argc + 1) * sizeof(*argv));
	set_statuses(seems_to_measure(argv));
	if (argc > 1 && (strcmp(argv[1], "record") == 0 || strcmp(argv[1], "report") == 0))
		die_usage("evc mem has no '%s'\nrecord with -o FILE, and report with -i FILE",
			  argv[1]);
	command = parse_options(&syntax, argc, argv).command;
	mem.command = *command ? command : NULL;
	mem.memory.compile_flags = request.flags;
	mem.memory.cpus = mem.cpus;
	if (mem.as_json && mem.as_folded)
		die_usage("--json and --format folded exclude each other\nchoose one");
	if (mem.symfs && access(mem.symfs, X_OK) != 0)
		die("cannot use '%s' for --symfs: %s", mem.symfs, strerror(errno));
	if (mem.wants_callers || mem.as_folded)
		mem.tables |= EVC_PROFILE_STACKS;
	status = run_form();
	free(mem.command_line);
	return status;
}
