// SPDX-License-Identifier: MIT
#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static _Noreturn void cannot_write(struct job *job, const struct output *out)
{
	job_fail_with(job, EVC_SYSTEM, NOWHERE, "cannot write '%s': %m", out->name);
}

void output_open(struct output *out, struct arena *arena, const char *path)
{
	char real[PATH_MAX], *draft;
	struct stat status;
	bool exists = stat(path, &status) == 0;

	*out = (struct output){ .fd = -1 };
	out->name = evc_text_clean(arena_strdup(arena, path));
	if (!*path || equal(path, "-") || (exists && S_ISFIFO(status.st_mode)))
		job_fail(arena->job, NOWHERE, "cannot write a recording to '%s'\nname a file",
			 out->name);
	if (exists && !S_ISREG(status.st_mode)) {
		out->fd = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
		if (out->fd < 0 || lseek(out->fd, 0, SEEK_CUR) < 0)
			cannot_write(arena->job, out);
		return;
	}
	if (exists && (eaccess(path, W_OK) || !realpath(path, real)))
		cannot_write(arena->job, out);
	out->path = arena_strdup(arena, exists ? real : path);
	draft = arena_printf(arena, "%s.XXXXXX", out->path);
	out->fd = mkostemp(draft, O_CLOEXEC);
	if (out->fd < 0)
		cannot_write(arena->job, out);
	out->draft = draft;
}

void output_write(struct job *job, struct output *out, uint64_t offset, const void *bytes,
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

void output_take_name(struct job *job, struct output *out)
{
	if (out->draft && rename(out->draft, out->path))
		cannot_write(job, out);
	out->draft = NULL;
}

void output_finish(struct job *job, struct output *out)
{
	int fd = out->fd;

	/* A network file system reports a full disk here. */
	out->fd = -1;
	if (close(fd))
		cannot_write(job, out);
	output_take_name(job, out);
}

void output_close(struct output *out)
{
	if (out->fd >= 0)
		close(out->fd);
	if (out->draft)
		unlink(out->draft);
}
