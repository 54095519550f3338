// SPDX-License-Identifier: MIT
/* What follows the unit masks, as perf's terms and modifiers. */
#include "libpfm4.h"
#include "terms.h"

#include <ctype.h>
#include <strings.h>

enum form {
	BARE = 1 << 0,	/* :e, as well as :e=1 */
	GLUED = 1 << 1, /* :e1, which is Intel's */
};

/* Any other KEY=VALUE is a term as it stands. */
static const struct qualifier {
	char name[12];
	unsigned int forms;
	char term[12], uncore_term[8];
	char modifier[2];
} qualifiers[] = {
	{ "c", GLUED, "cmask", "thresh", "" },
	{ "e", BARE | GLUED, "edge", "", "" },
	{ "i", BARE | GLUED, "inv", "", "" },
	{ "t", BARE, "any", "thresh", "" },
	{ "amt", GLUED, "any", "", "" },
	{ "eq", GLUED, "eq", "", "" },
	{ "intx", BARE, "in_tx", "", "" },
	{ "intxcp", BARE, "in_tx_cp", "", "" },
	{ "ocr_msr_val", 0, "offcore_rsp", "", "" },
	{ "period", 0, "period", "", "" },
	{ "freq", 0, "freq", "", "" },
	{ "u", BARE, "", "", "u" },
	{ "user", BARE, "", "", "u" },
	{ "k", BARE, "", "", "k" },
	{ "sup", BARE, "", "", "k" },
	{ "h", BARE, "", "", "h" },
	{ "hv", BARE, "", "", "h" },
	{ "mg", BARE, "", "", "G" },
	{ "mh", BARE, "", "", "H" },
	{ "excl", BARE, "", "", "e" },
	{ "pinned", BARE, "", "", "D" },
	{ "precise", 0, "", "", "p" },
};

static const struct qualifier intel_umask = { "u", GLUED, "umask", "", "" };

/* Returns the qualifier that `part` spells, or NULL, and stores its value in `value`. */
static const struct qualifier *find_qualifier(const struct term *part, struct word *value)
{
	const char *key = part->key.text;
	uint64_t number;

	*value = part->value;
	/* :I and :H stay perf's, as libpfm4's manual writes its letters in lower case. */
	if (!value->text && isupper((unsigned char)*key) && modifiers_are_valid(key))
		return NULL;
	if (!value->text && after(key, "u0x") && is_number(key + 1, &number)) {
		*value = word_from(part->key, 1);
		return &intel_umask;
	}
	FOR_ARRAY(known, qualifiers) {
		size_t length;

		if ((*key | 0x20) != *known->name)
			continue;
		length = strlen(known->name);
		if (strncasecmp(key, known->name, length) != 0)
			continue;
		if (!key[length] && (value->text || known->forms & BARE)) {
			*value = value->text ? *value : (struct word){ "1", part->key.span };
			return known;
		}
		if (!value->text && known->forms & GLUED && is_number(key + length, &number)) {
			*value = word_from(part->key, length);
			return known;
		}
	}
	return NULL;
}

bool is_qualifier(const struct term *part)
{
	struct word value;

	return find_qualifier(part, &value) || value.text || modifiers_are_valid(part->key.text);
}

static uint64_t value_of(struct job *job, const struct term *part, struct word value)
{
	uint64_t number;

	if (value.text[0] && !value.text[1] && strchr("yYtTnNfF", value.text[0]))
		return strchr("yYtT", value.text[0]) != NULL;
	if (value.text[0] == '0' && strlen(value.text) > 2 && isdigit((unsigned char)value.text[1]))
		job_fail(job, EVC_CODE_BAD_VALUE, value.span,
			 "libpfm4 reads %s as octal, and perf as decimal\nleave out the first 0",
			 value.text);
	if (is_number(value.text, &number))
		return number;
	return word_number(job, value, job_printf(job, "'%s'", part->key.text));
}

static void add_term(struct pfm_event *pfm, struct word key, struct word value)
{
	struct term term = { key, value, pfm->node.terms };

	pfm->node.terms = arena_copy(&pfm->c->job->scratch, &term, sizeof(term));
}

static void take_term(struct pfm_event *pfm, const struct qualifier *known, const struct term *part,
		      struct word value, struct pmu *pmu)
{
	const char *key =
		pmu && pmu->uncore && *known->uncore_term ? known->uncore_term : known->term;
	uint64_t number = value_of(pfm->c->job, part, value);

	/* libpfm4 prints every qualifier that an event may have, and 0 for those that are off. */
	if (!number && !(pmu && pmu_format(pmu, key, strlen(key))))
		return;
	if (!isdigit((unsigned char)*value.text))
		value.text = number ? "1" : "0";
	add_term(pfm, (struct word){ key, part->key.span }, value);
}

/* False if it turns the modifier off. */
static bool take_modifier(struct pfm_event *pfm, const struct qualifier *known,
			  const struct term *part, struct word value)
{
	uint64_t most = *known->modifier == 'p' ? MOST_PRECISE : 1;
	uint64_t times = value_of(pfm->c->job, part, value);

	if (times > most)
		job_fail(pfm->c->job, EVC_CODE_BAD_VALUE, value.span, "'%s' goes up to %d",
			 part->key.text, (int)most);
	for (uint64_t i = 0; i < times; i++)
		modifiers_add(pfm->c->job, &pfm->node.modifiers,
			      (struct word){ known->modifier, part->key.span });
	return times;
}

void apply_qualifiers(struct pfm_event *pfm, struct pmu *pmu)
{
	const struct term *level_off = NULL;
	struct job *job = pfm->c->job;

	FOR_EACH(at, pfm->qualifiers) {
		const struct term *part = *at;
		struct word value;
		const struct qualifier *known = find_qualifier(part, &value);

		if (!known && value.text)
			add_term(pfm, part->key, value);
		else if (!known)
			modifiers_add(job, &pfm->node.modifiers, part->key);
		else if (*known->term)
			take_term(pfm, known, part, value, pmu);
		else if (!take_modifier(pfm, known, part, value) && strchr("ukh", *known->modifier))
			level_off = part;
	}
	modifiers_add(job, &pfm->node.modifiers, pfm->typed->suffix);
	if (level_off && !(pfm->node.modifiers.set & MOD_LEVELS))
		job_fail(job, EVC_CODE_CONFLICT, term_span(level_off),
			 "this turns a level off and none on, so libpfm4 would count nothing\n"
			 "say where to count, with :u or :k");
	check_terms(job, pfm->node.terms);
	pfm->c->modifiers = pfm->node.modifiers;
}

void select_found(struct pfm_event *pfm, const alias_list *aliases)
{
	struct pmu_mismatch mismatch = { .kind = NO_MISMATCH };

	apply_qualifiers(pfm, aliases->at[0].pmu);
	if (!select_aliases(pfm->c, &pfm->node, aliases, &mismatch))
		explain_mismatch(pfm->c, &pfm->node, &mismatch);
}
