// SPDX-License-Identifier: MIT
/* evc EVENTS -- COMMAND, and evc stat COMMAND. */
#include "stat.h"

static int count(char **command)
{
	struct run run = { .scope.argv = command };
	struct evc_plan *plan;
	int status;

	if (!request_has_events())
		request_add(EVC_INPUT_SET, "default");
	run.plan = plan = request_compile();
	explain_raw_codes(plan);
	output_open();
	if (measure(&run)) {
		struct report report = report_of(&run);

		output_report(&report);
		report_free(&report);
	}
	output_close();
	status = run.end->status;
	run_free(&run);
	evc_plan_free(plan);
	return status;
}

static struct cli_arguments parse(const char *usage, bool stop_at_operand, int argc, char **argv)
{
	const struct cli_syntax syntax = {
		.usage = usage,
		.tables = { event_options, output_options, catalog_options },
		.stop_at_operand = stop_at_operand,
	};
	struct cli_arguments arguments;

	failure_status = usage_status = EXIT_EVC_FAILED;
	arguments = parse_options(&syntax, argc, argv);
	if (!arguments.command || !arguments.command[0])
		die_usage("there is no command to count\n%s",
			  stop_at_operand ? "name one, as in: evc stat -e page-faults make"
					  : "put one after --, as in: evc page-faults -- make");
	return arguments;
}

int count_main(int argc, char **argv)
{
	struct cli_arguments arguments =
		parse("usage: evc [OPTIONS] [EVENTS] -- COMMAND...\n", false, argc, argv);

	for (char **events = arguments.operands; *events; events++)
		request_add(EVC_INPUT_EVENTS, *events);
	return count(arguments.command);
}

int stat_main(int argc, char **argv)
{
	return count(parse("usage: evc stat [OPTIONS] [--] COMMAND...\n\n"
			   "Counts events while COMMAND runs, and reports on stderr.\n",
			   true, argc, argv)
			     .command);
}
