// SPDX-License-Identifier: MIT
/* evc stat report. The plan has a stand-in for each event, since this machine may lack it. */
#include "record.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SOFTWARE 1 /* as an attr's type */
#define DUMMY 9	   /* as its config */

static const char *typed_path;
static int typed_aggregation = -1;

static void take_aggregation(const struct cli_option *option, const char *value)
{
	(void)value;
	if (typed_aggregation >= 0 && typed_aggregation != option->code)
		die_usage("-A, --per-core, --per-die and --per-socket exclude each other");
	typed_aggregation = option->code;
}

#define SUM_BY(name, letter, help, by)                                           \
	{                                                                        \
		name, letter, NULL, help, .take = take_aggregation, .code = (by) \
	}

static const struct cli_option report_options[] = {
	{ "input", 'i', "FILE", "read that, and not perf.data; - is stdin", .text = &typed_path },
	SUM_BY("no-aggr", 'A', "a row for each CPU", EVC_PER_CPU),
	SUM_BY("per-core", 0, "one for each core", EVC_PER_CORE),
	SUM_BY("per-die", 0, "one for each die", EVC_PER_DIE),
	SUM_BY("per-socket", 0, "one for each socket", EVC_PER_SOCKET),
	{ 0 },
};

/* The clocks stand for themselves, as other rows' rates come from them. */
static const char *stand_in(const struct evc_stat_event *event)
{
	uint64_t type = 0, config = DUMMY;

	evc_attr_get(event->attr, "type", &type);
	evc_attr_get(event->attr, "config", &config);
	if (type != SOFTWARE || config > 1 || strcmp(event->unit, "msec") != 0)
		return "dummy";
	return config ? "task-clock" : "cpu-clock";
}

static struct evc_plan *plan_for(const struct evc_stat_header *header)
{
	struct evc_input *inputs = must(calloc(header->event_count, sizeof(*inputs)));
	struct evc_plan *plan = NULL;

	for (size_t i = 0; i < header->event_count; i++)
		inputs[i] = (struct evc_input){ .kind = EVC_INPUT_EVENTS,
						.text = stand_in(&header->events[i]) };
	check(evc_compile_inputs(request_target(), inputs, header->event_count, EVC_RATIOS, diags,
				 &plan));
	free(inputs);
	if (evc_plan_output_count(plan) != header->event_count ||
	    evc_plan_event_count(plan) != header->event_count)
		die("cannot make a row for each event of the recording");
	return plan;
}

static struct evc_count count_of(const struct evc_stat_header *header,
				 const struct evc_stat_count *stored)
{
	const struct evc_stat_event *event = &header->events[stored->event];
	struct evc_count count = {
		.name = event->name,
		.state = stored->running ? EVC_COUNTED : EVC_NOT_COUNTED,
		.flags = event->scale == 1 ? EVC_COUNT_WHOLE : 0,
		.enabled = stored->enabled,
		.running = stored->running,
		.cpu_count = stored->cpu >= 0,
	};

	if (!stored->running)
		return count;
	count.raw = count.scaled = stored->value;
	if (count.running < count.enabled && header->no_scaling) {
		count.flags |= EVC_COUNT_UNSCALED;
	} else if (count.running < count.enabled) {
		long double scaled = (long double)count.raw * count.enabled / count.running;

		count.scaled = scaled < 0x1p64L ? (uint64_t)scaled : UINT64_MAX;
		count.flags |= EVC_COUNT_SCALED;
	}
	count.value = (double)count.scaled * event->scale;
	return count;
}

static void add_count(struct sums *sums, int cpu, size_t event, struct evc_count count)
{
	sums_add(sums, cpu, event, &count);
	sums_add(sums, cpu, sums->header->event_count + event, &count);
}

static void sum_round(struct sums *sums, const struct evc_stat_round *round)
{
	static const struct evc_note note = {
		"the recording has no count of it",
		NULL,
		EVC_CODE_NO_READING,
	};
	static const struct evc_note *const notes[] = { &note, NULL };
	const struct evc_stat_header *header = sums->header;
	const struct evc_stat_count *end = round->counts + round->count;
	size_t *seen = must(calloc(header->event_count, sizeof(*seen)));

	for (const struct evc_stat_count *c = round->counts; c < end; c++)
		seen[c->event]++;
	for (const struct evc_stat_count *c = round->counts; c < end; c++) {
		struct evc_count count = count_of(header, c);

		if (seen[c->event] < header->events[c->event].counters)
			count.flags |= EVC_COUNT_PARTIAL;
		/* A thread that never ran leaves nothing out of a sum. */
		if (c->enabled || c->cpu >= 0 || seen[c->event] == 1)
			add_count(sums, c->cpu, c->event, count);
		else
			add_count(sums, c->cpu, c->event,
				  (struct evc_count){ count.name, EVC_COUNTED,
						      .flags = count.flags | EVC_COUNT_IDLE });
	}
	for (size_t i = 0; i < header->event_count; i++) {
		const struct evc_count none = { header->events[i].name, EVC_NOT_SUPPORTED,
						.notes = notes };

		if (!round->count)
			add_count(sums, -1, i, none);
		for (const struct evc_stat_count *c = round->counts; !seen[i] && c < end; c++)
			add_count(sums, c->cpu, i, none);
	}
	free(seen);
}

/* Nothing of a stand-in may show. */
static void print_round(struct sums *sums, const struct evc_stat_round *round, size_t index,
			uint64_t start)
{
	const struct evc_stat_header *header = sums->header;
	struct evc_event *events = must(calloc(header->event_count, sizeof(*events)));
	struct report report;

	sum_round(sums, round);
	report = sums_report(sums, &(struct evc_times){ .elapsed = round->time - start });
	for (struct row *row = report.rows; row < report.rows + report.row_count; row++) {
		const struct evc_stat_event *recorded;
		struct evc_event *event;

		if (row->metric)
			continue;
		recorded = &header->events[row->output];
		event = &events[row->output];
		*event = *evc_plan_event(sums->plan, row->output);
		event->attr = recorded->attr;
		event->pmu = NULL;
		event->scale = recorded->scale;
		event->leader = recorded->leader;
		row->unit = event->unit = recorded->unit;
		row->count.name = recorded->name;
		if (row->part_count)
			row->parts->event = event;
	}
	if (header->interval) {
		report.interval = index + 1;
		report.timestamp = round->time;
	}
	report_deliver(&report);
	sums_clear(sums);
	free(events);
}

static void settle(const struct evc_stat_header *header, const struct evc_stat_round *first)
{
	static char name[] = "a recording", *unknown[] = { name, NULL };
	static char perfs_name[] = "pipe";
	struct scope *scope = &settings.scope;
	bool has_cpus = first->count && first->counts[0].cpu >= 0;

	if (typed_aggregation >= 0 && !has_cpus)
		die("the recording is of tasks, and has no counts by CPU\nrecord with -a");
	scope->aggregation = has_cpus ? header->aggregation : EVC_ALL_IN_ONE;
	if (!header->cpu_count && scope->aggregation != EVC_PER_CPU)
		scope->aggregation = EVC_ALL_IN_ONE;
	if (typed_aggregation >= 0)
		scope->aggregation = typed_aggregation;
	if (acts_as_perf())
		unknown[0] = perfs_name;
	scope->argv = (char **)header->argv ?: unknown;
	settings.interval = header->interval;
}

int stat_report_main(int argc, char **argv)
{
	const struct cli_syntax syntax = {
		.usage = "usage: evc stat report [OPTIONS]\n\n"
			 "Reports on stderr what evc stat record or perf stat record wrote.\n",
		.tables = { report_options, output_options },
	};
	const struct evc_recording_options options = { sizeof(options), getenv("TMPDIR") };
	struct cli_arguments arguments = parse_options(&syntax, argc, argv);
	const struct evc_stat_round *round;
	struct evc_stat_file *file;
	struct sums sums = { 0 };
	struct evc_plan *plan;
	uint64_t start = 0;

	if (*arguments.operands || *arguments.command)
		die_usage("evc stat report takes no operand\nname the file with -i");
	check(evc_stat_file_open(record_path(typed_path, STDIN_FILENO), &options, diags, &file));
	sums.header = evc_stat_file_header(file);
	sums.plan = plan = plan_for(sums.header);
	settle(sums.header, evc_stat_file_round(file, 0));
	report_output_open();
	for (size_t i = 0; (round = evc_stat_file_round(file, i)); i++) {
		print_round(&sums, round, i, start);
		start = round->time;
	}
	report_output_close();
	evc_plan_free(plan);
	evc_stat_file_close(file);
	return 0;
}
