/* SPDX-License-Identifier: MIT */
/* A private file that takes its name only when it is told to. */
#ifndef OUTPUT_H
#define OUTPUT_H

#include "job.h"

struct output {
	const char *name; /* for messages */
	const char *path;
	char *draft; /* its name until then, or NULL */
	int fd;
	bool replaces;	  /* an older file */
	bool is_nameless; /* it is not even the draft yet, and only `link` leads to it */
	char link[32];
};

/* Call output_close() even if this fails. */
void output_open(struct output *out, struct arena *arena, const char *path);
void output_write(struct job *job, struct output *out, uint64_t offset, const void *bytes,
		  size_t size);
void output_take_name(struct job *job, struct output *out);
void output_finish(struct job *job, struct output *out);

/* Removes a draft. */
void output_close(struct output *out);

#endif
