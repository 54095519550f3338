// SPDX-License-Identifier: MIT
#include "ast.h"
#include "suggest.h"

#include <ctype.h>

/* Words that people write for a letter, and whose misspellings are worth a guess. */
static const struct {
	const char *word, *letter;
} spelled_out[] = {
	{ "user", "u" },    { "usr", "u" },	   { "kernel", "k" }, { "sup", "k" },
	{ "hv", "h" },	    { "hypervisor", "h" }, { "guest", "G" },  { "host", "H" },
	{ "precise", "p" }, { "pebs", "pp" },	   { "pinned", "D" }, { "exclusive", "e" },
	{ "weak", "W" },
};

static unsigned int modifier_of(char letter)
{
	const char *letters = MODIFIER_LETTERS, *found = strchr(letters, letter);

	return found ? 1U << (found - letters) : 0;
}

/* Returns the first letter that it cannot take, or NULL. */
static const char *take(struct modifiers *modifiers, const char *letters)
{
	for (; *letters; letters++) {
		unsigned int modifier = modifier_of(*letters);

		if (modifier == MOD_PRECISE ? ++modifiers->precise > MOST_PRECISE
					    : !modifier || modifiers->set & modifier)
			return letters;
		modifiers->set |= modifier;
	}
	return NULL;
}

bool modifiers_are_valid(const char *letters)
{
	return !take(&(struct modifiers){ 0 }, letters);
}

static _Noreturn void reject(struct job *job, struct word letters, const char *bad)
{
	struct suggestions words = { .arena = &job->scratch, .typed = letters.text };
	struct evc_span span = word_from(letters, bad - letters.text).span;
	char other_case = (char)(isalpha((unsigned char)*bad) ? *bad ^ 0x20 : *bad);

	fail_now_without_diags(job);
	FOR_ARRAY(known, spelled_out) {
		if (strlen(letters.text) > 2 || equal(known->word, letters.text))
			suggest(&words, known->word);
		if (words.nearest.count)
			job_fail(job, EVC_CODE_UNKNOWN_MODIFIER, letters.span,
				 "unknown modifier '%s'\ndid you mean ':%s'?", letters.text,
				 known->letter);
	}
	span.end = span.begin + 1;
	if (*bad == 'p')
		job_fail(job, EVC_CODE_BAD_VALUE, span,
			 "precision goes up to 'ppp'\n':P' asks for the highest there is");
	if (modifier_of(*bad))
		job_fail(job, EVC_CODE_CONFLICT, span, "the modifier '%c' is given twice", *bad);
	job_fail(job, EVC_CODE_UNKNOWN_MODIFIER, span, "unknown modifier '%c'\n%s", *bad,
		 modifier_of(other_case) ? job_printf(job, "did you mean '%c'?", other_case)
					 : "the modifiers are " MODIFIER_LETTERS);
}

void modifiers_add(struct job *job, struct modifiers *modifiers, struct word letters)
{
	const char *bad;

	if (!letters.text || !*letters.text)
		return;
	bad = take(modifiers, letters.text);
	if (bad)
		reject(job, letters, bad);
	modifiers->span = letters.span;
}

void modifiers_print(struct text *out, const struct modifiers *modifiers)
{
	for (const char *letter = MODIFIER_LETTERS; *letter; letter++) {
		if (*letter == 'p')
			text_append(out, "ppp", modifiers->precise);
		else if (modifiers->set & modifier_of(*letter))
			text_append(out, letter, 1);
	}
}
