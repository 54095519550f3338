/* SPDX-License-Identifier: MIT */
/* Where pages of output go. Opening exits if it fails, and leaves a file's content as it is. */
#ifndef SINK_H
#define SINK_H

#include "cli.h"

enum sink_mode {
	SINK_OVERWRITE, /* the first page empties the file */
	SINK_APPEND,
	SINK_REPLACE, /* each page becomes the file, atomically */
};

void sink_open_file(const char *path, enum sink_mode mode);
void sink_open_descriptor(int descriptor);
bool sink_is_terminal(void);

/* A terminal's size at this moment. Both are 0 off a terminal, and `lines` if it is unknown. */
struct screen {
	int columns, lines;
};

struct screen sink_screen(void);

/*
 * Each returns 0, or the errno of the first failure. A page may be spooled, and fail later. A page
 * that fails leaves a file as it was.
 */
int sink_write(const char *text, size_t size);
int sink_error(void);
int sink_probe(void); /* waits for the reader, and checks for a closed pipe or a full disk */
int sink_close(void);

#endif
