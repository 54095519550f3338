// SPDX-License-Identifier: MIT
/* Footnotes. Notes are compared by their text, as their addresses change with each session. */
#include "format.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#define MOST_NAMES 3

struct footnote {
	struct evc_note note;
	size_t number;
	bool printed;
	/* The rest is about the page on which it is first printed. */
	const struct row *failed; /* the first row that has no whole count */
	const char *names[MOST_NAMES];
	size_t name_count;
	bool has_more_names;
	struct footnote *next;
};

static void *known;
static size_t known_count;
static struct footnote *queue, **queue_end = &queue;

static bool has_failed(const struct row *row)
{
	return row->count.state != EVC_COUNTED || (row->count.flags & EVC_COUNT_PARTIAL);
}

bool needs_notes(const struct row *row)
{
	return *row->count.notes && (has_failed(row) || !row->count.raw);
}

static int compare(const void *a, const void *b)
{
	const struct evc_note *left = a, *right = b;

	return strcmp(left->message, right->message) ?: strcmp(left->hint ?: "", right->hint ?: "");
}

static struct footnote *entry_of(const struct evc_note *note)
{
	struct footnote **found = tfind(note, &known, compare), *entry;

	if (found)
		return *found;
	entry = must(calloc(1, sizeof(*entry)));
	entry->note.message = copy_text(note->message);
	entry->note.hint = copy_text(note->hint);
	entry->number = ++known_count;
	must(tsearch(entry, &known, compare));
	*queue_end = entry;
	queue_end = &entry->next;
	return entry;
}

static void add_name(struct footnote *entry, const char *name)
{
	for (size_t i = 0; i < entry->name_count; i++)
		if (strcmp(entry->names[i], name) == 0)
			return;
	if (entry->name_count < MOST_NAMES)
		entry->names[entry->name_count++] = name;
	else
		entry->has_more_names = true;
}

size_t note_refer(const struct row *row, const struct evc_note *note)
{
	struct footnote *entry = entry_of(note);

	if (!entry->printed)
		add_name(entry, row->count.name);
	if (!entry->printed && !entry->failed && has_failed(row))
		entry->failed = row;
	return entry->number;
}

void notes_refer_needed(const struct row *row)
{
	if (needs_notes(row))
		for (const struct evc_note *const *note = row->count.notes; *note; note++)
			note_refer(row, *note);
}

static const struct footnote *dequeue(void)
{
	struct footnote *entry = queue;

	if (entry) {
		entry->printed = true;
		queue = entry->next;
	}
	if (!queue)
		queue_end = &queue;
	return entry;
}

/* A diagnostic is a line of message, and then the two that show its span. */
static void underline(FILE *out, int indent, struct evc_span span)
{
	struct evc_diags *drawing = must(evc_diags_new());
	const char *line;

	check(evc_diags_add(drawing, EVC_SEVERITY_ERROR, span, "", NULL));
	line = strchr(evc_diags_get(drawing, 0)->text, '\n') + 1;
	for (int length; *line; line += length) {
		length = (int)strcspn(line, "\n") + 1;
		fprintf(out, "%*s%.*s", indent, "", length, line);
	}
	evc_diags_free(drawing);
}

void notes_print_footnotes(FILE *out)
{
	bool any = queue;

	for (const struct footnote *entry; (entry = dequeue());) {
		int indent = fprintf(out, " [%zu] ", entry->number);

		fprintf(out, "%s\n", entry->note.message);
		if (entry->failed)
			underline(out, indent, entry->failed->span);
		if (entry->note.hint)
			fprintf(out, "%*shint: %s\n", indent, "", entry->note.hint);
	}
	if (any)
		fputc('\n', out);
}

void notes_print_comments(FILE *out)
{
	for (const struct footnote *entry; (entry = dequeue());) {
		fputs("# note on ", out);
		for (size_t i = 0; i < entry->name_count; i++) {
			char *name = format_clean("%s%s", i ? ", " : "", entry->names[i]);

			fputs(name, out);
			free(name);
		}
		fprintf(out, "%s: %s\n", entry->has_more_names ? " and others" : "",
			entry->note.message);
		if (entry->note.hint)
			fprintf(out, "# hint: %s\n", entry->note.hint);
	}
}

static void entry_free(void *pointer)
{
	struct footnote *entry = pointer;

	free((char *)entry->note.message);
	free((char *)entry->note.hint);
	free(entry);
}

void notes_forget(void)
{
	tdestroy(known, entry_free);
	known = NULL;
	known_count = 0;
}
