/* SPDX-License-Identifier: MIT */
/* Reading attrs from bytes, and from the text that people and tools write. */
#ifndef ATTR_INPUT_H
#define ATTR_INPUT_H

#include "attr.h"

#define BLANKS " \t"
#define SPACES " \t\n"

struct attr_entry {
	struct evc_attr_entry view;
	struct evc_attr attr;
	bool given[ATTR_FIELDS];
	VEC(const struct evc_unknown_field *) unknown;
};

struct evc_attrs {
	struct arena arena;
	VEC(struct attr_entry *) entries;
};

struct attr_reader {
	struct job *job;
	struct evc_attrs *attrs;
	struct attr_entry *entry; /* the last one */
	const char *text, *at;
	bool from_tool; /* If a tool printed it, an unknown word is a newer one, not a typo. */
};

static inline struct evc_span span_of(const struct attr_reader *in, const char *begin,
				      const char *end)
{
	return (struct evc_span){ in->text, begin - in->text, end - in->text };
}

/* attr_list.c */
void begin_entry(struct attr_reader *in);
void add_unknown(struct attr_reader *in, const char *name, const char *value);

/* attr_bytes.c */
void take_bytes_of_attr(struct attr_reader *in, const uint8_t *bytes, size_t size,
			enum evc_byte_order order);
bool looks_like_hex(const char *text);
void take_hex(struct attr_reader *in, enum evc_byte_order order);

/* attr_field_text.c */
size_t word_length(const char *text);
enum field field_at(const struct attr_reader *in, const char *text); /* or ATTR_FIELDS */
void take_field(struct attr_reader *in);

/* attr_text.c */
void take_text(struct attr_reader *in, enum evc_byte_order order);

#endif
