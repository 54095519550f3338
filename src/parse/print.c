// SPDX-License-Identifier: MIT
/* The one printer. What it writes parses back to the same tree. */
#include "generic.h"

#include <inttypes.h>

#define WORD_START "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_*?[]"
#define WORD_REST WORD_START ".!+-"

static void print_quoted_unless(struct text *out, const char *word, bool is_plain)
{
	char quote = strchr(word, '\'') ? '"' : '\'';

	if (is_plain)
		text_add(out, word);
	else
		text_printf(out, "%c%s%c", quote, word, quote);
}

static bool is_word_of(const char *word, const char *characters)
{
	return *word && strchr(WORD_START, *word) && !word[strspn(word, characters)];
}

static void print_word(struct text *out, const char *word)
{
	print_quoted_unless(out, word, is_word_of(word, WORD_REST));
}

static void print_value(struct text *out, const struct term *term)
{
	if (term->value.text) {
		text_add(out, "=");
		print_word(out, term->value.text);
	}
}

/* After a colon, an empty word is the gap of a::b. */
static void print_part(struct text *out, const struct term *part)
{
	text_add(out, ":");
	if (*part->key.text || part->value.text)
		print_word(out, part->key.text);
	print_value(out, part);
}

static void print_term(struct text *out, const struct node *node, const struct term *term)
{
	const char *key = term->key.text, *value = term->value.text;
	bool looks_like_length = node->kind == NODE_BREAKPOINT && *key >= '0' && *key <= '9';

	if (equal(key, DRIVER_CONFIG_KEY) && value && *value &&
	    !value[strspn(value, WORD_REST ":=")]) {
		text_printf(out, "@%s", value);
		return;
	}
	print_quoted_unless(out, key, is_word_of(key, WORD_REST) && !looks_like_length);
	print_value(out, term);
}

static void print_breakpoint(struct text *out, const struct node *node)
{
	text_printf(out, "mem:0x%" PRIx64, node->breakpoint.address);
	if (node->breakpoint.length)
		text_printf(out, "/%" PRIu64, node->breakpoint.length);
	text_add(out, ":");
	for (int bit = 0; bit < 3; bit++)
		text_append(out, &"rwx"[bit], node -> breakpoint.access >> bit & 1);
}

static void print_probe(struct text *out, const struct probe *probe)
{
	const char *function = probe->function.text;
	struct text location = { .arena = out->arena };

	text_printf(out, "%s:", probe_keyword(probe));
	if (probe->in_file) {
		print_quoted_unless(out, probe->file.text,
				    !strpbrk(probe->file.text, " \t:,{}'\""));
		text_add(out, ":");
	}
	text_add(&location, function ?: "");
	if (!function || probe->offset || strchr(function, '+'))
		text_printf(&location, "%s0x%" PRIx64, function ? "+" : "", probe->offset);
	print_quoted_unless(out, location.data,
			    is_word_of(location.data, probe->in_file ? WORD_REST "@$" : WORD_REST));
}

void ast_print_head(struct text *out, const struct node *node)
{
	switch (node->kind) {
	case NODE_TRANSACTION:
		text_add(out, generic_events[transaction_index(node->transaction)].name);
		break;
	case NODE_HARDWARE:
	case NODE_SOFTWARE:
	case NODE_TOOL:
		text_add(out, generic_of_config(node->kind, node->config)->name);
		break;
	case NODE_CACHE:
		text_add(out, cache_name(out->arena, node->config));
		break;
	case NODE_RAW:
		text_printf(out, "r%04" PRIx64, node->config);
		break;
	case NODE_NUMERIC:
		text_printf(out, "%" PRIu32 ":0x%" PRIx64, node->type, node->config);
		break;
	case NODE_BREAKPOINT:
		print_breakpoint(out, node);
		break;
	case NODE_PROBE:
		print_probe(out, node->probe);
		break;
	case NODE_TRACEPOINT:
		print_word(out, node->name.text);
		print_part(out, node->parts);
		break;
	case NODE_QUALIFIED:
		print_word(out, node->name.text);
		FOR_LIST(part, node->parts)
			print_part(out, part);
		break;
	default:
		if (node->name.text)
			print_word(out, node->name.text);
	}
}

static void print_modifiers(struct text *out, const struct node *node)
{
	text_add(out, node->modifiers.set && !node->has_slashes ? ":" : "");
	modifiers_print(out, &node->modifiers);
}

static void print_event(struct text *out, const struct node *node)
{
	ast_print_head(out, node);
	/* A tracepoint called `u` is told from a modifier by a colon after it. */
	if (node->kind == NODE_TRACEPOINT && modifiers_are_valid(node->parts->key.text) &&
	    (node->has_slashes || !node->modifiers.set))
		text_add(out, ":");
	if (node->has_slashes) {
		text_add(out, "/");
		FOR_LIST(term, node->terms) {
			print_term(out, node, term);
			text_add(out, term->next ? "," : "");
		}
		text_add(out, "/");
	}
	print_modifiers(out, node);
}

void ast_print(struct text *out, const struct node *node)
{
	if (node->kind != NODE_GROUP) {
		print_event(out, node);
		return;
	}
	ast_print_head(out, node);
	text_add(out, "{");
	FOR_LIST(member, node->members) {
		print_event(out, member);
		text_add(out, member->next ? "," : "}");
	}
	print_modifiers(out, node);
}
