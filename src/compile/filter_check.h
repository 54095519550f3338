/* SPDX-License-Identifier: MIT */
/* Whether a filter makes sense for a tracepoint's fields. */
#ifndef FILTER_CHECK_H
#define FILTER_CHECK_H

#include "filter.h"
#include "trace_fields.h"

/*
 * Fails on what the kernel would refuse, and warns of what it would take but misread. What only
 * some kernels refuse is left to them.
 */
void check_comparison(struct job *job, const struct comparison *comparison, const char *tracepoint,
		      const trace_field_list *fields);

#endif
