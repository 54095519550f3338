// SPDX-License-Identifier: MIT
/* What a report says, whatever its format. */
#include "stat.h"

#include <stdlib.h>
#include <string.h>

void row_derive(struct row *row, uint64_t elapsed)
{
	const struct evc_count *count = &row->count;

	row->elapsed = elapsed;
	row->has_rate = count->state == EVC_COUNTED && !(count->flags & EVC_COUNT_GAUGE) && elapsed;
	row->rate = row->has_rate ? count->value / ((double)elapsed / 1e9) : 0;
	row->share = count->enabled ? (double)count->running / (double)count->enabled : 0;
}

const struct evc_note *const no_notes[1] = { NULL };

int place_compare(const struct evc_place *a, const struct evc_place *b)
{
	return COMPARE(a->thread, b->thread) ?: COMPARE(a->cpu, b->cpu) ?:
	       COMPARE(a->socket, b->socket) ?: COMPARE(a->die, b->die) ?: COMPARE(a->core, b->core);
}

int row_compare_homes(const struct row *a, const struct row *b)
{
	return place_compare(a->place, b->place) ?: strcmp(a->cgroup ?: "", b->cgroup ?: "");
}

static int compare_events(const struct row *a, const struct row *b)
{
	return COMPARE(a->output, b->output) ?: strverscmp(a->pmu ?: "", b->pmu ?: "");
}

/* As in perf, CPUs and threads are listed under each event, and events under any larger place. */
int row_compare(const struct row *a, const struct row *b)
{
	if (!a->metric != !b->metric)
		return a->metric ? 1 : -1;
	if (settings.scope.aggregation == EVC_PER_CPU ||
	    settings.scope.aggregation == EVC_PER_THREAD)
		return compare_events(a, b) ?: place_compare(a->place, b->place);
	return place_compare(a->place, b->place) ?: compare_events(a, b);
}

static int compare_for_qsort(const void *a, const void *b)
{
	return row_compare(a, b);
}

void report_sort(struct report *report)
{
	qsort(report->rows, report->row_count, sizeof(*report->rows), compare_for_qsort);
}

struct row *report_find(const struct report *report, const struct evc_place *place, size_t output,
			const char *pmu)
{
	const struct row key = { .place = place, .output = output, .pmu = pmu };

	return bsearch(&key, report->rows, report->row_count, sizeof(key), compare_for_qsort);
}

bool row_is_idle(const struct row *row)
{
	if (row->metric)
		return row->count.flags & EVC_COUNT_IDLE;
	return row->count.state == EVC_COUNTED && row->count.value == 0;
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
	if (row.count.flags & EVC_COUNT_NO_ROW)
		return;
	row_derive(&row, report->times.elapsed);
	report->rows[report->row_count++] = row;
}

static void add_row_for_each_part(struct report *report, const struct row *sum)
{
	for (size_t i = 0; i < sum->part_count; i++) {
		struct row row = *sum;

		row.is_shown_elsewhere = false;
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
		.pass = run->pass,
		.span = output->span,
		.count = *evc_session_output(run->session, place, index),
		.unit = output->unit,
		.cgroup = evc_plan_event(run->plan, output->parts[0])->cgroup,
		.parts = parts,
	};

	for (const size_t *part = output->parts; part < output->parts + output->part_count;
	     part++) {
		const struct evc_count *count = evc_session_event(run->session, place, *part);

		if (!(count->flags & EVC_COUNT_NO_ROW))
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
		bool is_borrowed = evc_plan_event(run->plan, output->parts[0])->output != i;

		if (run->left_out && run->left_out[output->parts[0]])
			continue;
		for (size_t place = 0; place < places; place++) {
			struct row row = row_of(run, place, i, parts);

			parts += row.part_count;
			row.is_shown_elsewhere = apart || is_borrowed;
			add_row(report, row);
			if (apart)
				add_row_for_each_part(report, &row);
		}
	}
}

/* An event may be a part of two outputs. */
static size_t count_parts(const struct evc_plan *plan)
{
	const struct evc_output *output;
	size_t count = 0;

	for (size_t i = 0; (output = evc_plan_output(plan, i)); i++)
		count += output->part_count;
	return count;
}

struct report report_of(const struct run *run)
{
	struct report report = {
		.scope = &settings.scope,
		.plan = run->plan,
		.times = *evc_session_times(run->session),
		.runs = 1,
		.end = run->end,
	};
	size_t parts = count_parts(run->plan), count = 0;
	size_t most = parts + evc_plan_output_count(run->plan) + evc_plan_metric_count(run->plan);
	const struct evc_place **places;

	while (evc_session_place(run->session, count))
		count++;
	places = must(calloc(count + 1, sizeof(void *)));
	for (size_t i = 0; i < count; i++)
		places[i] = evc_session_place(run->session, i);
	report.rows = must(reallocarray(NULL, count * most + 1, sizeof(*report.rows)));
	report.parts = must(reallocarray(NULL, count * parts + 1, sizeof(*report.parts)));
	add_rows(&report, run, count);
	report_sort(&report);
	metrics_add_rows(&report, places, count);
	free(places);
	return report;
}

void report_free(struct report *report)
{
	metrics_free(report);
	free(report->rows);
	free(report->parts);
}
