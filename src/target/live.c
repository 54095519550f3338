// SPDX-License-Identifier: MIT
/* The back end that reads the running kernel's files. */
#include "file.h"
#include "roots.h"
#include "text.h"

#include <dirent.h>
#include <errno.h>

/* An error that says nothing about the file must not be remembered as its absence. */
static enum presence presence_of(struct job *job, const char *path, int error)
{
	if (error == ENOMEM)
		job_abort(job, EVC_NO_MEMORY);
	if (error == EMFILE || error == ENFILE)
		job_fail_with(job, EVC_SYSTEM, EVC_CODE_NO_RESOURCE, NOWHERE,
			      "cannot read %s: %s\nraise the limit with `ulimit -n`", path,
			      strerror(error));
	if (error == EACCES || error == EPERM)
		return DENIED;
	return error ? ABSENT : PRESENT;
}

static enum presence read_file(struct evc_target *target, struct arena *arena, const char *path,
			       size_t limit, const char **text)
{
	size_t size;
	char *data;
	int error;

	path = target_path(target, path);
	error = file_read(arena, path, limit, &data, &size);
	if (!error) {
		data[size - (size && data[size - 1] == '\n')] = '\0';
		*text = data;
	}
	return presence_of(target_job(target), path, error);
}

static void close_folder(void *folder)
{
	closedir(folder);
}

static enum presence list_folder(struct evc_target *target, struct arena *arena, const char *path,
				 strings *names)
{
	const struct dirent *entry;
	DIR *folder;

	path = target_path(target, path);
	folder = opendir(path);
	if (!folder)
		return presence_of(target_job(target), path, errno);
	job_hold(target_job(target), close_folder, folder);
	while ((entry = readdir(folder)))
		if (entry->d_name[0] != '.')
			PUSH(arena, *names, arena_strdup(arena, entry->d_name));
	job_release(target_job(target));
	return PRESENT;
}

const struct backend live_backend = { read_file, list_folder };
