// SPDX-License-Identifier: MIT
/* Reports go into a merge of <evc/merge.h>, and its result comes back as a report. */
#include "stat.h"

#include <stdlib.h>

struct means {
	const struct evc_plan *plan;
	struct evc_merge *merge; /* NULL until the first report */
	size_t passes;
	struct evc_exit end; /* of the last run that failed */
	bool has_end;
};

struct means *means_new(void)
{
	return must(calloc(1, sizeof(struct means)));
}

static struct evc_merge *merge_for(struct means *means, const struct report *report)
{
	means->plan = report->plan;
	if (!means->merge)
		check(evc_merge_new(means->plan, diags, &means->merge));
	return means->merge;
}

void means_add(struct means *means, const struct report *report)
{
	struct evc_merge *merge = merge_for(means, report);

	check(report->merge ? evc_merge_add_merge(merge, report->merge, diags)
			    : evc_merge_add_session(merge, report->session, diags));
	means->passes = report->passes;
	means->has_end = report->end;
	if (report->end && report->end->status)
		means->end = *report->end;
}

/* With --no-merge a part has a row of its own, and that is the count which is printed. */
static void list_parts(const struct report *report, const struct row *row,
		       const struct evc_count **events)
{
	for (const struct part *part = row->parts; part < row->parts + row->part_count; part++) {
		const char *pmu = part->event->pmu;
		const struct row *own =
			pmu ? report_find(report, row->place, row->output, pmu) : NULL;

		events[part->index] = own ? &own->count : &part->count;
	}
}

void means_add_rows(struct means *means, const struct report *report)
{
	size_t width = evc_plan_output_count(report->plan), places;
	size_t event_width = evc_plan_event_count(report->plan);
	const struct evc_place **list = report_places(report, &places);
	const struct evc_count **outputs = must(calloc(places * width + 1, sizeof(void *)));
	const struct evc_count **events = must(calloc(places * event_width + 1, sizeof(void *)));
	const struct evc_counts counts = { sizeof(counts), list, places,	outputs,
					   events,	   NULL, sizeof(**list) };

	for (size_t i = 0; i < places * width; i++) {
		const struct row *row = report_find(report, list[i / width], i % width, NULL);

		if (!row)
			continue;
		outputs[i] = &row->count;
		list_parts(report, row, events + i / width * event_width);
	}
	check(evc_merge_add_counts(merge_for(means, report), &counts, diags));
	free(events);
	free(outputs);
	free(list);
}

struct report means_total(struct means *means, const struct evc_times *times,
			  const struct evc_exit *end)
{
	struct report report;

	check(evc_merge_total(means->merge, times, end, diags));
	report = report_of_merge(means->plan, means->merge);
	report.end = end;
	return report;
}

static struct report mean_report(const struct means *means)
{
	struct report report = report_of_merge(means->plan, means->merge);

	report.end = means->has_end ? &means->end : NULL;
	report.passes = means->passes;
	return report;
}

struct report means_report(struct means *means)
{
	struct report report;

	check(evc_merge_mean(means->merge, diags));
	report = mean_report(means);
	report.runs = evc_merge_times(means->merge)->count;
	return report;
}

struct report means_merged(struct means *means)
{
	check(evc_merge_passes(means->merge, diags));
	return mean_report(means);
}

void means_free(struct means *means)
{
	if (means)
		evc_merge_free(means->merge);
	free(means);
}
