// SPDX-License-Identifier: MIT
/* The table's footnotes. A terminal gets them wrapped and underlined, and a script without names.
 */
#include "table.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define ELLIPSIS "..."

static bool is_in_name(char c)
{
	return isalnum((unsigned char)c) || (c && strchr("_-/=", c));
}

/* Whether `length` bytes at `at` stand for an event, and are not a word of the sentence. */
static bool is_mention(const char *text, const char *at, size_t length)
{
	const char *after = at + length;
	bool is_word = strspn(at, "abcdefghijklmnopqrstuvwxyz") >= length;

	if ((at > text && at[-1] != ' ' && at[-1] != '\'') || is_in_name(*after) ||
	    (*after && strchr(":.", *after) && is_in_name(after[1])))
		return false;
	return !is_word || at == text || at[-1] == '\'' || (at - text >= 2 && at[-2] == ':');
}

/* Frees `text`, and returns it with `words` for each mention of `name`. */
static char *without_name(char *text, const char *name, const char *words)
{
	size_t length = strlen(name);

	for (char *at = text; text && length && (at = strstr(at, name));) {
		char *before = text;
		int quotes, kept;

		if (!is_mention(text, at, length)) {
			at++;
			continue;
		}
		quotes = at > text && at[-1] == '\'' && at[length] == '\'';
		kept = (int)(at - text) - quotes;
		text = format_text("%.*s%s%s", kept, before, words, at + length + quotes);
		at = text + kept + strlen(words);
		free(before);
	}
	return text;
}

static char *without_names(const struct page *page, const struct row *row, const char *original)
{
	char *text = copy_text(original);

	if (!row->metric)
		return without_name(text, row->count.name, "this event");
	for (size_t i = 0; i < row->metric->input_count; i++)
		text = without_name(
			text, evc_plan_output(page->report->plan, row->metric->inputs[i])->name,
			"an input");
	return text;
}

/* A metric has its inputs' notes too, which must read as they do for the input. */
static const struct row *owner_of(const struct page *page, const struct row *row,
				  const struct evc_note *note)
{
	for (size_t i = 0; row->metric && i < row->metric->input_count; i++) {
		const struct row *input =
			report_find(page->report, row->place, row->metric->inputs[i], NULL);

		for (size_t j = 0; input && input->count.notes[j]; j++)
			if (input->count.notes[j] == note)
				return input;
	}
	return row;
}

size_t footnote_number(const struct page *page, const struct row *row, const struct evc_note *note)
{
	const struct row *owner;
	char *message;
	size_t number;

	if (page->screen.columns)
		return note_refer(row, note);
	owner = owner_of(page, row, note);
	message = without_names(page, owner, note->message);
	number = note_refer(row, &(struct evc_note){ message, note->hint, note->code });
	free(message);
	return number;
}

/* Prints `room` columns of `line` from column `first`, with `mark` where it is cut. */
static void print_window(const struct page *page, int indent, const char *line, int first, int room,
			 const char *mark)
{
	bool is_cut = text_width(line) > first + room;
	int marks = (int)strlen(ELLIPSIS);
	const char *begin = skip_columns(line, first ? first + marks : 0);
	const char *end = skip_columns(line, first + room - (is_cut ? marks : 0));

	fprintf(page->out, "%*s%*s%.*s%s\n", indent, "", first ? marks : 0, first ? mark : "",
		(int)(end - begin), begin, is_cut ? mark : "");
}

/* A diagnostic is a line of message, and then the two that show its span. */
static void underline(const struct page *page, int indent, struct evc_span span)
{
	struct evc_diags *drawing = must(evc_diags_new());
	int room = MAX(page->screen.columns - indent, 4 * (int)strlen(ELLIPSIS));
	char *text, *rest, *typed, *marks;

	check(evc_diags_add(drawing, EVC_SEVERITY_ERROR, span, "", NULL));
	rest = text = copy_text(evc_diags_get(drawing, 0)->text);
	strsep(&rest, "\n");
	typed = strsep(&rest, "\n");
	marks = strsep(&rest, "\n");
	if (marks) {
		int first = MIN((int)strspn(marks, " ") - room / 3, text_width(typed) - room);

		first = MAX(first, 0);
		print_window(page, indent, typed, first, room, ELLIPSIS);
		print_window(page, indent, marks, first, room, "");
	}
	free(text);
	evc_diags_free(drawing);
}

void print_footnotes(const struct page *page)
{
	struct queued_note each;
	bool any = false;

	for (; notes_take(&each); any = true) {
		int indent = fprintf(page->out, " [%zu] ", each.number);

		print_wrapped(page, indent, each.note->message);
		fputc('\n', page->out);
		if (each.span.text && page->screen.columns)
			underline(page, indent, each.span);
		if (each.note->hint) {
			print_wrapped(page, fprintf(page->out, "%*shint: ", indent, ""),
				      each.note->hint);
			fputc('\n', page->out);
		}
	}
	if (any)
		fputc('\n', page->out);
}
