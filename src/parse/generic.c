// SPDX-License-Identifier: MIT
#include "generic.h"

#include <evc/plan.h>

#define CLOCK_ROWS 3
#define REASON_SHIFT 8
#define ABORT(kind, reason) ((kind) | (reason) << REASON_SHIFT)

/* clang-format off */
const struct generic_event generic_events[] = {
	{ "transaction-start",		{ "tx-start" },		NODE_TRANSACTION, TRANSACTION_START },
	{ "transaction-commit",		{ "tx-commit" },	NODE_TRANSACTION, TRANSACTION_COMMIT },
	{ "transaction-abort-all",	{ "tx-abort", "tx-aborts" }, NODE_TRANSACTION, TRANSACTION_ABORT },
	{ "transaction-abort-conflict",	{ "tx-conflict" },	NODE_TRANSACTION, ABORT(TRANSACTION_ABORT, ABORT_CONFLICT) },
	{ "transaction-abort-capacity",	{ "tx-capacity" },	NODE_TRANSACTION, ABORT(TRANSACTION_ABORT, ABORT_CAPACITY) },
	{ "elision-start",		{ "le-start" },		NODE_TRANSACTION, ELISION_START },
	{ "elision-commit",		{ "le-commit" },	NODE_TRANSACTION, ELISION_COMMIT },
	{ "elision-abort-all",		{ "le-abort", "le-aborts" }, NODE_TRANSACTION, ELISION_ABORT },
	{ "elision-abort-conflict",	{ "le-conflict" },	NODE_TRANSACTION, ABORT(ELISION_ABORT, ABORT_CONFLICT) },
	{ "elision-abort-capacity",	{ "le-capacity" },	NODE_TRANSACTION, ABORT(ELISION_ABORT, ABORT_CAPACITY) },

	{ "cycles",			{ "cpu-cycles" },		NODE_HARDWARE, 0 },
	{ "instructions",		{ "" },				NODE_HARDWARE, 1 },
	{ "cache-references",		{ "" },				NODE_HARDWARE, 2 },
	{ "cache-misses",		{ "" },				NODE_HARDWARE, 3 },
	{ "branches",			{ "branch-instructions" },	NODE_HARDWARE, 4 },
	{ "branch-misses",		{ "" },				NODE_HARDWARE, 5 },
	{ "bus-cycles",			{ "" },				NODE_HARDWARE, 6 },
	{ "stalled-cycles-frontend",	{ "idle-cycles-frontend" },	NODE_HARDWARE, 7 },
	{ "stalled-cycles-backend",	{ "idle-cycles-backend" },	NODE_HARDWARE, 8 },
	{ "ref-cycles",			{ "" },				NODE_HARDWARE, 9 },

	{ "cpu-clock",			{ "" },			NODE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK },
	{ "task-clock",			{ "" },			NODE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK },
	{ "page-faults",		{ "faults" },		NODE_SOFTWARE, 2 },
	{ "context-switches",		{ "cs" },		NODE_SOFTWARE, PERF_COUNT_SW_CONTEXT_SWITCHES },
	{ "cpu-migrations",		{ "migrations" },	NODE_SOFTWARE, PERF_COUNT_SW_CPU_MIGRATIONS },
	{ "minor-faults",		{ "" },			NODE_SOFTWARE, 5 },
	{ "major-faults",		{ "" },			NODE_SOFTWARE, 6 },
	{ "alignment-faults",		{ "" },			NODE_SOFTWARE, 7 },
	{ "emulation-faults",		{ "" },			NODE_SOFTWARE, 8 },
	{ "dummy",			{ "" },			NODE_SOFTWARE, PERF_COUNT_SW_DUMMY },
	{ "bpf-output",			{ "" },			NODE_SOFTWARE, 10 },
	{ "cgroup-switches",		{ "" },			NODE_SOFTWARE, PERF_COUNT_SW_CGROUP_SWITCHES },

	/* Only these CLOCK_ROWS have an underscore, as nearly all of the vendors' names do. */
	{ "duration_time",		{ "" },			NODE_TOOL, EVC_DURATION_TIME },
	{ "user_time",			{ "" },			NODE_TOOL, EVC_USER_TIME },
	{ "system_time",		{ "" },			NODE_TOOL, EVC_SYSTEM_TIME },
	{ "", { "" }, NODE_NAME, 0 },
};
/* clang-format on */

static bool same_name(const char *ours, const char *typed, bool any_case)
{
	return (any_case ? strcasecmp : strcmp)(ours, typed) == 0;
}

/* Every other name comes here too, so most rows are passed by their first letters alone. */
const struct generic_event *generic_find(const char *name, bool any_case)
{
	const struct generic_event *event = generic_events;
	int initial = any_case ? *name | 0x20 : *name;

	if (initial < 'a' || initial > 'z')
		return NULL;
	if (strchr(name, '_'))
		event += ARRAY_SIZE(generic_events) - 1 - CLOCK_ROWS;
	for (; *event->name; event++) {
		if (*event->name == initial && same_name(event->name, name, any_case))
			return event;
		FOR_ARRAY(alias, event->aliases)
			if (**alias == initial && same_name(*alias, name, any_case))
				return event;
	}
	return NULL;
}

const struct generic_event *generic_of_config(enum node_kind kind, uint64_t config)
{
	for (const struct generic_event *event = generic_events; *event->name; event++)
		if (event->kind == kind && event->config == config)
			return event;
	return NULL;
}

void generic_to_node(const struct generic_event *event, struct node *node)
{
	node->kind = event->kind;
	if (event->kind == NODE_TRANSACTION) {
		node->transaction.kind = event->config & low_bits(REASON_SHIFT);
		node->transaction.reason = event->config >> REASON_SHIFT;
	} else {
		node->type = event->kind == NODE_SOFTWARE ? PERF_TYPE_SOFTWARE : PERF_TYPE_HARDWARE;
		node->config = event->config;
	}
}

uint32_t transaction_config(struct transaction transaction)
{
	return ABORT(transaction.kind, transaction.reason);
}

size_t transaction_index(struct transaction transaction)
{
	return generic_of_config(NODE_TRANSACTION, transaction_config(transaction)) -
	       generic_events;
}

bool raw_parse(const char *name, uint64_t *config)
{
	return name[0] == 'r' && text_number(name + 1, 16, config, NULL) == NUMBER_OK;
}
