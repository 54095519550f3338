/* SPDX-License-Identifier: MIT */
/* Words and punctuation. What a word means is for the tables in src/parse to say. */

%top{
#include "event.tab.h"

#define YYSTYPE EVENT_STYPE
#define YYLTYPE EVENT_LTYPE
#define YY_DECL int event_scan(YYSTYPE *yylval_param, YYLTYPE *yylloc_param, void *yyscanner)
#define YY_FATAL_ERROR(message) job_abort(event_get_extra(yyscanner)->job, EVC_NO_MEMORY)
#define YY_USER_ACTION *yylloc = parser_advance(yyextra, yyleng);

#define TEXT(skip, trim) (yylval->word = parser_word(yyextra, *yylloc, skip, trim))
#define PROBE_TEXT(what) (yylval->word = parser_probe_word(yyextra, *yylloc, what))
}

%option prefix="event_" extra-type="struct parser *"
%option reentrant bison-bridge bison-locations
%option 8bit never-interactive nodefault noinput nounput noyywrap warn
%option fast ecs
%option noyyalloc noyyrealloc noyyfree

/* Between slashes a word may hold a colon; after mem: a slash may begin a length. */
%s TERMS BREAKPOINT
/* A probe's file has slashes, and its function may have a version. */
%s BEFORE_FILE IN_FILE IN_FUNCTION

FIRST	[A-Za-z0-9_*?\[\]]
REST	[A-Za-z0-9_*?\[\].!+-]
/* A demangled name has parameters and template arguments. Those that nest deeper need quotes. */
INSIDE	[^\0-\x1f\x7f()<>'"]
ANGLES	"<"({INSIDE}|"<"{INSIDE}*">")*">"
PARENS	"("({INSIDE}|[<>]|"("{INSIDE}*")")*")"
/* A no-break space, a zero-width space and a byte order mark. */
PASTED	\xc2\xa0|\xe2\x80\x8b|\xef\xbb\xbf

%%

[ \t\r\n]+			;
({PASTED})/[ \t\r\n,}]		;
{PASTED}			{
					if (!parser_expects_event(yyextra))
						parser_reject_character(yyextra, *yylloc);
				}

<TERMS>{FIRST}({REST}|:)*	{ TEXT(0, 0); return WORD; }
<TERMS>@({REST}|[:=])+		{ TEXT(1, 0); return DRIVER_CONFIG; }
<TERMS>"/"			{ BEGIN(INITIAL); return '/'; }

<INITIAL>"mem"/:		{ BEGIN(BREAKPOINT); TEXT(0, 0); return WORD; }
<BREAKPOINT>"/"[0-9]{REST}*	{ TEXT(1, 0); return LENGTH; }

<INITIAL>(?i:u(ret)?probe)/:	{
					if (parser_expects_event(yyextra))
						BEGIN(BEFORE_FILE);
					TEXT(0, 0);
					return WORD;
				}
<BEFORE_FILE>":"		{ BEGIN(IN_FILE); return ':'; }
<IN_FILE>[^\0- \x7f:,{}'"]+	{ PROBE_TEXT("file"); return WORD; }
<IN_FILE>":"			{ BEGIN(IN_FUNCTION); return ':'; }
<IN_FUNCTION>{FIRST}({REST}|[@$]|"::"[A-Za-z_~]|{ANGLES}|{PARENS})*	{
					int length = (int)probe_function_length(yytext);

					yyextra->position -= yyleng;
					yyless(length);
					*yylloc = parser_advance(yyextra, length);
					PROBE_TEXT("function");
					return WORD;
				}

<BREAKPOINT,IN_FILE,IN_FUNCTION>[,}]	{ BEGIN(INITIAL); return *yytext; }

"/"				{
					if (parser_expects_event(yyextra))
						return LEADING_SLASH;
					BEGIN(TERMS);
					return '/';
				}

{FIRST}{REST}*			{ TEXT(0, 0); return WORD; }
'[^']*'|\"[^"]*\"		{
					if (YY_START != INITIAL || !parser_quotes_events(yyextra, yytext)) {
						TEXT(1, 1);
						return WORD;
					}
					/* Scans the inside again, with a blank for the closing quote. */
					yytext[yyleng - 1] = ' ';
					yyextra->position -= yyleng - 1;
					yyless(1);
				}
[,:={}]				return *yytext;
[\xc0-\xff][\x80-\xbf]*|.	parser_reject_character(yyextra, *yylloc);
<<EOF>>				{
					yyextra->position--; /* the blank that was added */
					*yylloc = parser_advance(yyextra, 0);
					return EVENT_EOF;
				}

%%

void *yyalloc(size_t size, void *scanner)
{
	return arena_take(&event_get_extra(scanner)->job->scratch, size);
}

/* flex grows only the buffers that it reads files into, and this scanner is given a string. */
void *yyrealloc(void *old, size_t size, void *scanner)
{
	job_abort(event_get_extra(scanner)->job, EVC_NO_MEMORY);
}

void yyfree(void *memory, void *scanner)
{
}

void event_scanner_start(struct parser *parser, size_t length)
{
	/* flex scans a token twice if the buffer ends with it, so let that be a blank. */
	static const char end[] = { ' ', '\0', '\0' };
	char *copy = arena_take(&parser->job->scratch, length + sizeof(end));

	memcpy(mempcpy(copy, parser->text, length), end, sizeof(end));
	event_lex_init_extra(parser, &parser->scanner);
	event__scan_buffer(copy, length + sizeof(end), parser->scanner);
}
