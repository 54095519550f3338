/* SPDX-License-Identifier: MIT */
/* Reading attrs from bytes, and from the text that people and tools write. */
#ifndef ATTR_INPUT_H
#define ATTR_INPUT_H

#include "attr.h"

#define BLANKS " \t"
#define SPACES " \t\n"

struct entry {
	struct evc_attr_entry view;
	struct evc_attr attr;
	bool given[ATTR_FIELDS];
	VEC(const struct evc_unknown_field *) unknown;
};

struct evc_attrs {
	struct arena arena;
	VEC(struct entry *) entries;
};

struct intake {
	struct job *job;
	struct evc_attrs *attrs;
	struct entry *entry; /* the last one */
	const char *text, *at;
	bool from_tool; /* so a word that we do not know is newer than we are, and no typo */
};

static inline struct evc_span span_of(const struct intake *in, const char *begin, const char *end)
{
	return (struct evc_span){ in->text, begin - in->text, end - in->text };
}

/* attrs.c */
void begin_entry(struct intake *in);
void add_unknown(struct intake *in, const char *name, const char *value);

/* bytes.c */
void take_bytes_of_attr(struct intake *in, const uint8_t *bytes, size_t size,
			enum evc_byte_order order);
bool looks_like_hex(const char *text);
void take_hex(struct intake *in, enum evc_byte_order order);

/* field.c */
size_t word_length(const char *text);
enum field field_at(const struct intake *in, const char *text); /* or ATTR_FIELDS */
void take_field(struct intake *in);

/* forms.c */
void take_text(struct intake *in, enum evc_byte_order order);

#endif
