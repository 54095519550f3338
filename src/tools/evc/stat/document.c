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
	{ EVC_COUNT_PART_TIME, "part_time" },
};

/* The format's functions each print a piece of one document. */
static struct json document;

static void coordinate(FILE *out, const char *name, int number)
{
	(void)out;
	json_whole(&document, name, number);
}

static void print_scope(struct json *json, const struct scope *scope)
{
	json_begin_object(json, "scope");
	json_flag(json, "system_wide", scope->system_wide);
	json_optional(json, "cpus", scope->cpus);
	json_optional(json, "processes", scope->processes);
	json_optional(json, "threads", scope->threads);
	json_optional(json, "aggregation", aggregation_name(scope->aggregation));
	if (scope->argv && *scope->argv)
		json_strings(json, "command", (const char *const *)scope->argv);
	json_end_object(json);
}

static void print_end(struct json *json, const struct report *report)
{
	json_whole(json, "user_ns", report->times.user);
	json_whole(json, "system_ns", report->times.system);
	json_whole(json, "exit_status", report->end->status);
	if (report->end->signal)
		json_whole(json, "signal", report->end->signal);
}

static void begin(const struct page *page)
{
	const struct report *report = page->report;
	struct json *json = &document;

	document = (struct json){ .out = page->out };
	json_begin_object(json, NULL);
	json_whole(json, "version", DOCUMENT_VERSION);
	json_optional(json, "host", host_name());
	json_whole(json, "pid", getpid());
	print_scope(json, report->scope);
	if (report->interval) {
		json_whole(json, "interval", report->interval);
		json_whole(json, "timestamp_ns", report->timestamp);
	}
	json_whole(json, "runs", report->runs);
	if (exact_runs(report))
		json_whole(json, "exact_runs", exact_runs(report));
	json_whole(json, "elapsed_ns", report->times.elapsed);
	if (report->runs > 1)
		json_double(json, "elapsed_spread", report->elapsed_spread);
	if (report->end)
		print_end(json, report);
	json_begin_array(json, "counts");
}

static void print_values(struct json *json, const struct evc_count *count)
{
	if (count->state != EVC_COUNTED) {
		json_literal(json, "value", "null");
		json_literal(json, "raw", "null");
		json_literal(json, "scaled", "null");
		return;
	}
	if (count->flags & EVC_COUNT_WHOLE)
		json_whole(json, "value", count->scaled);
	else
		json_double(json, "value", count->value);
	json_whole(json, "raw", count->raw);
	json_whole(json, "scaled", count->scaled);
}

static void print_flags(struct json *json, uint32_t flags)
{
	json_begin_array(json, "flags");
	for (size_t i = 0; i < ARRAY_SIZE(flag_names); i++)
		if (flags & flag_names[i].flag)
			json_text(json, NULL, flag_names[i].name);
	json_end_array(json);
}

static void print_notes(struct json *json, const struct evc_note *const *notes)
{
	json_begin_array(json, "notes");
	for (size_t i = 0; notes[i]; i++) {
		json_begin_object(json, NULL);
		json_text(json, "message", notes[i]->message);
		json_optional(json, "hint", notes[i]->hint);
		json_text(json, "code", evc_code_name(notes[i]->code));
		json_end_object(json);
	}
	json_end_array(json);
}

/* Prints the members that a sum and each of its parts have in common. */
static void print_count(struct json *json, const struct evc_count *count)
{
	json_optional(json, "state", state_name(count->state));
	print_values(json, count);
	json_whole(json, "enabled_ns", count->enabled);
	json_whole(json, "running_ns", count->running);
	if (count->cpu_count)
		json_whole(json, "cpu_count", count->cpu_count);
	if (count->errnum)
		json_whole(json, "errno", count->errnum);
	print_flags(json, count->flags);
	print_notes(json, count->notes);
}

static void print_parts(struct json *json, const struct row *row)
{
	json_begin_array(json, "parts");
	for (size_t i = 0; i < row->part_count; i++) {
		json_begin_object(json, NULL);
		json_text(json, "pmu", row->parts[i].event->pmu);
		json_double(json, "scale", row->parts[i].event->scale);
		print_count(json, &row->parts[i].count);
		json_end_object(json);
	}
	json_end_array(json);
}

static void print_labels(struct json *json, const struct row *row)
{
	json_optional(json, "pmu", row->pmu);
	json_optional(json, "cgroup", row->cgroup);
	for_each_coordinate(json->out, row, coordinate);
	json_optional(json, "thread_name", row->place ? row->place->thread_name : NULL);
	json_optional(json, "unit", row->unit);
}

static void print_row(const struct page *page, const struct row *row)
{
	struct json *json = &document;

	json_begin_object(json, NULL);
	json_text(json, "event", row->count.name);
	print_labels(json, row);
	if (row->pass)
		json_whole(json, "pass", row->pass);
	print_count(json, &row->count);
	if (row->has_rate)
		json_double(json, "rate", row->rate);
	if (page->report->runs > 1 && row->count.state == EVC_COUNTED)
		json_double(json, "spread", row->spread);
	print_parts(json, row);
	json_end_object(json);
}

static void print_metric(struct json *json, const struct report *report, const struct row *row)
{
	const struct evc_metric *metric = row->metric;

	json_begin_object(json, NULL);
	json_text(json, "metric", metric->name);
	print_labels(json, row);
	json_optional(json, "state", row->reason ? "unavailable" : "computed");
	json_double(json, "value", row->count.value);
	json_optional(json, "reason", row->reason);
	if (report->runs > 1 && !row->reason)
		json_double(json, "spread", row->spread);
	print_flags(json, row->count.flags & ~EVC_COUNT_IDLE);
	print_notes(json, row->count.notes);
	json_flag(json, "requested", !(metric->flags & (EVC_METRIC_RATIO | EVC_METRIC_DEFAULT)));
	json_optional(json, "formula", metric->formula);
	json_optional(json, "threshold", metric->threshold);
	if (row->threshold != EVC_THRESHOLD_UNKNOWN)
		json_flag(json, "over_threshold", row->threshold == EVC_THRESHOLD_EXCEEDED);
	else if (metric->threshold)
		json_literal(json, "over_threshold", "null");
	if (metric->flags & EVC_METRIC_ESTIMATE)
		json_flag(json, "estimate", true);
	json_begin_array(json, "inputs");
	for (size_t i = 0; i < metric->input_count; i++)
		json_text(json, NULL, evc_plan_output(report->plan, metric->inputs[i])->name);
	json_end_array(json);
	json_end_object(json);
}

static void print_metrics(const struct page *page)
{
	struct json *json = &document;

	json_end_array(json);
	json_begin_array(json, "metrics");
	for (size_t i = 0; i < page->report->metric_count; i++)
		print_metric(json, page->report, &page->report->metrics[i]);
	json_end_array(json);
}

static void end(const struct page *page)
{
	(void)page;
	json_end_document(&document);
}

const struct report_format json_format = {
	.name = "json",
	.begin = begin,
	.row = print_row,
	.metrics = print_metrics,
	.end = end,
};
