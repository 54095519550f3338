/* SPDX-License-Identifier: MIT */
/* The kernel's filter language: comparisons, joined by &&, ||, ! and parentheses. */
#ifndef FILTER_H
#define FILTER_H

#include "ast.h"

enum operand_kind {
	OPERAND_NUMBER,
	OPERAND_STRING, /* its text has no quotes, though its span does */
	OPERAND_CPUS,
	OPERAND_FUNCTION,
	OPERAND_WORD, /* which is never right, but the cure depends on the field */
};

struct comparison {
	struct word field, suffix, sign, operand; /* the suffix may be empty */
	enum operand_kind kind;
};

typedef VEC(struct comparison) comparison_list;

/* Checks how the comparisons are joined, and returns them. The kernel does the evaluating. */
comparison_list filter_parse(struct job *job, const char *text);

#endif
