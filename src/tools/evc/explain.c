// SPDX-License-Identifier: MIT
/* evc explain: which counter each event would get, before anything is run. */
#include "explain.h"
#include "request.h"

#include <stdlib.h>
#include <string.h>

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
	.usage = "usage: evc explain [OPTIONS] EVENTS\n\n"
		 "Tells which counter each event would get, and which groups cannot fit.\n",
	.tables = { explain_options, event_options, plan_options, target_options },
	.take_operand = request_add_events,
};

static bool output_repeats_pmu(const struct evc_plan *plan, size_t index)
{
	const struct evc_event *event = evc_plan_event(plan, index);
	const struct evc_output *output = evc_plan_output(plan, event->output);

	for (size_t i = 0; event->pmu && i < output->part_count; i++)
		if (output->parts[i] != index &&
		    strcmp(evc_plan_event(plan, output->parts[i])->pmu ?: "", event->pmu) == 0)
			return true;
	return false;
}

char *explained_name(const struct explained *e, size_t index)
{
	const struct evc_event *event = evc_plan_event(e->plan, index);
	struct evc_decoded *decoded;
	char *name;

	if (event->output != EVC_NONE && !(event->attr && output_repeats_pmu(e->plan, index)))
		return format_clean("%s", evc_plan_output(e->plan, event->output)->name);
	check(evc_decode_event(request_target(), event, NULL, &decoded));
	name = format_clean("%s", decoded->name);
	evc_decoded_free(decoded);
	return name;
}

static bool is_split_on(const struct explained *e, const struct evc_metric *metric,
			const struct evc_counters *counters)
{
	const struct evc_verdict *group = NULL;

	for (size_t i = 0; i < metric->input_count; i++) {
		const struct evc_output *input = evc_plan_output(e->plan, metric->inputs[i]);

		for (size_t part = 0; part < input->part_count; part++) {
			const struct evc_assignment *assignment =
				evc_explanation_event(e->explanation, input->parts[part]);

			if (assignment->counters != counters)
				continue;
			if (group && group != assignment->group)
				return true;
			group = assignment->group;
		}
	}
	return false;
}

bool is_split(const struct explained *e, const struct evc_metric *metric)
{
	const struct evc_counters *counters;

	for (size_t i = 0;
	     metric->input_count > 1 && (counters = evc_explanation_pmu(e->explanation, i)); i++)
		if (is_split_on(e, metric, counters))
			return true;
	return false;
}

enum evc_fit final_fit(const struct evc_verdict *group)
{
	return group->trial == EVC_FIT_UNKNOWN ? group->fit : group->trial;
}

/* A weak group that does not fit is broken up, and so is still counted. */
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
	struct json *json;
	bool fits = false;
	int status = request_plan(&e.plan);

	if (status == EVC_OK)
		status = evc_explain(request_target(), e.plan,
				     without_trial ? 0 : EVC_EXPLAIN_TRIAL, diags, &e.explanation);
	json = begin_answer(spec, as_json);
	if (status == EVC_OK) {
		if (json)
			json_explanation(json, &e);
		else
			print_explanation(&e);
		fits = all_fit(e.explanation);
	}
	evc_explanation_free(e.explanation);
	evc_plan_free(e.plan);
	return end_answer(json, status) && fits;
}

int explain_main(int argc, char **argv)
{
	struct cli_arguments arguments = parse_options(&syntax, argc, argv);

	if (*arguments.command)
		die_usage("explain runs no command\nremove what follows --");
	if (!file && request_is_empty())
		die_usage("there are no events to explain\n"
			  "try `evc explain '{cycles,instructions}'`");
	request_complete(!file);
	request_target();
	return answer_inputs(file, answer) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
