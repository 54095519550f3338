// SPDX-License-Identifier: MIT
/* The back end that reads a snapshot. A path is only ever a key here, and is never opened. */
#include "snapshot.h"
#include "file.h"
#include "text.h"

#include <stdlib.h>

#define LONGEST_PATH 512

/* The records of one path are sorted in this order. */
enum record_kind {
	DENIED_PATH,
	CAPTURED_FOLDER,
	LINE_OF_FILE
};

struct snapshot_record {
	const char *path, *line;
	uint32_t number;
	enum record_kind kind;
};

/* Sorted by path, so a folder is a range. Most commands ask for few paths, and build no index. */
struct snapshot {
	struct snapshot_record *at;
	size_t count, room;
	struct arena *arena; /* while it is loaded */
	const char *sketched_cpu;
};

static int compare_records(const void *a, const void *b)
{
	const struct snapshot_record *x = a, *y = b;

	return strcmp(x->path, y->path) ?: COMPARE(x->kind, y->kind) ?: COMPARE(x->number, y->number);
}

/* grep prints a path as it was given: relative to the PMUs' folder, or with a doubled slash. */
static const char *clean_path(struct arena *arena, const struct lines *lines, const char *path)
{
	struct text clean = { .arena = arena };
	size_t length = strlen(path);
	strings names;

	if (length > LONGEST_PATH)
		lines_fail(lines, "this path is over %d bytes long", LONGEST_PATH);
	if (path[0] == '/' && path[length - 1] != '/' && !strstr(path, "//"))
		return path;
	names = text_split(&lines->job->scratch, path, "/");
	path = after(path, "./") ?: path;
	text_add(&clean,
		 path[0] == '/' || after(path, "sys/") || after(path, "proc/") ? "" : PMU_DIR);
	FOR_EACH(name, names)
		if (!equal(*name, "."))
			text_printf(&clean, "/%s", *name);
	return clean.data;
}

static void add(struct snapshot *snapshot, const struct lines *lines, enum record_kind kind,
		const char *path, const char *line)
{
	PUSH(snapshot->arena, *snapshot,
	     { clean_path(snapshot->arena, lines, path), line, (uint32_t)lines->number, kind });
}

static void parse_comment(struct snapshot *snapshot, const struct lines *lines, const char *line)
{
	const char *rest;
	uint64_t version;

	if ((rest = after(line, CAPTURED_LINE)) && *rest == '/')
		add(snapshot, lines, CAPTURED_FOLDER, rest, NULL);
	else if ((rest = after(line, DENIED_LINE)) && *rest == '/')
		add(snapshot, lines, DENIED_PATH, rest, NULL);
	else if ((rest = after(line, SKETCH_LINE)) && text_is_clean(rest))
		snapshot->sketched_cpu = rest;
	else if (is_number(after(line, VERSION_LINE), &version) && version > SNAPSHOT_VERSION)
		lines_fail(lines, "this snapshot's format is newer than version %d\nupgrade evc",
			   SNAPSHOT_VERSION);
}

static void parse_line(struct snapshot *snapshot, const struct lines *lines, char *line)
{
	char *grep_error = (char *)after(line, "grep: "), *text = grep_error ?: line;
	const char *path = strsep(&text, ":");

	if (grep_error) {
		if (text && equal(text, " Permission denied"))
			add(snapshot, lines, DENIED_PATH, path, NULL);
	} else if (text && strchr(path, '/')) {
		add(snapshot, lines, LINE_OF_FILE, path, text);
	} else if (!after(line, "Binary file ")) {
		lines_fail(lines, "this line is not PATH:LINE\n%s writes a snapshot",
			   advice(lines->job, EVC_ADVICE_SNAPSHOT));
	}
}

/* The first record whose path does not sort before the `length` bytes of `path`. */
static const struct snapshot_record *seek(const struct snapshot *snapshot, const char *path,
					  size_t length)
{
	size_t low = 0, high = snapshot->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (strncmp(snapshot->at[middle].path, path, length) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return snapshot->at + low;
}

static bool begins(const struct snapshot *snapshot, const struct snapshot_record *record,
		   const char *path, size_t length)
{
	return record < snapshot->at + snapshot->count && strncmp(record->path, path, length) == 0;
}

static const struct snapshot_record *first_of(const struct snapshot *snapshot, const char *path,
					      size_t length)
{
	const struct snapshot_record *record = seek(snapshot, path, length);

	return begins(snapshot, record, path, length) && !record->path[length] ? record : NULL;
}

/* The first record under a folder, whose path ends with a slash; or NULL. */
static const struct snapshot_record *first_under(const struct snapshot *snapshot,
						 const char *folder)
{
	const struct snapshot_record *record = seek(snapshot, folder, strlen(folder));

	return begins(snapshot, record, folder, strlen(folder)) ? record : NULL;
}

static size_t end_of_run(const struct snapshot *snapshot, size_t first)
{
	size_t end = first + 1;

	while (end < snapshot->count &&
	       compare_records(&snapshot->at[end - 1], &snapshot->at[end]) <= 0)
		end++;
	return MIN(end, snapshot->count);
}

/* Most snapshots are two sorted runs, the comments and the files, which need only a merge. */
static void sort_records(struct arena *scratch, struct snapshot *snapshot)
{
	size_t count = end_of_run(snapshot, 0), taken = 0, next = count;
	struct snapshot_record *at = snapshot->at, *first;

	if (end_of_run(snapshot, count) < snapshot->count) {
		SORT(*snapshot, compare_records);
	} else if (count < snapshot->count) {
		first = arena_copy(scratch, at, count * sizeof(*at));
		for (struct snapshot_record *out = at; taken < count; out++)
			if (next < snapshot->count && compare_records(&at[next], &first[taken]) < 0)
				*out = at[next++];
			else
				*out = first[taken++];
	}
}

struct snapshot *snapshot_load(struct arena *arena, const char *name, char *text, size_t size)
{
	struct job *job = arena->job;
	struct snapshot *snapshot = NEW(arena, struct snapshot);
	struct lines lines = lines_of(job, name, text, size);
	char *line;

	snapshot->arena = arena;
	/* Room for lines of the usual length, so that the array seldom moves. */
	snapshot->room = size / 48 + 1;
	snapshot->at = arena_take(arena, snapshot->room * sizeof(*snapshot->at));
	while ((line = lines_next(&lines))) {
		if (*line == '#')
			parse_comment(snapshot, &lines, line);
		else
			parse_line(snapshot, &lines, line);
	}
	sort_records(&job->scratch, snapshot);
	if (!first_under(snapshot, PMU_DIR "/") && !first_of(snapshot, PMU_DIR, strlen(PMU_DIR)))
		job_fail(job, EVC_CODE_BAD_FILE, NOWHERE,
			 "%s has nothing from " PMU_DIR "\n%s writes a snapshot", name,
			 advice(job, EVC_ADVICE_SNAPSHOT));
	return snapshot;
}

const char *target_sketched_cpu(const struct evc_target *target)
{
	return target->snapshot ? target->snapshot->sketched_cpu : NULL;
}

/* A path that is not there is absent only if some folder above it was captured whole. */
static enum presence why_missing(const struct snapshot *snapshot, const char *path)
{
	for (const char *end = strrchr(path, '/'); end; end = memrchr(path, '/', end - path)) {
		const struct snapshot_record *folder = first_of(snapshot, path, end - path);

		if (folder && folder->kind != LINE_OF_FILE)
			return folder->kind == DENIED_PATH ? DENIED : ABSENT;
	}
	return after(path, PMU_DIR "/") ? ABSENT : NOT_CAPTURED;
}

static enum presence read_file(struct evc_target *target, struct arena *arena, const char *path,
			       size_t limit, const char **text)
{
	const struct snapshot *snapshot = target->snapshot;
	size_t length = strlen(path);
	const struct snapshot_record *record = first_of(snapshot, path, length);
	struct text lines = { .arena = arena };

	(void)limit;
	if (!record)
		return why_missing(snapshot, path);
	if (record->kind != LINE_OF_FILE)
		return record->kind == DENIED_PATH ? DENIED : ABSENT;
	*text = record->line;
	while (begins(snapshot, ++record, path, length + 1)) {
		text_add(&lines, lines.data ? "" : *text);
		text_add(&lines, "\n");
		text_add(&lines, record->line);
		*text = lines.data;
	}
	return PRESENT;
}

static enum presence list_folder(struct evc_target *target, struct arena *arena, const char *path,
				 strings *names)
{
	const struct snapshot *snapshot = target->snapshot;
	const char *folder = TEXT_JOIN(arena, path, "/");
	size_t skip = strlen(folder);
	const struct snapshot_record *own = first_of(snapshot, path, skip - 1),
				     *record = first_under(snapshot, folder);
	struct map seen = { 0 };

	if (own && own->kind != CAPTURED_FOLDER)
		return own->kind == DENIED_PATH ? DENIED : ABSENT;
	if (!record)
		return own ? PRESENT : why_missing(snapshot, path);
	while (begins(snapshot, record, folder, skip)) {
		const char *child = record->path, *end = strchrnul(child + skip, '/');
		const char *name = *end ? arena_strndup(arena, child + skip, end - child - skip)
					: child + skip;

		if (map_add(arena, &seen, name))
			PUSH(arena, *names, name);
		while (begins(snapshot, record, child, end + 1 - child))
			record++;
	}
	return PRESENT;
}

const struct backend snapshot_backend = { read_file, list_folder };
