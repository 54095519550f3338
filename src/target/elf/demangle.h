/* SPDX-License-Identifier: MIT */
/* The names of C++ and Rust, as their source has them. */
#ifndef DEMANGLE_H
#define DEMANGLE_H

#include "job.h"

/* Set `job` and leave the rest zero. libstdc++ is loaded by the first name that needs it. */
struct demangler {
	struct job *job;
	bool has_tried;
	struct {
		char *(*cxa_demangle)(const char *name, char *buffer, size_t *size, int *status);
	} lib;
};

/* In the job's scratch memory, or `name` itself if it is not mangled. Warns of a missing library.
 */
const char *demangle(struct demangler *demangler, const char *name);

#define LONGEST_RUST_NAME 65536 /* with its NUL */

/* For a name that begins with _R. NULL if it is unsound or too long, or has a word beyond ASCII. */
const char *demangle_rust_v0(struct arena *arena, const char *name);

/* Whether `typed` is that name, perhaps without its return type, parameters or template arguments.
 */
bool demangled_name_is(const char *name, const char *typed);

#endif
