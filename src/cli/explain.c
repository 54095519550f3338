// SPDX-License-Identifier: MIT
/* evc explain: which counter each event would get, before anything is run. */
#include "explain.h"

#include <stdlib.h>

static bool as_json, without_trial;
static const char *file;

static const struct cli_option explain_options[] = {
	{ .help = "Explaining" },
	{ "json", 'j', NULL, "print one JSON object for each input", .flag = &as_json },
	{ "file", 'f', "FILE", "take one input from each line; - is stdin", .text = &file },
	{ "no-trial", 0, NULL, "do not check the answer by opening the groups",
	  .flag = &without_trial },
	{ 0 },
};

static const struct cli_syntax syntax = {
	.usage = "usage: evc explain [OPTIONS] EVENTS\n",
	.tables = { explain_options, event_options, target_options },
	.take_operand = request_add_events,
};

const char *explained_name(const struct explained *e, size_t event)
{
	const struct evc_output *output =
		evc_plan_output(e->plan, evc_plan_event(e->plan, event)->output);

	return output ? output->name : "(implied leader)";
}

enum evc_fit final_fit(const struct evc_verdict *group)
{
	return group->trial == EVC_FIT_UNKNOWN ? group->fit : group->trial;
}

/* A weak group is counted even so. */
static bool all_fit(const struct evc_explanation *explanation)
{
	const struct evc_verdict *group;

	for (size_t i = 0; (group = evc_explanation_group(explanation, i)); i++)
		if (final_fit(group) == EVC_DOES_NOT_FIT && !(group->is_weak && group->part_count))
			return false;
	return true;
}

static bool answer(const char *spec)
{
	struct explained e = { 0 };
	bool fits = false;
	int status = evc_compile_inputs(request_target(), request.inputs, request.input_count,
					request.flags, diags, &e.plan);

	if (status == EVC_OK)
		status = evc_explain(request_target(), e.plan,
				     without_trial ? 0 : EVC_EXPLAIN_TRIAL, diags, &e.explanation);
	if (as_json)
		json_begin_answer(spec);
	if (status == EVC_OK) {
		(as_json ? json_explanation : print_explanation)(&e);
		fits = all_fit(e.explanation);
	}
	evc_explanation_free(e.explanation);
	evc_plan_free(e.plan);
	return end_answer(status, as_json) && fits;
}

int explain_main(int argc, char **argv)
{
	struct cli_arguments arguments = parse_options(&syntax, argc, argv);

	if (*arguments.command)
		die_usage("explain runs no command\nremove what follows --");
	if (!file && !request.input_count)
		die_usage("there are no events to explain\ntry `evc explain "
			  "'{cycles,instructions}'`");
	request_target();
	return answer_inputs(file, answer) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
