/* SPDX-License-Identifier: MIT */
/* What the scanner and the grammar call. */
#ifndef PARSER_H
#define PARSER_H

#include "ast.h"

struct parser {
	struct job *job;
	const char *text;
	void *scanner;
	uint32_t position;
	struct node *root;
	/* For telling what went wrong. A span with no text is a bracket that is not open. */
	int token, previous_token;
	struct evc_span span, previous_span, open_brace, open_slash;
};

void event_scanner_start(struct parser *parser, size_t length);

static inline struct evc_span parser_advance(struct parser *parser, uint32_t length)
{
	parser->position += length;
	return (struct evc_span){ parser->text, parser->position - length, parser->position };
}

/* The token's text, less `skip` bytes before and `trim` after. */
struct word parser_word(struct parser *parser, struct evc_span span, uint32_t skip, uint32_t trim);

/* A probe's file or function: the only words that may go beyond ASCII without quotes. */
struct word parser_probe_word(struct parser *parser, struct evc_span span, const char *what);

/* Whether the next token would begin an event. */
bool parser_expects_event(const struct parser *parser);

/* Whether this quoted text is events that a script quoted once too often, and not one name. */
bool parser_quotes_events(const struct parser *parser, const char *quoted);

_Noreturn void parser_reject_character(struct parser *parser, struct evc_span span);

struct node *parser_event(struct parser *parser, struct word name);
struct node *parser_qualify(struct node *node, struct term *part);
struct node *parser_set_length(struct parser *parser, struct node *node, struct word length);
struct node *parser_configure(struct node *node, struct term *terms, struct word suffix,
			      struct evc_span span);
struct node *parser_group(struct parser *parser, struct word name, struct node *members,
			  struct word suffix, struct evc_span span);
struct term *parser_term(struct parser *parser, struct word key, struct word value);
struct term *parser_gap(struct parser *parser, struct evc_span colon);
struct term *parser_driver_config(struct parser *parser, struct word value, struct evc_span span);

#endif
