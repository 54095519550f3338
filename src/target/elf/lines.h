/* SPDX-License-Identifier: MIT */
/* Source lines, from DWARF. */
#ifndef LINES_H
#define LINES_H

#include "job.h"

struct source_line {
	const char *file;
	unsigned int number;
	const char *inlined; /* the function that has the line, if that was inlined; or NULL */
};

/* It stays open until the job ends. Returns NULL, or why the file's lines cannot be read. */
struct dwarf_reader;
const char *lines_open(struct job *job, const char *path, struct dwarf_reader **reader);

/*
 * Code that was inlined from the system's headers or Rust's library counts for the line that called
 * it. The texts last until the job ends. False if no line is known.
 */
bool lines_find(struct dwarf_reader *reader, uint64_t address, struct source_line *line);

#endif
