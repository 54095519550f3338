// SPDX-License-Identifier: MIT
/* The table for people. Where a terminal is too narrow, the changes go below the summaries. */
#include "compare.h"
#include "stat/cells.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

#define GAP 2
#define PLOT_REACH 7 /* characters on each side of no change */
#define PLOT_WIDTH (2 * PLOT_REACH + 1)

struct table {
	FILE *out;
	int widths[COLUMN_COUNT];
	int columns; /* of the terminal, or 0 */
	bool has_colour, is_split;
};

static void paint(const struct table *table, const char *code)
{
	if (table->has_colour)
		fprintf(table->out, "\033[%sm", code);
}

static int plot_position(double change, double scale)
{
	return (int)(PLOT_REACH * (1 + MAX(-1, MIN(1, change / scale))) + 0.5);
}

/* Each row has its own scale: the plot shows how far the interval is from 0, for its width. */
static void print_plot(FILE *out, const struct change *change)
{
	const double points[] = { change->low, change->estimate, change->high };
	char plot[PLOT_WIDTH + 1] = "";
	double scale = 1e-300;
	int low, high;

	for (size_t i = 0; i < ARRAY_SIZE(points); i++)
		if (isfinite(points[i]))
			scale = MAX(scale, fabs(points[i]));
	low = plot_position(change->low, scale);
	high = plot_position(change->high, scale);
	for (int i = 0; i <= MAX(high, PLOT_REACH); i++)
		plot[i] = i >= low && i <= high ? '-' : ' ';
	plot[PLOT_REACH] = '|';
	plot[plot_position(change->estimate, scale)] = 'o';
	fprintf(out, "%*s%s", GAP, "", plot);
}

/* The name, and the columns from `first` up to `end`. With no measure, their headings. */
static void print_row(const struct table *table, const struct measure *measure, enum column first,
		      enum column end)
{
	static const char *const colours[] = {
		[VERDICT_UNCLEAR] = "2", [VERDICT_MORE] = "31", [VERDICT_LESS] = "32"
	};
	char *text = cell_text(measure, COLUMN_NAME);

	fprintf(table->out, "%*s%-*s", GAP, "", table->widths[COLUMN_NAME], text);
	free(text);
	for (enum column column = first; column < end; column++) {
		text = cell_text(measure, column);
		if (measure && column == COLUMN_CHANGE)
			paint(table, colours[measure->change.verdict]);
		if (*text)
			fprintf(table->out, "%*s", GAP + table->widths[column], text);
		free(text);
	}
	if (measure && measure->reference && end == COLUMN_COUNT)
		print_plot(table->out, &measure->change);
	paint(table, "");
	fputc('\n', table->out);
}

static void print_rows(const struct table *table, const struct compared *command, enum column first,
		       enum column end)
{
	paint(table, "2");
	print_row(table, NULL, first, end);
	FOR_EACH_MEASURE(measure, command)
		if (first < COLUMN_CHANGE || measure->reference)
			print_row(table, measure, first, end);
}

/* It wraps `text` to the right of `lead`, and frees it. It may be NULL. */
static void print_line(const struct table *table, const char *lead, const char *code, char *text)
{
	const struct page page = { .out = table->out, .screen.columns = table->columns };

	if (!text)
		return;
	fputs(lead, table->out);
	paint(table, code);
	print_wrapped(&page, (int)strlen(lead + strspn(lead, "\n")), text);
	paint(table, "");
	fputc('\n', table->out);
	free(text);
}

static void widen(struct table *table, const struct measure *measure)
{
	for (enum column column = 0; column < COLUMN_COUNT; column++) {
		char *text = cell_text(measure, column);

		table->widths[column] = MAX(table->widths[column], (int)strlen(text));
		free(text);
	}
}

static struct table lay_out(FILE *out, const struct command_comparison *comparison)
{
	struct table table = { out, .has_colour = isatty(STDOUT_FILENO) && colour_is_allowed() };
	struct winsize terminal = { 0 };
	int width = GAP + PLOT_WIDTH;

	widen(&table, NULL);
	FOR_EACH_COMMAND(command, comparison)
		FOR_EACH_MEASURE(measure, command)
			widen(&table, measure);
	for (enum column column = 0; column < COLUMN_COUNT; column++)
		width += GAP + table.widths[column];
	ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal);
	table.columns = terminal.ws_col;
	table.is_split = table.columns && width > table.columns;
	return table;
}

void compare_print_table(FILE *out, const struct command_comparison *comparison)
{
	const struct table table = lay_out(out, comparison);

	FOR_EACH_COMMAND(command, comparison) {
		bool has_changes = command->reference;

		print_line(&table, command == comparison->commands ? "" : "\n", "1",
			   title_text(comparison, command));
		print_rows(&table, command, COLUMN_MEAN,
			   has_changes && !table.is_split ? COLUMN_COUNT : COLUMN_CHANGE);
		if (has_changes && table.is_split)
			print_rows(&table, command, COLUMN_CHANGE, COLUMN_COUNT);
		FOR_EACH_MEASURE(measure, command)
			print_line(&table, "  note: ", "", remark_text(command, measure));
		print_line(&table, "  note: ", "", outliers_text(command));
	}
	FOR_EACH_COMMAND(command, comparison)
		if (command->reference)
			print_line(&table, "\n", "1", conclusion_text(command));
}
