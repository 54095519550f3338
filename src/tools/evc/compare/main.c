// SPDX-License-Identifier: MIT
/* evc compare COMMAND... */
#include "compare.h"
#include "sink.h"
#include "spool.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct compare_settings compare_settings = { .print = compare_print_table };

/* These last until evc exits. */
static struct command_comparison comparison;
static char **texts;
static size_t text_count;

static void take_command(const char *text)
{
	texts = must(reallocarray(texts, text_count + 2, sizeof(*texts)));
	texts[text_count++] = copy_text(text);
	texts[text_count] = NULL;
}

static void take_rounds(const struct cli_option *option, const char *value)
{
	compare_settings.rounds = option_number(option, value, 2);
	if (compare_settings.rounds > MOST_ROUNDS)
		die_usage("--%s takes at most %d, since every run is kept", option->name,
			  MOST_ROUNDS);
}

static void take_warmup(const struct cli_option *option, const char *value)
{
	compare_settings.warmup = option_number(option, value, 0);
}

static void take_seconds(const struct cli_option *option, const char *value)
{
	char *end;

	compare_settings.seconds = strtod(value, &end);
	if (*end || !isfinite(compare_settings.seconds) || compare_settings.seconds <= 0)
		die_usage("--%s takes a number of seconds above 0, and '%s' is not one",
			  option->name, value);
}

static void take_format(const struct cli_option *option, const char *value)
{
	static const struct {
		const char *name;
		void (*print)(FILE *out, const struct command_comparison *comparison);
	} formats[] = {
		{ "table", compare_print_table },
		{ "json", compare_print_json },
		{ "markdown", compare_print_markdown },
	};

	for (size_t i = 0; i < ARRAY_SIZE(formats); i++) {
		if (strcmp(formats[i].name, value) == 0) {
			compare_settings.print = formats[i].print;
			return;
		}
	}
	die_usage("--%s takes table, json or markdown, and not '%s'", option->name, value);
}

static const struct cli_option options[] = {
	{ .help = "Runs" },
	{ "repeat", 'r', "N", "run each command N times", .take = take_rounds },
	{ "time", 0, "SECS", "or for this long in all; by default 3 s each, and 10 runs or more",
	  .take = take_seconds },
	{ "warmup", 0, "N", "first run each N times unmeasured", .take = take_warmup },
	{ "pre", 0, "COMMAND", "run this in a shell before each run",
	  .text = &compare_settings.pre },
	{ "post", 0, "COMMAND", "and this after each", .text = &compare_settings.post },
	{ "shell", 0, NULL, "run the commands with sh -c", .flag = &compare_settings.shell },
	{ "show-output", 0, NULL, "do not drop the commands' output",
	  .flag = &compare_settings.show_output },
	{ .help = "Results" },
	{ "format", 0, "FORMAT", "table, json or markdown", .take = take_format },
	{ "save", 0, "FILE", "also write the JSON here, as a baseline",
	  .text = &compare_settings.save },
	{ "baseline", 0, "FILE", "compare with the runs in this file",
	  .text = &compare_settings.baseline },
	{ "fail-if", 0, "LIMIT", "exit with 1 if a change is surely past NAME>+N% or NAME<-N%",
	  .take = gates_take },
	{ 0 },
};

static void parse(int argc, char **argv)
{
	static const struct cli_syntax syntax = {
		.usage = "usage: evc compare [OPTIONS] 'COMMAND' 'COMMAND'...\n"
			 "       evc compare [OPTIONS] --save|--baseline FILE 'COMMAND'...\n\n"
			 "Runs the commands in turn, and tells how each differs from the first in "
			 "time,\n"
			 "memory and events. The verdicts hold at 95% for the whole table.\n",
		.tables = { event_options, options, catalog_options },
		.take_operand = take_command,
	};

	failure_status = usage_status = EXIT_EVC_FAILED;
	for (char **rest = parse_options(&syntax, argc, argv).command; *rest; rest++)
		take_command(*rest);
	if (!text_count)
		die_usage("there is no command to compare\n"
			  "give each as one argument, as in evc compare './old in.txt' './new "
			  "in.txt'");
	if (compare_settings.rounds && compare_settings.seconds)
		die_usage("--repeat and --time exclude each other");
}

static void add_commands(const struct evc_plan *plan)
{
	size_t *references = must(calloc(text_count, sizeof(*references)));

	comparison.cpu = this_cpu();
	comparison.commands = must(calloc(2 * text_count, sizeof(*comparison.commands)));
	if (compare_settings.baseline)
		baseline_read(&comparison, compare_settings.baseline, texts, references);
	for (size_t i = 0; i < text_count; i++) {
		struct compared *command = &comparison.commands[comparison.count++];

		command->text = texts[i];
		command->argv = command_words(texts[i], compare_settings.shell);
		if (command != comparison.commands)
			command->reference = &comparison.commands[references[i]];
		measures_create(command, plan);
	}
	free(references);
}

/* The stream `stdout` would end a failed write with 1, which here means that a limit was passed. */
static void deliver(void (*print)(FILE *out, const struct command_comparison *comparison),
		    const char *path)
{
	char *text = NULL;
	size_t size;
	FILE *out = must(open_memstream(&text, &size));
	int error;

	print(out, &comparison);
	if (fclose(out))
		check(EVC_NO_MEMORY);
	error = path ? sink_write(text, size) ?: sink_close()
		     : write_all(STDOUT_FILENO, text, size);
	free(text);
	if (error)
		die("cannot write the comparison to %s: %s", path ?: "stdout", strerror(error));
}

static int report(void)
{
	int status = signals_interruption() ? STATUS_SIGNALLED + signals_interruption() : 0;

	if (status)
		warn("interrupted after %zu whole round%s%s", comparison.rounds,
		     comparison.rounds == 1 ? "" : "s",
		     compare_settings.save ? ", so nothing is saved" : "");
	if (!comparison.rounds)
		return status;
	comparison_analyse(&comparison);
	if (compare_settings.save && !status)
		deliver(compare_print_json, compare_settings.save);
	deliver(compare_settings.print, NULL);
	return status ?: gates_status(&comparison);
}

int compare_main(int argc, char **argv)
{
	struct evc_plan *plan;
	int status;

	parse(argc, argv);
	plan = measures_compile();
	add_commands(plan);
	gates_check_names(&comparison);
	if (compare_settings.save)
		sink_open_file(compare_settings.save, SINK_REPLACE);
	children_prepare();
	rounds_run(&comparison, plan);
	status = report();
	evc_plan_free(plan);
	return status;
}
