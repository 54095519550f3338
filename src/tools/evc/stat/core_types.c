// SPDX-License-Identifier: MIT
/* On a hybrid CPU, the core types on which a task never ran. One line stands for all their rows. */
#include "stat.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* A task's event is enabled wherever the task runs, and runs only on its own type's CPUs. */
static bool follows_task(const struct part *part)
{
	return part->event->flags & EVC_EVENT_CORE_TYPE && part->event->pmu &&
	       part->count.flags & EVC_COUNT_SOME_CPUS && part->count.enabled;
}

static int compare_types(const void *left, const void *right)
{
	const struct core_type *a = left, *b = right;

	return row_compare_place_cgroup(a->row, b->row) ?: strcmp(a->pmu, b->pmu);
}

static size_t count_parts(const struct report *report)
{
	size_t count = 0;

	for (size_t i = 0; i < report->row_count; i++)
		count += report->rows[i].part_count;
	return count;
}

/* Lists a type for each part, and then merges those that are the same. */
static void list_types(struct report *report)
{
	struct core_type *types = must(calloc(count_parts(report) + 1, sizeof(*types)));
	size_t count = 0, kept = 0;

	for (const struct row *row = report->rows; row < report->metrics; row++)
		for (const struct part *part = row->parts; part < row->parts + row->part_count;
		     part++)
			if (follows_task(part))
				types[count++] =
					(struct core_type){ row, part->event->pmu,
							    .enabled = part->count.enabled,
							    .running = part->count.running };
	qsort(types, count, sizeof(*types), compare_types);
	for (size_t i = 0; i < count; i++) {
		if (!kept || compare_types(&types[kept - 1], &types[i]) != 0)
			types[kept++] = types[i];
		types[kept - 1].enabled = MIN(types[kept - 1].enabled, types[i].enabled);
		types[kept - 1].running = MAX(types[kept - 1].running, types[i].running);
	}
	report->core_types = types;
	report->core_type_count = kept;
}

/* The kernel's times do not tell a task on other CPUs from an event that got no counter. */
static void account_for_time(struct core_type *types, size_t count)
{
	for (size_t first = 0, end = 0; first < count; first = end) {
		uint64_t running = 0;

		for (;
		     end < count && row_compare_place_cgroup(types[first].row, types[end].row) == 0;
		     end++)
			running += types[end].running;
		for (size_t i = first; i < end; i++)
			types[i].is_accounted_for =
				running >= types[i].enabled - types[i].enabled / 100;
	}
}

/* The core type of a row that has no value. NULL if the user typed that PMU: its row stays. */
static const char *only_pmu(const struct report *report, const struct row *row)
{
	if (row->count.state != EVC_NOT_COUNTED)
		return NULL;
	if (row->metric)
		return row->pmu;
	if (row->part_count != 1 || !follows_task(row->parts))
		return NULL;
	if (row->pmu || evc_plan_output(report->plan, row->output)->flags & EVC_OUTPUT_FOR_METRIC)
		return row->parts->event->pmu;
	return NULL;
}

void core_types_find_unused(struct report *report)
{
	list_types(report);
	account_for_time(report->core_types, report->core_type_count);
	for (size_t i = 0; i < report->row_count + report->metric_count; i++) {
		struct row *row = &report->rows[i];
		struct core_type key = { .row = row, .pmu = only_pmu(report, row) }, *type;

		if (!key.pmu || row->is_hidden_in_table)
			continue;
		type = bsearch(&key, report->core_types, report->core_type_count, sizeof(key),
			       compare_types);
		if (type && !type->running)
			row->is_of_unused_type = type->has_line = true;
	}
}
