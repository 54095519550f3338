/* SPDX-License-Identifier: MIT */
/*
 * Libraries that few runs need are loaded by those runs, since linking one slows every start. A
 * build may link one instead, or leave it out: cmake/optional.cmake then defines LIBRARY_LINKED or
 * LIBRARY_LEFT_OUT for the one file that uses it.
 */
#ifndef LIBRARY_H
#define LIBRARY_H

#include "job.h"

struct library {
	const char *file;
	const char *package; /* Debian's */
	const char *option;  /* CMake's */
};

/* Apply an X macro of function names to this, to declare a struct of those functions. */
#define LIBRARY_MEMBER(name) __typeof__(name) *name;

/*
 * LIBRARY_LOAD() fills such a struct, and the library stays loaded. It returns NULL, or the cause
 * of a failure with a hint on a second line.
 */
#ifdef LIBRARY_LINKED
#define LIBRARY_ADDRESS(name) name,
#define LIBRARY_LOAD(job, library, NAMES, functions) \
	((void)(job), (void)(library),               \
	 *(functions) = (__typeof__(*(functions))){ NAMES(LIBRARY_ADDRESS) }, (const char *)NULL)
#else
#define LIBRARY_NAME(name) #name "\0"
#define LIBRARY_LOAD(job, library, NAMES, functions) \
	library_load(job, library, NAMES(LIBRARY_NAME), functions)
#endif

const char *library_load(struct job *job, const struct library *library, const char *names,
			 void *functions);

/* The cause and the hint for a library that is left out. */
const char *library_left_out(struct job *job, const struct library *library);

#endif
