/* SPDX-License-Identifier: MIT */
/* A file that is written under a temporary name, or none, until output_take_name(). */
#ifndef OUTPUT_H
#define OUTPUT_H

#include "job.h"

struct perfdata_output {
	const char *name; /* for messages */
	const char *path;
	char *temporary; /* its temporary name, or NULL */
	int fd;
	bool replaces;	  /* an older file */
	bool is_nameless; /* It was opened with O_TMPFILE, and only `link` leads to it. */
	char link[32];
};

/* Call output_close() even if this fails. */
void output_open(struct perfdata_output *out, struct arena *arena, const char *path);
void output_write(struct job *job, struct perfdata_output *out, uint64_t offset, const void *bytes,
		  size_t size);
void output_take_name(struct job *job, struct perfdata_output *out);
void output_finish(struct job *job, struct perfdata_output *out);

/* Removes the file if it never took its name. */
void output_close(struct perfdata_output *out);

#endif
