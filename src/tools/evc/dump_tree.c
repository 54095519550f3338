// SPDX-License-Identifier: MIT
/* evc --dump-ast: the syntax tree, as text or JSON. */
#include "dump.h"

static void print_nodes(const struct evc_node *node, int depth)
{
	for (; node; node = node->next) {
		printf("%*s%s%s%s [%u,%u)\n", 2 * depth, "", node->kind, node->value ? " " : "",
		       node->value ? node->value : "", node->span.begin, node->span.end);
		print_nodes(node->children, depth + 1);
	}
}

static void json_nodes(struct json *json, const char *key, const struct evc_node *node)
{
	json_begin_array(json, key);
	for (; node; node = node->next) {
		json_begin_object(json, NULL);
		json_text(json, "kind", node->kind);
		json_optional(json, "value", node->value);
		json_whole(json, "begin", node->span.begin);
		json_whole(json, "end", node->span.end);
		if (node->children)
			json_nodes(json, "children", node->children);
		json_end_object(json);
	}
	json_end_array(json);
}

void dump_tree(struct json *json, const struct evc_ast *ast)
{
	if (json) {
		json_optional(json, "canonical", evc_ast_text(ast));
		json_nodes(json, "ast", evc_ast_root(ast));
	} else {
		print_nodes(evc_ast_root(ast), 0);
	}
}
