/* SPDX-License-Identifier: MIT */
/* What a tracepoint records. */
#ifndef TRACE_FIELDS_H
#define TRACE_FIELDS_H

#include "target.h"

struct trace_field {
	const char *name;
	const char *type; /* as in "char[16]" or "__data_loc char[]" */
	unsigned int offset, size;
	bool is_signed;
	bool is_common; /* every tracepoint has it */
};

typedef VEC(struct trace_field) trace_field_list;

/*
 * The fields of "system:name", in the job's scratch memory. There are none if its format cannot be
 * read or understood.
 */
trace_field_list trace_fields(struct evc_target *target, const char *tracepoint);

/* Why no tracepoint has any, with a hint: libtraceevent does not load, or is left out. Or NULL. */
const char *trace_fields_obstacle(struct job *job);

#endif
