// SPDX-License-Identifier: MIT
/* Checks each comparison of a filter against the tracepoint's fields. */
#include "filter_check.h"
#include "suggest.h"
#include "text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#define LONGEST_STRING 255

struct filter_check {
	struct job *job;
	const struct comparison *comparison;
	const char *tracepoint;
	const struct trace_field *field;
};

/* The kernel offers these to every filter, though no format shows them. */
static const struct trace_field implicit_fields[] = {
	{ "cpu", "int", .size = 4, .is_signed = true },
	{ "CPU", "int", .size = 4, .is_signed = true },
	{ "common_cpu", "int", .size = 4, .is_signed = true },
	{ "comm", "char[16]", .size = 16 },
	{ "COMM", "char[16]", .size = 16 },
	{ "stacktrace", "char *", .size = 0 },
	{ "STACKTRACE", "char *", .size = 0 },
};

static const struct trace_field *find_field(const struct filter_check *k,
					    const trace_field_list *fields)
{
	struct word name = k->comparison->field;
	struct suggestions nearest = { .arena = &k->job->scratch, .typed = name.text };
	strings own = { 0 }, longer = { 0 };

	FOR_EACH(field, *fields)
		if (equal(field->name, name.text))
			return field;
	FOR_ARRAY(field, implicit_fields)
		if (equal(field->name, name.text))
			return field;
	FOR_EACH(field, *fields) {
		suggest(&nearest, field->name);
		if (equal((strrchr(field->name, '_') ?: "_") + 1, name.text))
			PUSH(nearest.arena, longer, field->name);
		if (!field->is_common)
			PUSH(nearest.arena, own, field->name);
	}
	suggest(&nearest, "comm");
	suggest(&nearest, "cpu");
	if (longer.count)
		nearest.nearest = longer;
	PUSH(nearest.arena, own, "common_pid");
	job_fail(k->job, EVC_CODE_UNKNOWN_TERM, name.span, "%s has no field '%s'\n%s",
		 k->tracepoint, name.text,
		 suggestions_hint(&nearest, job_printf(k->job, "it has %s",
						       text_list(nearest.arena, &own, 16, "and"))));
}

static bool is_array(const struct trace_field *field)
{
	return strchr(field->type, '[');
}

static bool is_string(const struct trace_field *field)
{
	return strstr(field->type, "char") && is_array(field);
}

/* Whether the kernel takes one for a string or a number depends on how its type was spelt. */
static bool points_to_char(const struct trace_field *field)
{
	return strstr(field->type, "char") && strchr(field->type, '*');
}

static void allow_signs(const struct filter_check *k, const char *signs, const char *what)
{
	struct word sign = k->comparison->sign;

	if (!text_matches(signs, sign.text))
		job_fail(k->job, EVC_CODE_BAD_VALUE, sign.span,
			 "%s does not compare %s\nwrite one of %s", sign.text, what, signs);
}

static _Noreturn void reject_operand(const struct filter_check *k)
{
	struct word operand = k->comparison->operand;
	const struct trace_field *field = k->field;

	if (!is_string(field) && !points_to_char(field))
		job_fail(k->job, EVC_CODE_BAD_VALUE, operand.span,
			 "'%s' is %s, and takes a number\n"
			 "write it in decimal, in hex after 0x, or in octal after 0",
			 field->name, field->type);
	job_fail(k->job, EVC_CODE_BAD_VALUE, operand.span,
		 "'%s' is %s, and takes a string in quotes\n"
		 "write \"%s\", and keep the shell from removing the quotes",
		 field->name, field->type, operand.text);
}

/* Most kernels cast the number to the field's type. */
static void warn_of_truncation(const struct filter_check *k, uint64_t magnitude, bool negative)
{
	unsigned int bits = 8 * k->field->size;

	if (bits && bits < 64 && magnitude > (negative ? BIT(bits - 1) : low_bits(bits)))
		job_warn(k->job, EVC_CODE_SUSPICIOUS, k->comparison->operand.span,
			 "'%s' has %u bits, so the kernel cuts this number short, or refuses it",
			 k->field->name, bits);
}

static void check_number(const struct filter_check *k)
{
	struct word number = k->comparison->operand;
	const struct trace_field *field = k->field;
	bool negative = *number.text == '-';
	uint64_t magnitude;
	char *end;

	errno = 0;
	magnitude = strtoull(number.text + negative, &end, 0);
	if (is_string(field) || *end || end == number.text + negative)
		reject_operand(k);
	if (errno || (field->is_signed && magnitude > (uint64_t)INT64_MAX + negative))
		job_fail(k->job, EVC_CODE_BAD_VALUE, number.span,
			 "this number does not fit in %s 64 bits",
			 field->is_signed ? "a signed" : "an unsigned");
	if (negative && !field->is_signed)
		job_fail(k->job, EVC_CODE_BAD_VALUE, number.span,
			 "the kernel holds '%s' as unsigned\nwrite %#" PRIx64 "%s", field->name,
			 -magnitude & low_bits(8 * field->size),
			 field->size == 8 && equal(field->type, "int")
				 ? ", or its low 32 bits: a caller may pass an int either way"
				 : "");
	allow_signs(k, "== != < <= > >= &", "numbers");
	if (is_array(field) && !strstr(field->type, "cpumask"))
		job_warn(k->job, EVC_CODE_SUSPICIOUS, k->comparison->field.span,
			 "'%s' is an array, which the kernel does not compare element by element",
			 field->name);
	else if (!is_array(field))
		warn_of_truncation(k, magnitude, negative);
}

static void check_string(const struct filter_check *k)
{
	const struct comparison *comparison = k->comparison;
	const struct trace_field *field = k->field;
	struct word string = comparison->operand;
	bool is_glob = *comparison->sign.text == '~';

	if (!is_string(field) && !points_to_char(field))
		reject_operand(k);
	allow_signs(k, "== != ~", "strings");
	if (strlen(string.text) > LONGEST_STRING)
		job_fail(k->job, EVC_CODE_BAD_VALUE, string.span, "a string may have %d bytes",
			 LONGEST_STRING);
	if (!is_glob && strchr(string.text, '*'))
		job_warn(k->job, EVC_CODE_SUSPICIOUS, string.span,
			 "%s takes * for itself\n~ matches a glob", comparison->sign.text);
	if (!is_glob && after(field->type, "char[") && field->size &&
	    strlen(string.text) >= field->size)
		job_warn(k->job, EVC_CODE_SUSPICIOUS, string.span,
			 "'%s' keeps only the first %u bytes of a name", field->name,
			 field->size - 1);
	if (after(k->tracepoint, "syscalls:") && !is_string(field) && !*comparison->suffix.text)
		job_warn(k->job, EVC_CODE_SUSPICIOUS, comparison->field.span,
			 "'%s' points into user space, where the kernel looks only if told to\n"
			 "write %s.ustring",
			 field->name, field->name);
}

static void check_cpus(const struct filter_check *k)
{
	if (is_string(k->field))
		reject_operand(k);
	allow_signs(k, "== != &", "sets of CPUs");
}

static void check_function(const struct filter_check *k)
{
	allow_signs(k, "== !=", "functions");
}

void check_comparison(struct job *job, const struct comparison *comparison, const char *tracepoint,
		      const trace_field_list *fields)
{
	static void (*const checks[])(const struct filter_check *k) = {
		[OPERAND_NUMBER] = check_number, [OPERAND_STRING] = check_string,
		[OPERAND_CPUS] = check_cpus,	 [OPERAND_FUNCTION] = check_function,
		[OPERAND_WORD] = reject_operand,
	};
	struct filter_check k = { job, comparison, tracepoint, NULL };

	k.field = find_field(&k, fields);
	checks[comparison->kind](&k);
}
