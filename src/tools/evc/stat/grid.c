// SPDX-License-Identifier: MIT
/* --metric-only: a column for each metric, and a line for each place and cgroup. */
#include "format.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

/* Two ratios may have one name, as do the IPC of the kernel and that of user space. */
static char *with_inputs(const struct evc_plan *plan, const struct evc_metric *metric, char *text)
{
	for (size_t i = 0; is_ratio(metric) && i < metric->input_count; i++) {
		char *before = text;

		text = format_text("%s %s%s%s", before, i ? "" : "[",
				   evc_plan_output(plan, metric->inputs[i])->name,
				   i + 1 == metric->input_count ? "]" : "");
		free(before);
	}
	return text;
}

static int compare_texts(const void *a, const void *b)
{
	return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Adds texts[index] to a tree of such slots, and returns the first index with that text. */
static size_t first_index(void **tree, char **texts, size_t index)
{
	return *(char ***)must(tsearch(&texts[index], tree, compare_texts)) - texts;
}

static void keep(void *node)
{
	(void)node;
}

/* Returns each metric's column. Columns come from the plan, so all intervals have the same. */
static size_t *find_columns(struct grid *grid, const struct evc_plan *plan, metric_namer *name)
{
	size_t count = evc_plan_metric_count(plan);
	size_t *columns = must(calloc(count + 1, sizeof(*columns)));
	char **names = must(calloc(count + 1, sizeof(*names)));
	bool *is_shared = must(calloc(count + 1, sizeof(*is_shared)));
	void *heading_tree = NULL, *name_tree = NULL;

	grid->headings = must(calloc(count + 1, sizeof(*grid->headings)));
	/* The default metrics come last, so the others have the same columns on any CPU. */
	for (size_t turn = 0; turn < 2 * count; turn++) {
		size_t i = turn < count ? turn : turn - count, last = grid->width, same_name;
		const struct evc_metric *metric = evc_plan_metric(plan, i);

		if (!(metric->flags & EVC_METRIC_DEFAULT) != (turn < count))
			continue;
		grid->headings[last] = with_inputs(plan, metric, name(metric));
		columns[i] = first_index(&heading_tree, grid->headings, last);
		if (columns[i] < last) {
			free(grid->headings[last]);
			continue;
		}
		names[grid->width++] = name(metric);
		same_name = first_index(&name_tree, names, last);
		is_shared[same_name] = is_shared[last] = same_name < last;
	}
	tdestroy(heading_tree, keep);
	tdestroy(name_tree, keep);
	for (size_t i = 0; i < grid->width; i++) {
		if (!is_shared[i])
			grid->headings[i][strlen(names[i])] = '\0';
		free(names[i]);
	}
	free(is_shared);
	free(names);
	return columns;
}

static int compare_lines(const void *left, const void *right)
{
	return row_compare_place_cgroup(*(const struct row *const *)left,
					*(const struct row *const *)right);
}

static void print_line(const struct page *page, const struct grid *grid, const struct row **rows,
		       size_t count, line_printer *print)
{
	const struct row **cells = must(calloc(grid->width, sizeof(void *)));
	const struct row *widest = *rows;

	for (size_t i = 0; i < count; i++) {
		cells[grid->columns[rows[i]->output]] = rows[i];
		if (rows[i]->count.cpu_count > widest->count.cpu_count)
			widest = rows[i];
	}
	print(page, grid, widest, cells);
	free(cells);
}

struct grid grid_of(const struct report *report, metric_namer *name)
{
	struct grid grid = { 0 };

	grid.columns = find_columns(&grid, report->plan, name);
	return grid;
}

void grid_print_lines(const struct page *page, const struct grid *grid, line_printer *print)
{
	size_t count = page->report->metric_count;
	const struct row **rows = must(calloc(count + 1, sizeof(void *)));

	for (size_t i = 0; i < count; i++)
		rows[i] = &page->report->metrics[i];
	qsort(rows, count, sizeof(void *), compare_lines);
	for (size_t first = 0, end = 0; first < count; first = end) {
		while (end < count && row_compare_place_cgroup(rows[first], rows[end]) == 0)
			end++;
		print_line(page, grid, rows + first, end - first, print);
	}
	free(rows);
}

void grid_free(struct grid *grid)
{
	for (size_t i = 0; i < grid->width; i++)
		free(grid->headings[i]);
	free(grid->headings);
	free(grid->columns);
}
