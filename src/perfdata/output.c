// SPDX-License-Identifier: MIT
#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static _Noreturn void cannot_write(struct job *job, const struct perfdata_output *out)
{
	job_fail_with(job, EVC_SYSTEM, EVC_CODE_NO_FILE, NOWHERE, "cannot write '%s': %m",
		      out->name);
}

/* A file with no name vanishes however its process ends. NFS has no O_TMPFILE. */
static bool open_nameless(struct perfdata_output *out, struct arena *arena)
{
	out->fd = open(dirname(arena_strdup(arena, out->path)), O_TMPFILE | O_WRONLY | O_CLOEXEC,
		       S_IRUSR | S_IWUSR);
	if (out->fd < 0)
		return false;
	snprintf(out->link, sizeof(out->link), "/proc/self/fd/%d", out->fd);
	if (access(out->link, F_OK) == 0)
		return true;
	close(out->fd);
	out->fd = -1;
	return false;
}

void output_open(struct perfdata_output *out, struct arena *arena, const char *path)
{
	char real[PATH_MAX];
	int named;
	struct stat status;
	bool exists = stat(path, &status) == 0;

	*out = (struct perfdata_output){ .fd = -1 };
	out->name = evc_text_clean(arena_strdup(arena, path));
	if (!*path || equal(path, "-") || (exists && S_ISFIFO(status.st_mode)))
		job_fail(arena->job, EVC_CODE_NO_FILE, NOWHERE,
			 "cannot write a recording to '%s'\nname a file", out->name);
	if (exists && !S_ISREG(status.st_mode)) {
		out->fd = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
		if (out->fd < 0 || lseek(out->fd, 0, SEEK_CUR) < 0)
			cannot_write(arena->job, out);
		return;
	}
	if (exists && (eaccess(path, W_OK) || !realpath(path, real)))
		cannot_write(arena->job, out);
	out->path = arena_strdup(arena, exists ? real : path);
	out->replaces = exists;
	out->temporary = arena_printf(arena, "%s.XXXXXX", out->path);
	out->is_nameless = open_nameless(out, arena);
	/* Either way, this finds a free temporary name, and shows that it can be created. */
	named = mkostemp(out->temporary, O_CLOEXEC);
	if (named < 0) {
		out->temporary = NULL;
		cannot_write(arena->job, out);
	}
	if (out->is_nameless) {
		unlink(out->temporary);
		close(named);
	} else {
		out->fd = named;
	}
}

void output_write(struct job *job, struct perfdata_output *out, uint64_t offset, const void *bytes,
		  size_t size)
{
	for (size_t done = 0; done < size;) {
		ssize_t written = TEMP_FAILURE_RETRY(pwrite(out->fd, (const char *)bytes + done,
							    size - done, (off_t)(offset + done)));

		if (written <= 0)
			cannot_write(job, out);
		done += written;
	}
}

/* linkat() cannot replace a file, so this links to the temporary name, for rename(). */
static void link_temporary(struct job *job, struct perfdata_output *out)
{
	if (out->is_nameless &&
	    linkat(AT_FDCWD, out->link, AT_FDCWD, out->temporary, AT_SYMLINK_FOLLOW))
		cannot_write(job, out);
	out->is_nameless = false;
}

void output_take_name(struct job *job, struct perfdata_output *out)
{
	link_temporary(job, out);
	if (out->temporary && rename(out->temporary, out->path))
		cannot_write(job, out);
	out->temporary = NULL;
}

void output_finish(struct job *job, struct perfdata_output *out)
{
	int fd = out->fd;

	link_temporary(job, out);
	/* A network file system reports a full disk here. */
	out->fd = -1;
	if (close(fd))
		cannot_write(job, out);
	output_take_name(job, out);
}

void output_close(struct perfdata_output *out)
{
	if (out->fd >= 0)
		close(out->fd);
	if (out->temporary && !out->is_nameless)
		unlink(out->temporary);
}
