// SPDX-License-Identifier: MIT
/* evc stat record. The machine is counted by CPU, so that a later report may sum it in any way. */
#include "record.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *typed_path;
static struct evc_stat_writer *writer;
static struct evc_stat_header header = { .size = sizeof(header) };
static struct evc_stat_event *events;
static struct evc_stat_cpu *cpus;
static struct sums sums = { .header = &header };
static bool *is_open; /* by place and event, as of the first round */
static bool has_failed;

const struct cli_option record_options[] = {
	{ .help = "Recording" },
	{ "output", 'o', "FILE", "write the counts there, and not to perf.data; - is stdout",
	  .text = &typed_path },
	{ 0 },
};

const char *record_path(const char *path, int fd)
{
	struct stat status;

	return path ?: fstat(fd, &status) == 0 && S_ISFIFO(status.st_mode) ? "-" : "perf.data";
}

static int topology_number(size_t cpu, const char *name)
{
	char *path = format_text("/sys/devices/system/cpu/cpu%zu/topology/%s", cpu, name), line[32];
	FILE *file = fopen(path, "re");
	int number = file && fgets(line, sizeof(line), file) ? (int)strtol(line, NULL, 10) : -1;

	if (file)
		fclose(file);
	free(path);
	return number;
}

static void describe(const struct evc_plan *plan)
{
	header.cpu_count = sysconf(_SC_NPROCESSORS_CONF);
	header.cpus = cpus = must(calloc(header.cpu_count, sizeof(*cpus)));
	for (size_t i = 0; i < header.cpu_count; i++)
		cpus[i] = (struct evc_stat_cpu){ topology_number(i, "physical_package_id"),
						 topology_number(i, "die_id"),
						 topology_number(i, "core_id") };
	header.event_count = evc_plan_event_count(plan);
	header.events = events = must(calloc(header.event_count + 1, sizeof(*events)));
	for (size_t i = 0; i < header.event_count; i++) {
		const struct evc_event *event = evc_plan_event(plan, i);

		if (event->cgroup)
			die_usage(
				"a file of counts cannot name a cgroup\nuse --format json -o FILE");
		events[i] = (struct evc_stat_event){ event->attr,	NULL,	       event->unit,
						     event->scale ?: 1, event->leader, 0 };
	}
}

void record_open(const struct evc_plan *plan, char **argv)
{
	const char *path = record_path(typed_path, STDOUT_FILENO);
	enum evc_aggregation by = settings.scope.aggregation;
	int fd = -1;

	if (settings.runs == FOR_EVER || settings.runs > 1 || settings.exact || settings.summary)
		die_usage("a file of counts holds one run\nleave out -r, --exact and --summary");
	if (by != EVC_ALL_IN_ONE && by != EVC_PER_CPU && by != EVC_PER_CORE && by != EVC_PER_DIE &&
	    by != EVC_PER_SOCKET)
		die_usage("a file of counts is summed by CPU, core, die or socket only");
	describe(plan);
	header.argv = argv;
	header.aggregation = by;
	header.interval = settings.interval;
	header.no_scaling = settings.no_scale;
	sums.plan = plan;
	if (strcmp(path, "-") == 0) {
		if (isatty(STDOUT_FILENO))
			die_usage("the counts would go to a terminal\nname a file with -o");
		/* What the command prints must not get between the records. */
		fd = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
		if (fd < 0 || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
			die("cannot write the counts to stdout: %m");
		path = NULL;
	}
	check(evc_stat_writer_open(path, fd, request_target(), &header, diags, &writer));
	if (settings.scope.system_wide)
		settings.scope.aggregation = EVC_PER_CPU;
}

/* The names are known only now, since an event may have fallen back to :u. */
static void name_events(const struct report *report)
{
	for (size_t i = 0; i < header.event_count; i++) {
		const struct evc_event *event = evc_plan_event(report->plan, i);
		const struct evc_output *output = evc_plan_output(report->plan, event->output);
		const char *name = evc_session_event(report->session, 0, i)->name;

		name = name ?: output ? output->name : "implied";
		events[i].name = output && output->part_count > 1 && event->pmu
					 ? format_text("%s [%s]", name, event->pmu)
					 : copy_text(name);
	}
}

/* A reader scales by the times, so a count that is exact must have equal ones. */
static struct evc_stat_count stored(const struct evc_count *count, size_t event, int cpu)
{
	struct evc_stat_count out = { event, cpu, count->raw, count->enabled, count->running };

	if (count->state != EVC_COUNTED)
		out.value = out.running = 0;
	else if (!(count->flags & (EVC_COUNT_SCALED | EVC_COUNT_UNSCALED)))
		out.enabled = out.running = count->running ?: 1;
	return out;
}

static void write_round(const struct report *report, size_t places)
{
	size_t most = places * header.event_count;
	struct evc_stat_count *counts = must(calloc(most, sizeof(*counts)));
	struct evc_stat_round round = { report->interval ? report->timestamp
							 : report->times.elapsed,
					counts, 0 };
	bool is_first = !is_open;

	if (is_first) {
		is_open = must(calloc(most, sizeof(*is_open)));
		name_events(report);
	}
	for (size_t i = 0; i < most; i++) {
		size_t event = i / places, place = i % places;
		const struct evc_count *count = evc_session_event(report->session, place, event);

		if (is_first)
			is_open[i] =
				!(count->flags & EVC_COUNT_NO_ROW) &&
				(count->state == EVC_COUNTED || count->state == EVC_NOT_COUNTED);
		if (is_open[i])
			counts[round.count++] = stored(
				count, event, evc_session_place(report->session, place)->cpu);
	}
	/* A command is left to finish: the error waits for the close. */
	has_failed = has_failed || evc_stat_writer_add(writer, &round, diags) != EVC_OK;
	flush_diags();
	free(counts);
}

void record_report(struct report *report)
{
	size_t places, outputs;
	struct report summed;

	if (!writer || !report->session)
		return;
	free(report_places(report, &places));
	write_round(report, places);
	if (settings.scope.aggregation == header.aggregation && !sums.merge)
		return;
	sums_clear(&sums);
	settings.scope.aggregation = header.aggregation;
	outputs = evc_plan_output_count(report->plan);
	for (size_t place = 0; place < places; place++) {
		int cpu = evc_session_place(report->session, place)->cpu;

		for (size_t i = 0; i < outputs; i++)
			sums_add(&sums, cpu, i, evc_session_output(report->session, place, i));
		for (size_t i = 0; i < header.event_count; i++)
			sums_add(&sums, cpu, outputs + i,
				 evc_session_event(report->session, place, i));
	}
	summed = sums_report(&sums, &report->times);
	summed.end = report->end;
	summed.interval = report->interval;
	summed.timestamp = report->timestamp;
	report_free(report);
	*report = summed;
}

bool record_is_open(void)
{
	return writer;
}

void record_close(void)
{
	if (!writer)
		return;
	if (!has_failed)
		check(evc_stat_writer_finish(writer, diags));
	evc_stat_writer_close(writer);
	if (has_failed)
		exit(EXIT_EVC_FAILED);
	sums_clear(&sums);
	for (size_t i = 0; i < header.event_count; i++)
		free((void *)events[i].name);
	free(events);
	free(cpus);
	free(is_open);
}
