/* SPDX-License-Identifier: MIT */
/* Parsing a formula, and what its scanner and grammar call. */
#ifndef FORMULA_PARSER_H
#define FORMULA_PARSER_H

#include "ast.h"
#include "formula.h"

/* The formula that `span` covers, in the job's scratch memory. Its words are as -e takes them. */
formula formula_parse(struct job *job, struct evc_span span);

struct formula_parser {
	struct job *job;
	const char *text;
	void *scanner;
	uint32_t position;
	formula steps;
	int token, previous_token, open_brackets;
	struct evc_span span, previous_span;
};

struct operand {
	uint32_t step, depth;
};

/* `text` is the scanner's to change, and has two NULs after its `length` bytes. */
void metric_scanner_start(struct formula_parser *parser, char *text, size_t length);

static inline struct evc_span formula_advance(struct formula_parser *parser, uint32_t length)
{
	parser->position += length;
	return (struct evc_span){ parser->text, parser->position - length, parser->position };
}

_Noreturn void formula_reject_character(struct formula_parser *parser, struct evc_span span);

struct operand formula_number(struct formula_parser *parser, struct evc_span span);
struct operand formula_word(struct formula_parser *parser, enum operation operation,
			    struct evc_span span);
struct operand formula_step(struct formula_parser *parser, enum operation operation,
			    const struct operand operands[3]);
struct operand formula_nest(struct formula_parser *parser, struct operand inner,
			    struct evc_span where);

#endif
