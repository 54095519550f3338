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
	bool has_failed_row;
	struct evc_span span; /* of the first row that has no whole count */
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
	return *row->count.notes &&
	       (has_failed(row) || !row->count.raw || row->count.flags & EVC_COUNT_PART_TIME);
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
	if (!entry->printed && !entry->has_failed_row && has_failed(row)) {
		entry->has_failed_row = true;
		entry->span = row->span;
	}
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

bool notes_take(struct queued_note *taken)
{
	const struct footnote *entry = dequeue();

	if (entry)
		*taken = (struct queued_note){ &entry->note, entry->number, entry->span };
	return entry;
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
