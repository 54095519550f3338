// SPDX-License-Identifier: MIT
#include "folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static _Noreturn void cannot(const struct perfdata_input *in, const char *verb)
{
	job_fail_with(in->arena->job, errno == ENOENT ? EVC_INVALID : EVC_SYSTEM, EVC_CODE_NO_FILE,
		      NOWHERE, "cannot %s %s: %m", verb, in->name);
}

void input_damaged(const struct perfdata_input *in, const char *format, ...)
{
	struct job *job = in->arena->job;
	const char *cause;
	va_list args;

	va_start(args, format);
	cause = arena_vprintf(&job->scratch, format, args);
	va_end(args);
	job_fail(job, EVC_CODE_BAD_FILE, NOWHERE, "%s is damaged: %s", in->name, cause);
}

void input_open(struct perfdata_input *in, struct arena *arena, const char *path)
{
	bool standard = equal(path, "-");
	struct stat status;

	*in = (struct perfdata_input){ .arena = arena, .fd = -1, .end = UINT64_MAX };
	in->name = standard ? "standard input" : evc_text_clean(arena_printf(arena, "'%s'", path));
	in->path = arena_printf(arena, "%s/data", path);
	if (standard || access(in->path, F_OK) != 0)
		in->path = arena_strdup(arena, path);
	in->next = in->buffer = arena_take(arena, INPUT_BUFFER_BYTES);
	in->fd = standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
			  : open(in->path, O_RDONLY | O_CLOEXEC);
	if (in->fd < 0 || fstat(in->fd, &status))
		cannot(in, "read");
	if (S_ISDIR(status.st_mode))
		job_fail(arena->job, EVC_CODE_NO_FILE, NOWHERE,
			 "%s is a folder\nname a perf.data file, or a folder that perf record "
			 "--threads wrote",
			 in->name);
	if (isatty(in->fd))
		job_fail(arena->job, EVC_CODE_NO_FILE, NOWHERE,
			 "%s is a terminal\nname a perf.data file", in->name);
	in->seekable = S_ISREG(status.st_mode) && lseek(in->fd, 0, SEEK_CUR) == 0;
	in->file_size = status.st_size;
}

size_t input_read(const struct perfdata_input *in, void *to, size_t size, uint64_t position)
{
	ssize_t got;

	if (in->folder)
		return folder_read(in->folder, to, size, position);
	if (in->seekable && position >= in->file_size)
		return 0;
	got = TEMP_FAILURE_RETRY(in->seekable ? pread(in->fd, to, size, (off_t)position)
					      : read(in->fd, to, size));
	if (got < 0)
		cannot(in, "read");
	return got;
}

static _Noreturn void cannot_copy(const struct perfdata_input *in)
{
	job_fail_with(in->arena->job, EVC_SYSTEM, EVC_CODE_NO_FILE, NOWHERE,
		      "cannot copy %s to a temporary file in '%s': %m", in->name,
		      in->temporary_folder);
}

static void copy_buffer(struct perfdata_input *in, int copy, size_t size)
{
	for (size_t done = 0; done < size;) {
		ssize_t written = TEMP_FAILURE_RETRY(write(copy, in->buffer + done, size - done));

		if (written < 0)
			cannot_copy(in);
		done += written;
	}
	in->file_size += size;
}

void input_make_seekable(struct perfdata_input *in)
{
	char *path = job_printf(in->arena->job, "%s/evc.XXXXXX", in->temporary_folder);
	int copy = mkostemp(path, O_CLOEXEC);

	if (copy < 0)
		cannot_copy(in);
	unlink(path);
	job_hold_fd(in->arena->job, copy);
	if (lseek(copy, (off_t)in->position, SEEK_SET) < 0)
		cannot_copy(in);
	in->file_size = in->position;
	input_refill(in, 0);
	for (size_t size = in->buffered; size;
	     size = input_read(in, in->buffer, INPUT_BUFFER_BYTES, 0))
		copy_buffer(in, copy, size);
	if (dup3(copy, in->fd, O_CLOEXEC) < 0)
		cannot_copy(in);
	job_release(in->arena->job);
	in->seekable = true;
	input_seek(in, in->position);
}

void input_seek(struct perfdata_input *in, uint64_t position)
{
	in->position = position;
	in->buffered = 0;
}

void input_refill(struct perfdata_input *in, size_t size)
{
	in->next = memmove(in->buffer, in->next, in->buffered);
	for (size_t got = 1; got && in->buffered < size; in->buffered += got) {
		uint64_t from = in->position + in->buffered;

		got = input_read(in, in->buffer + in->buffered,
				 MIN(INPUT_BUFFER_BYTES - in->buffered, in->end - from), from);
	}
}

bool input_skip(struct perfdata_input *in, uint64_t size)
{
	while (size > in->buffered) {
		size -= in->buffered;
		input_seek(in, in->position + in->buffered);
		if (!input_peek(in, 1).left)
			return false;
	}
	input_consume(in, size);
	return true;
}

struct cursor input_section(struct perfdata_input *in, struct arena *arena,
			    struct perf_file_section section)
{
	static const struct cursor missing = { .overrun = true };
	uint8_t *bytes;

	if (section.offset > in->file_size || section.size > in->file_size - section.offset)
		return missing;
	bytes = arena_take(arena, section.size);
	for (size_t have = 0, got; have < section.size; have += got) {
		got = input_read(in, bytes + have, section.size - have, section.offset + have);
		if (!got)
			return missing;
	}
	return (struct cursor){ bytes, section.size, in->big_endian, false };
}
