/* SPDX-License-Identifier: MIT */
/* A perf_event_attr that does not depend on the caller's kernel headers. */
#ifndef EVC_ATTR_H
#define EVC_ATTR_H

#include <evc/base.h>

EVC_BEGIN_DECLS

/* Always a view, of a plan, a sampler, a recording or a struct evc_attrs. */
struct evc_attr;

enum evc_byte_order {
	EVC_HOST_ORDER,
	EVC_LITTLE_ENDIAN,
	EVC_BIG_ENDIAN,
	EVC_FIND_ORDER, /* only for evc_attrs_*(): that in which the size field makes sense */
};

/* Reads a field by the kernel's name for it. Returns EVC_INVALID if there is no such field. */
EVC_API int evc_attr_get(const struct evc_attr *attr, const char *field, uint64_t *value);

/*
 * Fills the caller's struct perf_event_attr of `size` bytes, and sets its `size` member.
 * Returns EVC_TOO_BIG, naming the field, if one that is set lies beyond `size`.
 */
EVC_API int evc_attr_export(const struct evc_attr *attr, enum evc_byte_order order, void *out,
			    size_t size, struct evc_diags *diags);

/* The longest text that evc_attrs_parse() takes, in bytes. */
#define EVC_MAX_ATTR_TEXT (64 << 20)

/* The attrs that one input holds: at least one. They outlive the input, and never change. */
struct evc_attrs;

/* Something that is set, and has no place in an attr of this release or of that size. */
struct evc_unknown_field {
	const char *name;  /* as the text has it, or "bytes 176-183" */
	const char *value; /* as the text has it, or those bytes in hex */
};

struct evc_attr_entry {
	const struct evc_attr *attr;
	const char *name, *pmu; /* what the text calls the event and its type, or NULL */
	uint32_t begin, end;	/* byte offsets into the text */
	bool abbreviated;	/* strace left out all after the flags, which read as 0 */
	const struct evc_unknown_field *const *unknown; /* ends with NULL */
};

/*
 * Reads "type=4,config=0x1cd", an attr's bytes in hex, or the output of strace, `perf stat -vv` or
 * `perf evlist -v`, whose other lines are passed over. `order` is that of bytes in hex.
 */
EVC_API int evc_attrs_parse(const char *text, enum evc_byte_order order, struct evc_diags *diags,
			    struct evc_attrs **attrs);

/* Reads one struct perf_event_attr of any release. `size` is at least what its size field says. */
EVC_API int evc_attrs_import(const void *bytes, size_t size, enum evc_byte_order order,
			     struct evc_diags *diags, struct evc_attrs **attrs);

/* NULL past the last. */
EVC_API const struct evc_attr_entry *evc_attrs_get(const struct evc_attrs *attrs, size_t index);
EVC_API void evc_attrs_free(struct evc_attrs *attrs);

EVC_END_DECLS

#endif
