// SPDX-License-Identifier: MIT
/* Many reports made into one: the mean of runs, or the total of one run's intervals. */
#include "average.h"
#include "stat.h"

#include <search.h>
#include <stdlib.h>

struct record {
	struct row row; /* first, so that a row is a record's key */
	struct evc_place place;
	struct moments elapsed; /* of the runs in which it was counted */
	struct average whole, parts[];
};

struct means {
	const struct evc_plan *plan;
	size_t passes;
	void *records;
	size_t record_count;
	struct moments elapsed, user, system;
	struct evc_exit end;
	bool has_end;
};

static int compare_records(const void *a, const void *b)
{
	return row_compare(a, b);
}

static struct record *record_for(struct means *means, const struct row *row)
{
	void **slot = must(tsearch(row, &means->records, compare_records));
	struct record *record;

	if (*slot != row)
		return *slot;
	*slot = record =
		must(calloc(1, sizeof(*record) + row->part_count * sizeof(*record->parts)));
	record->place = *row->place;
	record->place.thread_name = copy_text(row->place->thread_name);
	record->row = *row;
	record->row.place = &record->place;
	record->row.parts = must(calloc(row->part_count + 1, sizeof(*row->parts)));
	for (size_t i = 0; i < row->part_count; i++)
		record->row.parts[i] = row->parts[i];
	means->record_count++;
	return record;
}

static void record_add(struct record *record, const struct row *row)
{
	average_add(&record->whole, &row->count);
	if (row->count.state == EVC_COUNTED)
		moments_add(&record->elapsed, row->elapsed);
	/* A CPU that goes offline between runs can take a part with it. */
	for (size_t i = 0; i < row->part_count; i++)
		for (size_t j = 0; j < record->row.part_count; j++)
			if (record->row.parts[j].event == row->parts[i].event)
				average_add(&record->parts[j], &row->parts[i].count);
}

static void record_free(void *pointer)
{
	struct record *record = pointer;

	for (size_t i = 0; i < record->row.part_count; i++)
		average_free(&record->parts[i]);
	average_free(&record->whole);
	free(record->row.parts);
	free((char *)record->place.thread_name);
	free(record);
}

struct means *means_new(void)
{
	return must(calloc(1, sizeof(struct means)));
}

void means_add_rows(struct means *means, const struct report *report)
{
	means->plan = report->plan;
	for (size_t i = 0; i < report->row_count; i++)
		record_add(record_for(means, &report->rows[i]), &report->rows[i]);
}

void means_add(struct means *means, const struct report *report)
{
	means_add_rows(means, report);
	means->passes = report->passes;
	moments_add(&means->elapsed, report->times.elapsed);
	moments_add(&means->user, report->times.user);
	moments_add(&means->system, report->times.system);
	means->has_end = report->end;
	if (report->end && report->end->status)
		means->end = *report->end;
}

struct walk {
	struct report report;
	bool totals;
};

static struct evc_count count_of(const struct walk *walk, struct average *average)
{
	return walk->totals ? average_total(average) : average_mean(average, walk->report.runs);
}

static void add_row(const void *node, VISIT visit, void *context)
{
	struct record *record = *(struct record *const *)node;
	struct walk *walk = context;
	struct report *report = &walk->report;
	struct row *row = &record->row;

	if (visit != postorder && visit != leaf)
		return;
	row->count = count_of(walk, &record->whole);
	for (size_t i = 0; i < row->part_count; i++)
		row->parts[i].count = count_of(walk, &record->parts[i]);
	row->fraction = walk->totals ? 0 : average_fraction(&record->whole);
	row->spread = walk->totals ? 0 : moments_spread(&record->whole.value);
	row_derive(row, walk->totals ? report->times.elapsed : rounded(record->elapsed.mean));
	report->rows[report->row_count++] = *row;
}

static struct report with_rows(struct means *means, struct walk walk)
{
	walk.report.plan = means->plan;
	walk.report.rows = must(calloc(means->record_count + 1, sizeof(struct row)));
	twalk_r(means->records, add_row, &walk);
	return walk.report;
}

/* No interval has a command's user_time or system_time, which are known once it has ended. */
static void take_cpu_time(struct row *row, const struct evc_times *times)
{
	enum evc_tool tool = row->part_count ? row->parts->event->tool : EVC_DURATION_TIME;
	uint64_t time = tool == EVC_USER_TIME ? times->user : times->system;

	if ((tool != EVC_USER_TIME && tool != EVC_SYSTEM_TIME) ||
	    row->count.state != EVC_NOT_COUNTED)
		return;
	row->count = row->parts->count = (struct evc_count){
		.name = row->count.name,
		.flags = EVC_COUNT_WHOLE,
		.raw = time,
		.scaled = time,
		.value = (double)time,
		.enabled = times->elapsed,
		.running = times->elapsed,
		.notes = no_notes,
	};
	row_derive(row, times->elapsed);
}

struct report means_total(struct means *means, const struct evc_times *times,
			  const struct evc_exit *end)
{
	struct report report = { .scope = &settings.scope, .times = *times, .end = end, .runs = 1 };

	report = with_rows(means, (struct walk){ report, .totals = true });
	for (size_t i = 0; end && i < report.row_count; i++)
		take_cpu_time(&report.rows[i], times);
	metrics_compute(&report);
	return report;
}

/* A metric is of the mean counts, as in perf, and its spread is that of the runs' own values. */
static struct report mean_report(struct means *means, size_t runs)
{
	struct report report = {
		.scope = &settings.scope,
		.times = { rounded(means->elapsed.mean), rounded(means->user.mean),
			   rounded(means->system.mean) },
		.end = means->has_end ? &means->end : NULL,
		.runs = runs,
		.passes = means->passes,
		.elapsed_spread = moments_spread(&means->elapsed),
	};

	report = with_rows(means, (struct walk){ report, .totals = false });
	metrics_compute(&report);
	return report;
}

struct report means_report(struct means *means)
{
	return mean_report(means, means->elapsed.count);
}

struct report means_merged(struct means *means)
{
	return mean_report(means, 1);
}

void means_free(struct means *means)
{
	if (means)
		tdestroy(means->records, record_free);
	free(means);
}
