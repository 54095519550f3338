// SPDX-License-Identifier: MIT
/* The table of --metric-only. Columns that do not fit a terminal go in further bands below. */
#include "table.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define SPREAD_WIDTH 9
#define MARK_WIDTH 3

static char *grid_heading(const struct evc_metric *metric)
{
	char *name = metric_label(metric);
	const char *unit = *metric->unit == '%' ? "%" : short_unit(metric->unit);
	char *heading = *unit ? format_text("%s (%s)", name, unit) : copy_text(name);

	free(name);
	return heading;
}

static int grid_width(const struct grid *grid, size_t column)
{
	return MAX(text_width(evc_text_clean(grid->headings[column])), text_width(UNAVAILABLE));
}

/* A cell has room for its spread and for one note's mark. More marks push the line along. */
static void print_cell(const struct page *page, int width, const struct row *metric)
{
	if (metric && !is_shown(metric)) {
		cell(page, width, FAINT, "-");
		metric = NULL;
	} else if (metric) {
		print_value(page, width, metric);
	} else {
		cell(page, width, NULL, "");
	}
	if (metric && !metric->reason)
		print_spread(page, metric->spread);
	else if (page->report->runs > 1)
		cell(page, SPREAD_WIDTH, NULL, "");
	if (metric && *metric->count.notes)
		print_note_marks(page, metric);
	else
		cell(page, MARK_WIDTH, NULL, "");
}

static void print_line(const struct page *page, const struct grid *grid, const struct row *line,
		       const struct row *const *cells)
{
	print_place(page, line);
	print_cgroup(page, line);
	for (size_t i = grid->first; i < grid->end; i++)
		print_cell(page, grid_width(grid, i), cells[i]);
	end_line(page);
}

static int width_after_value(const struct page *page)
{
	return MARK_WIDTH + (page->report->runs > 1 ? 1 + SPREAD_WIDTH : 0);
}

static void begin_heading(const struct page *page)
{
	begin_column_names(page);
	if (page->has_cgroups)
		heading_cell(page, &widths.cgroup, "cgroup");
}

/* What a line has left for its metrics. */
static int room_for_band(const struct page *page)
{
	struct page trial = trial_of(page);
	int room;

	begin_heading(&trial);
	room = room_on_line(&trial);
	end_line(&trial);
	end_trial(&trial);
	return room;
}

/* The band that begins at grid->first has one column at least. */
static size_t end_of_band(const struct page *page, const struct grid *grid)
{
	int room = room_for_band(page);
	size_t end = grid->first;

	for (; end < grid->width; end++) {
		room -= 1 + grid_width(grid, end) + 1 + width_after_value(page);
		if (room < 0 && end > grid->first)
			break;
	}
	return end;
}

static void print_heading(const struct page *page, const struct grid *grid)
{
	begin_heading(page);
	for (size_t i = grid->first; i < grid->end; i++) {
		cell(page, grid_width(grid, i), FAINT, grid->headings[i]);
		cell(page, width_after_value(page), NULL, "");
	}
	end_line(page);
}

void print_grid(const struct page *page, bool with_heading)
{
	struct grid grid = grid_of(page->report, grid_heading);

	do {
		grid.end = end_of_band(page, &grid);
		if (with_heading || grid.end - grid.first < grid.width)
			print_heading(page, &grid);
		grid_print_lines(page, &grid, print_line);
		grid.first = grid.end;
	} while (grid.first < grid.width);
	grid_free(&grid);
}
