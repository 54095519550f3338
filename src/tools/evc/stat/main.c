// SPDX-License-Identifier: MIT
/* evc EVENTS -- COMMAND, and evc stat COMMAND. */
#include "request.h"
#include "stat.h"

#include <string.h>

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
	return plan;
}

static int count(void)
{
	struct evc_plan *plan = compile();
	int status;

	settings_settle(plan);
	explain_raw_codes(plan);
	if (settings.control)
		control_open(settings.control);
	report_output_open();
	status = measure_all(plan);
	report_output_close();
	evc_plan_free(plan);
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

static char **parse(const char *usage, bool stop_at_operand, int argc, char **argv)
{
	const struct cli_syntax syntax = {
		.usage = usage,
		.tables = { event_options, measure_options, output_options, catalog_options,
			    refused_options },
		.stop_at_operand = stop_at_operand,
		.take_operand = request_add_events,
	};
	char **command;

	failure_status = usage_status = EXIT_EVC_FAILED;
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

int stat_main(int argc, char **argv)
{
	char **command =
		parse("usage: evc stat [OPTIONS] [--] COMMAND...\n"
		      "       evc stat [OPTIONS]\n\n"
		      "Counts events while COMMAND runs, and reports on stderr.\n"
		      "With no command, it counts the machine, or the tasks given, until Ctrl-C.\n",
		      true, argc, argv);

	/* The parser has overwritten argv[0]. */
	if (command && (command == argv + 1 || strcmp(command[-1], "--") != 0))
		refuse_perf_subcommand(*command);
	settings.scope.argv = command;
	return count();
}
