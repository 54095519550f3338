// SPDX-License-Identifier: MIT
#include "attr.h"

#include <endian.h>

static const char names[][sizeof("sample_simd_pred_reg_qwords")] = {
#define FIELD(id, name, ...) #name,
#include "fields.def"
#undef FIELD
};

/* The other members of the attr's unions, and what makes each the one in use. */
static const struct {
	const char *name;
	enum field field, when;
	uint64_t is;
} other_names[] = {
	{ "sample_freq", ATTR_SAMPLE_PERIOD, ATTR_FREQ, 1 },
	{ "wakeup_watermark", ATTR_WAKEUP_EVENTS, ATTR_WATERMARK, 1 },
	{ "bp_addr", ATTR_CONFIG1, ATTR_TYPE, PERF_TYPE_BREAKPOINT },
	{ "bp_len", ATTR_CONFIG2, ATTR_TYPE, PERF_TYPE_BREAKPOINT },
};

const char *field_name(enum field field, const struct evc_attr *attr)
{
	FOR_ARRAY(other, other_names)
		if (attr && other->field == field && attr_get(attr, other->when) == other->is)
			return other->name;
	return names[field];
}

enum field field_find(const char *name)
{
	for (enum field field = 0; field < ATTR_FIELDS; field++)
		if (equal(names[field], name))
			return field;
	FOR_ARRAY(other, other_names)
		if (equal(other->name, name))
			return other->field;
	return ATTR_FIELDS;
}

int evc_attr_get(const struct evc_attr *attr, const char *name, uint64_t *value)
{
	enum field field = field_find(name);

	if (field == ATTR_FIELDS)
		return EVC_INVALID;
	*value = attr_get(attr, field);
	return EVC_OK;
}

void attr_clear_role(struct evc_attr *attr, enum field_role role)
{
#define FIELD(id, ...)                             \
	if (field_layouts[ATTR_##id].role == role) \
		attr_set(attr, ATTR_##id, 0);
#include "fields.def"
#undef FIELD
}

bool attr_selects_same(const struct evc_attr *a, const struct evc_attr *b)
{
	return true
#define FIELD(id, name, offset, bytes, bit, width, role) \
	&&((role) != SELECTS || attr_get(a, ATTR_##id) == attr_get(b, ATTR_##id))
#include "fields.def"
#undef FIELD
		;
}

enum field attr_field_beyond(const struct evc_attr *attr, size_t size)
{
	for (enum field field = ATTR_FIELDS; field-- > 0;) {
		if (field_layouts[field].offset + field_layouts[field].bytes <= size)
			break;
		if (attr_get(attr, field))
			return field;
	}
	return ATTR_FIELDS;
}

bool is_big_endian(enum evc_byte_order order)
{
	return order == EVC_HOST_ORDER ? BYTE_ORDER == BIG_ENDIAN : order == EVC_BIG_ENDIAN;
}

/* Big-endian compilers fill a bit-field's integer from the top, but keep each field's bits. */
static unsigned int big_endian_shift(const struct field_layout *f)
{
	return f->bytes * 8 - f->bit - f->width;
}

void attr_store(const struct evc_attr *attr, bool big_endian, uint8_t bytes[ATTR_BYTES])
{
	if (!big_endian) {
		for (size_t i = 0; i < ARRAY_SIZE(attr->words); i++)
			memcpy(bytes + i * 8, &(uint64_t){ htole64(attr->words[i]) }, 8);
		return;
	}
	memset(bytes, 0, ATTR_BYTES);
	for (enum field field = 0; field < ATTR_FIELDS; field++) {
		const struct field_layout *f = &field_layouts[field];
		uint64_t value = attr_get(attr, field) << big_endian_shift(f);

		for (size_t i = f->bytes; i-- > 0; value >>= 8)
			bytes[f->offset + i] |= (uint8_t)value;
	}
}

void attr_load(struct evc_attr *attr, bool big_endian, const void *bytes, size_t size)
{
	uint8_t whole[ATTR_BYTES] = { 0 };

	memcpy(whole, bytes, MIN(size, sizeof(whole)));
	*attr = (struct evc_attr){ 0 };
	for (enum field field = 0; field < ATTR_FIELDS; field++) {
		const struct field_layout *f = &field_layouts[field];
		uint64_t value = 0;

		for (size_t i = 0; i < f->bytes; i++)
			value = value << 8 | whole[f->offset + (big_endian ? i : f->bytes - 1 - i)];
		attr_set(attr, field, value >> (big_endian ? big_endian_shift(f) : f->bit));
	}
}

void attr_export(struct job *job, const struct evc_attr *attr, enum evc_byte_order order, void *out,
		 size_t size)
{
	enum field lost = attr_field_beyond(attr, size);
	struct evc_attr sized = *attr;
	uint8_t bytes[ATTR_BYTES];

	if (size < ATTR_FIRST_BYTES || size > UINT32_MAX)
		job_fail(job, EVC_CODE_BAD_VALUE, NOWHERE,
			 "no perf_event_attr has %zu bytes: the first had %d", size,
			 ATTR_FIRST_BYTES);
	if (lost != ATTR_FIELDS)
		job_fail_with(job, EVC_TOO_BIG, EVC_CODE_TOO_BIG, NOWHERE,
			      "%s is set, and does not fit a perf_event_attr of %zu bytes\n"
			      "pass a buffer of %d bytes or more, or use newer kernel headers",
			      field_name(lost, attr), size,
			      field_layouts[lost].offset + field_layouts[lost].bytes);
	attr_set(&sized, ATTR_SIZE, size);
	attr_store(&sized, is_big_endian(order), bytes);
	memcpy(memset(out, 0, size), bytes, MIN(size, sizeof(bytes)));
}

int evc_attr_export(const struct evc_attr *attr, enum evc_byte_order order, void *out, size_t size,
		    struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags)
		attr_export(&job, attr, order, out, size);
	return job_end(&job);
}
