// SPDX-License-Identifier: MIT
/* Tells from its words what kind of event a node is. */
#include "generic.h"

#define BREAKPOINT_HINT "\nwrite mem:ADDRESS[/LENGTH][:rwx]"

static bool is_modifiers(const struct term *part)
{
	return !part->value.text && modifiers_are_valid(part->key.text);
}

static void take_as_modifiers(struct job *job, struct node *node, const struct term *parts)
{
	FOR_LIST(part, parts) {
		if (part->value.text)
			job_fail(job, EVC_CODE_SYNTAX, term_span(part),
				 "a modifier takes no value\nterms go between slashes: %s/%s=%s/",
				 node->name.text, part->key.text, part->value.text);
		modifiers_add(job, &node->modifiers, part->key);
	}
}

/* perf needs no colon between a breakpoint's number and its modifiers. */
static uint64_t breakpoint_number(struct job *job, struct node *node, struct word word,
				  const char *what)
{
	const char *end;
	uint64_t value;

	if (text_number(word.text, 0, &value, &end) != NUMBER_OK || !modifiers_are_valid(end))
		return word_number(job, word, what);
	modifiers_add(job, &node->modifiers, word_from(word, end - word.text));
	return value;
}

static void take_access(struct job *job, struct node *node, struct word word)
{
	const char *letters = "rwx", *letter;

	for (; *word.text && (letter = strchr(letters, *word.text)); word = word_from(word, 1)) {
		if (node->breakpoint.access & 1U << (letter - letters))
			job_fail(job, EVC_CODE_CONFLICT, word.span,
				 "the access '%c' is given twice", *letter);
		node->breakpoint.access |= 1U << (letter - letters);
	}
	if (!modifiers_are_valid(word.text))
		job_fail(job, EVC_CODE_SYNTAX, word.span,
			 "'%s' is neither an access nor a modifier" BREAKPOINT_HINT, word.text);
	modifiers_add(job, &node->modifiers, word);
}

static void classify_breakpoint(struct job *job, struct node *node)
{
	const struct term *address = node->parts, *rest = address->next;

	if (!*address->key.text || address->value.text)
		job_fail(job, EVC_CODE_SYNTAX, node->span,
			 "this breakpoint has no address" BREAKPOINT_HINT);
	node->kind = NODE_BREAKPOINT;
	node->breakpoint.address = breakpoint_number(job, node, address->key, "an address");
	if (node->length.text)
		node->breakpoint.length = breakpoint_number(job, node, node->length, "a length");
	if (rest && !rest->value.text) {
		take_access(job, node, rest->key);
		rest = rest->next;
	}
	node->breakpoint.access = node->breakpoint.access ?: HW_BREAKPOINT_R | HW_BREAKPOINT_W;
	take_as_modifiers(job, node, rest);
}

static void classify_numeric(struct job *job, struct node *node)
{
	uint64_t type = word_number(job, node->name, "a type");

	if (type > UINT32_MAX)
		job_fail(job, EVC_CODE_BAD_VALUE, node->name.span,
			 "a PMU's type has 32 bits, and %s needs more", node->name.text);
	node->kind = NODE_NUMERIC;
	node->type = (uint32_t)type;
	node->config = word_number(job, node->parts->key, "the config of TYPE:CONFIG");
	take_as_modifiers(job, node, node->parts->next);
}

static bool classify_raw(struct job *job, struct node *node)
{
	const char *name = node->name.text;
	uint64_t config;

	if (name[0] == 'r' && text_number(name + 1, 16, &config, NULL) == NUMBER_TOO_BIG)
		job_fail(job, EVC_CODE_BAD_VALUE, node->name.span,
			 "this raw code does not fit in 64 bits");
	if (!raw_parse(name, &config))
		return false;
	if (strlen(name) > 3 && !strpbrk(name, "0123456789"))
		job_warn(job, EVC_CODE_SUSPICIOUS, node->name.span,
			 "'%s' is the raw code 0x%s\n"
			 "write r0%s if you mean that, or pmu/%s/ for an event of that name",
			 name, name + 1, name + 1, name);
	node->kind = NODE_RAW;
	node->type = PERF_TYPE_RAW;
	node->config = config;
	return true;
}

static bool classify_generic(struct job *job, struct node *node)
{
	const struct generic_event *event;

	if (strchr(node->name.text, '.'))
		return false;
	event = generic_find(node->name.text, false);
	if (event) {
		generic_to_node(event, node);
	} else if (cache_event(job, node->name, false, &node->config)) {
		node->kind = NODE_CACHE;
		node->type = PERF_TYPE_HW_CACHE;
	}
	return node->kind != NODE_NAME || classify_raw(job, node);
}

/* perf prints cpu_core/cycles:u/ for an event that it expanded, so people type it back. */
static void lift_inner_modifiers(struct job *job, struct node *node)
{
	FOR_LIST(term, node->terms) {
		const char *colon = term->value.text ? NULL : strchr(term->key.text, ':');
		size_t length = colon ? (size_t)(colon - term->key.text) : 0;

		if (!length || !modifiers_are_valid(colon + 1))
			continue;
		modifiers_add(job, &node->modifiers, word_from(term->key, length + 1));
		term->key.text = arena_strndup(&job->scratch, term->key.text, length);
		term->key.span.end = term->key.span.begin + (uint32_t)length;
	}
}

static void classify_named(struct job *job, struct node *node)
{
	const struct term *first = node->parts, *second = first ? first->next : NULL;

	if (!first || (!second && is_modifiers(first))) {
		take_as_modifiers(job, node, first);
		lift_inner_modifiers(job, node);
	} else if (!first->value.text && *first->key.text &&
		   (!second || (!second->next && is_modifiers(second)))) {
		node->kind = NODE_TRACEPOINT;
		take_as_modifiers(job, node, second);
	} else {
		node->kind = NODE_QUALIFIED;
	}
}

static void classify_event(struct job *job, struct node *node)
{
	struct probe probe;
	uint64_t type;

	if (node->span.text[node->span.begin] == '/')
		job_warn(job, EVC_CODE_SYNTAX, node->span,
			 "the '/' before this PMU means nothing\nremove it");
	if (node->parts && equal(node->name.text, "mem"))
		classify_breakpoint(job, node);
	else if (node->parts && probe_of_keyword(node->name.text, &probe))
		take_as_modifiers(job, node, probe_classify(job, node, &probe));
	else if (node->parts && !node->parts->value.text && *node->parts->key.text &&
		 text_number(node->name.text, 0, &type, NULL) != NOT_A_NUMBER)
		classify_numeric(job, node);
	else if (classify_generic(job, node))
		take_as_modifiers(job, node, node->parts);
	else
		classify_named(job, node);
	modifiers_add(job, &node->modifiers, node->suffix);
	if (node->modifiers.set & MOD_WEAK)
		job_fail(job, EVC_CODE_CONFLICT, node->modifiers.span,
			 "'W' makes a group weak, and this is an event\n"
			 "put it after the braces: {a,b}:W");
}

void ast_classify(struct job *job, struct node *node)
{
	if (node->kind != NODE_GROUP) {
		classify_event(job, node);
		return;
	}
	FOR_LIST(member, node->members)
		classify_event(job, member);
	modifiers_add(job, &node->modifiers, node->suffix);
}
