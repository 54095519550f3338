/* SPDX-License-Identifier: MIT */
/* The shape of an event string. No rule nests, so the parser's stack has a fixed depth. */

%define api.prefix {event_}
%define api.pure full
%define api.location.type {struct evc_span}
%locations
%param {struct parser *parser}
%expect 0

%code requires {
#include "parser.h"
}

%code provides {
int event_scan(EVENT_STYPE *value, struct evc_span *span, void *scanner);
int event_lex(EVENT_STYPE *value, struct evc_span *span, struct parser *parser);
void event_error(const struct evc_span *span, struct parser *parser, const char *message);
}

%code {
#define YYINITDEPTH 24
#define YYLLOC_DEFAULT(whole, parts, count) \
	((whole) = (count) ? span_join(YYRHSLOC(parts, 1), YYRHSLOC(parts, count)) \
			   : span_after(YYRHSLOC(parts, 0)))

#define APPEND(list, item) ((list).last = (list).last->next = (item))
}

%initial-action { @$ = (struct evc_span){ .text = parser->text }; }

%union {
	struct word word;
	struct node *node;
	struct term *term;
	struct { struct node *first, *last; } nodes;
	struct { struct term *first, *last; } terms;
}

%token <word> WORD LENGTH DRIVER_CONFIG
%token LEADING_SLASH

%type <nodes> items members
%type <node> item group event head
%type <terms> terms
%type <term> config term assignment
%type <word> suffix

%%

start	: items				{ parser->root = $1.first; }
	;

items	: item				{ $$.first = $$.last = $1; }
	| items ',' item		{ $$ = $1; APPEND($$, $3); }
	;

item	: event
	| group
	;

group	: '{' members '}' suffix	{ $$ = parser_group(parser, NO_WORD, $2.first, $4, @$); }
	| WORD '{' members '}' suffix	{ $$ = parser_group(parser, $1, $3.first, $5, @$); }
	;

members	: event				{ $$.first = $$.last = $1; }
	| members ',' event		{ $$ = $1; APPEND($$, $3); }
	;

event	: head				{ $$ = $1; $$->span = @$; }
	| head config suffix		{ $$ = parser_configure($1, $2, $3, @$); }
	| LEADING_SLASH head config suffix
					{ $$ = parser_configure($2, $3, $4, @$); }
	;

head	: WORD				{ $$ = parser_event(parser, $1); }
	| head ':'			{ $$ = parser_qualify($1, parser_gap(parser, @2)); }
	| head ':' assignment		{ $$ = parser_qualify($1, $3); }
	| head LENGTH			{ $$ = parser_set_length(parser, $1, $2); }
	;

config	: '/' '/'			{ $$ = NULL; }
	| '/' terms '/'			{ $$ = $2.first; }
	;

terms	: term				{ $$.first = $$.last = $1; }
	| terms ',' term		{ $$ = $1; APPEND($$, $3); }
	;

term	: assignment
	| DRIVER_CONFIG			{ $$ = parser_driver_config(parser, $1, @1); }
	;

assignment
	: WORD				{ $$ = parser_term(parser, $1, NO_WORD); }
	| WORD '=' WORD			{ $$ = parser_term(parser, $1, $3); }
	;

suffix	: %empty			{ $$ = NO_WORD; }
	| ':'				{ $$ = NO_WORD; }
	| WORD
	| ':' WORD			{ $$ = $2; }
	;
