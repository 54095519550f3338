// SPDX-License-Identifier: MIT
/* One field and its value: `config=A<<8|B`, `type: 4 (cpu)` or `{ bp_len, config2 }  0x4`. */
#include "attr_input.h"
#include "suggest.h"
#include "symbols.h"
#include "text.h"

#include <ctype.h>

size_t word_length(const char *text)
{
	size_t length = 0;

	while (isalnum((unsigned char)text[length]) || text[length] == '_')
		length++;
	return length;
}

static const char *word_at(const struct attr_reader *in, const char *text)
{
	return arena_strndup(&in->job->scratch, text, word_length(text));
}

/* perf names a union by all of its members, and the first will do. */
static const char *name_start(const char *text)
{
	return *text == '{' ? text + 1 + strspn(text + 1, BLANKS) : text;
}

enum field field_at(const struct attr_reader *in, const char *text)
{
	return field_find(text_lower(&in->job->scratch, word_at(in, name_start(text))));
}

/* Blanks and C's comments. A line that ends where more must come was wrapped. */
static void skip(struct attr_reader *in, const char *blanks)
{
	while (after(in->at += strspn(in->at, blanks), "/*")) {
		const char *end = strstr(in->at + 2, "*/");

		if (!end)
			job_fail(in->job, EVC_CODE_SYNTAX, span_of(in, in->at, in->at + 2),
				 "this comment has no end");
		in->at = end + 2;
	}
}

static bool take(struct attr_reader *in, const char *token)
{
	const char *rest;

	skip(in, BLANKS);
	rest = after(in->at, token);
	if (rest) {
		in->at = rest;
		skip(in, SPACES);
	}
	return rest;
}

static uint64_t take_operand(struct attr_reader *in, enum field field)
{
	const char *word = word_at(in, in->at);
	struct evc_span span = span_of(in, in->at, in->at + strlen(word));
	uint64_t value = 0;

	in->at += strlen(word);
	if (!*word)
		job_fail(in->job, EVC_CODE_SYNTAX, span, "a number or a constant must come here");
	if (isdigit((unsigned char)*word)) {
		enum number_syntax syntax = text_number(word, 0, &value, NULL);

		if (syntax == NUMBER_TOO_BIG)
			job_fail(in->job, EVC_CODE_BAD_VALUE, span,
				 "this number needs more than 64 bits");
		if (syntax == NOT_A_NUMBER)
			job_fail(in->job, EVC_CODE_SYNTAX, span,
				 "'%s' is not a number\nwrite hex with 0x before it", word);
	} else if (!symbol_value(field, word, &value)) {
		if (!in->from_tool || field_layouts[field].role == SELECTS)
			job_fail(in->job, EVC_CODE_BAD_VALUE, span,
				 "'%s' is no constant of %s\nwrite its number, with 0x before hex",
				 word, field_name(field, NULL));
		add_unknown(in, field_name(field, NULL), word);
	}
	return value;
}

static uint64_t take_shifted(struct attr_reader *in, enum field field)
{
	const char *begin = in->at;
	uint64_t value = take_operand(in, field), shift;

	if (!take(in, "<<"))
		return value;
	shift = take_operand(in, field);
	if (shift > 63 || value > UINT64_MAX >> shift)
		job_fail(in->job, EVC_CODE_BAD_VALUE, span_of(in, begin, in->at),
			 "this shift needs more than 64 bits");
	return value << shift;
}

static void take_value(struct attr_reader *in, enum field field)
{
	unsigned int width = field_layouts[field].width;
	const char *begin = in->at;
	bool negative = field == ATTR_CLOCKID && take(in, "-");
	uint64_t value = 0;

	do
		value |= take_shifted(in, field);
	while (take(in, "|"));
	if (value > low_bits(width))
		job_fail(in->job, EVC_CODE_BAD_VALUE, span_of(in, begin, in->at),
			 "%s is %u bit%s wide, and this value needs %d", field_name(field, NULL),
			 width, plural(width), 64 - __builtin_clzll(value));
	attr_set(&in->entry->attr, field, negative ? -value : value);
}

/* perf follows a number with its meaning. A type's may be the name of its PMU. */
static void take_remark(struct attr_reader *in, enum field field)
{
	const char *begin = in->at + 1, *end;

	if (*in->at != '(')
		return;
	end = begin + strcspn(begin, ")\n");
	if (*end != ')')
		job_fail(in->job, EVC_CODE_SYNTAX, span_of(in, in->at, begin),
			 "this '(' has no ')'");
	if (field == ATTR_TYPE && !after(begin, "PERF_TYPE_"))
		in->entry->view.pmu =
			evc_text_clean(arena_strndup(&in->job->result, begin, end - begin));
	in->at = end + 1;
}

static void take_unknown(struct attr_reader *in, struct evc_span span)
{
	struct arena *scratch = &in->job->scratch;
	struct suggestions fields = { .arena = scratch,
				      .typed = word_at(in, in->text + span.begin) };
	size_t length = strcspn(in->at, ",}\n");
	const char *value = text_trim(arena_strndup(scratch, in->at, length));

	if (!in->from_tool) {
		for (enum field field = 0; field < ATTR_FIELDS; field++)
			suggest(&fields, field_name(field, NULL));
		job_fail(in->job, EVC_CODE_UNKNOWN_TERM, span, "an attr has no field '%s'\n%s",
			 fields.typed,
			 suggestions_hint(&fields, "write the kernel's fields, as in "
						   "type=4,config=0x1cd"));
	}
	if (!equal(value, "0"))
		add_unknown(in, fields.typed, value);
	in->at += length;
}

void take_field(struct attr_reader *in)
{
	const char *name = name_start(in->at), *end = name + word_length(name);
	struct evc_span span = span_of(in, name, end);
	enum field field = field_at(in, name);

	if (end == name)
		job_fail(in->job, EVC_CODE_SYNTAX, span, "the name of a field must come here");
	if (*in->at == '{') {
		end += strcspn(end, "}");
		end += !!*end;
	}
	in->at = end;
	if (!take(in, "="))
		take(in, ":");
	if (field == ATTR_FIELDS) {
		take_unknown(in, span);
	} else {
		if (in->entry->given[field])
			job_fail(in->job, EVC_CODE_CONFLICT, span, "%s is given twice",
				 field_name(field, NULL));
		in->entry->given[field] = true;
		take_value(in, field);
		take_remark(in, field);
	}
	in->entry->view.end = in->at - in->text;
}
