// SPDX-License-Identifier: MIT
/* An event string, with any terms, filters and cgroups; or "?", a byte for a kind, and a search. */
#include "support/fuzz.h"

#include <stdio.h>

#define PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"

static void require_same_tree(const struct evc_node *a, const struct evc_node *b, const char *text)
{
	for (; a && b; a = a->next, b = b->next) {
		REQUIRE(is_same_text(a->kind, b->kind) && is_same_text(a->value, b->value), text);
		REQUIRE(a->span.begin == b->span.begin && a->span.end == b->span.end, text);
		require_same_tree(a->children, b->children, text);
	}
	REQUIRE(!a && !b, text);
}

static size_t word_length(const char *text)
{
	return *text == '-' ? 0 : strspn(text, PLAIN);
}

/* The parser reads WORD and WORD:WORD without the grammar, unless a blank follows. */
static void require_same_as_grammar(const char *text)
{
	size_t name = word_length(text),
	       part = text[name] == ':' ? word_length(text + name + 1) : 0;
	struct evc_ast *direct = NULL, *parsed = NULL;
	const struct evc_diag *first, *second;
	char *word, *spaced;
	int status;

	if (!name)
		return;
	word = strndup(text, name + !!part + part);
	REQUIRE(asprintf(&spaced, "%s ", word) > 0, word);
	status = evc_parse(word, diags, &direct);
	REQUIRE(evc_parse(spaced, diags, &parsed) == status, word);
	if (status == EVC_OK) {
		require_same_tree(evc_ast_root(direct), evc_ast_root(parsed), word);
	} else {
		first = evc_diags_get(diags, 0);
		second = evc_diags_get(diags, 1);
		REQUIRE(is_same_text(first->message, second->message), word);
		REQUIRE(first->begin == second->begin && first->end == second->end, word);
	}
	succeeded(status);
	evc_ast_free(direct);
	evc_ast_free(parsed);
	free(spaced);
	free(word);
}

static void require_stable_spelling(const char *text)
{
	struct evc_ast *first, *second;

	if (!succeeded(evc_parse(text, diags, &first)))
		return;
	require_clean(evc_ast_text(first));
	REQUIRE(succeeded(evc_parse(evc_ast_text(first), diags, &second)), evc_ast_text(first));
	REQUIRE(!strcmp(evc_ast_text(first), evc_ast_text(second)), evc_ast_text(first));
	evc_ast_free(first);
	evc_ast_free(second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct request request = request_of(data, size);
	struct evc_memory_options memory = { .size = sizeof(memory), .events = request.text };
	struct evc_plan *plan;

	if (*request.text == '?' && request.text[1])
		try_searching(request.target, request.text + 2, (unsigned char)request.text[1]);
	require_same_as_grammar(request.text);
	require_nearest_suggested(request.text);
	require_stable_spelling(request.text);
	try_request(&request, EVC_INPUT_EVENTS);
	if (request.choice & 0x100 &&
	    succeeded(evc_compile_memory(request.target, &memory, diags, &plan)))
		evc_plan_free(plan);
	free(request.text);
	return 0;
}
