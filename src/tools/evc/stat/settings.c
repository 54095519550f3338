// SPDX-License-Identifier: MIT
/* The options of a measurement, with the letters and meanings that perf stat gives them. */
#include "required.h"
#include "run_times.h"
#include "stat.h"

struct settings settings = { .runs = 1 };

static const char *aggregation_option;

static void take_aggregation(const struct cli_option *option, const char *value)
{
	(void)value;
	if (aggregation_option && aggregation_option != option->name)
		die_usage("--%s and --%s exclude each other\nchoose one", aggregation_option,
			  option->name);
	aggregation_option = option->name;
	settings.scope.aggregation = option->code;
}

static void take_cache(const struct cli_option *option, const char *level)
{
	take_aggregation(option, level);
	if (level &&
	    ((level[0] != 'L' && level[0] != 'l') || level[1] < '1' || level[1] > '4' || level[2]))
		die_usage("--per-cache takes a level from L1 to L4, not '%s'", level);
	settings.cache_level = level ? level[1] - '0' : 0;
}

enum {
	DELAY,
	TIMEOUT,
	INTERVAL,
	INTERVAL_COUNT,
	RUNS
};

static void take_number(const struct cli_option *option, const char *value)
{
	static int *const numbers[] = {
		[DELAY] = &settings.delay,	 [TIMEOUT] = &settings.timeout,
		[INTERVAL] = &settings.interval, [INTERVAL_COUNT] = &settings.interval_count,
		[RUNS] = &settings.runs,
	};

	*numbers[option->code] =
		option_number(option, value, option->code == DELAY ? UNTIL_ENABLED : 0);
}

/* clang-format off */
const struct cli_option measure_options[] = {
	{ "null", 'n', NULL, "count no events, and only take the time", .flag = &settings.no_events },

	{ .help = "What to count" },
	{ "all-cpus", 'a', NULL, "the whole machine", .flag = &settings.scope.system_wide },
	{ "cpu", 'C', "CPUS", "all that runs on these CPUs, as in 0-3,8", .text = &settings.scope.cpus },
	{ "pid", 'p', "PID,...", "these processes, with their threads", .text = &settings.scope.processes },
	{ "tid", 't', "TID,...", "these threads", .text = &settings.scope.threads },
	{ "for-each-cgroup", 0, "NAME,...", "all the events in each of these cgroups", .text = &settings.each_cgroup },
	{ "no-inherit", 'i', NULL, "leave out the children and threads that a task starts", .flag = &settings.no_inherit },

	{ .help = "When to count" },
	{ "delay", 'D', "MS", "start after MS milliseconds; -1 waits for --control", .take = take_number, .code = DELAY },
	{ "timeout", 0, "MS", "stop after MS milliseconds, and end the command", .take = take_number, .code = TIMEOUT },
	{ "interval-print", 'I', "MS", "report every MS milliseconds", .take = take_number, .code = INTERVAL },
	{ "interval-count", 0, "N", "stop after N intervals", .take = take_number, .code = INTERVAL_COUNT },
	{ "summary", 0, NULL, "report the total after the intervals", .flag = &settings.summary },
	{ "control", 0, "CHANNEL", "obey enable and disable on fifo:CTL[,ACK] or fd:CTL[,ACK]", .text = &settings.control },
	{ "repeat", 'r', "N", "report the mean of N runs; 0 reports each run, for ever", .take = take_number, .code = RUNS },
	{ "exact", 0, NULL, "run the command as often as it takes for no count to be scaled", .flag = &settings.exact },
	{ "table", 0, NULL, "with -r, list the time of each run", .flag = &shows_run_times },
	{ "require-counts", 0, NULL, "exit with 125 unless every event was wholly counted", .flag = &requires_counts },
	{ "pre", 0, "COMMAND", "run this shell command before each run", .text = &settings.pre },
	{ "post", 0, "COMMAND", "and this after each run that succeeds", .text = &settings.post },
	{ "sync", 'S', NULL, "call sync() before each run", .flag = &settings.sync },
	{ "verbose", 'v', NULL, "say when a run begins, and when counting starts and stops", .flag = &settings.verbose },

	{ .help = "Rows" },
	{ "no-aggr", 'A', NULL, "one for each CPU and PMU", .take = take_aggregation, .code = EVC_PER_CPU },
	{ "per-core", 0, NULL, "one for each core", .take = take_aggregation, .code = EVC_PER_CORE },
	{ "per-die", 0, NULL, "one for each die", .take = take_aggregation, .code = EVC_PER_DIE },
	{ "per-socket", 0, NULL, "one for each socket", .take = take_aggregation, .code = EVC_PER_SOCKET },
	{ "per-cluster", 0, NULL, "one for each cluster of cores", .take = take_aggregation, .code = EVC_PER_CLUSTER },
	{ "per-cache", 0, "[LEVEL]", "one for each cache of the last level, or of L1 to L4", .take = take_cache, .code = EVC_PER_CACHE },
	{ "per-node", 0, NULL, "one for each NUMA node", .take = take_aggregation, .code = EVC_PER_NODE },
	{ "per-thread", 0, NULL, "one for each thread of -p, -t or -a", .take = take_aggregation, .code = EVC_PER_THREAD },
	{ "percore-show-thread", 0, NULL, "with -A, a percore event's sum at each CPU of the core", .flag = &settings.percore_show_thread },
	{ "no-merge", 0, NULL, "one for each PMU of a sum", .flag = &settings.no_merge },
	{ "no-scale", 0, NULL, "do not make up for time without a counter", .flag = &settings.no_scale },

	/* These ask for what evc does anyway. */
	{ .name = "affinity" },
	{ .name = "no-affinity" },
	{ .name = "scale" },
	{ 0 },
};
/* clang-format on */

static bool has_tasks(void)
{
	return settings.scope.processes || settings.scope.threads;
}

bool settings_have_target(void)
{
	return settings.scope.system_wide || settings.scope.cpus || has_tasks();
}

bool settings_cover_cores(void)
{
	const struct scope *scope = &settings.scope;

	return (scope->system_wide || !scope->argv) && !scope->cpus && !has_tasks() &&
	       scope->aggregation != EVC_PER_CPU && scope->aggregation != EVC_PER_THREAD &&
	       !request_has(EVC_INPUT_CGROUPS);
}

static bool counts_only_the_machine(const struct evc_plan *plan)
{
	const struct evc_event *event;
	bool any = false;

	for (size_t i = 0; (event = evc_plan_event(plan, i)); i++) {
		if (event->flags & EVC_EVENT_UNCORE)
			any = true;
		else if (event->tool != EVC_DURATION_TIME)
			return false;
	}
	return any;
}

static bool has_cgroups(const struct evc_plan *plan)
{
	const struct evc_event *event;

	for (size_t i = 0; (event = evc_plan_event(plan, i)); i++)
		if (event->cgroup)
			return true;
	return false;
}

static void settle_target(struct scope *scope, const struct evc_plan *plan)
{
	if (!has_tasks()) {
		scope->system_wide |= scope->cpus || !scope->argv || counts_only_the_machine(plan);
		return;
	}
	if (scope->system_wide || scope->cpus)
		warn("%s overrides %s: the tasks are counted, on any CPU",
		     scope->processes ? "-p" : "-t", scope->cpus ? "-C" : "-a");
	scope->system_wide = false;
	scope->cpus = NULL;
	if (scope->processes)
		settings.processes = tasks_parse("-p", scope->processes);
	if (scope->threads)
		settings.threads = tasks_parse("-t", scope->threads);
}

static void need_machine(const char *option)
{
	if (!settings.scope.system_wide)
		die_usage("--%s needs the whole machine to be counted\n%s", option,
			  has_tasks() ? "use -a or -C, and not -p or -t" : "add -a or -C");
}

static void settle_rows(struct scope *scope)
{
	if (scope->aggregation == EVC_PER_THREAD) {
		if (scope->cpus || (!scope->system_wide && !has_tasks()))
			die_usage("--per-thread needs -p, -t or -a, and no -C\n"
				  "the threads must exist when counting starts");
	} else if (aggregation_option) {
		need_machine(aggregation_option);
	}
	settings.no_merge |= scope->aggregation == EVC_PER_CPU;
}

static void check_timing(void)
{
	bool ends = settings.scope.argv || settings.timeout || settings.interval_count ||
		    settings.control;

	if (settings.interval_count && !settings.interval)
		die_usage("--interval-count needs intervals to count\nadd -I, as in: -I 1000");
	if (settings.runs != 1 && !ends)
		die_usage("-r repeats a run, and nothing would end the first\n"
			  "add a command or --timeout");
	if (settings.delay == UNTIL_ENABLED && !settings.control)
		warn("-D -1 leaves the counters off, and nothing will turn them on\nadd --control");
}

static void check_exact(void)
{
	static const char alive[] = "a task that is running already cannot be run again";
	const struct {
		bool is_given;
		const char *option, *why;
	} conflicts[] = {
		{ settings.interval, "-I", "the intervals of different runs do not line up" },
		{ settings.scope.processes, "-p", alive },
		{ settings.scope.threads, "-t", alive },
		{ settings.scope.aggregation == EVC_PER_THREAD, "--per-thread",
		  "each run would have other threads" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(conflicts); i++)
		if (conflicts[i].is_given)
			die_usage("--exact and %s exclude each other\n%s", conflicts[i].option,
				  conflicts[i].why);
	if (!settings.scope.argv)
		die_usage("--exact runs a command several times, and there is none\n"
			  "put one after --");
}

/* As in perf, --topdown shows only metrics; but not if that would hide events that were typed. */
static void settle_metrics(const struct evc_plan *plan)
{
	settings.metric_only |=
		request.topdown && !request_has(EVC_INPUT_EVENTS) && !request_has(EVC_INPUT_SET);
	settings.metric_only &= !settings.shows_counts;
	if (settings.metric_only && !evc_plan_metric_count(plan))
		die_usage(
			"--metric-only would show nothing, as there is no metric\nadd one with -M");
}

void settings_settle(const struct evc_plan *plan)
{
	if (settings.exact)
		check_exact();
	settle_metrics(plan);
	settle_target(&settings.scope, plan);
	settle_rows(&settings.scope);
	if (has_cgroups(plan))
		need_machine(settings.each_cgroup ? "for-each-cgroup" : "cgroup");
	if (has_cgroups(plan) && settings.scope.aggregation == EVC_PER_THREAD)
		die_usage("--cgroup and --per-thread exclude each other\n"
			  "the kernel counts a cgroup by CPU");
	check_timing();
}
