// SPDX-License-Identifier: MIT
#include "cli.h"

#include <stdlib.h>
#include <string.h>

struct request request = { .target.size = sizeof(request.target) };

void request_add(enum evc_input_kind kind, const char *text)
{
	size_t count = request.input_count++;

	if (!(count & (count - 1)))
		request.inputs =
			must(reallocarray(request.inputs, 2 * count + 1, sizeof(*request.inputs)));
	request.inputs[count] = (struct evc_input){ kind, text };
}

bool request_has_events(void)
{
	for (size_t i = 0; i < request.input_count; i++)
		if (request.inputs[i].kind == EVC_INPUT_EVENTS ||
		    (request.inputs[i].kind == EVC_INPUT_SET &&
		     strcmp(request.inputs[i].text, "transaction") == 0))
			return true;
	return false;
}

static void take_input(const struct cli_option *option, const char *value)
{
	request_add(option->code, value ?: option->name);
}

static void take_flag(const struct cli_option *option, const char *value)
{
	(void)value;
	request.flags |= option->code;
}

const struct cli_option event_options[] = {
	{ .help = "Events" },
	{ "event", 'e', "EVENTS", "add these events; it may be repeated", .take = take_input,
	  .code = EVC_INPUT_EVENTS },
	{ "transaction", 'T', NULL, "add the target's transaction counters", .take = take_input,
	  .code = EVC_INPUT_SET },
	{ "strict", 0, NULL, "refuse an event that the target lacks", .take = take_flag,
	  .code = EVC_STRICT },
	{ 0 },
};

const struct cli_option target_options[] = {
	{ .help = "Target" },
	{ "target", 0, "NAME|FILE", "a built-in machine or a snapshot, instead of this machine",
	  .text = &request.target.name },
	{ 0 },
};

struct evc_target *request_target(void)
{
	static struct evc_target *target;

	if (!target)
		check(evc_target_open(&request.target, diags, &target));
	return target;
}

struct evc_plan *request_compile(void)
{
	struct evc_plan *plan = NULL;

	check(evc_compile_inputs(request_target(), request.inputs, request.input_count,
				 request.flags, diags, &plan));
	return plan;
}
