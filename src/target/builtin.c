// SPDX-License-Identifier: MIT
/*
 * The back end of a built-in machine. Its snapshot has its comments first and its files sorted by
 * path, so the few that an event needs are found in the text as it is. Only a question that a
 * comment may answer has the whole snapshot parsed.
 */
#include "builtin.h"
#include "snapshot.h"
#include "text.h"

static const char *next_line(const char *line)
{
	return strchr(line, '\n') + 1;
}

/* Compares a line's path with the `length` bytes of `path`, as strncmp() would. */
static int compare_path(const char *line, const char *path, size_t length)
{
	size_t own = (size_t)(strchrnul(line, ':') - line);

	return memcmp(line, path, MIN(own, length)) ?: -(own < length);
}

/* The first line whose path does not sort before the `length` bytes of `path`. */
static const char *seek(const struct evc_target *target, const char *path, size_t length)
{
	const char *low = target->builtin, *high = low + target->builtin_size;

	while (low < high) {
		const char *newline = memrchr(low, '\n', (size_t)(high - low) / 2);
		const char *middle = newline ? newline + 1 : low;

		if (*middle == '#' || compare_path(middle, path, length) < 0)
			low = next_line(middle);
		else
			high = middle;
	}
	return low;
}

static bool is_line_of(const char *line, const char *path, size_t length)
{
	return compare_path(line, path, length) == 0 && line[length] == ':';
}

static const struct backend *parse(struct evc_target *target)
{
	char *copy = arena_strndup(&target->arena, target->builtin, target->builtin_size);

	target->snapshot = snapshot_load(&target->arena, target->name, copy, target->builtin_size);
	return target->backend = &snapshot_backend;
}

static enum presence read_file(struct evc_target *target, struct arena *arena, const char *path,
			       size_t limit, const char **text)
{
	size_t length = strlen(path);
	const char *line = seek(target, path, length);
	struct text lines = { .arena = arena };

	for (; is_line_of(line, path, length); line = next_line(line)) {
		const char *start = line + length + 1, *end = next_line(line) - 1;

		while (end[-1] == ' ' || end[-1] == '\t')
			end--;
		text_append(&lines, start, (size_t)(end - start));
		text_add(&lines, "\n");
	}
	if (lines.length) {
		lines.data[lines.length - 1] = '\0';
		*text = lines.data;
		return PRESENT;
	}
	if (after(path, PMU_DIR "/"))
		return ABSENT;
	return parse(target)->read(target, arena, path, limit, text);
}

static enum presence list_folder(struct evc_target *target, struct arena *arena, const char *path,
				 strings *names)
{
	const char *folder = TEXT_JOIN(arena, path, "/"), *line;
	size_t skip = strlen(folder);

	if (!after(folder, PMU_DIR "/"))
		return parse(target)->list(target, arena, path, names);
	line = seek(target, folder, skip);
	while (compare_path(line, folder, skip) == 0) {
		const char *child = line;
		size_t length = skip + strcspn(child + skip, "/:");

		PUSH(arena, *names, arena_strndup(arena, child + skip, length - skip));
		while (strncmp(line, child, length + 1) == 0)
			line = next_line(line);
	}
	return names->count ? PRESENT : ABSENT;
}

const struct backend builtin_backend = { read_file, list_folder };
