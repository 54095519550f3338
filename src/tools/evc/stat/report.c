// SPDX-License-Identifier: MIT
/* Makes the rows of a report from a session or a merge. */
#include "stat.h"

#include <stdlib.h>
#include <string.h>

void row_derive(struct row *row, uint64_t elapsed)
{
	const struct evc_count *count = &row->count;

	row->has_rate = count->state == EVC_COUNTED &&
			!(count->flags & (EVC_COUNT_GAUGE | EVC_COUNT_PART_TIME)) && elapsed;
	row->rate = row->has_rate ? count->value / ((double)elapsed / 1e9) : 0;
	row->share = count->enabled ? (double)count->running / (double)count->enabled : 0;
}

const struct evc_note *const no_notes[1] = { NULL };

int place_compare(const struct evc_place *a, const struct evc_place *b)
{
	return COMPARE(a->thread, b->thread) ?: COMPARE(a->cpu, b->cpu) ?:
	       COMPARE(a->socket, b->socket) ?: COMPARE(a->die, b->die) ?: COMPARE(a->core, b->core) ?: COMPARE(a->node, b->node) ?: COMPARE(a->cluster, b->cluster) ?: COMPARE(a->cache_level, b->cache_level) ?: COMPARE(a->cache, b->cache);
}

int row_compare_place_cgroup(const struct row *a, const struct row *b)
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

/* A session's count is given the form of a merged one, so that rows are made in one way. */
static struct evc_merged_count output_at(const struct report *report, size_t place, size_t index)
{
	if (report->merge)
		return *evc_merge_output(report->merge, place, index);
	return (struct evc_merged_count){ evc_session_output(report->session, place, index),
					  .elapsed = report->times.elapsed, .pass = report->pass };
}

static struct evc_merged_count event_at(const struct report *report, size_t place, size_t index)
{
	if (report->merge)
		return *evc_merge_event(report->merge, place, index);
	return (struct evc_merged_count){ evc_session_event(report->session, place, index),
					  .elapsed = report->times.elapsed, .pass = report->pass };
}

static const struct evc_place *place_at(const struct report *report, size_t place)
{
	return report->merge ? evc_merge_place(report->merge, place)
			     : evc_session_place(report->session, place);
}

const struct evc_place **report_places(const struct report *report, size_t *count)
{
	const struct evc_place **places;

	for (*count = 0; place_at(report, *count);)
		++*count;
	places = must(calloc(*count + 1, sizeof(void *)));
	for (size_t i = 0; i < *count; i++)
		places[i] = place_at(report, i);
	return places;
}

static void add_row(struct report *report, struct row row, struct evc_merged_count merged)
{
	if (merged.count->flags & EVC_COUNT_NO_ROW)
		return;
	row.count = *merged.count;
	row.spread = merged.spread;
	row.pass = merged.pass;
	row_derive(&row, merged.elapsed);
	report->rows[report->row_count++] = row;
}

static void add_row_for_each_part(struct report *report, const struct row *sum, size_t place)
{
	for (size_t i = 0; i < sum->part_count; i++) {
		struct row row = *sum;

		row.is_only_input = false;
		row.parts = &sum->parts[i];
		row.part_count = 1;
		row.pmu = row.parts->event->pmu;
		add_row(report, row, event_at(report, place, row.parts->index));
	}
}

/* The row has no count yet. Those of its parts that are counted at this place go to `parts`. */
static struct row row_of(const struct report *report, size_t place, size_t index,
			 struct part *parts)
{
	const struct evc_output *output = evc_plan_output(report->plan, index);
	struct row row = {
		.place = place_at(report, place),
		.output = index,
		.span = output->span,
		.unit = output->unit,
		.cgroup = evc_plan_event(report->plan, output->parts[0])->cgroup,
		.parts = parts,
	};

	for (const size_t *part = output->parts; part < output->parts + output->part_count;
	     part++) {
		const struct evc_count *count = event_at(report, place, *part).count;

		if (!(count->flags & EVC_COUNT_NO_ROW))
			parts[row.part_count++] =
				(struct part){ evc_plan_event(report->plan, *part), *count, *part };
	}
	return row;
}

static void add_rows(struct report *report, const bool *left_out, size_t places)
{
	struct part *parts = report->parts;
	const struct evc_output *output;

	for (size_t i = 0; (output = evc_plan_output(report->plan, i)); i++) {
		bool apart = settings.no_merge && spans_pmus(report->plan, output);
		bool is_part_of_another =
			evc_plan_event(report->plan, output->parts[0])->output != i;

		if (left_out && left_out[output->parts[0]])
			continue;
		for (size_t place = 0; place < places; place++) {
			struct row row = row_of(report, place, i, parts);

			parts += row.part_count;
			row.is_only_input = apart || is_part_of_another;
			add_row(report, row, output_at(report, place, i));
			if (apart)
				add_row_for_each_part(report, &row, place);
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

static void fill(struct report *report, const bool *left_out)
{
	const struct evc_plan *plan = report->plan;
	size_t parts = count_parts(plan), count;
	size_t most = parts + evc_plan_output_count(plan) + evc_plan_metric_count(plan);
	const struct evc_place **places = report_places(report, &count);

	report->rows = must(reallocarray(NULL, count * most + 1, sizeof(*report->rows)));
	report->parts = must(reallocarray(NULL, count * parts + 1, sizeof(*report->parts)));
	add_rows(report, left_out, count);
	report_sort(report);
	metrics_add_rows(report, places, count);
	free(places);
}

struct report report_of(const struct run *run)
{
	struct report report = {
		.scope = &settings.scope,
		.plan = run->plan,
		.session = run->session,
		.pass = run->pass,
		.times = *evc_session_times(run->session),
		.runs = 1,
		.end = run->end,
	};

	fill(&report, run->left_out);
	return report;
}

struct report report_of_merge(const struct evc_plan *plan, const struct evc_merge *merge)
{
	struct report report = {
		.scope = &settings.scope,
		.plan = plan,
		.merge = merge,
		.times = *evc_merge_times(merge)->times,
		.elapsed_spread = evc_merge_times(merge)->elapsed_spread,
		.runs = 1,
	};

	fill(&report, NULL);
	return report;
}

void report_free(struct report *report)
{
	metrics_free(report);
	free(report->rows);
	free(report->parts);
}
