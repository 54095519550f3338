/* SPDX-License-Identifier: MIT */
/* A metric's formula, in perf's expression language. */

%define api.prefix {metric_}
%define api.pure full
%define api.location.type {struct evc_span}
%locations
%param {struct formula_parser *parser}
%expect 0

%code requires {
#include "formula_parser.h"
}

%code provides {
int metric_scan(METRIC_STYPE *value, struct evc_span *span, void *scanner);
int metric_lex(METRIC_STYPE *value, struct evc_span *span, struct formula_parser *parser);
void metric_error(const struct evc_span *span, struct formula_parser *parser, const char *message);
}

%code {
#define YYINITDEPTH 64
#define YYMALLOC(size) arena_take(&parser->job->scratch, size)
#define YYFREE(memory) ((void)0)
#define YYLLOC_DEFAULT(whole, parts, count) \
	((whole) = span_join(YYRHSLOC(parts, 1), YYRHSLOC(parts, count)))

#define STEP(operation, ...) formula_step(parser, operation, (struct operand[3]){ __VA_ARGS__ })
#define NESTED(operand, where) formula_nest(parser, operand, where)
}

%initial-action { @$ = (struct evc_span){ .text = parser->text }; }

%union {
	enum operation operation;
	struct operand operand;
}

%token NUMBER NAME LITERAL IF ELSE
%token <operation> FUNCTION QUESTION
%left '|'
%left '^'
%left '&'
%left <operation> COMPARISON
%left '+' '-'
%left <operation> PRODUCT
%precedence '!'

%type <operand> choice sum

%%

formula	: choice
	;

choice	: sum
	| sum IF sum ELSE choice	{ $$ = STEP(OP_IF, $3, $1, NESTED($5, @4)); }
	;

sum	: NUMBER			{ $$ = formula_number(parser, @1); }
	| NAME				{ $$ = formula_word(parser, OP_NAME, @1); }
	| LITERAL			{ $$ = formula_word(parser, OP_LITERAL, @1); }
	| QUESTION '(' NAME ')'		{ $$ = formula_word(parser, $1, @3); }
	| QUESTION '(' NUMBER ')'	{ $$ = formula_word(parser, $1, @3); }
	| FUNCTION '(' choice ',' choice ')'
					{ $$ = NESTED(STEP($1, $3, $5), @1); }
	| '(' choice ')'		{ $$ = NESTED($2, @1); }
	| '-' sum %prec '!'		{ $$ = NESTED(STEP(OP_NEGATE, $2), @1); }
	| '!' sum			{ $$ = NESTED(STEP(OP_NOT, $2), @1); }
	| sum PRODUCT sum		{ $$ = STEP($2, $1, $3); }
	| sum '+' sum			{ $$ = STEP(OP_ADD, $1, $3); }
	| sum '-' sum			{ $$ = STEP(OP_SUBTRACT, $1, $3); }
	| sum COMPARISON sum		{ $$ = STEP($2, $1, $3); }
	| sum '&' sum			{ $$ = STEP(OP_AND, $1, $3); }
	| sum '^' sum			{ $$ = STEP(OP_XOR, $1, $3); }
	| sum '|' sum			{ $$ = STEP(OP_OR, $1, $3); }
	;
