// SPDX-License-Identifier: MIT
/* Finds the attrs in a text: those that tools print amid other lines, or else typed ones. */
#include "attr_input.h"

#include <ctype.h>

#define CALL "perf_event_open({"
#define RESUMED_CALL "perf_event_open resumed>" /* if another task's line came between */
#define HEADING "perf_event_attr:"
#define MARGIN BLANKS ">" /* '>' quotes a line in a mail */

static void skip_any(struct attr_reader *in, const char *characters)
{
	in->at += strspn(in->at, characters);
}

static void next_line(struct attr_reader *in)
{
	in->at = strchrnul(in->at, '\n');
	skip_any(in, MARGIN "\n");
}

static const char *in_line(const struct attr_reader *in, const char *marker)
{
	return memmem(in->at, strcspn(in->at, "\n"), marker, strlen(marker));
}

static bool repeats_type(const struct attr_reader *in)
{
	return in->entry->given[ATTR_TYPE] && field_at(in, in->at) == ATTR_TYPE;
}

static void take_braces(struct attr_reader *in, const char *brace)
{
	begin_entry(in);
	in->at = brace + 1;
	for (skip_any(in, SPACES); *in->at != '}'; skip_any(in, SPACES ",")) {
		if (!*in->at)
			job_fail(in->job, EVC_CODE_SYNTAX, span_of(in, brace, brace + 1),
				 "this '{' has no '}'\nthe line is cut short");
		if (after(in->at, "...")) {
			in->entry->view.abbreviated = true;
			skip_any(in, ".");
		} else {
			take_field(in);
		}
	}
	in->entry->view.end = ++in->at - in->text;
}

static bool take_strace_line(struct attr_reader *in)
{
	const char *call = in_line(in, CALL) ?: in_line(in, RESUMED_CALL "{") ?: in_line(in, RESUMED_CALL " {");

	if (call)
		take_braces(in, strchr(call, '{'));
	return call;
}

/* A name, blanks and a value, as `perf stat -vv` prints a field. */
static bool is_field_line(const struct attr_reader *in)
{
	const char *gap = in->at + word_length(in->at), *value = gap + strspn(gap, BLANKS);

	if (*in->at == '{')
		return field_at(in, in->at) != ATTR_FIELDS && in->at[strcspn(in->at, "=}")] == '}';
	if (!islower((unsigned char)*in->at) || value == gap ||
	    !(word_length(value) || *value == '-'))
		return false;
	return field_at(in, in->at) != ATTR_FIELDS || value - gap > 1;
}

/* Another process may write into a block, so only a line of dashes or the next block ends it. */
static bool take_block(struct attr_reader *in)
{
	enum field first = is_field_line(in) ? field_at(in, in->at) : ATTR_FIELDS;
	const char *begin = in->at;

	if (first != ATTR_TYPE && first != ATTR_SIZE && !in_line(in, HEADING))
		return false;
	begin_entry(in);
	if (in_line(in, HEADING))
		in->at = in_line(in, HEADING) + strlen(HEADING);
	skip_any(in, MARGIN "\n");
	for (; *in->at && !after(in->at, "--") && !in_line(in, HEADING) && !repeats_type(in);
	     next_line(in))
		while (is_field_line(in)) {
			take_field(in);
			skip_any(in, BLANKS);
		}
	if (!in->entry->view.end)
		job_fail(in->job, EVC_CODE_SYNTAX, span_of(in, begin, strchrnul(begin, '\n')),
			 "no fields follow this heading\ngive the whole block as one input");
	return true;
}

/* Before 6.5 a type of 0 is left out, and before 4.1 the frequency comes first. */
static const char *evlist_fields(const struct attr_reader *in)
{
	static const char *const firsts[] = { ": sample_freq=", ": type: ", ": size: " };

	FOR_ARRAY(first, firsts)
		if (in_line(in, *first))
			return in_line(in, *first);
	return NULL;
}

static bool take_evlist_line(struct attr_reader *in)
{
	const char *colon = evlist_fields(in);

	if (!colon)
		return false;
	begin_entry(in);
	in->entry->view.name =
		evc_text_clean(arena_strndup(&in->job->result, in->at, colon - in->at));
	for (in->at = colon + 2; *in->at && *in->at != '\n';) {
		take_field(in);
		skip_any(in, BLANKS);
		if (*in->at == ',')
			skip_any(in, SPACES ",");
	}
	return true;
}

/* Fields may go on over several lines. A line that gives the type again begins another attr. */
static void take_typed(struct attr_reader *in)
{
	if (*in->at == '{') {
		take_braces(in, in->at);
		skip_any(in, SPACES ",");
		if (*in->at)
			job_fail(in->job, EVC_CODE_SYNTAX,
				 span_of(in, in->at, strchr(in->at, '\0')),
				 "nothing may follow the '}'");
		return;
	}
	for (begin_entry(in); *in->at; skip_any(in, SPACES ",")) {
		take_field(in);
		skip_any(in, BLANKS ",");
		if (*in->at == '\n') {
			skip_any(in, SPACES);
			if (repeats_type(in))
				begin_entry(in);
		}
	}
}

static bool looks_typed(const struct attr_reader *in)
{
	const char *end = in->at + word_length(in->at);

	return *in->at == '{' || field_at(in, in->at) != ATTR_FIELDS ||
	       (end > in->at && end[strspn(end, BLANKS)] == '=');
}

void take_text(struct attr_reader *in, enum evc_byte_order order)
{
	in->from_tool = true;
	for (skip_any(in, MARGIN "\n"); *in->at;)
		if (!take_strace_line(in) && !take_evlist_line(in) && !take_block(in))
			next_line(in);
	if (in->entry)
		return;
	in->from_tool = false;
	in->at = in->text + strspn(in->text, SPACES);
	if (looks_like_hex(in->at))
		take_hex(in, order);
	else if (looks_typed(in))
		take_typed(in);
	else
		job_fail(in->job, EVC_CODE_SYNTAX,
			 *in->at ? span_of(in, in->at, strchrnul(in->at, '\n')) : NOWHERE,
			 "there is no attr here\n"
			 "give fields such as type=4,config=0x1cd, bytes in hex, a perf.data, "
			 "or the output of strace, `perf stat -vv` or `perf evlist -v`");
}
