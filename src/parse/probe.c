// SPDX-License-Identifier: MIT
/* Parses uprobe:FILE:LOCATION, kprobe:LOCATION and their return forms. */
#include "ast.h"

const char *probe_keyword(const struct probe *probe)
{
	static const char *const keywords[2][2] = { { "kprobe", "kretprobe" },
						    { "uprobe", "uretprobe" } };

	return keywords[probe->in_file][probe->on_return];
}

bool probe_of_keyword(const char *word, struct probe *probe)
{
	*probe = (struct probe){ .in_file = *word == 'u', .on_return = *word && word[1] == 'r' };
	return equal(word, probe_keyword(probe));
}

/* In main::u, as after any event, modifiers follow the colons. Only p may come twice among them. */
size_t probe_function_length(const char *word)
{
	const char *colons = strstr(word, "::");

	if (!colons)
		return strlen(word);
	for (const char *at = colons + 2; *at; at++)
		if (!strchr(MODIFIER_LETTERS, *at) || (*at != 'p' && strchr(at + 1, *at)))
			return strlen(word);
	return colons - word;
}

static struct word take_part(struct job *job, const struct node *node, const struct term *part,
			     const char *what)
{
	if (!part || !*part->key.text || part->value.text)
		job_fail(job, EVC_CODE_SYNTAX, node->span,
			 "this probe names no %s\nwrite %s:%sFUNCTION", what, node->name.text,
			 node->probe->in_file ? "/PATH/TO/FILE:" : "");
	return part->key;
}

/* The plus of C++'s operator+ begins no offset. */
static const char *find_offset(const char *location)
{
	const char *plus = strrchr(location, '+');

	return plus && strstr(location, "operator+") && (plus[1] < '0' || plus[1] > '9') ? NULL
											 : plus;
}

static void take_location(struct job *job, struct probe *probe, struct word location)
{
	const char *plus = find_offset(location.text);
	size_t length = plus ? (size_t)(plus - location.text) : strlen(location.text);

	probe->location = location.span;
	if (*location.text >= '0' && *location.text <= '9') {
		probe->offset =
			word_number(job, location, probe->in_file ? "an offset" : "an address");
		return;
	}
	probe->function = (struct word){ arena_strndup(&job->scratch, location.text, length),
					 { location.span.text, location.span.begin,
					   location.span.begin + (uint32_t)length } };
	if (plus)
		probe->offset = word_number(job, word_from(location, length + 1), "an offset");
	if (!length)
		job_fail(job, EVC_CODE_SYNTAX, location.span,
			 "no function comes before this offset");
	if (probe->offset && probe->on_return)
		job_fail(job, EVC_CODE_CONFLICT, word_from(location, length).span,
			 "a return probe is set where its function begins\nremove the offset");
}

const struct term *probe_classify(struct job *job, struct node *node, const struct probe *kind)
{
	struct probe *probe = arena_copy(&job->scratch, kind, sizeof(*kind));
	const struct term *part = node->parts;

	node->kind = NODE_PROBE;
	node->probe = probe;
	if (probe->in_file) {
		probe->file = take_part(job, node, part, "file");
		part = part->next;
	}
	take_location(job, probe, take_part(job, node, part, "function"));
	return part->next;
}
