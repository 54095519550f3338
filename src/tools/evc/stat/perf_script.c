// SPDX-License-Identifier: MIT
/* `perf script`, in perf's place, for a file of counts: a line for each counter of each round. */
#include "record.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#define ANY_THREAD (-1) /* the reader does not tell threads apart */

static const char *typed_path;

static const struct cli_option script_options[] = {
	{ "input", 'i', "FILE", "read that, and not perf.data; - is stdin", .text = &typed_path },
	{ 0 },
};

static void print_round(const struct evc_stat_header *header, const struct evc_stat_round *round)
{
	for (const struct evc_stat_count *c = round->counts; c < round->counts + round->count;
	     c++) {
		char *name = format_clean("%s", header->events[c->event].name);

		printf("%3d %8d %15" PRIu64 " %15" PRIu64 " %15" PRIu64 " %15" PRIu64 " %s\n",
		       c->cpu, ANY_THREAD, c->value, c->enabled, c->running, round->time, name);
		free(name);
	}
}

int perf_script_main(int argc, char **argv)
{
	const struct cli_syntax syntax = {
		.usage = "usage: perf script [-i FILE]\n\n"
			 "Lists the counts that stat record wrote. For samples, use perf itself.\n",
		.tables = { script_options },
	};
	const struct evc_recording_options options = { sizeof(options), getenv("TMPDIR") };
	struct cli_arguments arguments = parse_options(&syntax, argc, argv);
	const struct evc_stat_round *round;
	struct evc_stat_file *file;

	if (*arguments.operands || *arguments.command)
		die_usage("evc runs no scripts\nuse perf itself");
	check(evc_stat_file_open(record_path(typed_path, STDIN_FILENO), &options, diags, &file));
	printf("%3s %8s %15s %15s %15s %15s %s\n", "CPU", "THREAD", "VAL", "ENA", "RUN", "TIME",
	       "EVENT");
	for (size_t i = 0; (round = evc_stat_file_round(file, i)); i++)
		print_round(evc_stat_file_header(file), round);
	evc_stat_file_close(file);
	return 0;
}
