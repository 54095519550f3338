// SPDX-License-Identifier: MIT
/* The back end that reads a snapshot. A path is only ever a key here, and is never opened. */
#include "snapshot.h"
#include "file.h"
#include "text.h"

#define LONGEST_PATH 512

struct entry {
	const char *name; /* in its folder; not ended by a NUL */
	struct entry *children, *next;
	const char *text;
	struct text *longer; /* once it has a second line */
	uint16_t name_length;
	bool denied, captured;
};

struct snapshot {
	struct arena *arena; /* while it is loading */
	struct map entries;
};

static size_t parent_length(const char *path, size_t length)
{
	return (const char *)memrchr(path, '/', length) - path;
}

/* Makes the entry, and the folders above it, if they are new. The root's path is empty. */
static struct entry *entry_at(struct snapshot *snapshot, const char *path, size_t length)
{
	struct entry *wanted = NULL, *child = NULL;

	for (;; length = parent_length(path, length)) {
		void **place = map_insert(snapshot->arena, &snapshot->entries, path, length);
		bool is_new = !*place;
		struct entry *entry = *place = *place ?: NEW(snapshot->arena, struct entry);

		wanted = wanted ?: entry;
		if (child) {
			child->next = entry->children;
			entry->children = child;
		}
		if (!is_new || !length)
			return wanted;
		entry->name = path + parent_length(path, length) + 1;
		entry->name_length = (uint16_t)(path + length - entry->name);
		child = entry;
	}
}

/* grep prints a path as it was given: relative to the PMUs' folder, or with a doubled slash. */
static struct entry *entry_of(struct snapshot *snapshot, const struct lines *lines,
			      const char *path)
{
	struct text clean = { .arena = snapshot->arena };
	size_t length = strlen(path);
	strings names;

	if (length > LONGEST_PATH)
		lines_fail(lines, "this path is over %d bytes long", LONGEST_PATH);
	if (path[0] == '/' && path[length - 1] != '/' && !strstr(path, "//"))
		return entry_at(snapshot, path, length);
	names = text_split(&lines->job->scratch, path, "/");
	path = after(path, "./") ?: path;
	text_add(&clean,
		 path[0] == '/' || after(path, "sys/") || after(path, "proc/") ? "" : PMU_DIR);
	FOR_EACH(name, names)
		if (!equal(*name, "."))
			text_printf(&clean, "/%s", *name);
	return entry_at(snapshot, clean.data, clean.length);
}

static void add_line(struct snapshot *snapshot, struct entry *file, const char *line)
{
	if (!file->text) {
		file->text = line;
		return;
	}
	if (!file->longer) {
		file->longer = NEW(snapshot->arena, struct text);
		file->longer->arena = snapshot->arena;
		text_add(file->longer, file->text);
	}
	text_add(file->longer, "\n");
	text_add(file->longer, line);
	file->text = file->longer->data;
}

static void take_remark(struct snapshot *snapshot, const struct lines *lines, const char *line)
{
	const char *rest;
	uint64_t version;

	if ((rest = after(line, CAPTURED_LINE)) && *rest == '/')
		entry_of(snapshot, lines, rest)->captured = true;
	else if ((rest = after(line, DENIED_LINE)) && *rest == '/')
		entry_of(snapshot, lines, rest)->denied = true;
	else if (is_number(after(line, VERSION_LINE), &version) && version > SNAPSHOT_VERSION)
		lines_fail(lines, "this snapshot's format is newer than version %d\nupgrade evc",
			   SNAPSHOT_VERSION);
}

static void take_line(struct snapshot *snapshot, const struct lines *lines, char *line)
{
	char *complaint = (char *)after(line, "grep: "), *text = complaint ?: line;
	const char *path = strsep(&text, ":");

	if (complaint) {
		if (text && equal(text, " Permission denied"))
			entry_of(snapshot, lines, path)->denied = true;
	} else if (text && strchr(path, '/')) {
		add_line(snapshot, entry_of(snapshot, lines, path), text);
	} else if (!after(line, "Binary file ")) {
		lines_fail(lines, "this line is not PATH:LINE\n`evc snapshot` writes a snapshot");
	}
}

struct snapshot *snapshot_load(struct arena *arena, const char *name, char *text, size_t size)
{
	struct snapshot *snapshot = NEW(arena, struct snapshot);
	struct lines lines = lines_of(arena->job, name, text, size);
	struct entry *pmus;
	char *line;

	snapshot->arena = arena;
	while ((line = lines_next(&lines))) {
		if (*line == '#')
			take_remark(snapshot, &lines, line);
		else
			take_line(snapshot, &lines, line);
	}
	pmus = map_get(&snapshot->entries, PMU_DIR);
	if (!pmus)
		job_fail(arena->job, NOWHERE,
			 "%s has nothing from " PMU_DIR "\n`evc snapshot` writes a snapshot", name);
	pmus->captured = true;
	snapshot->arena = NULL;
	return snapshot;
}

/* A path that is not there is absent only if some folder above it was captured whole. */
static enum presence find(const struct snapshot *snapshot, const char *path,
			  const struct entry **found)
{
	size_t length = strlen(path);
	const struct entry *entry = *found = map_find(&snapshot->entries, path, length);

	if (entry)
		return entry->denied ? DENIED : PRESENT;
	while (length) {
		length = parent_length(path, length);
		entry = map_find(&snapshot->entries, path, length);
		if (entry && (entry->denied || entry->captured))
			return entry->denied ? DENIED : ABSENT;
	}
	return NOT_CAPTURED;
}

static enum presence read_entry(struct evc_target *target, struct arena *arena, const char *path,
				size_t limit, const char **text)
{
	const struct entry *entry;
	enum presence presence = find(target->snapshot, path, &entry);

	(void)arena;
	(void)limit;
	if (presence != PRESENT)
		return presence;
	*text = entry->text;
	return entry->text ? PRESENT : ABSENT;
}

static enum presence list_entry(struct evc_target *target, struct arena *arena, const char *path,
				strings *names)
{
	const struct entry *entry;
	enum presence presence = find(target->snapshot, path, &entry);

	if (presence != PRESENT)
		return presence;
	FOR_LIST(child, entry->children)
		PUSH(arena, *names, arena_strndup(arena, child->name, child->name_length));
	return entry->text ? ABSENT : PRESENT;
}

const struct backend snapshot_backend = { read_entry, list_entry };
