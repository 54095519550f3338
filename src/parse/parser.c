// SPDX-License-Identifier: MIT
/* Runs the grammar, and builds the nodes that its actions ask for. */
#include "event.tab.h"

#include <ctype.h>

struct word parser_word(struct parser *parser, struct evc_span span, uint32_t skip, uint32_t trim)
{
	struct evc_span inner = { span.text, span.begin + skip, span.end - trim };
	char *text = arena_strndup(&parser->job->scratch, span.text + inner.begin,
				   inner.end - inner.begin);

	if (trim && !*text)
		job_fail(parser->job, EVC_CODE_SYNTAX, span,
			 "there is nothing between these quotes");
	if (trim && (!text_is_clean(text) || strchr(text, '\t')))
		job_fail(parser->job, EVC_CODE_SYNTAX, span,
			 "quoted text has a control character, or is not UTF-8");
	return (struct word){ text, inner };
}

struct word parser_probe_word(struct parser *parser, struct evc_span span, const char *what)
{
	struct word word = parser_word(parser, span, 0, 0);

	if (!text_is_clean(word.text))
		job_fail(parser->job, EVC_CODE_SYNTAX, span, "this %s's name is not UTF-8", what);
	return word;
}

bool parser_expects_event(const struct parser *parser)
{
	return !parser->token || parser->token == ',' || parser->token == '{';
}

bool parser_quotes_events(const struct parser *parser, const char *quoted)
{
	if (!parser_expects_event(parser) && parser->token != LEADING_SLASH)
		return false;
	/* Intel has names such as OFFCORE_RESPONSE:request=ALL, which need their quotes. */
	return strpbrk(quoted, "{,/ ") || (strchr(quoted, ':') && !strchr(quoted, '='));
}

struct node *parser_event(struct parser *parser, struct word name)
{
	struct node *node = NEW(&parser->job->scratch, struct node);

	node->kind = NODE_NAME;
	node->name = name;
	return node;
}

struct node *parser_qualify(struct node *node, struct term *part)
{
	*(node->parts ? &node->last_part->next : &node->parts) = part;
	node->last_part = part;
	return node;
}

struct node *parser_set_length(struct parser *parser, struct node *node, struct word length)
{
	if (node->length.text || node->parts != node->last_part || !equal(node->name.text, "mem"))
		job_fail(parser->job, EVC_CODE_SYNTAX, length.span,
			 "a breakpoint's length comes right after its address\n"
			 "write mem:ADDRESS[/LENGTH][:rwx]");
	node->length = length;
	return node;
}

struct node *parser_configure(struct node *node, struct term *terms, struct word suffix,
			      struct evc_span span)
{
	node->has_slashes = true;
	node->terms = terms;
	node->suffix = suffix;
	node->span = span;
	return node;
}

struct node *parser_group(struct parser *parser, struct word name, struct node *members,
			  struct word suffix, struct evc_span span)
{
	struct node *group = parser_event(parser, name);

	group->kind = NODE_GROUP;
	group->members = members;
	group->suffix = suffix;
	group->span = span;
	return group;
}

struct term *parser_term(struct parser *parser, struct word key, struct word value)
{
	struct term term = { .key = key, .value = value };

	return arena_copy(&parser->job->scratch, &term, sizeof(term));
}

struct term *parser_gap(struct parser *parser, struct evc_span colon)
{
	return parser_term(parser, (struct word){ "", span_after(colon) }, NO_WORD);
}

struct term *parser_driver_config(struct parser *parser, struct word value, struct evc_span span)
{
	span.end = value.span.begin;
	return parser_term(parser, (struct word){ DRIVER_CONFIG_KEY, span }, value);
}

int event_lex(EVENT_STYPE *value, struct evc_span *span, struct parser *parser)
{
	int token = event_scan(value, span, parser->scanner);

	/* Only now has the grammar accepted the last token. */
	if (parser->token == '{' || parser->token == '}')
		parser->open_brace = parser->token == '{' ? parser->span : NOWHERE;
	if (parser->token == '/')
		parser->open_slash = parser->open_slash.text ? NOWHERE : parser->span;
	parser->previous_token = parser->token;
	parser->previous_span = parser->span;
	parser->token = token;
	parser->span = *span;
	return token;
}

/* A shell leaves a backslash-newline as it is between single quotes. */
static const char *blank_continuations(char *text)
{
	for (char *at = text; (at = strchr(at, '\\')); at++)
		if (at[1 + strspn(at + 1, " \t\r")] == '\n')
			*at = ' ';
	return text;
}

const char *ast_keep_text(struct job *job, const char *text)
{
	size_t length = strnlen(text, EVC_MAX_TEXT + 1);

	if (length > EVC_MAX_TEXT)
		job_fail_with(job, EVC_TOO_BIG, EVC_CODE_TOO_BIG, NOWHERE,
			      "the input is over %d MiB", EVC_MAX_TEXT >> 20);
	return job_mark_input(job, blank_continuations(arena_strndup(&job->result, text, length)));
}

/* Where the word that begins at `begin` ends, if it is of letters, digits and _ . - alone. */
static uint32_t end_of_plain_word(const char *text, uint32_t begin)
{
	const char *at = text + begin;

	if (isalnum((unsigned char)*at))
		while (isalnum((unsigned char)*at) || *at == '_' || *at == '.' || *at == '-')
			at++;
	return (uint32_t)(at - text);
}

/* Where the text ends, if it is plain words with a colon between each two; else 0. */
static uint32_t end_of_plain_event(const char *text)
{
	for (uint32_t begin = 0, end; (end = end_of_plain_word(text, begin)) > begin;
	     begin = end + 1)
		if (text[end] != ':')
			return text[end] ? 0 : end;
	return 0;
}

/* Takes the word at the start of `rest`, and the colon after it. */
static struct word take_plain_word(struct parser *parser, struct evc_span *rest)
{
	struct evc_span word = *rest;

	word.end = (uint32_t)(strchrnul(word.text + word.begin, ':') - word.text);
	rest->begin = word.end + 1;
	return parser_word(parser, word, 0, 0);
}

/*
 * Most inputs are WORD[:WORD...], and starting the grammar is a quarter of the work of compiling
 * one. This builds the node that the grammar would. It returns NULL for any other input.
 */
static struct node *parse_plain_event(struct parser *parser)
{
	struct evc_span all = { parser->text, 0, end_of_plain_event(parser->text) }, rest = all;
	struct node *node;

	if (!all.end)
		return NULL;
	node = parser_event(parser, take_plain_word(parser, &rest));
	node->span = all;
	while (rest.begin < rest.end)
		parser_qualify(node, parser_term(parser, take_plain_word(parser, &rest), NO_WORD));
	return node;
}

struct node *ast_parse(struct job *job, const char *text)
{
	struct parser parser = { .job = job, .text = text };

	parser.root = parse_plain_event(&parser);
	if (!parser.root) {
		event_scanner_start(&parser, strlen(text));
		event_parse(&parser);
	}
	FOR_LIST(node, parser.root)
		ast_classify(job, node);
	return parser.root;
}

uint64_t word_number(struct job *job, struct word word, const char *what)
{
	uint64_t value;

	switch (text_number(word.text, 0, &value, NULL)) {
	case NUMBER_OK:
		return value;
	case NUMBER_TOO_BIG:
		job_fail(job, EVC_CODE_BAD_VALUE, word.span, "%s does not fit in 64 bits",
			 word.text);
	default:
		job_fail(job, EVC_CODE_SYNTAX, word.span, "%s must be a number, not '%s'\n%s", what,
			 word.text,
			 text_number(word.text, 16, &value, NULL) == NUMBER_OK
				 ? job_printf(job, "hex begins with 0x: 0x%s", word.text)
				 : "write it in decimal, or in hex after 0x");
	}
}
