// SPDX-License-Identifier: MIT
/* evc --dump-attr and --dump-ast: show what a string means, and open nothing. */
#include "dump.h"
#include "request.h"

#include <stdlib.h>

static bool wants_attrs, wants_tree, as_json;
static const char *file;

static const struct cli_option dump_options[] = {
	{ .help = "Showing" },
	{ "dump-attr", 0, NULL, "show the encodings", .flag = &wants_attrs },
	{ "dump-ast", 0, NULL, "show the syntax tree", .flag = &wants_tree },
	{ "json", 'j', NULL, "print one JSON object for each input", .flag = &as_json },
	{ "file", 'f', "FILE", "take one input from each line; - is stdin", .text = &file },
	{ 0 },
};

static const struct cli_syntax syntax = {
	.usage = "usage: evc --dump-attr [OPTIONS] EVENTS\n"
		 "       evc --dump-ast [OPTIONS] EVENTS\n",
	.tables = { dump_options, event_options, plan_options, target_options },
	.take_operand = request_add_events,
};

static int show_tree(struct json *json, const char *spec)
{
	struct evc_ast *ast;
	int status = evc_parse(spec, diags, &ast);

	if (status != EVC_OK)
		return status;
	dump_tree(json, ast);
	evc_ast_free(ast);
	return EVC_OK;
}

static int show_attrs(struct json *json)
{
	struct evc_plan *plan;
	int status = request_plan(&plan);

	if (status != EVC_OK)
		return status;
	status = dump_plan(json, plan);
	evc_plan_free(plan);
	return status;
}

/* Answers for the inputs gathered so far, which read as `spec`. */
static bool answer(const char *spec)
{
	struct json *json = begin_answer(spec, as_json);
	int status = wants_tree ? show_tree(json, spec) : EVC_OK;

	if (status == EVC_OK && wants_attrs)
		status = show_attrs(json);
	return end_answer(json, status);
}

int dump_main(int argc, char **argv)
{
	struct cli_arguments arguments = parse_options(&syntax, argc, argv);

	if (*arguments.command)
		die_usage("a dump runs no command\nremove what follows --");
	if (!wants_attrs && !wants_tree)
		die_usage("say what to dump: --dump-attr or --dump-ast");
	if (wants_tree && request_has(EVC_INPUT_METRICS))
		die_usage("--dump-ast shows events, and not metrics\nuse --dump-attr");
	if (!file && request_is_empty())
		die_usage("there are no events to show\ntry `evc --dump-attr cycles:u`");
	request_complete(!file);
	if (wants_attrs)
		request_target();
	return answer_inputs(file, answer) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
