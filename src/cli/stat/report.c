// SPDX-License-Identifier: MIT
/* What a report says, whatever its format. */
#include "stat.h"

#include <stdlib.h>
#include <string.h>

void row_derive(struct row *row, uint64_t elapsed)
{
	const struct evc_count *count = &row->count;

	row->has_rate = count->state == EVC_COUNTED && !(count->flags & EVC_COUNT_GAUGE) && elapsed;
	row->rate = row->has_rate ? count->value / ((double)elapsed / 1e9) : 0;
	row->share = count->enabled ? (double)count->running / (double)count->enabled : 0;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_places(const struct evc_place *a, const struct evc_place *b)
{
	return COMPARE(a->thread, b->thread) ?: COMPARE(a->cpu, b->cpu) ?:
	       COMPARE(a->socket, b->socket) ?: COMPARE(a->die, b->die) ?: COMPARE(a->core, b->core);
}

static int compare_events(const struct row *a, const struct row *b)
{
	return COMPARE(a->output, b->output) ?: strverscmp(a->pmu ?: "", b->pmu ?: "");
}

/* As in perf, CPUs and threads are listed under each event, and events under any larger place. */
int row_compare(const struct row *a, const struct row *b)
{
	if (settings.scope.aggregation == EVC_PER_CPU ||
	    settings.scope.aggregation == EVC_PER_THREAD)
		return compare_events(a, b) ?: compare_places(a->place, b->place);
	return compare_places(a->place, b->place) ?: compare_events(a, b);
}

static int compare_for_qsort(const void *a, const void *b)
{
	return row_compare(a, b);
}

/* Parts on one PMU, such as s390's transaction counters, would make rows of one name. */
static bool spans_pmus(const struct evc_plan *plan, const struct evc_output *output)
{
	for (size_t i = 0; i < output->part_count; i++) {
		const char *pmu = evc_plan_event(plan, output->parts[i])->pmu;

		for (size_t j = 0; pmu && j < i; j++)
			if (strcmp(pmu, evc_plan_event(plan, output->parts[j])->pmu) == 0)
				return false;
		if (!pmu)
			return false;
	}
	return output->part_count > 1;
}

static void add_row(struct report *report, struct row row)
{
	if (row.count.flags & EVC_COUNT_ELSEWHERE)
		return;
	row_derive(&row, report->times.elapsed);
	report->rows[report->row_count++] = row;
}

static void add_row_for_each_part(struct report *report, const struct row *sum)
{
	for (size_t i = 0; i < sum->part_count; i++) {
		struct row row = *sum;

		row.parts = &sum->parts[i];
		row.part_count = 1;
		row.count = row.parts->count;
		row.pmu = row.parts->event->pmu;
		add_row(report, row);
	}
}

/* Its parts go to `parts`, but for those that are counted at another place. */
static struct row row_of(const struct run *run, size_t place, size_t index, struct part *parts)
{
	const struct evc_output *output = evc_plan_output(run->plan, index);
	struct row row = {
		.place = evc_session_place(run->session, place),
		.output = index,
		.span = output->span,
		.count = *evc_session_output(run->session, place, index),
		.unit = output->unit,
		.cgroup = evc_plan_event(run->plan, output->parts[0])->cgroup,
		.parts = parts,
	};

	for (const size_t *part = output->parts; part < output->parts + output->part_count;
	     part++) {
		const struct evc_count *count = evc_session_event(run->session, place, *part);

		if (!(count->flags & EVC_COUNT_ELSEWHERE))
			parts[row.part_count++] =
				(struct part){ evc_plan_event(run->plan, *part), *count };
	}
	return row;
}

static void add_rows(struct report *report, const struct run *run, size_t places)
{
	struct part *parts = report->parts;
	const struct evc_output *output;

	for (size_t i = 0; (output = evc_plan_output(run->plan, i)); i++) {
		bool apart = settings.no_merge && spans_pmus(run->plan, output);

		for (size_t place = 0; place < places; place++) {
			struct row row = row_of(run, place, i, parts);

			parts += row.part_count;
			if (apart)
				add_row_for_each_part(report, &row);
			else
				add_row(report, row);
		}
	}
}

struct report report_of(const struct run *run)
{
	struct report report = {
		.scope = &settings.scope,
		.times = *evc_session_times(run->session),
		.runs = 1,
		.end = run->end,
	};
	size_t places = 0, most;

	while (evc_session_place(run->session, places))
		places++;
	most = places * evc_plan_event_count(run->plan) + 1;
	report.rows = must(reallocarray(NULL, most, sizeof(*report.rows)));
	report.parts = must(reallocarray(NULL, most, sizeof(*report.parts)));
	add_rows(&report, run, places);
	if (places > 1 || settings.no_merge)
		qsort(report.rows, report.row_count, sizeof(*report.rows), compare_for_qsort);
	return report;
}

/* Most threads of a machine do nothing most of the time. */
static void drop_idle_rows(struct report *report)
{
	size_t kept = 0;

	for (size_t i = 0; i < report->row_count; i++)
		if (report->rows[i].count.state != EVC_COUNTED || report->rows[i].count.value != 0)
			report->rows[kept++] = report->rows[i];
	report->row_count = kept;
}

void report_deliver(struct report *report)
{
	if (settings.scope.system_wide && settings.scope.aggregation == EVC_PER_THREAD)
		drop_idle_rows(report);
	output_report(report);
	report_free(report);
}

void report_free(struct report *report)
{
	free(report->rows);
	free(report->parts);
}
