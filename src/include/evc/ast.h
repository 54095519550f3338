/* SPDX-License-Identifier: MIT */
/* The syntax of an event string, with no machine in mind. */
#ifndef EVC_AST_H
#define EVC_AST_H

#include <evc/base.h>

EVC_BEGIN_DECLS

/* It never changes, and may be shared by threads. */
struct evc_ast;

/* docs/syntax.md lists the kinds. */
struct evc_node {
	const char *kind;
	const char *value; /* or NULL */
	struct evc_span span;
	const struct evc_node *children; /* the first, or NULL */
	const struct evc_node *next;	 /* its sibling, or NULL */
};

/* The tree is the caller's to free, and outlives `text`. */
EVC_API int evc_parse(const char *text, struct evc_diags *diags, struct evc_ast **ast);
EVC_API void evc_ast_free(struct evc_ast *ast);

/* The first event or group of the list. */
EVC_API const struct evc_node *evc_ast_root(const struct evc_ast *ast);

/* The tree in its canonical spelling, which parses to the same tree. The tree owns it. */
EVC_API const char *evc_ast_text(const struct evc_ast *ast);

EVC_END_DECLS

#endif
