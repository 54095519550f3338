// SPDX-License-Identifier: MIT
/* evc emit */
#include "sink.h"

#include <stdlib.h>
#include <string.h>

static struct evc_emit_options wanted = { .size = sizeof(wanted) };
static const char *path;

static const struct cli_option options[] = {
	{ .help = "Code" },
	{ "lang", 0, "c|rust|go", "the language; by default that of FILE's suffix, or C",
	  .text = &wanted.language },
	{ "prefix", 0, "NAME", "how C's names begin, or Go's package; counters by default",
	  .text = &wanted.prefix },
	{ "output", 'o', "FILE", "write to FILE instead of stdout", .text = &path },
	{ 0 },
};

static const struct cli_syntax syntax = {
	.usage = "usage: evc emit [OPTIONS] EVENTS\n\n"
		 "Writes source code that has these events' encodings, and needs no evc.\n"
		 "It has no formulas or cgroups, so -M, --topdown and -G are refused.\n",
	.tables = { options, event_options, target_options },
	.take_operand = request_add_events,
};

static const char *language_of(const char *file)
{
	const char *suffix = strrchr(file, '.') ?: "";

	if (strcasecmp(suffix, ".rs") == 0)
		return "rust";
	return strcasecmp(suffix, ".go") == 0 ? "go" : NULL;
}

static void save(const char *text)
{
	int error;

	sink_open_file(path, SINK_REPLACE);
	error = sink_write(text, strlen(text)) ?: sink_close();
	if (error)
		die("cannot write %s: %s", path, strerror(error));
}

int emit_main(int argc, char **argv)
{
	struct cli_arguments arguments = parse_options(&syntax, argc, argv);
	struct evc_plan *plan;
	char *text = NULL;

	if (*arguments.command)
		die_usage("evc emit runs no command\nremove what follows --");
	if (!request_has_events())
		die_usage("there are no events to emit\ntry `evc emit page-faults:u`");
	if (path && !wanted.language)
		wanted.language = language_of(path);
	plan = request_compile();
	check(evc_emit(request_target(), plan, &wanted, diags, &text));
	if (path && strcmp(path, "-") != 0)
		save(text);
	else
		fputs(text, stdout);
	free(text);
	evc_plan_free(plan);
	return EXIT_SUCCESS;
}
