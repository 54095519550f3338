// SPDX-License-Identifier: MIT
/* The comparison in GitHub's Markdown, for a pull request. */
#include "compare.h"

#include <stdlib.h>
#include <string.h>

/* Prints `text` so that none of it is markup, and frees it. With NULL, it prints nothing. */
static void print_text(FILE *out, const char *before, char *text, const char *after)
{
	if (!text)
		return;
	fputs(before, out);
	for (const char *at = text; *at; at++) {
		if (strchr("\\`*_[]<>|&~#$!@", *at))
			fputc('\\', out);
		fputc(*at, out);
	}
	fputs(after, out);
	free(text);
}

static void print_row(FILE *out, const struct measure *measure, enum column end)
{
	for (enum column column = 0; column < end; column++) {
		bool is_bold = measure && column >= COLUMN_CHANGE && column != COLUMN_INTERVAL &&
			       measure->change.verdict != VERDICT_UNCLEAR;

		print_text(out, is_bold ? "| **" : "| ", cell_text(measure, column),
			   is_bold ? "** " : " ");
	}
	fputs("|\n", out);
}

void compare_print_markdown(FILE *out, const struct command_comparison *comparison)
{
	FOR_EACH_COMMAND(command, comparison) {
		enum column end = command->reference ? COLUMN_COUNT : COLUMN_CHANGE;

		print_text(out, command == comparison->commands ? "### " : "\n### ",
			   title_text(comparison, command), "\n\n");
		print_row(out, NULL, end);
		for (enum column column = 0; column < end; column++)
			fputs(column == COLUMN_NAME ? "|---" : "|--:", out);
		fputs("|\n", out);
		FOR_EACH_MEASURE(measure, command)
			print_row(out, measure, end);
		FOR_EACH_MEASURE(measure, command)
			print_text(out, "\nNote: ", remark_text(command, measure), "\n");
		print_text(out, "\nNote: ", outliers_text(command), "\n");
	}
	FOR_EACH_COMMAND(command, comparison)
		if (command->reference)
			print_text(out, "\n", conclusion_text(command), "\n");
}
