/* SPDX-License-Identifier: MIT */
/* A perf_event_attr that does not depend on the caller's kernel headers. */
#ifndef EVC_ATTR_H
#define EVC_ATTR_H

#include <evc/base.h>

EVC_BEGIN_DECLS

struct evc_attr;

enum evc_byte_order {
	EVC_HOST_ORDER,
	EVC_LITTLE_ENDIAN,
	EVC_BIG_ENDIAN,
};

/* Reads a field by the kernel's name for it. Returns EVC_INVALID if there is no such field. */
EVC_API int evc_attr_get(const struct evc_attr *attr, const char *field, uint64_t *value);

/*
 * Fills the caller's struct perf_event_attr of `size` bytes, and sets its `size` member.
 * Returns EVC_TOO_BIG, naming the field, if one that is set lies beyond `size`.
 */
EVC_API int evc_attr_export(const struct evc_attr *attr, enum evc_byte_order order, void *out,
			    size_t size, struct evc_diags *diags);

EVC_END_DECLS

#endif
