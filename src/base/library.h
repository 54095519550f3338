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

/* Apply an X macro of function names to these, to declare a struct's members and to fill them. */
#define LIBRARY_MEMBER(name) __typeof__(name) *name;
#define LIBRARY_LOOKUP(name) library_function(job, handle, #name),

#endif
