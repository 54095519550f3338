// SPDX-License-Identifier: MIT
/* The tree as clients see it: nodes of one shape, so that new syntax changes no struct. */
#include "generic.h"

#include <evc/ast.h>

struct evc_ast {
	struct arena arena;
	const struct evc_node *root;
	const char *text;
};

/* Where the next node of a list goes. */
struct list_tail {
	struct arena *arena;
	const struct evc_node **link;
};

static const char *const kind_names[NODE_KINDS] = {
	[NODE_GROUP] = "group",
	[NODE_NAME] = "name",
	[NODE_HARDWARE] = "hardware",
	[NODE_SOFTWARE] = "software",
	[NODE_CACHE] = "cache",
	[NODE_TOOL] = "tool",
	[NODE_TRANSACTION] = "transaction",
	[NODE_RAW] = "raw",
	[NODE_NUMERIC] = "numeric",
	[NODE_BREAKPOINT] = "breakpoint",
	[NODE_TRACEPOINT] = "tracepoint",
	[NODE_PROBE] = "probe",
	[NODE_QUALIFIED] = "qualified",
};

/* Appends a node, and returns the tail of its list of children. */
static struct list_tail add(struct list_tail *list, const char *kind, const char *value,
			    struct evc_span span)
{
	struct evc_node *node = NEW(list->arena, struct evc_node);

	node->kind = kind;
	node->value = arena_strdup(list->arena, value);
	node->span = span;
	*list->link = node;
	list->link = &node->next;
	return (struct list_tail){ list->arena, &node->children };
}

static void add_transaction(struct list_tail *children, const struct node *node)
{
	static const char *const kinds[] = { "transaction-start", "transaction-commit",
					     "transaction-abort", "elision-start",
					     "elision-commit",	  "elision-abort" };
	static const char *const reasons[] = { "all", "conflict", "capacity" };
	struct transaction transaction = node->transaction;

	add(children, "kind", kinds[transaction.kind], node->name.span);
	if (transaction.kind == TRANSACTION_ABORT || transaction.kind == ELISION_ABORT)
		add(children, "reason", reasons[transaction.reason], node->name.span);
}

static void add_modifiers(struct list_tail *children, const struct modifiers *modifiers)
{
	struct text letters = { .arena = &children->arena->job->scratch };

	modifiers_print(&letters, modifiers);
	if (modifiers->set)
		add(children, "modifiers", letters.data, modifiers->span);
}

static struct list_tail add_head(struct list_tail *list, const struct node *node)
{
	struct text head = { .arena = &list->arena->job->scratch };
	bool is_pmu = node->kind == NODE_NAME && node->has_slashes;

	ast_print_head(&head, node);
	return add(list, is_pmu ? "pmu" : kind_names[node->kind], head.length ? head.data : NULL,
		   node->span);
}

static void add_event(struct list_tail *list, const struct node *node)
{
	struct list_tail children = add_head(list, node);

	if (node->kind == NODE_TRANSACTION)
		add_transaction(&children, node);
	FOR_LIST(term, node->terms) {
		struct list_tail value = add(&children, "term", term->key.text, term_span(term));

		if (term->value.text)
			add(&value, "value", term->value.text, term->value.span);
	}
	add_modifiers(&children, &node->modifiers);
}

static void add_group(struct list_tail *list, const struct node *group)
{
	struct list_tail children = add_head(list, group);

	FOR_LIST(member, group->members)
		add_event(&children, member);
	add_modifiers(&children, &group->modifiers);
}

static struct evc_ast *outline(struct job *job, const char *text)
{
	struct evc_ast *ast = NEW(&job->result, struct evc_ast);
	struct list_tail list = { &job->result, &ast->root };
	struct text canonical = { .arena = &job->scratch };

	FOR_LIST(node, ast_parse(job, ast_keep_text(job, text))) {
		(node->kind == NODE_GROUP ? add_group : add_event)(&list, node);
		text_separate(&canonical, ",");
		ast_print(&canonical, node);
	}
	ast->text = arena_strdup(&job->result, canonical.data);
	job_hand_over(job, &ast->arena);
	return ast;
}

int evc_parse(const char *text, struct evc_diags *diags, struct evc_ast **ast)
{
	struct job job;

	JOB_TRY(&job, diags)
		*ast = outline(&job, text);
	return job_end(&job);
}

void evc_ast_free(struct evc_ast *ast)
{
	if (ast)
		arena_free(&ast->arena);
}

const struct evc_node *evc_ast_root(const struct evc_ast *ast)
{
	return ast->root;
}

const char *evc_ast_text(const struct evc_ast *ast)
{
	return ast->text;
}
