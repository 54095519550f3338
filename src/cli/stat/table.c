// SPDX-License-Identifier: MIT
/* The report for people. What needs a sentence is a footnote, said once however many share it. */
#include "stat.h"

#include <float.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#define VALUE_WIDTH 18
#define WIDEST_NAME 48 /* a longer one does not push the other rows along */
#define NUMBER_ROOM (2 * DBL_MAX_10_EXP)

struct footnote {
	const struct evc_note *note;
	size_t number;
	struct footnote *next;
};

struct table {
	FILE *out;
	const char *bold, *faint, *plain;
	int unit_width, name_width, rate_unit_width;
	int blanks; /* owed, if anything more comes on the line */
	void *footnote_tree;
	struct footnote *footnotes, **last_footnote;
	size_t footnote_count;
};

static int columns(const char *text)
{
	int count = 0;

	for (; *text; text++)
		count += (*text & 0xc0) != 0x80;
	return count;
}

/* Prints a cell after a blank, on the right of `width` columns, or on the left if negative. */
static void cell(struct table *table, int width, const char *style, const char *text)
{
	char *clean = evc_text_clean(must(strdup(text)));
	int spare = abs(width) > columns(clean) ? abs(width) - columns(clean) : 0;

	table->blanks += 1 + (width > 0 ? spare : 0);
	if (*clean) {
		fprintf(table->out, "%*s%s%s%s", table->blanks, "", style, clean,
			*style ? table->plain : "");
		table->blanks = 0;
	}
	table->blanks += width < 0 ? spare : 0;
	free(clean);
}

static void end_line(struct table *table)
{
	fputc('\n', table->out);
	table->blanks = 0;
}

/* Puts commas into a number, in a buffer with room for them. */
static const char *group_digits(char *number)
{
	for (size_t at = strspn(number, "0123456789"); at > 3;) {
		at -= 3;
		memmove(number + at + 1, number + at, strlen(number + at) + 1);
		number[at] = ',';
	}
	return number;
}

static const char *decimal(char *number, double value)
{
	/* Two decimals would make a small count look like none. */
	snprintf(number, NUMBER_ROOM, value > 0 && value < 0.01 ? "%.2g" : "%.2f", value);
	return group_digits(number);
}

static void print_value(struct table *table, const struct evc_count *count)
{
	char number[NUMBER_ROOM];

	if (count->state != EVC_COUNTED) {
		cell(table, VALUE_WIDTH, table->faint, state_text(count->state));
	} else if (count->flags & EVC_COUNT_WHOLE) {
		snprintf(number, sizeof(number), "%llu", (unsigned long long)count->scaled);
		cell(table, VALUE_WIDTH, table->bold, group_digits(number));
	} else {
		cell(table, VALUE_WIDTH, table->bold, decimal(number, count->value));
	}
}

static void print_rate(struct table *table, const struct row *row)
{
	static const char *const prefixes[] = { "", "K", "M", "G", "T" };
	char number[NUMBER_ROOM], *unit;
	double rate = row->rate;
	size_t prefix = 0;

	for (; rate >= 1000 && prefix + 1 < ARRAY_SIZE(prefixes); prefix++)
		rate /= 1000;
	unit = format_clean("%s%s%s/s", prefixes[prefix], prefix && *row->unit ? " " : "",
			    row->unit);
	cell(table, 8, "", row->has_rate ? decimal(number, rate) : "");
	cell(table, -table->rate_unit_width, "", row->has_rate ? unit : "");
	free(unit);
}

static void print_remarks(struct table *table, const struct row *row)
{
	/* Rounded down, so that only all of the time reads as 100%. */
	double percent = (double)(int)(row->share * 10000) / 100;
	uint32_t flags = row->count.flags;
	char text[64];

	if (row->count.state != EVC_COUNTED)
		return;
	if (flags & (EVC_COUNT_SCALED | EVC_COUNT_SOME_CPUS)) {
		snprintf(text, sizeof(text),
			 flags & EVC_COUNT_SCALED ? "(scaled from %.2f%% of the time)"
						  : "(on its CPUs %.2f%% of the time)",
			 percent);
		cell(table, 0, "", text);
	}
	if (flags & EVC_COUNT_SYSTEM_WIDE)
		cell(table, 0, "", "(system-wide)");
	if (flags & EVC_COUNT_PARTIAL)
		cell(table, 0, table->bold, "(partial: a part is missing)");
}

static int compare_footnotes(const void *a, const void *b)
{
	uintptr_t left = (uintptr_t)((const struct footnote *)a)->note;
	uintptr_t right = (uintptr_t)((const struct footnote *)b)->note;

	return (left > right) - (left < right);
}

static size_t footnote_number(struct table *table, const struct evc_note *note)
{
	struct footnote key = { .note = note }, *footnote;
	struct footnote **known = tfind(&key, &table->footnote_tree, compare_footnotes);

	if (known)
		return (*known)->number;
	footnote = must(malloc(sizeof(*footnote)));
	*footnote = (struct footnote){ .note = note, .number = ++table->footnote_count };
	*table->last_footnote = footnote;
	table->last_footnote = &footnote->next;
	must(tsearch(footnote, &table->footnote_tree, compare_footnotes));
	return footnote->number;
}

static void print_row(struct table *table, const struct row *row)
{
	char mark[32];

	print_value(table, &row->count);
	cell(table, -table->unit_width, "", row->unit);
	cell(table, -table->name_width, "", row->count.name);
	print_rate(table, row);
	print_remarks(table, row);
	for (const struct evc_note *const *note = row->count.notes; *note; note++) {
		snprintf(mark, sizeof(mark), "[%zu]", footnote_number(table, *note));
		cell(table, 0, table->faint, mark);
	}
	end_line(table);
}

static void print_footnotes(const struct table *table)
{
	for (const struct footnote *each = table->footnotes; each; each = each->next) {
		int indent = fprintf(table->out, " [%zu] ", each->number);

		fprintf(table->out, "%s\n", each->note->message);
		if (each->note->hint)
			fprintf(table->out, "%*shint: %s\n", indent, "", each->note->hint);
	}
	if (table->footnotes)
		fputc('\n', table->out);
}

static void print_heading(FILE *out, const struct report *report)
{
	fputs("\n Counts for '", out);
	for (char **word = report->scope->argv; *word; word++) {
		char *clean = evc_text_clean(must(strdup(*word)));

		fprintf(out, "%s%s", word == report->scope->argv ? "" : " ", clean);
		free(clean);
	}
	fputc('\'', out);
	if (report->end->signal)
		fprintf(out, ", ended by signal %d (%s)", report->end->signal,
			strsignal(report->end->signal));
	fputs(":\n\n", out);
}

static void print_seconds(FILE *out, uint64_t nanoseconds, const char *what)
{
	fprintf(out, " %*.6f seconds %s\n", VALUE_WIDTH, (double)nanoseconds / 1e9, what);
}

static void fit_columns(struct table *table, const struct report *report)
{
	for (const struct row *row = report->rows; row < report->rows + report->row_count; row++) {
		int unit = columns(row->unit), name = columns(row->count.name);

		if (unit > table->unit_width)
			table->unit_width = unit;
		if (name > table->name_width && name <= WIDEST_NAME)
			table->name_width = name;
	}
	table->rate_unit_width = table->unit_width + (int)strlen("K /s");
}

void print_table(FILE *out, const struct report *report, bool colour)
{
	struct table table = {
		.out = out,
		.bold = colour ? "\033[1m" : "",
		.faint = colour ? "\033[2m" : "",
		.plain = "\033[0m",
		.last_footnote = &table.footnotes,
	};

	fit_columns(&table, report);
	print_heading(out, report);
	for (size_t i = 0; i < report->row_count; i++)
		print_row(&table, &report->rows[i]);
	fputc('\n', out);
	print_seconds(out, report->times.elapsed, "elapsed");
	print_seconds(out, report->times.user, "user");
	print_seconds(out, report->times.system, "system");
	fputc('\n', out);
	print_footnotes(&table);
	tdestroy(table.footnote_tree, free);
}
