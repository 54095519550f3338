// SPDX-License-Identifier: MIT
/* --metric-only: a column for each metric, and a line for each place and cgroup. */
#include "format.h"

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

static size_t index_in(char *const *texts, size_t count, const char *text)
{
	size_t i = 0;

	while (i < count && strcmp(texts[i], text) != 0)
		i++;
	return i;
}

/* They come from the plan, so that each interval has the same. Returns each metric's column. */
static size_t *find_columns(struct grid *grid, const struct evc_plan *plan, metric_namer *name)
{
	size_t count = evc_plan_metric_count(plan);
	size_t *columns = must(calloc(count + 1, sizeof(*columns)));
	char **names = must(calloc(count + 1, sizeof(*names)));

	grid->headings = must(calloc(count + 1, sizeof(*grid->headings)));
	for (size_t i = 0; i < count; i++) {
		const struct evc_metric *metric = evc_plan_metric(plan, i);
		char *heading = with_inputs(plan, metric, name(metric));

		columns[i] = index_in(grid->headings, grid->width, heading);
		if (columns[i] < grid->width) {
			free(heading);
			continue;
		}
		names[grid->width] = name(metric);
		grid->headings[grid->width++] = heading;
	}
	for (size_t i = 0; i < grid->width; i++) {
		size_t rest = grid->width - i - 1;

		if (index_in(names, i, names[i]) == i &&
		    index_in(names + i + 1, rest, names[i]) == rest)
			grid->headings[i][strlen(names[i])] = '\0';
	}
	for (size_t i = 0; i < grid->width; i++)
		free(names[i]);
	free(names);
	return columns;
}

static int compare_lines(const void *left, const void *right)
{
	return row_compare_homes(*(const struct row *const *)left,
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
		while (end < count && row_compare_homes(rows[first], rows[end]) == 0)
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
