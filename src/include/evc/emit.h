/* SPDX-License-Identifier: MIT */
/* Source code that uses a plan's encodings, and needs no evc. */
#ifndef EVC_EMIT_H
#define EVC_EMIT_H

#include <evc/plan.h>

EVC_BEGIN_DECLS

struct evc_emit_options {
	size_t size;
	const char *language; /* "c", "rust" or "go"; NULL for C */
	const char *prefix;   /* of C's names, or Go's package; NULL for "counters" */
};

/*
 * Writes `plan`, which was compiled for `target`, as one source file. `options` may be NULL.
 * free() the text. An event that such code cannot count is an error that names it, and a term
 * that has no effect on the code is a warning.
 */
EVC_API int evc_emit(struct evc_target *target, const struct evc_plan *plan,
		     const struct evc_emit_options *options, struct evc_diags *diags, char **text);

EVC_END_DECLS

#endif
