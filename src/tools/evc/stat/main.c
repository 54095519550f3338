// SPDX-License-Identifier: MIT
/* evc EVENTS -- COMMAND, and evc stat COMMAND. */
#include "record.h"
#include "request.h"
#include "required.h"
#include "run_times.h"
#include "stat.h"

#include <stdlib.h>
#include <string.h>

static char **recorded_argv; /* the command line of evc stat record, or NULL */

static bool was_typed(const struct evc_output *output)
{
	for (size_t i = 0; output->span.text && i < request.input_count; i++)
		if (request.inputs[i].kind == EVC_INPUT_EVENTS &&
		    strcmp(request.inputs[i].text, output->span.text) == 0)
			return !(output->flags & EVC_OUTPUT_FOR_METRIC);
	return false;
}

/* perf believes in a PMU called cpu on any machine, and so takes cpu/cycles/ wherever it is. */
static bool is_generic_on_cpu(const char *name)
{
	struct evc_plan *plan = NULL;
	char event[64];
	bool is_generic;

	if (sscanf(name, "cpu/%63[^/]", event) != 1)
		return false;
	is_generic = evc_compile(request_target(), event, NULL, &plan) == EVC_OK &&
		     evc_plan_event(plan, 0)->attr;
	evc_plan_free(plan);
	return is_generic;
}

/* Scripts learn from perf's status whether a machine has an event. A metric may still lack one. */
static void refuse_unavailable(const struct evc_plan *plan)
{
	const struct evc_output *output;

	for (size_t i = 0; (output = evc_plan_output(plan, i)); i++) {
		const char *why = evc_plan_event(plan, output->parts[0])->unavailable;

		if (why && output->part_count == 1 && was_typed(output) &&
		    !is_generic_on_cpu(output->name)) {
			check(evc_diags_add(diags, EVC_SEVERITY_ERROR, output->span, why, NULL));
			exit(usage_status);
		}
	}
}

static struct evc_plan *compile(void)
{
	struct evc_plan *plan = NULL;

	if (settings.no_events && !request_is_empty())
		die_usage(
			"--null counts no events, and some are given\nleave out one or the other");
	request_complete(!settings.no_events);
	if (settings.scope.cpus && !settings.scope.processes && !settings.scope.threads)
		request_add(EVC_INPUT_CPUS, settings.scope.cpus);
	if (settings.each_cgroup)
		request_each_cgroup(settings.each_cgroup);
	request.flags |= EVC_RATIOS | (settings_cover_cores() ? EVC_WHOLE_CORES : 0);
	if (settings.scope.system_wide || settings.scope.cpus)
		request.flags |= EVC_TARGET_CPU;
	check(request_plan(&plan));
	if (acts_as_perf())
		refuse_unavailable(plan);
	return plan;
}

static int count(void)
{
	struct evc_plan *plan = compile();
	int status;

	settings_settle(plan);
	if (shows_run_times && settings.runs < 2)
		die_usage("--table lists the runs of -r\nadd -r with 2 runs or more");
	if (!acts_as_perf() || settings.verbose)
		explain_raw_codes(plan);
	if (settings.control)
		control_open(settings.control);
	report_output_open();
	if (recorded_argv)
		record_open(plan, recorded_argv);
	status = measure_all(plan);
	record_close();
	report_output_close();
	evc_plan_free(plan);
	required_enforce();
	return status;
}

static void refuse_target(const struct cli_option *option, const char *value)
{
	(void)option;
	(void)value;
	die_usage("only this machine can be counted\n"
		  "use --target with --dump-attr, explain, list, decode or emit");
}

static const struct cli_option refused_options[] = {
	{ "target", 0, "NAME|FILE", .take = refuse_target },
	{ .more = unsupported_options },
};

static const struct cli_option no_options[] = { { 0 } };

static char **parse(const char *usage, bool stop_at_operand, int argc, char **argv)
{
	const struct cli_syntax syntax = {
		.usage = usage,
		.tables = { recorded_argv ? record_options : no_options, event_options,
			    measure_options, output_options, catalog_options, refused_options },
		.stop_at_operand = stop_at_operand,
		.take_operand = request_add_events,
	};
	char **command;

	failure_status = usage_status = acts_as_perf() ? EXIT_PERF_USAGE : EXIT_EVC_FAILED;
	command = parse_options(&syntax, argc, argv).command;
	return *command ? command : NULL;
}

int count_main(int argc, char **argv)
{
	settings.scope.argv =
		parse("usage: evc [OPTIONS] [EVENTS] -- COMMAND...\n"
		      "       evc --dump-attr|--dump-ast [OPTIONS] EVENTS\n\n"
		      "Counts EVENTS while COMMAND runs, and reports on stderr. A dump shows how "
		      "they are\n"
		      "encoded, for this machine or a --target; see `evc --dump-attr --help`.\n",
		      false, argc, argv);
	if (!settings.scope.argv && !settings_have_target())
		die_usage("there is no command to count\n"
			  "put one after --, as in `evc page-faults -- make`; "
			  "`evc --help` lists evc's own");
	return count();
}

static int count_words(char **words)
{
	int count = 0;

	while (words[count])
		count++;
	return count;
}

static char **parse_record(char **words)
{
	static char name[] = "evc stat record";
	int count = count_words(words);

	recorded_argv =
		memcpy(must(calloc(count + 1, sizeof(*words))), words, count * sizeof(*words));
	recorded_argv[0] = name;
	return parse(
		"usage: evc stat record [OPTIONS] [--] [COMMAND...]\n\n"
		"Counts as evc stat does, and keeps the counts in a file that perf reads too.\n",
		true, count, words);
}

int stat_main(int argc, char **argv)
{
	char **command =
		parse("usage: evc stat [OPTIONS] [--] COMMAND...\n"
		      "       evc stat [OPTIONS]\n\n"
		      "Counts events while COMMAND runs, and reports on stderr.\n"
		      "With no command, it counts the machine, or the tasks given, until Ctrl-C.\n",
		      true, argc, argv);

	/* The parser has overwritten argv[0]. */
	if (command && (command == argv + 1 || strcmp(command[-1], "--") != 0)) {
		if (strcmp(*command, "report") == 0) {
			failure_status = EXIT_BAD_INPUT;
			usage_status = EXIT_USAGE;
			return stat_report_main(count_words(command), command);
		}
		if (strcmp(*command, "record") == 0)
			command = parse_record(command);
	}
	settings.scope.argv = command;
	return count();
}
