// SPDX-License-Identifier: MIT
// Reads the entries of a JSON file.
// jansson's values do not know their lines, so it is handed a file's entries one at a time.
#include "import.h"

#include <fnmatch.h>

struct file_cursor {
	const char *next, *end;
	struct location location;
};

static unsigned count_lines(const char *text, size_t length)
{
	unsigned lines = 0;

	while (length--)
		lines += *text++ == '\n';
	return lines;
}

/* Also skips the blanks that follow. */
static void advance(struct file_cursor *cursor, size_t length)
{
	length += strspn(cursor->next + length, BLANKS);
	cursor->location.line += count_lines(cursor->next, length);
	cursor->next += length;
}

static bool take(struct file_cursor *cursor, char mark)
{
	if (*cursor->next != mark)
		return false;
	advance(cursor, 1);
	return true;
}

static struct table_entry take_entry(struct file_cursor *cursor)
{
	struct table_entry entry = { .location = cursor->location, .text = cursor->next };
	json_error_t error;

	if (*cursor->next != '{')
		refuse(cursor->location, "expected an entry, which begins with '{'");
	entry.fields =
		json_loadb(entry.text, cursor->end - entry.text, JSON_DISABLE_EOF_CHECK, &error);
	if (!entry.fields) {
		entry.location.line += error.line > 0 ? error.line - 1 : 0;
		refuse(entry.location, "%s", error.text);
	}
	entry.length = error.position;
	advance(cursor, entry.length);
	return entry;
}

static void visit_file(const char *path, entry_visitor *visit, void *context)
{
	char *text = read_text(path);
	struct file_cursor cursor = { text, text + strlen(text), { path, 1 } };

	advance(&cursor, 0);
	if (!take(&cursor, '['))
		refuse(cursor.location, "expected a list of entries, which begins with '['");
	for (bool more = *cursor.next != ']'; more; more = take(&cursor, ',')) {
		struct table_entry entry = take_entry(&cursor);

		visit(&entry, context);
		json_decref(entry.fields);
	}
	if (!take(&cursor, ']'))
		refuse(cursor.location, "expected ',' or ']' after an entry");
	if (*cursor.next)
		refuse(cursor.location, "expected the end of the file after the list");
	free(text);
}

void visit_entries(const char *folder, entry_visitor *visit, void *context)
{
	json_t *paths = list_folder(folder, "*.json"), *path;
	size_t i;

	json_array_foreach(paths, i, path) {
		/* That file only describes groups of metrics. */
		if (fnmatch("*metricgroups.json", json_string_value(path), 0))
			visit_file(json_string_value(path), visit, context);
	}
	json_decref(paths);
}

struct location entry_location(const struct table_entry *entry, const char *key)
{
	const char *quoted = format("\"%s\"", key);
	const char *found = memmem(entry->text, entry->length, quoted, strlen(quoted));
	struct location location = entry->location;

	if (found)
		location.line += count_lines(entry->text, found - entry->text);
	return location;
}

bool entry_has(const struct table_entry *entry, const char *key)
{
	return json_object_get(entry->fields, key);
}

char *entry_text(const struct table_entry *entry, const char *key)
{
	const json_t *value = json_object_get(entry->fields, key);
	char *text;

	if (!value)
		return NULL;
	if (!json_is_string(value))
		refuse(entry_location(entry, key), "%s must be a string", key);
	text = trim(format("%s", json_string_value(value)));
	return *text ? text : NULL;
}

/* An event that can use either of two registers lists a code for each. */
static bool lists_alternatives(const char *key)
{
	return !strcmp(key, "EventCode") || !strcmp(key, "UMask") || !strcmp(key, "MSRIndex");
}

/* Alternatives are in hex, which tells them from a number with a thousands separator. */
static bool parse_first(char *list, uint64_t *first)
{
	uint64_t other;

	for (uint64_t *number = first; list; number = &other) {
		const char *item = trim(strsep(&list, ","));

		if (strncasecmp(item, "0x", 2) != 0 || !parse_number(item, number))
			return false;
	}
	return true;
}

uint64_t entry_number(const struct table_entry *entry, const char *key)
{
	const json_t *value = json_object_get(entry->fields, key);
	uint64_t number;
	char *text;

	if (!value)
		return 0;
	if (json_is_integer(value) && json_integer_value(value) >= 0)
		return json_integer_value(value);
	text = trim(format("%s", json_string_value(value) ?: ""));
	if (!parse_number(text, &number) &&
	    !(lists_alternatives(key) && parse_first(text, &number)))
		refuse(entry_location(entry, key),
		       "%s must be a number of at most 64 bits, such as \"12\" or \"0xc\"", key);
	return number;
}
