// SPDX-License-Identifier: MIT
/* The options that say what to compile, and for which target. */
#include "request.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define FIRST_LEVEL "TopdownL1"
#define INSTALLED "evc/catalogs"

struct request request = { .target.size = sizeof(request.target) };

void request_add(enum evc_input_kind kind, const char *text)
{
	size_t count = request.input_count++;

	if (!(count & (count - 1)))
		request.inputs =
			must(reallocarray(request.inputs, 2 * count + 1, sizeof(*request.inputs)));
	request.inputs[count] = (struct evc_input){ kind, text };
}

void request_add_events(const char *events)
{
	request_add(EVC_INPUT_EVENTS, events);
}

bool request_has(enum evc_input_kind kind)
{
	for (size_t i = 0; i < request.input_count; i++)
		if (request.inputs[i].kind == kind)
			return true;
	return false;
}

static bool has_set(const char *name)
{
	for (size_t i = 0; i < request.input_count; i++)
		if (request.inputs[i].kind == EVC_INPUT_SET &&
		    strcmp(request.inputs[i].text, name) == 0)
			return true;
	return false;
}

bool request_has_events(void)
{
	return request_has(EVC_INPUT_EVENTS) || request_has(EVC_INPUT_METRICS) ||
	       has_set("transaction") || has_set("default");
}

static void take_input(const struct cli_option *option, const char *value)
{
	request_add(option->code, value ?: option->name);
}

/* To perf, the cores of any machine are called cpu, even if they have no PMU. */
static void take_core_type(const struct cli_option *option, const char *value)
{
	if (!acts_as_perf() || strcmp(value, "cpu") != 0)
		take_input(option, value);
}

static size_t detail;

bool request_is_empty(void)
{
	for (size_t i = 0; i < request.input_count; i++)
		if (request.inputs[i].kind != EVC_INPUT_CPUS &&
		    request.inputs[i].kind != EVC_INPUT_PMU_FILTER)
			return false;
	return !detail;
}

static void take_detail(const struct cli_option *option, const char *value)
{
	(void)option, (void)value;
	detail++;
}

static char topdown_group[sizeof("TopdownL2147483647")] = FIRST_LEVEL;

static void take_topdown_level(const struct cli_option *option, const char *value)
{
	snprintf(topdown_group, sizeof(topdown_group), "TopdownL%d",
		 option_number(option, value, 0) ?: 1);
}

static void take_topdown(const struct cli_option *option, const char *value)
{
	(void)option, (void)value;
	request.topdown = true;
	request_add(EVC_INPUT_METRICS, topdown_group);
}

void request_take_flag(const struct cli_option *option, const char *value)
{
	(void)value;
	request.flags |= option->code;
	if (request.flags & EVC_ALL_USER && request.flags & EVC_ALL_KERNEL)
		die_usage("--all-user and --all-kernel exclude each other\n"
			  "with neither, both are counted");
}

const struct cli_option event_options[] = {
	{ .help = "Events" },
	{ "event", 'e', "EVENTS", "add these events; it may be repeated", .take = take_input,
	  .code = EVC_INPUT_EVENTS },
	{ "metrics", 'M', "METRICS", "add these metrics, groups of them or NAME=FORMULA",
	  .take = take_input, .code = EVC_INPUT_METRICS },
	{ "topdown", 0, NULL, "add the metrics of TopDown's first level", .take = take_topdown },
	{ "td-level", 0, "N", "or those of level N; past 2, from a catalog",
	  .take = take_topdown_level },
	{ "transaction", 'T', NULL, "add the target's transaction counters", .take = take_input,
	  .code = EVC_INPUT_SET },
	{ "default", 0, NULL, "add the events that stat counts when it is given none",
	  .take = take_input, .code = EVC_INPUT_SET },
	{ "detailed", 'd', NULL, "add cache events; up to three times for more",
	  .take = take_detail },
	{ "pfm-events", 0, "EVENTS", .take = take_input, .code = EVC_INPUT_EVENTS },
	{ "filter", 0, "FILTER", "count the tracepoints before it only when FILTER holds",
	  .take = take_input, .code = EVC_INPUT_FILTER },
	{ "cgroup", 'G', "NAME,...", "count the events before it in these cgroups, one for each",
	  .take = take_input, .code = EVC_INPUT_CGROUPS },
	{ "all-user", 0, NULL, "add :u to events that name no privilege level",
	  .take = request_take_flag, .code = EVC_ALL_USER },
	{ "all-kernel", 0, NULL, "add :k to them", .take = request_take_flag,
	  .code = EVC_ALL_KERNEL },
	{ "cputype", 0, "TYPE", "count on this type of core alone, such as core or atom",
	  .take = take_core_type, .code = EVC_INPUT_PMU_FILTER },
	{ "pmu-filter", 0, "PMU", "count the events that this PMU has on it alone",
	  .take = take_input, .code = EVC_INPUT_PMU_FILTER },
	{ "metric-no-group", 0, NULL, "do not group the events of a metric",
	  .take = request_take_flag, .code = EVC_UNGROUPED_METRICS },
	{ "metric-no-merge", 0, NULL, "do not let metrics share a group", .take = request_take_flag,
	  .code = EVC_UNMERGED_METRICS },
	{ "metric-no-threshold", 0, NULL, "do not judge metrics by their thresholds",
	  .take = request_take_flag, .code = EVC_NO_THRESHOLDS },
	{ "strict", 0, NULL, "refuse an event that the target lacks", .take = request_take_flag,
	  .code = EVC_STRICT },
	{ 0 },
};

const struct cli_option plan_options[] = {
	{ "all-cpus", 'a', NULL, "use the formulas for whole cores, as stat -a does",
	  .take = request_take_flag, .code = EVC_WHOLE_CORES | EVC_TARGET_CPU },
	{ "cpu", 'C', "CPUS", "take a raw code for the core type of these CPUs, as stat -C does",
	  .take = take_input, .code = EVC_INPUT_CPUS },
	{ 0 },
};

static void add_catalog(const char *path)
{
	static const char **paths;
	static size_t count;

	request.target.catalogs = paths = must(reallocarray(paths, count + 2, sizeof(*paths)));
	paths[count++] = path;
	paths[count] = NULL;
}

static void take_catalog(const struct cli_option *option, const char *value)
{
	(void)option;
	add_catalog(value);
}

const struct cli_option catalog_options[] = {
	{ .help = "Event tables" },
	{ "catalog", 0, "FILE", "more events, from evc-import; EVC_CATALOG lists such files too",
	  .take = take_catalog },
	{ "cpuid", 0, "ID|MODEL", "use the tables of another CPU", .text = &request.target.cpu_id },
	{ 0 },
};

const struct cli_option target_options[] = {
	{ .help = "Target" },
	{ "target", 0, "NAME|FILE", "a built-in machine or a snapshot, instead of this machine",
	  .text = &request.target.name },
	{ .more = catalog_options },
};

/* NULL for a base that is not a full path, which XDG says to ignore. */
static char *folder_under(const char *base, const char *rest)
{
	char *path;

	if (!base || *base != '/')
		return NULL;
	return must(asprintf(&path, "%s/%s", base, rest) < 0 ? NULL : path);
}

static const char *const *installed_folders(void)
{
	const char *shared = secure_getenv("XDG_DATA_DIRS");
	char *bases = copy_text(shared && *shared ? shared : "/usr/local/share:/usr/share");
	const char **folders = must(calloc(strlen(bases) / 2 + 3, sizeof(*folders))),
		   **next = folders;

	*next = folder_under(secure_getenv("XDG_DATA_HOME"), INSTALLED)
			?: folder_under(secure_getenv("HOME"), ".local/share/" INSTALLED);
	for (char *rest = bases; rest;) {
		next += *next != NULL;
		*next = folder_under(strsep(&rest, ":"), INSTALLED);
	}
	free(bases);
	return folders;
}

const struct evc_target_options *request_target_options(void)
{
	static char *listed;

	if (listed)
		return &request.target;
	listed = copy_text(getenv("EVC_CATALOG") ?: "");
	for (char *rest, *path = strtok_r(listed, ":", &rest); path;
	     path = strtok_r(NULL, ":", &rest))
		add_catalog(path);
	if (!*(getenv("EVC_IGNORE_INSTALLED") ?: ""))
		request.target.catalog_folders = installed_folders();
	request.target.cache_folder =
		folder_under(secure_getenv("XDG_CACHE_HOME"), "evc/catalogs")
			?: folder_under(secure_getenv("HOME"), ".cache/evc/catalogs");
	return &request.target;
}

struct evc_target *request_target(void)
{
	static struct evc_target *target;

	if (!target)
		check(evc_target_open(request_target_options(), diags, &target));
	return target;
}

static void complete_events(bool needs_events)
{
	static const char *const details[] = { "detailed-1", "detailed-2", "detailed-3" };

	if (!request.topdown && strcmp(topdown_group, FIRST_LEVEL) != 0)
		die_usage(
			"--td-level is the level of --topdown, which is not given\nadd --topdown");
	if (needs_events && !request_has_events())
		request_add(EVC_INPUT_SET, "default");
	if (detail)
		request_add(EVC_INPUT_SET, details[MIN(detail, ARRAY_SIZE(details)) - 1]);
}

void request_complete(bool needs_events)
{
	static const char *const sets_with_metrics[] = { "default", "transaction" };

	complete_events(needs_events);
	for (size_t i = 0; i < ARRAY_SIZE(sets_with_metrics); i++)
		if (has_set(sets_with_metrics[i]))
			request_add(EVC_INPUT_METRIC_SET, sets_with_metrics[i]);
}

int request_plan(struct evc_plan **plan)
{
	struct evc_input *inputs = must(calloc(request.input_count + 1, sizeof(*inputs)));
	int status;

	/* --topdown is kept as an -M, but compiled as a set: the user typed no group's name. */
	for (size_t i = 0; i < request.input_count; i++) {
		inputs[i] = request.inputs[i];
		if (inputs[i].text == topdown_group)
			inputs[i].kind = EVC_INPUT_METRIC_SET;
	}
	if (request_has(EVC_INPUT_CPUS))
		request.flags |= EVC_TARGET_CPU;
	status = evc_compile_inputs(request_target(), inputs, request.input_count, request.flags,
				    diags, plan);
	free(inputs);
	return status;
}

/* This is for emitted code, which has no formulas, so the sets come without their metrics. */
struct evc_plan *request_compile(void)
{
	struct evc_plan *plan = NULL;

	complete_events(false);
	check(request_plan(&plan));
	return plan;
}
