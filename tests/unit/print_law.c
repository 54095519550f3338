// SPDX-License-Identifier: MIT
/* Print then parse is the same tree. The trees are those of random strings that parse. */
#include "ast.h"
#include "dice.h"
#include "suite.h"

#include <inttypes.h>

#define ROUNDS 50000
#define LEAST_OF_EACH_KIND 100

/* clang-format off */
static const char *const words[] = {
	"cpu", "a.b", "sched", "x-y", "u", "kpp", "rw", "*", "[ab]?", "9p", "7", "0x1f", "mem", "kprobe",
	"uprobe", "cycles", "r1a", "f+8", "f+g+0", "''", "' '", "'a,b'", "'a/b'", "'a:b'", "'a:u'", "'a=b'",
	"'{'", "'@'", "'a\tb'", "\"it's\"", "'\"'", "'\xc3\xa9'", "'-x'", "'f@v$'",
};

/* Each % is a word, and each # a number. */
static const char *const heads[] = {
	"%", "%", "%:%", "%:%:", "%::%", "%:%=%", "%:%:%", "#:#", "r0", "rface", "r0x12ffffffff",
	"cpu-cycles", "branches", "idle-cycles-backend", "cs", "faults", "duration_time", "user_time",
	"L1-dcache-load-misses", "LLC-stores", "iTLB", "tx-start", "tx-conflict", "le-capacity",
	"mem:#", "mem:#/#", "mem:#:x", "mem:#/#:wr", "kprobe:%", "kretprobe:%", "kprobe:#",
	"uprobe:%:%", "uretprobe:/bin/sh:%", "uprobe:%:#",
};

static const char *const tails[] = { "", "", "", "//", "/%/", "/%=%/", "/%=#,%/", "/@a:b=c,%=%/" };
static const char *const letters[] = { "", "", "", ":", ":u", ":hk", ":ppp", ":GHI", ":PSDe", ":bRX" };
/* clang-format on */

static void fill(uint64_t *dice, struct text *out, const char *pattern)
{
	for (; *pattern; pattern++) {
		if (*pattern == '%')
			text_add(out, ROLL_FROM(dice, words));
		else if (*pattern == '#')
			text_printf(out, "%" PRIu64, roll_number(dice));
		else
			text_append(out, pattern, 1);
	}
}

static void write_event(uint64_t *dice, struct text *out)
{
	fill(dice, out, ROLL_FROM(dice, heads));
	fill(dice, out, ROLL_FROM(dice, tails));
	fill(dice, out, ROLL_FROM(dice, letters));
}

static void write_item(uint64_t *dice, struct text *out)
{
	if (roll_below(dice, 5)) {
		write_event(dice, out);
		return;
	}
	fill(dice, out, roll_below(dice, 2) ? "{" : "%{");
	for (uint64_t left = roll_below(dice, 3) + 1; left--;) {
		write_event(dice, out);
		text_add(out, left ? "," : "}");
	}
	text_add(out, roll_below(dice, 4) ? ROLL_FROM(dice, letters) : ":W");
}

static bool same_word(struct word a, struct word b)
{
	return a.text && b.text ? equal(a.text, b.text) : a.text == b.text;
}

static bool same_terms(const struct term *a, const struct term *b)
{
	for (; a && b; a = a->next, b = b->next)
		if (!same_word(a->key, b->key) || !same_word(a->value, b->value))
			return false;
	return a == b;
}

static bool same_head(const struct node *a, const struct node *b)
{
	switch (a->kind) {
	case NODE_GROUP:
	case NODE_NAME:
		return same_word(a->name, b->name);
	case NODE_TRACEPOINT:
		return same_word(a->name, b->name) && same_word(a->parts->key, b->parts->key);
	case NODE_QUALIFIED:
		return same_word(a->name, b->name) && same_terms(a->parts, b->parts);
	case NODE_TRANSACTION:
		return a->transaction.kind == b->transaction.kind &&
		       a->transaction.reason == b->transaction.reason;
	case NODE_BREAKPOINT:
		return a->breakpoint.address == b->breakpoint.address &&
		       a->breakpoint.length == b->breakpoint.length &&
		       a->breakpoint.access == b->breakpoint.access;
	case NODE_PROBE:
		return a->probe->in_file == b->probe->in_file &&
		       a->probe->on_return == b->probe->on_return &&
		       a->probe->offset == b->probe->offset &&
		       same_word(a->probe->file, b->probe->file) &&
		       same_word(a->probe->function, b->probe->function);
	default:
		return a->type == b->type && a->config == b->config;
	}
}

static bool same_node(const struct node *a, const struct node *b)
{
	return a->kind == b->kind && same_head(a, b) && a->has_slashes == b->has_slashes &&
	       same_terms(a->terms, b->terms) && a->modifiers.set == b->modifiers.set &&
	       a->modifiers.precise == b->modifiers.precise;
}

static bool same_tree(const struct node *a, const struct node *b)
{
	if (b->next || !same_node(a, b))
		return false;
	for (a = a->members, b = b->members; a && b; a = a->next, b = b->next)
		if (!same_node(a, b))
			return false;
	return a == b;
}

/* Counts the tree's kind in `seen`, if `typed` parses. */
static void check(const char *typed, size_t seen[NODE_KINDS])
{
	const char *volatile printed = NULL;
	struct job parsing;

	JOB_TRY(&parsing, NULL) {
		const struct node *tree = ast_parse(&parsing, typed);
		struct text out = { .arena = arena };

		ast_print(&out, tree);
		printed = text_string(&out);
		if (!same_tree(tree, ast_parse(&parsing, printed)))
			ck_abort_msg("%s prints as %s, which is another tree", typed, printed);
		seen[tree->kind]++;
	}
	if (job_end(&parsing) != EVC_OK && printed)
		ck_abort_msg("%s prints as %s, which does not parse", typed, printed);
}

TEST_TIMES(print_then_parse_is_the_same_tree, 4)
{
	size_t seen[NODE_KINDS] = { 0 };
	uint64_t dice = i;

	for (int round = 0; round < ROUNDS; round++) {
		struct text typed = { .arena = arena };

		write_item(&dice, &typed);
		check(typed.data, seen);
	}
	for (int kind = 0; kind < NODE_KINDS; kind++)
		ck_assert_msg(seen[kind] >= LEAST_OF_EACH_KIND, "only %zu trees of kind %d",
			      seen[kind], kind);
}
