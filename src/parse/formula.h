/* SPDX-License-Identifier: MIT */
/*
 * A formula is an array of steps, each after its operands, and its value is the last one's. So
 * nothing that walks it recurses, however long it is.
 */
#ifndef FORMULA_H
#define FORMULA_H

#include "arena.h"

#define MOST_NESTING 256

enum operation {
	/* These take no operand. The first few are a name that is yet to be looked up. */
	OP_NAME,
	OP_LITERAL,
	OP_HAS_EVENT,
	OP_SOURCE_COUNT,
	OP_AGGR_NR,
	OP_IS_CPU,
	OP_NUMBER,
	OP_FAULT,
	OP_INPUT,
	OP_INPUT_CPUS, /* how many CPUs the input is summed over */
	OP_DURATION,
	/* One. */
	OP_NEGATE,
	OP_NOT,
	/* Two. */
	OP_ADD,
	OP_SUBTRACT,
	OP_MULTIPLY,
	OP_DIVIDE,
	OP_REMAINDER,
	OP_RATIO,
	OP_MIN,
	OP_MAX,
	OP_LESS,
	OP_GREATER,
	OP_AT_MOST,
	OP_AT_LEAST,
	OP_EQUAL,
	OP_UNEQUAL,
	OP_AND,
	OP_OR,
	OP_XOR,
	/* The condition, and the values if it holds and if not. */
	OP_IF,
};

struct step {
	enum operation operation;
	uint32_t operands[3];
	union {
		const struct word *word;
		double number;
		const char *fault;
		size_t input;
	};
};

typedef VEC(struct step) formula;

static inline size_t operand_count(enum operation operation)
{
	return (operation >= OP_NEGATE) + (operation >= OP_ADD) + (operation == OP_IF);
}

/* A number, or the reason why there is none. */
struct value {
	double number;
	const char *fault;
	size_t failed_input; /* 1 + the index of the input that caused `fault`, or 0 */
};

/* This fault marks a value that is known only after the events have been counted. */
extern const char not_known_yet[];

/* The value of a step that has operands, given those of the steps before it. */
struct value step_value(const struct step *step, const struct value *values);

#endif
