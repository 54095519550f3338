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

/* Both return 0 or an errno. */
int sink_write(const char *text, size_t size);
int sink_close(void);

#endif
