/* SPDX-License-Identifier: MIT */
/* The attr, and the one table that says where its fields are. */
#ifndef ATTR_H
#define ATTR_H

#include "constants.h"
#include "job.h"

#include <evc/attr.h>

#define ATTR_FIRST_BYTES 64
#define ATTR_BYTES 176
#define CONFIG_WORDS 5

/* Laid out as on a little-endian machine, whatever the host is. */
struct evc_attr {
	uint64_t words[ATTR_BYTES / 8];
};

enum field {
#define FIELD(id, ...) ATTR_##id,
#include "fields.def"
#undef FIELD
	ATTR_FIELDS
};

enum field_role {
	SELECTS,
	SAMPLES,
	CONTROLS
};

/* In the header, so that an access to a constant field compiles to a shift and a mask. */
static const struct field_layout {
	uint8_t offset, bytes, bit, width, role;
} field_layouts[] = {
#define FIELD(id, name, ...) { __VA_ARGS__ },
#include "fields.def"
#undef FIELD
};

static const enum field config_words[CONFIG_WORDS] = { ATTR_CONFIG, ATTR_CONFIG1, ATTR_CONFIG2,
						       ATTR_CONFIG3, ATTR_CONFIG4 };

static inline uint64_t attr_get(const struct evc_attr *attr, enum field field)
{
	const struct field_layout *f = &field_layouts[field];

	return attr->words[f->offset / 8] >> (f->offset % 8 * 8 + f->bit) & low_bits(f->width);
}

static inline void attr_set(struct evc_attr *attr, enum field field, uint64_t value)
{
	const struct field_layout *f = &field_layouts[field];
	unsigned int shift = f->offset % 8 * 8 + f->bit;
	uint64_t *word = &attr->words[f->offset / 8], mask = low_bits(f->width) << shift;

	*word = (*word & ~mask) | (value << shift & mask);
}

static inline void attr_or(struct evc_attr *attr, enum field field, uint64_t bits)
{
	attr_set(attr, field, attr_get(attr, field) | bits);
}

/* The name that the field goes by in `attr`, which may be NULL: config1 can be bp_addr. */
const char *field_name(enum field field, const struct evc_attr *attr);

/* Takes any of a field's names. Returns ATTR_FIELDS for an unknown name. */
enum field field_find(const char *name);

void attr_clear_role(struct evc_attr *attr, enum field_role role);
bool attr_selects_same(const struct evc_attr *a, const struct evc_attr *b);

/* The last field that is set and lies beyond `size` bytes, or ATTR_FIELDS. */
enum field attr_field_beyond(const struct evc_attr *attr, size_t size);

bool is_big_endian(enum evc_byte_order order);
void attr_store(const struct evc_attr *attr, bool big_endian, uint8_t bytes[ATTR_BYTES]);

/* From an attr of any size. What it lacks is 0, and what lies beyond ATTR_BYTES is not read. */
void attr_load(struct evc_attr *attr, bool big_endian, const void *bytes, size_t size);
void attr_export(struct job *job, const struct evc_attr *attr, enum evc_byte_order order, void *out,
		 size_t size);

#endif
