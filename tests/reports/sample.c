// SPDX-License-Identifier: MIT
/* Prints made-up reports with evc's own writers, for the states that no kernel gives on demand. */
#include "stat/stat.h"

#include <stdlib.h>
#include <string.h>

#define MS UINT64_C(1000000)
#define NOTES(...) ((const struct evc_note *const[]){ __VA_ARGS__, NULL })
#define PLACE(...) (&(const struct evc_place){ __VA_ARGS__, NULL, -1, -1, -1, -1 })

const struct cli_command commands[] = { { 0 } };
struct settings settings;

static const struct evc_exit success;
static char *command[] = { (char *)"make", (char *)"all", NULL };

/* An event that had its counter for `running` of 1,000 milliseconds. */
static struct row counted(const char *name, uint64_t raw, uint64_t running, uint32_t flags)
{
	uint64_t scaled = flags & EVC_COUNT_SCALED ? raw * 1000 / running : raw;

	return (struct row){
		.count = { name, EVC_COUNTED, flags | EVC_COUNT_WHOLE, raw, scaled, (double)scaled,
			   1000 * MS, running * MS, no_notes, 0 },
		.unit = "",
		.has_rate = !(flags & EVC_COUNT_GAUGE),
		.rate = (double)scaled,
		.share = (double)running / 1000,
	};
}

static struct row in_unit(struct row row, double scale, const char *unit)
{
	row.count.flags &= ~EVC_COUNT_WHOLE;
	row.rate = row.count.value *= scale;
	row.unit = unit;
	return row;
}

static struct row missing(const char *name, enum evc_count_state state,
			  const struct evc_note *const *notes)
{
	static const char typed[] = "cycles,branches,tx-abort,tx-commit,msr/tsc/";
	uint32_t begin = strstr(typed, name) - typed;

	return (struct row){
		.span = { typed, begin, begin + strlen(name) },
		.count = { name, state, .enabled = state == EVC_NOT_COUNTED ? 1000 * MS : 0,
			   .notes = notes },
		.unit = "",
	};
}

static struct evc_plan *plan_for(const char *machine, const char *events, const char *metrics)
{
	const struct evc_target_options options = { .size = sizeof(options), .name = machine };
	const struct evc_input inputs[] = { { EVC_INPUT_EVENTS, events },
					    { EVC_INPUT_METRICS, metrics } };
	struct evc_target *target;
	struct evc_plan *plan;

	check(evc_target_open(&options, diags, &target));
	check(evc_compile_inputs(target, inputs, metrics ? 2 : 1, EVC_RATIOS, diags, &plan));
	evc_target_close(target);
	return plan;
}

static struct report report_with(struct row *rows, size_t count)
{
	return (struct report){
		.scope = &settings.scope,
		.rows = rows,
		.row_count = count,
		.times = { 1000 * MS, 750 * MS, 125 * MS },
		.end = &success,
		.runs = 1,
	};
}

static void print_rows(struct row *rows, size_t count)
{
	struct report report = report_with(rows, count);

	output_report(&report);
}

static void values(void)
{
	struct row rows[] = {
		in_unit(counted("task-clock", 1234567890, 1000, 0), 1e-6, "msec"),
		counted("cycles", 1000000, 250, EVC_COUNT_SCALED),
		counted("branches", 1000000, 250, EVC_COUNT_UNSCALED),
		counted("cpu_atom/cycles/", 999, 300, EVC_COUNT_SOME_CPUS),
		counted("largest", UINT64_MAX, 1000, 0),
		in_unit(counted("energy", 3, 1000, EVC_COUNT_SYSTEM_WIDE), 0x1p-14, "Joules"),
		counted("occupancy", 4096, 1000, EVC_COUNT_GAUGE),
	};

	print_rows(rows, ARRAY_SIZE(rows));
}

static void failures(void)
{
	const struct evc_note crowded = { "its group does not fit", "split the group", EVC_CODE_DOES_NOT_FIT,},
			      absent = { "this CPU has no transactions", NULL, EVC_CODE_UNAVAILABLE },
			      denied = { "this user may not count it", "ask root", EVC_CODE_NOT_PERMITTED };
	struct row rows[] = {
		missing("branches", EVC_NOT_COUNTED, NOTES(&crowded)),
		missing("tx-abort", EVC_NOT_SUPPORTED, NOTES(&absent)),
		missing("tx-commit", EVC_NOT_SUPPORTED, NOTES(&absent)),
		missing("msr/tsc/", EVC_NOT_PERMITTED, NOTES(&denied)),
		counted("zero", 0, 1000, 0),
	};

	print_rows(rows, ARRAY_SIZE(rows));
}

static void names(void)
{
	struct row rows[] = {
		counted("cpu/event=1,umask=2/", 1, 1000, 0),
		counted("say \"a\\b\"", 2, 1000, 0),
		counted("#1", 3, 1000, 0),
		counted("two\nlines\033[2J", 4, 1000, 0),
		counted("größe\xff", 5, 1000, 0),
		counted("twice", 6, 1000, 0),
		counted("twice", 7, 1000, 0),
	};

	print_rows(rows, ARRAY_SIZE(rows));
}

static void means(void)
{
	struct row rows[] = { counted("cs", 5000, 1000, 0), counted("cs", 70, 1000, 0) };
	struct report report = report_with(rows, ARRAY_SIZE(rows));

	settings.scope.system_wide = true;
	rows[0].cgroup = "web";
	rows[0].spread = 0.0125;
	report.runs = 5;
	report.elapsed_spread = 0.002;
	output_report(&report);
}

static void intervals(void)
{
	const struct evc_note absent = {
		"this CPU has no transactions",
		NULL,
		EVC_CODE_UNAVAILABLE,
	};
	struct row rows[] = { counted("cs", 40, 1000, 0),
			      missing("tx-abort", EVC_NOT_SUPPORTED, NOTES(&absent)) };
	struct report report = report_with(rows, ARRAY_SIZE(rows));

	settings.scope = (struct scope){ .system_wide = true, .aggregation = EVC_PER_CORE };
	rows[0].place = rows[1].place = PLACE(1, 0, 12, -1, -1);
	rows[0].count.cpu_count = 2;
	report.end = NULL;
	for (report.interval = 1; report.interval <= 2; report.interval++) {
		report.timestamp += 1000 * MS;
		output_report(&report);
	}
}

/* Each place has `rows` for the plan's outputs, with each count times the place's number. */
static struct report report_for(const struct evc_plan *plan, const struct row *rows,
				const struct evc_place *const *places, size_t place_count)
{
	size_t outputs = evc_plan_output_count(plan);
	size_t most = place_count * (outputs + evc_plan_metric_count(plan));
	struct report report = report_with(must(calloc(most, sizeof(*rows))), 0);

	report.plan = plan;
	for (size_t i = 0; i < place_count * outputs; i++) {
		struct row *row = &report.rows[report.row_count++];

		*row = rows[i % outputs];
		row->output = i % outputs;
		row->place = places[i / outputs];
		row->count.scaled *= i / outputs + 1;
		row->count.value =
			(double)row->count.scaled *
			evc_plan_event(plan, evc_plan_output(plan, row->output)->parts[0])->scale;
		row_derive(row, report.times.elapsed);
	}
	report_sort(&report);
	metrics_add_rows(&report, places, place_count);
	return report;
}

/* The report is of `passes` runs of --exact, if any. */
static void print_plan(struct evc_plan *plan, const struct row *rows, size_t passes)
{
	const struct evc_place *everywhere = PLACE(-1, -1, -1, -1, -1);
	struct report report = report_for(plan, rows, &everywhere, 1);

	report.passes = passes;
	report_deliver(&report);
	evc_plan_free(plan);
}

static void ratios(void)
{
	const struct row rows[] = {
		in_unit(counted("task-clock", 500 * MS, 1000, 0), 1e-6, "msec"),
		counted("faults", 2500, 1000, 0),
		counted("cycles", 1500 * MS, 1000, 0),
		counted("instructions", 1875 * MS, 1000, 0),
		counted("branches", 2000, 500, EVC_COUNT_SCALED),
		counted("branch-misses", 50, 500, EVC_COUNT_SCALED),
		counted("cache-references", 0, 1000, 0),
		counted("cache-misses", 0, 1000, 0),
	};

	print_plan(plan_for("intel-skylakex",
			    "task-clock,faults,cycles,instructions,branches,branch-misses,cache-"
			    "references,cache-misses",
			    NULL),
		   rows, 0);
}

static void metrics(void)
{
	const struct evc_note crowded = {
		"its group does not fit",
		"split the group",
		EVC_CODE_DOES_NOT_FIT,
	};
	const struct row rows[] = {
		counted("faults", 3000, 1000, 0),
		counted("cs", 0, 1000, 0),
		counted("cycles", 1000, 250, EVC_COUNT_SCALED),
		missing("branches", EVC_NOT_COUNTED, NOTES(&crowded)),
		counted("migrations", 7, 1000, EVC_COUNT_PARTIAL),
	};

	print_plan(plan_for("intel-skylakex", "faults,cs,cycles,branches,migrations",
			    "cpu=-faults/2,tiny=1/faults/1e3,guess=cycles/faults,by_zero=faults/cs,"
			    "never=branches,holed=migrations,absent=#slots"),
		   rows, 0);
}

static void metric_intervals(void)
{
	struct evc_plan *plan =
		plan_for("intel-skylakex", "cycles:u,instructions:u,cycles:k,instructions:k",
			 "rate=cycles:u/duration_time");
	const struct evc_place *places[] = { PLACE(-1, -1, -1, 0, -1), PLACE(-1, -1, -1, 1, -1) };
	struct row rows[] = { counted("cycles:u", 1000, 1000, 0),
			      counted("instructions:u", 2000, 1000, 0),
			      counted("cycles:k", 100, 1000, 0),
			      counted("instructions:k", 50, 1000, 0) };

	settings.scope = (struct scope){ .system_wide = true, .aggregation = EVC_PER_CPU };
	for (size_t interval = 1; interval <= 2; interval++) {
		struct report report = report_for(plan, rows, places, ARRAY_SIZE(places));

		report.end = NULL;
		report.interval = interval;
		report.timestamp = interval * 1000 * MS;
		report_deliver(&report);
		rows[2].count.scaled = 0;
	}
	evc_plan_free(plan);
}

/* Two of the names differ only in the middle. */
static void long_names(void)
{
	const struct evc_note crowded = {
		"'offcore_response.all_reads.l3_miss.any_snoop' needs a register that another "
		"event of its group has taken",
		"count it in a group of its own, or let the command run once for each group",
		EVC_CODE_DOES_NOT_FIT,
	};
	struct row rows[] = {
		counted("cycles", 123456789012, 1000, 0),
		counted("offcore_response.demand_data_rd.l3_miss_local_dram.snoop_miss_or_no_fwd",
			1234567, 500, EVC_COUNT_SCALED),
		counted("offcore_response.demand_code_rd.l3_miss_local_dram.snoop_miss_or_no_fwd",
			7654321, 1000, 0),
		missing("tx-commit", EVC_NOT_COUNTED, NOTES(&crowded)),
	};

	rows[3].count.name = "offcore_response.all_reads.l3_miss.any_snoop";
	print_rows(rows, ARRAY_SIZE(rows));
}

static void threads(void)
{
	const struct evc_note absent = {
		"this CPU has no transactions",
		NULL,
		EVC_CODE_UNAVAILABLE,
	};
	struct evc_plan *plan = plan_for("intel-skylakex", "cs,tx-abort", NULL);
	const struct evc_place *places[] = { PLACE(-1, -1, -1, -1, 11), PLACE(-1, -1, -1, -1, 12),
					     PLACE(-1, -1, -1, -1, 13), PLACE(-1, -1, -1, -1, 14) };
	const struct row rows[] = { counted("cs", 1000, 1000, 0),
				    missing("tx-abort", EVC_NOT_SUPPORTED, NOTES(&absent)) };

	settings.scope = (struct scope){ .processes = "11", .aggregation = EVC_PER_THREAD };
	for (size_t interval = 1; interval <= 2; interval++) {
		struct report report = report_for(plan, rows, places, ARRAY_SIZE(places));

		report.interval = interval;
		report.timestamp = interval * 1000 * MS;
		report_deliver(&report);
	}
	evc_plan_free(plan);
}

static void exact(void)
{
	struct row rows[] = { counted("branches", 4000, 1000, 0),
			      counted("bus-cycles", 1000, 1000, 0) };

	rows[0].pass = 1;
	rows[1].pass = 2;
	print_plan(plan_for("intel-skylakex", "branches,bus-cycles", "per=branches/bus\\-cycles"),
		   rows, 2);
}

static const struct {
	const char *name;
	void (*print)(void);
} scenes[] = {
	{ "values", values },	    { "failures", failures },
	{ "names", names },	    { "means", means },
	{ "intervals", intervals }, { "ratios", ratios },
	{ "metrics", metrics },	    { "metric-intervals", metric_intervals },
	{ "exact", exact },	    { "long-names", long_names },
	{ "threads", threads },
};

int main(int argc, char **argv)
{
	const struct cli_syntax syntax = { .usage = "usage: sample [OPTIONS] SCENE\n",
					   .tables = { output_options } };
	const char *scene;

	diags = must(evc_diags_new());
	scene = *parse_options(&syntax, argc, argv).operands ?: "";
	settings.scope.argv = command;
	for (size_t i = 0; i < ARRAY_SIZE(scenes); i++) {
		if (strcmp(scenes[i].name, scene) == 0) {
			report_output_open();
			scenes[i].print();
			report_output_close();
			return 0;
		}
	}
	die_usage("there is no scene '%s'", scene);
}
