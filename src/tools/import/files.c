// SPDX-License-Identifier: MIT
// Reads files and lists folders, on disk or in memory.
#include "sources.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <sys/stat.h>

enum {
	MAX_FILE = 64 << 20
};

/* By path: a file's bytes, or a folder's names as the keys of an object. */
static json_t *in_memory;

static void add_to_memory(const char *path, json_t *value)
{
	const char *slash = strrchr(path, '/'), *folder;

	in_memory = in_memory ?: must(json_object());
	json_object_set_new_nocheck(in_memory, path, must(value));
	if (!slash)
		return;
	folder = format("%.*s", (int)(slash - path), path);
	if (!json_object_get(in_memory, folder))
		add_to_memory(folder, json_object());
	json_object_set_new_nocheck(json_object_get(in_memory, folder), slash + 1, json_true());
}

void add_memory_file(const char *path, const char *bytes, size_t size)
{
	add_to_memory(path, json_stringn_nocheck(bytes, size));
}

bool link_memory_file(const char *path, const char *target)
{
	json_t *bytes = json_object_get(in_memory, target);

	if (!json_is_string(bytes))
		return false;
	add_to_memory(path, json_incref(bytes));
	return true;
}

static FILE *open_file(const char *path)
{
	const json_t *bytes = json_object_get(in_memory, path);

	if (!json_is_string(bytes))
		return fopen(path, "r");
	return fmemopen((char *)json_string_value(bytes), json_string_length(bytes), "r");
}

bool is_file(const char *path)
{
	struct stat status;

	if (json_object_get(in_memory, path))
		return json_is_string(json_object_get(in_memory, path));
	return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_folder(const char *path)
{
	struct stat status;

	if (json_object_get(in_memory, path))
		return json_is_object(json_object_get(in_memory, path));
	return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

char *read_text(const char *path)
{
	static const char bom[] = "\xef\xbb\xbf";
	struct location location = { path, 0 };
	FILE *file = open_file(path);
	char *text = must(malloc(MAX_FILE + 1));
	size_t length;

	if (!file)
		refuse(location, "cannot read it: %s", strerror(errno));
	length = fread(text, 1, MAX_FILE + 1, file);
	if (ferror(file))
		refuse(location, "cannot read it: %s", strerror(errno));
	fclose(file);
	if (length > MAX_FILE)
		refuse(location, "the file is over %d MiB", MAX_FILE >> 20);
	text = must(realloc(text, length + 1));
	text[length] = '\0';

	location.line = 1;
	if (!length)
		refuse(location, "the file is empty");
	if (strlen(text) < length) {
		for (const char *p = text; *p; p++)
			location.line += *p == '\n';
		refuse(location, "this is not text, or it is UTF-16; save the file as UTF-8");
	}
	if (strncmp(text, bom, strlen(bom)) == 0)
		memmove(text, text + strlen(bom), length - strlen(bom) + 1);
	return text;
}

static int compare_names(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static json_t *list_memory(const char *folder, json_t *members, const char *glob)
{
	const char **names = must(calloc(json_object_size(members) + 1, sizeof(*names))), *name;
	json_t *paths = must(json_array()), *value;
	size_t count = 0;

	json_object_foreach(members, name, value) {
		if (fnmatch(glob, name, FNM_PERIOD) == 0)
			names[count++] = name;
	}
	qsort(names, count, sizeof(*names), compare_names);
	for (size_t i = 0; i < count; i++)
		json_array_append_new(paths,
				      json_string_nocheck(format("%s/%s", folder, names[i])));
	free(names);
	return paths;
}

static json_t *list_disk(const char *folder, const char *glob)
{
	json_t *paths = must(json_array());
	struct dirent **names;
	int count = scandir(folder, &names, NULL, alphasort);

	if (count < 0)
		refuse((struct location){ folder, 0 }, "cannot list it: %s", strerror(errno));
	for (int i = 0; i < count; i++) {
		const char *name = names[i]->d_name;

		if (fnmatch(glob, name, FNM_PERIOD) == 0)
			json_array_append_new(paths,
					      json_string_nocheck(format("%s/%s", folder, name)));
		free(names[i]);
	}
	free(names);
	return paths;
}

json_t *list_folder(const char *folder, const char *glob)
{
	json_t *members = json_object_get(in_memory, folder);

	return members ? list_memory(folder, members, glob) : list_disk(folder, glob);
}
