// SPDX-License-Identifier: MIT
#include "generic.h"
#include "metric.tab.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#define LONGEST_GENERIC_NAME 40

static struct operand add_step(struct formula_parser *parser, struct step step, uint32_t depth)
{
	PUSH(&parser->job->scratch, parser->steps, step);
	return (struct operand){ (uint32_t)parser->steps.count - 1, depth };
}

static char *text_at(struct formula_parser *parser, struct evc_span span)
{
	return arena_strndup(&parser->job->scratch, span.text + span.begin, span.end - span.begin);
}

struct operand formula_number(struct formula_parser *parser, struct evc_span span)
{
	struct step step = { OP_NUMBER, .number = strtod(text_at(parser, span), NULL) };

	if (isinf(step.number))
		job_fail(parser->job, EVC_CODE_BAD_VALUE, span, "this number is too large");
	if (isnan(step.number))
		step = (struct step){ OP_FAULT, .fault = "its formula gives NaN" };
	return add_step(parser, step, 0);
}

struct operand formula_word(struct formula_parser *parser, enum operation operation,
			    struct evc_span span)
{
	char *text = text_at(parser, span), *to = text;
	struct word word = { text, span };

	for (const char *from = text; *from; from++)
		if (*from != '\\')
			*to++ = (char)(*from == '@' ? '/' : *from);
	*to = '\0';
	return add_step(parser,
			(struct step){ operation, .word = arena_copy(&parser->job->scratch, &word,
								     sizeof(word)) },
			0);
}

struct operand formula_step(struct formula_parser *parser, enum operation operation,
			    const struct operand operands[3])
{
	struct step step = { .operation = operation };
	uint32_t depth = 0;

	for (size_t i = 0; i < ARRAY_SIZE(step.operands); i++) {
		step.operands[i] = operands[i].step;
		depth = MAX(depth, operands[i].depth);
	}
	return add_step(parser, step, depth);
}

static _Noreturn void refuse_nesting(struct formula_parser *parser, struct evc_span where)
{
	job_fail_with(parser->job, EVC_TOO_BIG, EVC_CODE_TOO_BIG, where,
		      "this formula nests more than %d deep", MOST_NESTING);
}

struct operand formula_nest(struct formula_parser *parser, struct operand inner,
			    struct evc_span where)
{
	if (++inner.depth > MOST_NESTING)
		refuse_nesting(parser, where);
	return inner;
}

void formula_reject_character(struct formula_parser *parser, struct evc_span span)
{
	const char *character = span.text + span.begin;

	job_fail(parser->job, EVC_CODE_SYNTAX, span, "unexpected '%.*s' in a formula\n%s",
		 (int)(span.end - span.begin), character,
		 *character & 0x80
			 ? "it is not ASCII; type it again"
			 : "write cpu/event=0x3c,umask=1/ as cpu@event\\=0x3c\\,umask\\=1@");
}

int metric_lex(METRIC_STYPE *value, struct evc_span *span, struct formula_parser *parser)
{
	parser->open_brackets += (parser->token == '(') - (parser->token == ')');
	parser->previous_token = parser->token;
	parser->previous_span = parser->span;
	parser->token = metric_scan(value, span, parser->scanner);
	parser->span = *span;
	return parser->token;
}

static bool ends_value(int token)
{
	return token == NUMBER || token == NAME || token == LITERAL || token == ')';
}

static const char *mistake_after_value(const struct formula_parser *parser)
{
	if (parser->token == '(' && parser->previous_token == NAME)
		return "there is no such function\n"
		       "there are min, max, d_ratio, has_event, source_count, aggr_nr and "
		       "strcmp_cpuid_str";
	if (parser->token == ')' && !parser->open_brackets)
		return "this ')' closes nothing";
	if (parser->token == METRIC_EOF && parser->open_brackets)
		return "a ')' is missing";
	if (parser->token == METRIC_EOF || parser->token == ')' || parser->token == ',' ||
	    parser->token == IF || parser->token == ELSE)
		return "a part is missing or too many\n"
		       "write min(a, b), has_event(name), or a if condition else b";
	return "an operator is missing before this";
}

void metric_error(const struct evc_span *span, struct formula_parser *parser, const char *message)
{
	if (equal(message, "memory exhausted"))
		refuse_nesting(parser, *span);
	if (ends_value(parser->previous_token))
		job_fail(parser->job, EVC_CODE_SYNTAX, *span, "%s", mistake_after_value(parser));
	if (parser->previous_token == FUNCTION || parser->previous_token == QUESTION)
		job_fail(parser->job, EVC_CODE_SYNTAX, *span,
			 "a function's arguments go in brackets");
	job_fail(parser->job, EVC_CODE_SYNTAX, *span,
		 "a number, an event or a metric is missing here");
}

static bool is_in_name(char c)
{
	return isalnum((unsigned char)c) || c == '_' || c == '.' || c == '\\';
}

/* The length of the longest generic name with a dash that `text` begins with, or 0. */
static size_t dashed_name(const char *text)
{
	char name[LONGEST_GENERIC_NAME];
	size_t length = 0, longest = 0;

	while (length + 1 < sizeof(name) &&
	       (isalpha((unsigned char)text[length]) || text[length] == '-')) {
		name[length] = text[length];
		name[++length] = '\0';
		if (!is_in_name(text[length]) && strchr(name, '-') && generic_find(name, false))
			longest = length;
	}
	return longest;
}

/*
 * A generic name such as page-faults is an event, not a subtraction, even without perf's backslash.
 * The scanner's copy gets '_' for each such dash. Words come from the original text.
 */
static void hide_dashes(char *text)
{
	for (char *at = text; *at; at++) {
		if (at > text && is_in_name(at[-1]))
			continue;
		for (size_t i = dashed_name(at); i-- > 0;)
			at[i] = (char)(at[i] == '-' ? '_' : at[i]);
	}
}

formula formula_parse(struct job *job, struct evc_span span)
{
	struct formula_parser parser = { .job = job, .text = span.text, .position = span.begin };
	size_t length = span.end - span.begin;
	char *copy = arena_take(&job->scratch, length + 2);

	memset(mempcpy(copy, span.text + span.begin, length), 0, 2);
	hide_dashes(copy);
	metric_scanner_start(&parser, copy, length);
	metric_parse(&parser);
	return parser.steps;
}
