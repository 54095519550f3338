// SPDX-License-Identifier: MIT
/*
 * Parses a tracepoint filter. The scanner is written by hand because, as in the kernel, what makes
 * a token depends on what came before it.
 */
#include "filter.h"
#include "suggest.h"

#define BLANKS " \t\n\v\f\r"
#define DIGITS "0123456789"
#define ALPHANUMERICS DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

struct scanner {
	struct job *job;
	const char *text, *next;
	VEC(struct evc_span) open; /* parentheses */
};

static struct evc_span ahead(const struct scanner *s, size_t length)
{
	size_t begin = s->next - s->text;

	return (struct evc_span){ s->text, (uint32_t)begin, (uint32_t)(begin + length) };
}

static struct word take(struct scanner *s, size_t length)
{
	struct word word = { arena_strndup(&s->job->scratch, s->next, length), ahead(s, length) };

	s->next += length;
	return word;
}

static char peek(struct scanner *s)
{
	s->next += strspn(s->next, BLANKS);
	return *s->next;
}

static _Noreturn void expected(const struct scanner *s, const char *what, const char *hint)
{
	job_fail(s->job, EVC_CODE_SYNTAX, ahead(s, strcspn(s->next, BLANKS)),
		 "the filter needs %s here\n%s", what, hint);
}

static struct word take_suffix(struct scanner *s)
{
	struct word suffix = take(s, *s->next == '.' ? strspn(s->next, ALPHANUMERICS ".") : 0);
	struct suggestions nearest = { .arena = &s->job->scratch, .typed = suffix.text };
	const char *rest = after(suffix.text, ".ustring") ?: suffix.text;

	if (!*rest || equal(rest, ".function"))
		return suffix;
	suggest(&nearest, ".ustring");
	suggest(&nearest, ".function");
	job_fail(s->job, EVC_CODE_SYNTAX, suffix.span, "a field has no suffix '%s'\n%s",
		 suffix.text, suggestions_hint(&nearest, "there are .ustring and .function"));
}

static const char *hint_for_sign(const char *typed)
{
	if (after(typed, "!~"))
		return "write !(FIELD ~ \"GLOB\")";
	if (after(typed, "=~"))
		return "~ matches a glob";
	return *typed == '=' ? "did you mean '=='?" : "";
}

static struct word take_sign(struct scanner *s)
{
	static const char *const signs[] = { "==", "!=", "<=", ">=", "<", ">", "&", "~" };

	peek(s);
	FOR_ARRAY(sign, signs)
		if (after(s->next, *sign) && !after(s->next, "&&"))
			return take(s, strlen(*sign));
	expected(s, "one of == != < <= > >= & ~", hint_for_sign(s->next));
}

/* Takes all up to `closer`, and returns what stands between it and the first `skip` bytes. */
static struct word take_enclosed(struct scanner *s, size_t skip, char closer)
{
	const char *start = s->next + skip, *end = strchr(start, closer);

	if (!end)
		job_fail(s->job, EVC_CODE_SYNTAX, ahead(s, skip), "this is never closed\nadd %c",
			 closer);
	return (struct word){ arena_strndup(&s->job->scratch, start, end - start),
			      take(s, end + 1 - s->next).span };
}

static void take_operand(struct scanner *s, struct comparison *comparison)
{
	char first = peek(s);
	bool is_digit = first >= '0' && first <= '9';

	if (after(s->next, "“") || after(s->next, "‘"))
		expected(s, "a plain quote", "write \" or '");
	if (strstr(comparison->suffix.text, ".function")) {
		comparison->kind = OPERAND_FUNCTION;
		comparison->operand = take(s, is_digit ? strspn(s->next, ALPHANUMERICS)
						       : strcspn(s->next, BLANKS));
	} else if (after(s->next, "CPUS{")) {
		comparison->kind = OPERAND_CPUS;
		comparison->operand = take_enclosed(s, strlen("CPUS{"), '}');
	} else if (first == '"' || first == '\'') {
		comparison->kind = OPERAND_STRING;
		comparison->operand = take_enclosed(s, 1, first);
	} else {
		comparison->kind = is_digit || first == '-' ? OPERAND_NUMBER : OPERAND_WORD;
		comparison->operand = take(s, strcspn(s->next, BLANKS "()&|"));
	}
	if (comparison->operand.span.begin == comparison->operand.span.end)
		expected(s, "a value", "");
}

static struct comparison take_comparison(struct scanner *s)
{
	struct comparison comparison = { .field = take(s, strspn(s->next, ALPHANUMERICS "_")) };

	if (!*comparison.field.text)
		expected(s, "a field's name", "write FIELD == VALUE");
	comparison.suffix = take_suffix(s);
	comparison.sign = take_sign(s);
	take_operand(s, &comparison);
	return comparison;
}

static void take_openers(struct scanner *s)
{
	for (; peek(s) == '(' || *s->next == '!'; s->next++)
		if (*s->next == '(')
			PUSH(&s->job->scratch, s->open, ahead(s, 1));
}

static void take_closers(struct scanner *s)
{
	for (; peek(s) == ')'; s->next++, s->open.count--)
		if (!s->open.count)
			job_fail(s->job, EVC_CODE_SYNTAX, ahead(s, 1), "this closes nothing");
}

comparison_list filter_parse(struct job *job, const char *text)
{
	struct scanner s = { .job = job, .text = text, .next = text };
	comparison_list comparisons = { 0 };

	for (;; s.next += strlen("&&")) {
		take_openers(&s);
		PUSH(&job->scratch, comparisons, take_comparison(&s));
		take_closers(&s);
		if (!*s.next)
			break;
		if (!after(s.next, "&&") && !after(s.next, "||"))
			expected(&s, "&& or ||", "");
	}
	if (s.open.count)
		job_fail(job, EVC_CODE_SYNTAX, s.open.at[s.open.count - 1],
			 "this is never closed\nadd )");
	return comparisons;
}
