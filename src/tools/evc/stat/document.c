// SPDX-License-Identifier: MIT
/* --format json. Keys may be added; to change or drop one takes a new version. */
#include "format.h"

#include <unistd.h>

#define DOCUMENT_VERSION 1

static const struct {
	uint32_t flag;
	const char *name;
} flag_names[] = {
	{ EVC_COUNT_SCALED, "scaled" },
	{ EVC_COUNT_UNSCALED, "unscaled" },
	{ EVC_COUNT_PARTIAL, "partial" },
	{ EVC_COUNT_SOME_CPUS, "some_cpus" },
	{ EVC_COUNT_SYSTEM_WIDE, "system_wide" },
	{ EVC_COUNT_USER_ONLY, "user_only" },
	{ EVC_COUNT_GAUGE, "gauge" },
	{ EVC_COUNT_IDLE, "idle" },
};

static void coordinate(FILE *out, const char *name, int number)
{
	json_whole(out, name, number);
}

static void print_scope(FILE *out, const struct scope *scope)
{
	fprintf(out, ",\"scope\":{\"system_wide\":%s", scope->system_wide ? "true" : "false");
	json_member(out, "cpus", scope->cpus);
	json_member(out, "processes", scope->processes);
	json_member(out, "threads", scope->threads);
	json_member(out, "aggregation", aggregation_name(scope->aggregation));
	if (scope->argv && *scope->argv)
		json_strings(out, "command", (const char *const *)scope->argv);
	fputc('}', out);
}

static void print_end(FILE *out, const struct report *report)
{
	json_whole(out, "user_ns", report->times.user);
	json_whole(out, "system_ns", report->times.system);
	json_whole(out, "exit_status", report->end->status);
	if (report->end->signal)
		json_whole(out, "signal", report->end->signal);
}

static void begin(const struct page *page)
{
	const struct report *report = page->report;
	FILE *out = page->out;

	fprintf(out, "{\"version\":%d", DOCUMENT_VERSION);
	json_member(out, "host", host_name());
	json_whole(out, "pid", getpid());
	print_scope(out, report->scope);
	if (report->interval) {
		json_whole(out, "interval", report->interval);
		json_whole(out, "timestamp_ns", report->timestamp);
	}
	json_whole(out, "runs", report->runs);
	if (exact_runs(report))
		json_whole(out, "exact_runs", exact_runs(report));
	json_whole(out, "elapsed_ns", report->times.elapsed);
	if (report->runs > 1)
		json_real(out, "elapsed_spread", report->elapsed_spread);
	if (report->end)
		print_end(out, report);
	fputs(",\"counts\":[", out);
}

static void print_values(FILE *out, const struct evc_count *count)
{
	if (count->state != EVC_COUNTED) {
		fputs(",\"value\":null,\"raw\":null,\"scaled\":null", out);
		return;
	}
	if (count->flags & EVC_COUNT_WHOLE)
		json_whole(out, "value", count->scaled);
	else
		json_real(out, "value", count->value);
	json_whole(out, "raw", count->raw);
	json_whole(out, "scaled", count->scaled);
}

static void print_flags(FILE *out, uint32_t flags)
{
	size_t printed = 0;

	fputs(",\"flags\":[", out);
	for (size_t i = 0; i < ARRAY_SIZE(flag_names); i++)
		if (flags & flag_names[i].flag)
			fprintf(out, "%s\"%s\"", printed++ ? "," : "", flag_names[i].name);
	fputc(']', out);
}

static void print_notes(FILE *out, const struct evc_note *const *notes)
{
	fputs(",\"notes\":[", out);
	for (size_t i = 0; notes[i]; i++) {
		fputs(i ? ",{\"message\":" : "{\"message\":", out);
		json_string(out, notes[i]->message);
		json_member(out, "hint", notes[i]->hint);
		fputc('}', out);
	}
	fputc(']', out);
}

/* What a sum and a part of it both have. */
static void print_count(FILE *out, const struct evc_count *count)
{
	json_member(out, "state", state_name(count->state));
	print_values(out, count);
	json_whole(out, "enabled_ns", count->enabled);
	json_whole(out, "running_ns", count->running);
	if (count->cpu_count)
		json_whole(out, "cpu_count", count->cpu_count);
	print_flags(out, count->flags);
	print_notes(out, count->notes);
}

static void print_parts(FILE *out, const struct row *row)
{
	fputs(",\"parts\":[", out);
	for (size_t i = 0; i < row->part_count; i++) {
		fputs(i ? ",{\"pmu\":" : "{\"pmu\":", out);
		json_string(out, row->parts[i].event->pmu);
		json_real(out, "scale", row->parts[i].event->scale);
		print_count(out, &row->parts[i].count);
		fputc('}', out);
	}
	fputc(']', out);
}

static void print_labels(FILE *out, const struct row *row)
{
	json_member(out, "pmu", row->pmu);
	json_member(out, "cgroup", row->cgroup);
	for_each_coordinate(out, row, coordinate);
	json_member(out, "thread_name", row->place ? row->place->thread_name : NULL);
	json_member(out, "unit", row->unit);
}

static void print_row(const struct page *page, const struct row *row)
{
	FILE *out = page->out;

	fputs(row == page->report->rows ? "{\"event\":" : ",{\"event\":", out);
	json_string(out, row->count.name);
	print_labels(out, row);
	if (row->pass)
		json_whole(out, "pass", row->pass);
	print_count(out, &row->count);
	if (row->has_rate)
		json_real(out, "rate", row->rate);
	if (page->report->runs > 1 && row->count.state == EVC_COUNTED)
		json_real(out, "spread", row->spread);
	print_parts(out, row);
	fputc('}', out);
}

static void print_metric(FILE *out, const struct report *report, const struct row *row)
{
	const struct evc_metric *metric = row->metric;

	fputs("{\"metric\":", out);
	json_string(out, metric->name);
	print_labels(out, row);
	json_member(out, "state", row->reason ? "unavailable" : "computed");
	json_real(out, "value", row->count.value);
	json_member(out, "reason", row->reason);
	if (report->runs > 1 && !row->reason)
		json_real(out, "spread", row->spread);
	print_flags(out, row->count.flags & ~EVC_COUNT_IDLE);
	print_notes(out, row->count.notes);
	json_flag(out, "requested", !(metric->flags & (EVC_METRIC_RATIO | EVC_METRIC_DEFAULT)));
	json_member(out, "formula", metric->formula);
	fputs(",\"inputs\":[", out);
	for (size_t i = 0; i < metric->input_count; i++) {
		fputs(i ? "," : "", out);
		json_string(out, evc_plan_output(report->plan, metric->inputs[i])->name);
	}
	fputs("]}", out);
}

static void print_metrics(const struct page *page)
{
	fputs("],\"metrics\":[", page->out);
	for (size_t i = 0; i < page->report->metric_count; i++) {
		fputs(i ? "," : "", page->out);
		print_metric(page->out, page->report, &page->report->metrics[i]);
	}
}

static void end(const struct page *page)
{
	fputs("]}\n", page->out);
}

const struct format json_format = {
	.name = "json",
	.begin = begin,
	.row = print_row,
	.metrics = print_metrics,
	.end = end,
};
