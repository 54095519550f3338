// SPDX-License-Identifier: MIT
// Reads files and lists folders.
#include "import.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <sys/stat.h>

enum {
	MAX_FILE = 64 << 20
};

bool is_file(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_folder(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

char *read_text(const char *path)
{
	static const char bom[] = "\xef\xbb\xbf";
	struct location location = { path, 0 };
	FILE *file = fopen(path, "r");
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

json_t *list_folder(const char *folder, const char *glob)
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
