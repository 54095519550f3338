// SPDX-License-Identifier: MIT
/* syntax: printing is the inverse of parsing, and spans point into the text. */
#include "suite.h"
#include "text.h"

static void free_ast(void *ast)
{
	evc_ast_free(ast);
}

static const struct evc_ast *parsed(const char *text)
{
	struct evc_ast *ast = NULL;

	assert_ok(evc_parse(text, diags, &ast));
	at_test_end(free_ast, ast);
	return ast;
}

static void add_shape(struct text *out, const struct evc_node *first)
{
	FOR_LIST(node, first) {
		text_printf(out, "%s<%s>(", node->kind, node->value ?: "");
		add_shape(out, node->children);
		text_add(out, ")");
	}
}

static const char *shape(const struct evc_ast *ast)
{
	struct text out = { .arena = arena };

	add_shape(&out, evc_ast_root(ast));
	return text_string(&out);
}

static const char *const forms[] = {
	"cycles",
	"cycles:ukppp, instructions",
	"L1-dcache-load-misses:u",
	"r1a8,4:0x1a8",
	"mem:0x1000/8:rw:u",
	"mem:4096/name=word/",
	"sched:sched_*",
	"cpu//",
	"cpu/event=0x2e,umask=65,edge/u",
	"cpu/mem-loads,name='a,b=c'/",
	"cycles/period=1000,call-graph=dwarf/k",
	"uncore_imc_*/cas_count_read/",
	"cs_etm/@tmc_etr0/",
	"{cycles,instructions:k}:S,ipc{cs,faults}",
	"tx-conflict,elision-abort-capacity:u",
};

TEST_EACH(the_printed_tree_parses_to_the_same_tree, forms)
{
	const struct evc_ast *first = parsed(forms[i]), *second = parsed(evc_ast_text(first));

	ck_assert_str_eq(shape(second), shape(first));
	ck_assert_str_eq(evc_ast_text(second), evc_ast_text(first));
}

static const char *const plain_events[] = {
	"cycles",
	"L1-dcache-load-misses:u",
	"inst_retired.any:ppp",
	"r1a8",
	"4:0x1a8",
	"mem:0x1000",
	"sched:sched_switch",
	"kprobe:do_exit",
	"a",
	"cycles:",
	"L2_RQSTS:MISS",
	"INST_RETIRED:ANY_P:u",
	"mem:0x1000:rw:u",
	"uprobe:a.out:main:u",
	"cycles:u:",
};

static void assert_same_spans(const struct evc_node *a, const struct evc_node *b)
{
	for (; a && b; a = a->next, b = b->next) {
		ck_assert_uint_eq(a->span.begin, b->span.begin);
		ck_assert_uint_eq(a->span.end, b->span.end);
		assert_same_spans(a->children, b->children);
	}
}

/* With a blank after it, an input always goes through the grammar. */
TEST_EACH(a_plain_event_has_the_tree_that_the_grammar_gives, plain_events)
{
	const struct evc_ast *plain = parsed(plain_events[i]);
	const struct evc_ast *padded = parsed(arena_printf(arena, "%s ", plain_events[i]));

	ck_assert_str_eq(shape(plain), shape(padded));
	assert_same_spans(evc_ast_root(plain), evc_ast_root(padded));
}

static void assert_within(const struct evc_node *first, struct evc_span outer)
{
	FOR_LIST(node, first) {
		ck_assert_uint_le(outer.begin, node->span.begin);
		ck_assert_uint_lt(node->span.begin, node->span.end);
		ck_assert_uint_le(node->span.end, outer.end);
		assert_within(node->children, node->span);
	}
}

TEST_EACH(a_span_lies_within_its_parents, forms)
{
	assert_within(evc_ast_root(parsed(forms[i])), (struct evc_span){ .end = strlen(forms[i]) });
}

TEST_EACH(any_prefix_parses_or_is_refused_with_a_place, forms)
{
	for (size_t length = 1; length < strlen(forms[i]); length++) {
		struct evc_ast *ast = NULL;
		int status = evc_parse(arena_strndup(arena, forms[i], length), diags, &ast);

		if (status != EVC_OK) {
			ck_assert_int_eq(status, EVC_INVALID);
			ck_assert_ptr_null(ast);
			ck_assert_uint_le(last_diag()->begin, length);
			assert_contains(last_diag()->text, "^");
		}
		evc_ast_free(ast);
	}
}

TEST(the_tree_outlives_its_text)
{
	char text[] = "cpu/event=1/u";
	const struct evc_ast *ast = parsed(text);

	memset(text, 'x', strlen(text));
	ck_assert_str_eq(shape(ast), shape(parsed("cpu/event=1/u")));
	ck_assert_mem_eq(evc_ast_root(ast)->span.text, "cpu/event=1/u", strlen(text));
}
