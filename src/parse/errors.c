// SPDX-License-Identifier: MIT
/* Says what is wrong with a string that does not parse, in terms of what was meant. */
#include "event.tab.h"

enum {
	ANY = -1,
	START = 0
};

enum context {
	ANYWHERE,
	IN_TERMS,
	IN_GROUP,
	OUTSIDE_GROUP
};

enum underlined {
	TOKEN,
	PREVIOUS,
	OPEN_SLASH,
	OPEN_BRACE
};

/* The first matching row gives the message. */
static const struct mistake {
	int previous, token;
	enum context context;
	enum underlined underlined;
	const char *message;
} mistakes[] = {
	{ '=', ANY, ANYWHERE, PREVIOUS, "'=' has no value after it" },
	{ ',', ',', IN_TERMS, TOKEN, "there is no term between these commas" },
	{ ',', '/', IN_TERMS, PREVIOUS, "there is no term after this comma\nremove it" },
	{ '/', ',', IN_TERMS, TOKEN, "there is no term before this comma\nremove it" },
	{ WORD, WORD, IN_TERMS, TOKEN, "terms are separated by commas" },
	{ ANY, '=', IN_TERMS, TOKEN,
	  "this '=' does not follow a term's name\nquote a value that holds one: name='a=b'" },
	{ ANY, ANY, IN_TERMS, OPEN_SLASH,
	  "these terms are not closed\nend them with another '/': pmu/term,term/" },
	{ ANY, '=', ANYWHERE, TOKEN,
	  "a term stands outside any PMU\nput it between slashes: cpu/event=0x3c/" },
	{ '{', '}', ANYWHERE, OPEN_BRACE, "this group is empty" },
	{ ANY, '{', IN_GROUP, TOKEN, "groups do not nest\nclose the first with '}'" },
	{ ANY, '}', OUTSIDE_GROUP, TOKEN, "this '}' closes no group" },
	{ ANY, EVENT_EOF, IN_GROUP, OPEN_BRACE, "this group is not closed\nend it with '}'" },
	{ ',', ',', ANYWHERE, TOKEN, "there is no event between these commas" },
	{ ',', ANY, ANYWHERE, PREVIOUS, "there is no event after this comma\nremove it" },
	{ LEADING_SLASH, ANY, ANYWHERE, PREVIOUS,
	  "there is no PMU before this '/'\nwrite pmu/term,term/" },
	{ START, ANY, ANYWHERE, TOKEN, "an event begins with its name" },
	{ '{', ANY, ANYWHERE, TOKEN, "an event begins with its name" },
	{ ANY, WORD, ANYWHERE, TOKEN,
	  "a separator is missing before this\n"
	  "events take ',' and modifiers ':', as in cycles:u,cs" },
	{ ANY, '{', ANYWHERE, TOKEN, "a ',' is missing before this group" },
	{ ANY, ':', ANYWHERE, TOKEN, "modifiers are one word\nwrite them together, as in :uk" },
	{ ANY, '/', ANYWHERE, TOKEN,
	  "terms cannot begin here\nan event has one list of them, before its modifiers" },
	{ ANY, ANY, ANYWHERE, TOKEN, "this event is not complete\nwrite pmu/term,term/" },
};

static bool fits(const struct mistake *mistake, const struct parser *parser)
{
	const bool holds[] = {
		[ANYWHERE] = true,
		[IN_TERMS] = parser->open_slash.text,
		[IN_GROUP] = parser->open_brace.text,
		[OUTSIDE_GROUP] = !parser->open_brace.text,
	};

	return (mistake->previous == ANY || mistake->previous == parser->previous_token) &&
	       (mistake->token == ANY || mistake->token == parser->token) &&
	       holds[mistake->context];
}

/* No string that parses begins with one of these words and a blank. */
static void refuse_command_line(const struct parser *parser)
{
	static const char *const starts[] = {
		"$ ", "# ", "sudo ", "perf ", "evc ", "-e ", "--event"
	};
	const char *text = parser->text, *line = text + strspn(text, " \t\r\n'\"");
	const char *option = strstr(line, "-e ");
	const char *events = option ? option + 2 + strspn(option + 2, " ") : "";
	uint32_t begin = (uint32_t)(line - text);

	FOR_ARRAY(start, starts)
		if (after(line, *start))
			job_fail(parser->job, EVC_CODE_SYNTAX,
				 (struct evc_span){ text, begin,
						    begin + (uint32_t)strcspn(line, " =") },
				 "this is a command line or its prompt, and not an event\n"
				 "give the events alone%s%.*s",
				 *events ? ": " : "", (int)strcspn(events, " \r\n"), events);
}

void event_error(const struct evc_span *span, struct parser *parser, const char *message)
{
	const struct evc_span spans[] = {
		[TOKEN] = *span,
		[PREVIOUS] = parser->previous_span,
		[OPEN_SLASH] = parser->open_slash,
		[OPEN_BRACE] = parser->open_brace,
	};
	const struct mistake *mistake = mistakes;

	(void)message;
	refuse_command_line(parser);
	if (parser->previous_token == START && parser->token == EVENT_EOF)
		job_fail(parser->job, EVC_CODE_SYNTAX, *span,
			 "there is no event here\n%s shows them",
			 advice(parser->job, EVC_ADVICE_LIST));
	while (!fits(mistake, parser))
		mistake++;
	job_fail(parser->job, EVC_CODE_SYNTAX, spans[mistake->underlined], "%s", mistake->message);
}

void parser_reject_character(struct parser *parser, struct evc_span span)
{
	const char *character = span.text + span.begin;
	const char *hint = "quote a name that holds it: name='...'";

	refuse_command_line(parser);
	if (*character == '\'' || *character == '"')
		job_fail(parser->job, EVC_CODE_SYNTAX, span, "this quote is not closed");
	if (*character == '-' && parser->token == '=')
		job_fail(parser->job, EVC_CODE_SYNTAX, span,
			 "a value cannot be negative\nwrite its bits, in hex");
	if (*character == ';')
		hint = "events are separated by commas";
	if (*character == '\\')
		hint = "a backslash may only end a line; remove it";
	if (*character & 0x80)
		hint = "it is not ASCII; type it again";
	if ((unsigned char)*character < ' ' || *character == 0x7f)
		job_fail(parser->job, EVC_CODE_SYNTAX, span, "unexpected control character 0x%02x",
			 *character);
	job_fail(parser->job, EVC_CODE_SYNTAX, span, "unexpected '%.*s'\n%s",
		 (int)(span.end - span.begin), character, hint);
}
