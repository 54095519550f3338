// SPDX-License-Identifier: MIT
/* From the rows that were measured to those that are printed, and what stands beside what. */
#include "stat.h"

#include <string.h>

/* Most threads of a machine do nothing most of the time. */
static bool is_noise(const struct report *report, const struct row *row)
{
	return report->scope->system_wide && report->scope->aggregation == EVC_PER_THREAD &&
	       row_is_idle(row);
}

static void keep_printed_rows(struct report *report)
{
	size_t kept = 0;

	for (size_t i = 0; i < report->row_count; i++) {
		const struct row *row = &report->rows[i];

		if (row->is_shown_in_parts || is_noise(report, row))
			continue;
		report->metric_count += row->metric != NULL;
		report->rows[kept++] = *row;
	}
	report->row_count = kept - report->metric_count;
	report->metrics = report->rows + report->row_count;
}

/* The one row that an output has at a place, or NULL. */
static struct row *only_row(const struct report *report, const struct evc_place *place,
			    size_t index)
{
	const struct evc_output *output = evc_plan_output(report->plan, index);
	struct row *found = report_find(report, place, index, NULL);

	if (found || !output)
		return found;
	for (size_t i = 0; i < output->part_count; i++) {
		const char *pmu = evc_plan_event(report->plan, output->parts[i])->pmu;
		struct row *part = report_find(report, place, index, pmu);

		if (part && found)
			return NULL;
		found = found ?: part;
	}
	return found;
}

static void seat_metrics(struct report *report)
{
	for (struct row *metric = report->metrics + report->metric_count;
	     metric-- > report->metrics;) {
		struct row *host = only_row(report, metric->place, metric->metric->beside);

		metric->has_host = host;
		/* A row that has no count says why, and a ratio would only say it again. */
		if (host && (host->count.state == EVC_COUNTED || !is_ratio(metric->metric))) {
			metric->beside = host->beside;
			host->beside = metric;
		}
	}
}

static bool is_clock(const struct evc_event *event)
{
	return strcmp(event->pmu ?: "", "software") == 0 && strcmp(event->unit, "msec") == 0;
}

static void take_clock(struct report *report, const struct evc_event *event)
{
	for (struct row *row = report->rows; row < report->rows + report->row_count; row++) {
		const struct row *clock = report_find(report, row->place, event->output, NULL);

		if (!row->cpu_seconds && clock && clock != row &&
		    clock->count.state == EVC_COUNTED &&
		    strcmp(row->cgroup ?: "", clock->cgroup ?: "") == 0)
			row->cpu_seconds = clock->count.value / 1e3;
	}
}

void report_deliver(struct report *report)
{
	const struct evc_event *event;

	keep_printed_rows(report);
	seat_metrics(report);
	for (size_t i = 0; (event = evc_plan_event(report->plan, i)); i++)
		if (is_clock(event))
			take_clock(report, event);
	output_report(report);
	report_free(report);
}
