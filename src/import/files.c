// SPDX-License-Identifier: MIT
#include "import.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <sys/stat.h>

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
	struct place place = { path, 0 };
	FILE *file = fopen(path, "r");
	char *text = NULL;
	size_t room = 0;
	ssize_t length;

	if (!file)
		refuse(place, "cannot read it: %s", strerror(errno));
	length = getdelim(&text, &room, '\0', file);
	if (ferror(file))
		refuse(place, "cannot read it: %s", strerror(errno));
	fclose(file);

	place.line = 1;
	if (length <= 0)
		refuse(place, "the file is empty");
	if (!text[length - 1]) {
		for (const char *p = text; *p; p++)
			place.line += *p == '\n';
		refuse(place, "this is not text, or it is UTF-16; save the file as UTF-8");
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
		refuse((struct place){ folder, 0 }, "cannot list it: %s", strerror(errno));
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
