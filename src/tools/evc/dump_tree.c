// SPDX-License-Identifier: MIT
#include "dump.h"

static void print_nodes(const struct evc_node *node, int depth)
{
	for (; node; node = node->next) {
		printf("%*s%s%s%s [%u,%u)\n", 2 * depth, "", node->kind, node->value ? " " : "",
		       node->value ? node->value : "", node->span.begin, node->span.end);
		print_nodes(node->children, depth + 1);
	}
}

void print_tree(const struct evc_ast *ast)
{
	print_nodes(evc_ast_root(ast), 0);
}

static void json_nodes(const char *key, const struct evc_node *node)
{
	printf(",\"%s\":[", key);
	for (; node; node = node->next) {
		printf("{\"kind\":\"%s\"", node->kind);
		json_member(stdout, "value", node->value);
		printf(",\"begin\":%u,\"end\":%u", node->span.begin, node->span.end);
		if (node->children)
			json_nodes("children", node->children);
		fputs(node->next ? "}," : "}", stdout);
	}
	putchar(']');
}

void json_tree(const struct evc_ast *ast)
{
	json_member(stdout, "canonical", evc_ast_text(ast));
	json_nodes("ast", evc_ast_root(ast));
}
