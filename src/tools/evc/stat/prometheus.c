// SPDX-License-Identifier: MIT
/*
 * --format prometheus. A scrape sees only some of the intervals, so they are added up. A family's
 * samples must stand together, so the rows are gathered first.
 */
#include "format.h"

#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

enum family_index {
	TOTAL,
	LEVEL,
	ENABLED,
	RUNNING,
	SPREAD,
	METRIC,
	METRIC_SPREAD,
	FAMILY_COUNT
};

static const struct family {
	const char *name, *type, *help;
} families[] = {
	[TOTAL] = { "evc_event_total", "counter", "The count since the start, in its unit." },
	[LEVEL] = { "evc_event_level", "gauge", "The reading of an event that is a level." },
	[ENABLED] = { "evc_event_enabled_seconds_total", "counter", "The time it was to count." },
	[RUNNING] = { "evc_event_running_seconds_total", "counter", "The time it had a counter." },
	[SPREAD] = { "evc_event_spread_ratio", "gauge", "The standard error over the mean." },
	[METRIC] = { "evc_metric_value", "gauge",
		     "The metric, in its unit, since the last report." },
	[METRIC_SPREAD] = { "evc_metric_spread_ratio", "gauge",
			    "The standard error over the mean." },
};

static const struct family event_states = { "evc_event_state", "gauge",
					    "Whether the event was counted." };
static const struct family metric_states = { "evc_metric_state", "gauge",
					     "Whether the metric has a value." };

struct time_series {
	char *labels;
	double samples[FAMILY_COUNT]; /* NAN for none */
	const struct family *states;
	const char *state;
	size_t rows; /* of this page that have these labels */
	struct time_series *next;
};

static void *known;
static struct time_series *listed, **listed_end = &listed;

static void label(FILE *out, const char *name, const char *value)
{
	char *clean;

	if (!value || !*value)
		return;
	clean = evc_text_clean(copy_text(value));
	fprintf(out, "%s%s=\"", ftell(out) ? "," : "", name);
	for (size_t i = 0; clean[i]; i++) {
		if (strchr("\"\\\n", value[i]))
			fputc('\\', out);
		fputc(value[i] == '\n' ? 'n' : clean[i], out);
	}
	fputc('"', out);
	free(clean);
}

static void coordinate(FILE *out, const char *name, int value)
{
	struct number number;

	label(out, name, whole_text(&number, value));
}

/* node_exporter refuses a series that two of its files have, so each is labelled with its own. */
static char *labels_of(const struct page *page, const struct row *row)
{
	char *labels = NULL;
	size_t size;
	FILE *out = must(open_memstream(&labels, &size));

	label(out, "report", page->file ? basename(page->file) : NULL);
	if (row) {
		label(out, row->metric ? "metric" : "event", row->count.name);
		if (row->metric && is_ratio(row->metric))
			label(out, "event",
			      evc_plan_output(page->report->plan, row->metric->main_output)->name);
		label(out, "unit", row->unit);
		label(out, "pmu", row->pmu);
		label(out, "cgroup", row->cgroup);
		for_each_coordinate(out, row, coordinate);
		label(out, "thread_name", row->place ? row->place->thread_name : NULL);
	}
	return must(ferror(out) | fclose(out) ? NULL : labels);
}

static int compare(const void *a, const void *b)
{
	return strcmp(((const struct time_series *)a)->labels,
		      ((const struct time_series *)b)->labels);
}

static void series_free(void *series)
{
	free(((struct time_series *)series)->labels);
	free(series);
}

/* Takes `labels`. */
static struct time_series *series_of(char *labels)
{
	struct time_series *fresh = must(calloc(1, sizeof(*fresh))), *series;

	fresh->labels = labels;
	for (size_t i = 0; i < FAMILY_COUNT; i++)
		fresh->samples[i] = NAN;
	series = *(struct time_series **)must(tsearch(fresh, &known, compare));
	if (series != fresh)
		series_free(fresh);
	if (series->rows++)
		return series_of(format_text("%s,copy=\"%zu\"", series->labels, series->rows));
	return series;
}

static void begin(const struct page *page)
{
	for (struct time_series *series = listed; series; series = series->next)
		series->rows = 0;
	listed = NULL;
	listed_end = &listed;
	if (page->report->interval <= 1) {
		tdestroy(known, series_free);
		known = NULL;
	}
	notes_forget();
}

static void add(double *sample, double amount)
{
	*sample = isnan(*sample) ? amount : *sample + amount;
}

static struct time_series *list_series(const struct page *page, const struct row *row)
{
	struct time_series *series = series_of(labels_of(page, row));

	series->states = row->metric ? &metric_states : &event_states;
	series->next = NULL;
	*listed_end = series;
	listed_end = &series->next;
	notes_refer_needed(row);
	return series;
}

static void gather(const struct page *page, const struct row *row)
{
	struct time_series *series = list_series(page, row);
	const struct evc_count *count = &row->count;
	bool counted = count->state == EVC_COUNTED, is_level = count->flags & EVC_COUNT_GAUGE;

	if (counted && !is_level)
		add(&series->samples[TOTAL], count->value);
	if (counted || count->enabled) {
		add(&series->samples[ENABLED], (double)count->enabled / 1e9);
		add(&series->samples[RUNNING], (double)count->running / 1e9);
	}
	series->samples[LEVEL] = counted && is_level ? count->value : NAN;
	series->samples[SPREAD] = counted && page->report->runs > 1 ? row->spread : NAN;
	series->state = counted && (count->flags & EVC_COUNT_PARTIAL) ? "partial"
								      : state_name(count->state);
}

static void gather_metrics(const struct page *page)
{
	FOR_EACH_METRIC(row, page->report) {
		struct time_series *series = list_series(page, row);
		bool is_estimate = row->count.flags & (EVC_COUNT_SCALED | EVC_COUNT_UNSCALED);

		series->samples[METRIC] = row->count.value;
		series->samples[METRIC_SPREAD] =
			!row->reason && page->report->runs > 1 ? row->spread : NAN;
		if (row->reason)
			series->state = "unavailable";
		else
			series->state = is_estimate ? "estimated" : "computed";
	}
}

static void print_heading(FILE *out, const struct family *family)
{
	fprintf(out, "# HELP %s %s\n# TYPE %s %s\n", family->name, family->help, family->name,
		family->type);
}

static void print_sample(FILE *out, const char *name, const char *labels, double value)
{
	fprintf(out, "%s%s%s%s ", name, *labels ? "{" : "", labels, *labels ? "}" : "");
	json_number(out, value);
	fputc('\n', out);
}

static void print_family(FILE *out, enum family_index sample)
{
	size_t printed = 0;

	for (const struct time_series *series = listed; series; series = series->next) {
		if (!isfinite(series->samples[sample]))
			continue;
		if (!printed++)
			print_heading(out, &families[sample]);
		print_sample(out, families[sample].name, series->labels, series->samples[sample]);
	}
}

static void print_states(FILE *out, const struct family *states)
{
	size_t printed = 0;

	for (const struct time_series *series = listed; series; series = series->next) {
		if (series->states != states)
			continue;
		if (!printed++)
			print_heading(out, states);
		fprintf(out, "%s{%s,state=\"%s\"} 1\n", states->name, series->labels,
			series->state);
	}
}

static void print_gauge(const struct page *page, const char *name, const char *help, double value)
{
	char *labels = labels_of(page, NULL);

	print_heading(page->out, &(struct family){ name, "gauge", help });
	print_sample(page->out, name, labels, value);
	free(labels);
}

static void end(const struct page *page)
{
	const struct report *report = page->report;
	uint64_t elapsed = report->interval ? report->timestamp : report->times.elapsed;

	for (enum family_index sample = 0; sample < FAMILY_COUNT; sample++)
		print_family(page->out, sample);
	print_states(page->out, &event_states);
	print_states(page->out, &metric_states);
	print_gauge(page, "evc_elapsed_seconds", "The time since the start.",
		    (double)elapsed / 1e9);
	if (exact_runs(report))
		print_gauge(page, "evc_exact_runs", "How often --exact ran the command.",
			    (double)exact_runs(report));
	if (report->end)
		print_gauge(page, "evc_exit_status", "The command's, as in a shell.",
			    report->end->status);
	notes_print_comments(page->out);
}

const struct report_format prometheus_format = {
	.name = "prometheus",
	.begin = begin,
	.row = gather,
	.metrics = gather_metrics,
	.end = end,
	.replaces = true,
};
