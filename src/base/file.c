// SPDX-License-Identifier: MIT
#include "file.h"
#include "text.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static int read_all(int fd, size_t limit, struct text *content)
{
	char block[4096];

	while (content->length < limit) {
		ssize_t got = read(fd, block, MIN(sizeof(block), limit - content->length));

		if (got == 0)
			break;
		if (got > 0)
			text_append(content, block, got);
		else if (errno != EINTR)
			return errno;
	}
	text_append(content, "", 0);
	return 0;
}

static int read_into(struct text *content, const char *path, size_t limit)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC), error;

	if (fd < 0)
		return errno;
	job_hold_fd(content->arena->job, fd);
	error = read_all(fd, limit, content);
	job_release(content->arena->job);
	return error;
}

int file_read(struct arena *arena, const char *path, size_t limit, char **data, size_t *size)
{
	struct text content = { .arena = arena };
	int error = read_into(&content, path, limit);

	*data = content.data;
	*size = content.length;
	return error;
}

char *file_load(struct arena *arena, const char *what, const char *path, size_t *size)
{
	struct text content = { .arena = arena };
	struct stat status = { 0 };
	int error = stat(path, &status) ? errno : 0;

	if (!error && status.st_size <= MAX_FILE) {
		content.room = status.st_size + 1;
		content.data = arena_take(arena, content.room);
		error = read_into(&content, path, MAX_FILE + 1);
	}
	if (error)
		job_fail(arena->job, EVC_CODE_NO_FILE, NOWHERE, "cannot read the %s %s: %s", what,
			 path, strerror(error));
	if (status.st_size > MAX_FILE || content.length > MAX_FILE)
		job_fail_with(arena->job, EVC_TOO_BIG, EVC_CODE_TOO_BIG, NOWHERE,
			      "the %s %s is over %d MiB", what, path, MAX_FILE >> 20);
	*size = content.length;
	return content.data;
}

struct lines lines_of(struct job *job, const char *name, char *data, size_t size)
{
	char *start = (char *)after(data, "\xef\xbb\xbf") ?: data;

	return (struct lines){ .job = job, .name = name, .next = start, .end = data + size };
}

char *lines_next(struct lines *lines)
{
	while (lines->next < lines->end) {
		char *line = lines->next, *end = line + strcspn(line, "\r\n");

		lines->number++;
		if (end < lines->end && !*end)
			lines_fail(lines, "this is not UTF-8 text: it has a NUL byte\n"
					  "if it is UTF-16, save it again as UTF-8");
		if (end == lines->end && line[strspn(line, " \t")])
			job_warn(
				lines->job, EVC_CODE_CUT_SHORT, NOWHERE,
				"%s:%zu: the file ends in mid-line, so it may be cut short and its "
				"encodings wrong\nif this line is whole, end it with a newline: %s",
				lines->name, lines->number, line);
		lines->next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1);
		*end = '\0';
		line = text_trim(line);
		if (!text_is_clean(line))
			lines_fail(lines, "this line has a control character, or is not UTF-8");
		if (*line)
			return line;
	}
	return NULL;
}

void lines_fail(const struct lines *lines, const char *format, ...)
{
	va_list args;
	char *problem;

	va_start(args, format);
	problem = arena_vprintf(&lines->job->scratch, format, args);
	va_end(args);
	job_fail(lines->job, EVC_CODE_BAD_FILE, NOWHERE, "%s:%zu: %s", lines->name, lines->number,
		 problem);
}
