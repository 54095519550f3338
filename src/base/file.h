/* SPDX-License-Identifier: MIT */
/* Reads whole files, and splits text files into lines. */
#ifndef FILE_H
#define FILE_H

#include "job.h"

#define MAX_FILE (64 << 20)

/* Reads up to `limit` bytes and ends them with a NUL. Returns 0 or an errno. */
int file_read(struct arena *arena, const char *path, size_t limit, char **data, size_t *size);

/* Reads a file that the user named, or fails the job. `what` is its kind, such as "catalog". */
char *file_load(struct arena *arena, const char *what, const char *path, size_t *size);

struct lines {
	struct job *job;
	const char *name;
	char *next, *end;
	size_t number;
};

/* `data` has a NUL at `size`, and is cut up in place. */
struct lines lines_of(struct job *job, const char *name, char *data, size_t size);

/* The next line that is not blank, trimmed; NULL at the end. Fails the job unless it is text. */
char *lines_next(struct lines *lines);

/* Fails the job, naming the file and the current line. */
_Noreturn void lines_fail(const struct lines *lines, const char *format, ...) PRINTF(2, 3);

#endif
