/* SPDX-License-Identifier: MIT */
/* Libraries that few runs need are loaded by those runs, since linking one slows every start. */
#ifndef LIBRARY_H
#define LIBRARY_H

#include "job.h"

struct library {
	const char *file;
	const char *package; /* Debian's */
	const char *purpose; /* what "needs" it, in a message */
};

/* The library stays loaded. Both fail the job with EVC_SYSTEM. */
void *library_open(struct job *job, const struct library *library);
void *library_function(struct job *job, void *handle, const char *name);

/* For a list of functions that is a macro: a struct's members, and what fills them. */
#define LIBRARY_MEMBER(name) __typeof__(name) *name;
#define LIBRARY_LOOKUP(name) library_function(job, handle, #name),

#endif
