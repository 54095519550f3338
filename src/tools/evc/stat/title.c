// SPDX-License-Identifier: MIT
/* The line above a table, which says what was counted. */
#include "cells.h"

#include <stdlib.h>
#include <string.h>

bool counts_command(const struct scope *scope)
{
	return scope->argv && !scope->system_wide && !scope->processes && !scope->threads;
}

static void print_clean(FILE *out, const char *before, const char *text)
{
	char *clean = format_clean("%s%s", before, text);

	fputs(clean, out);
	free(clean);
}

static void print_command(FILE *out, char **argv)
{
	for (char **word = argv; *word; word++)
		print_clean(out, word == argv ? "'" : " ", *word);
	fputc('\'', out);
}

static void print_list(FILE *out, const char *one, const char *several, const char *list)
{
	if (list)
		print_clean(out, strpbrk(list, ",-") ? several : one, list);
}

static void print_subject(FILE *out, const struct scope *scope)
{
	if (counts_command(scope)) {
		print_command(out, scope->argv);
	} else if (scope->system_wide) {
		fputs(scope->cpus ? "all tasks" : "the whole system", out);
	} else {
		print_list(out, "process ", "processes ", scope->processes);
		fputs(scope->processes && scope->threads ? " and " : "", out);
		print_list(out, "thread ", "threads ", scope->threads);
	}
	print_list(out, " on CPU ", " on CPUs ", scope->cpus);
}

static void write_title(FILE *out, const struct report *report)
{
	const struct scope *scope = report->scope;

	fputs(settings.metric_only ? "Metrics for " : "Counts for ", out);
	print_subject(out, scope);
	if (scope->argv && !counts_command(scope)) {
		fputs(" during ", out);
		print_command(out, scope->argv);
	}
	if (report->end && report->end->signal)
		fprintf(out, ", ended by signal %d (%s)", report->end->signal,
			strsignal(report->end->signal));
	if (report->runs > 1)
		fprintf(out, ", as the mean of %zu %s", report->runs,
			report->passes ? "rounds" : "runs");
	if (report->passes)
		fprintf(out, "%s %zu run%s", report->runs > 1 ? " of" : ", from", report->passes,
			report->passes > 1 ? "s" : "");
	fputc(':', out);
}

void print_title(const struct page *page)
{
	char *text = NULL;
	size_t size;
	FILE *out = must(open_memstream(&text, &size));

	write_title(out, page->report);
	must(ferror(out) | fclose(out) ? NULL : text);
	fputs("\n ", page->out);
	print_wrapped(page, 1, text);
	fputs("\n\n", page->out);
	free(text);
}
