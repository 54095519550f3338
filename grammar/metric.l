/* SPDX-License-Identifier: MIT */
/* The words of a formula. An event has @ for its slashes, and \ before each - , and = of its own. */

%top{
#include "metric.tab.h"

#define YYSTYPE METRIC_STYPE
#define YYLTYPE METRIC_LTYPE
#define YY_DECL int metric_scan(YYSTYPE *yylval_param, YYLTYPE *yylloc_param, void *yyscanner)
#define YY_FATAL_ERROR(message) job_abort(metric_get_extra(yyscanner)->job, EVC_NO_MEMORY)
#define YY_USER_ACTION *yylloc = formula_advance(yyextra, yyleng);

#define AS(token, which) return yylval->operation = OP_##which, token
}

%option prefix="metric_" extra-type="struct formula_parser *"
%option reentrant bison-bridge bison-locations
%option 8bit never-interactive nodefault noinput nounput noyywrap warn
%option noyyalloc noyyrealloc noyyfree

LETTER	[A-Za-z0-9_.:?]|\\[-,=]

%%

[ \t\r\n]+		;

if			return IF;
else			return ELSE;
min			AS(FUNCTION, MIN);
max			AS(FUNCTION, MAX);
d_ratio			AS(FUNCTION, RATIO);
has_event		AS(QUESTION, HAS_EVENT);
source_count		AS(QUESTION, SOURCE_COUNT);
aggr_nr			AS(QUESTION, AGGR_NR);
strcmp_cpuid_str	AS(QUESTION, IS_CPU);

NaN|0x[0-9A-Fa-f]+|([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?	return NUMBER;
"#"[A-Za-z0-9_]+	return LITERAL;
({LETTER}|@)+		return NAME;
{LETTER}+@({LETTER}|=)+@{LETTER}*	return NAME;

"*"			AS(PRODUCT, MULTIPLY);
"/"			AS(PRODUCT, DIVIDE);
"%"			AS(PRODUCT, REMAINDER);
"<"			AS(COMPARISON, LESS);
">"			AS(COMPARISON, GREATER);
"<="			AS(COMPARISON, AT_MOST);
">="			AS(COMPARISON, AT_LEAST);
"=="			AS(COMPARISON, EQUAL);
"!="			AS(COMPARISON, UNEQUAL);
"&&"|"||"|[-+&^|!(),]	return *yytext;

[\xc0-\xff][\x80-\xbf]*|.	formula_reject_character(yyextra, *yylloc);
<<EOF>>			{ *yylloc = formula_advance(yyextra, 0); return METRIC_EOF; }

%%

void *yyalloc(size_t size, void *scanner)
{
	return arena_take(&metric_get_extra(scanner)->job->scratch, size);
}

/* flex grows only the buffers that it reads files into. */
void *yyrealloc(void *old, size_t size, void *scanner)
{
	job_abort(metric_get_extra(scanner)->job, EVC_NO_MEMORY);
}

void yyfree(void *memory, void *scanner)
{
}

void metric_scanner_start(struct formula_parser *parser, char *text, size_t length)
{
	metric_lex_init_extra(parser, &parser->scanner);
	metric__scan_buffer(text, length + 2, parser->scanner);
}
