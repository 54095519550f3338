// SPDX-License-Identifier: MIT
/* The arithmetic of formulas, for folding constants and for counts alike. */
#include "formula.h"

#include <math.h>

const char not_known_yet[] = "it has not been counted yet";

static const struct value by_zero = { .fault = "it divides by zero" };
static const struct value too_large = { .fault = "it is too large for a number" };

static struct value number(double value)
{
	return isfinite(value) ? (struct value){ .number = value } : too_large;
}

/* As in perf, both operands are truncated to integers. */
static struct value remainder_of(double a, double b)
{
	if (fabs(a) >= 0x1p63 || fabs(b) >= 0x1p63)
		return too_large;
	return (int64_t)b ? number((double)((int64_t)a % (int64_t)b)) : by_zero;
}

static struct value arithmetic(enum operation operation, double a, double b)
{
	switch (operation) {
	case OP_NEGATE:
		return number(0 - a);
	case OP_NOT:
		return number(a == 0);
	case OP_ADD:
		return number(a + b);
	case OP_SUBTRACT:
		return number(a - b);
	case OP_MULTIPLY:
		return number(a * b);
	case OP_DIVIDE:
		return b != 0 ? number(a / b) : by_zero;
	case OP_REMAINDER:
		return remainder_of(a, b);
	case OP_RATIO:
		return number(b != 0 ? a / b : 0);
	case OP_MIN:
		return number(MIN(a, b));
	case OP_MAX:
		return number(MAX(a, b));
	case OP_LESS:
		return number(a < b);
	case OP_GREATER:
		return number(a > b);
	case OP_AT_MOST:
		return number(a <= b);
	case OP_AT_LEAST:
		return number(a >= b);
	case OP_EQUAL:
		return number(a == b);
	case OP_UNEQUAL:
		return number(a != b);
	case OP_AND:
		return number(a != 0 && b != 0);
	case OP_OR:
		return number(a != 0 || b != 0);
	default:
		return number((a != 0) != (b != 0));
	}
}

static bool is_truth(const struct value *value, bool truth)
{
	return !value->fault && (value->number != 0) == truth;
}

struct value step_value(const struct step *step, const struct value *values)
{
	enum operation operation = step->operation;
	const struct value *a = &values[step->operands[0]];
	const struct value *b = operand_count(operation) > 1 ? &values[step->operands[1]] : a;
	bool short_circuits = operation == OP_AND || operation == OP_OR;

	if (operation == OP_IF)
		return a->fault ? *a : values[step->operands[a->number != 0 ? 1 : 2]];
	if (short_circuits && (is_truth(a, operation == OP_OR) || is_truth(b, operation == OP_OR)))
		return number(operation == OP_OR);
	if (!a->fault && !b->fault)
		return arithmetic(operation, a->number, b->number);
	/*
	 * A real fault wins over a value that is not known yet, except in AND and OR, where that
	 * value may still decide the result.
	 */
	if (a->fault && b->fault && (a->fault == not_known_yet) != short_circuits)
		return *b;
	return a->fault ? *a : *b;
}
