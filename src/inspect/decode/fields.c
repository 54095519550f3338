// SPDX-License-Identifier: MIT
/* Splits config words into a PMU's format fields, choosing among those that overlap. */
#include "decoder.h"
#include "terms.h"

#include <stdlib.h>

bool mentions(const char *terms, const char *name)
{
	size_t length = strlen(name);

	for (const char *at = terms; at && (at = strstr(at, name)); at += length)
		if ((at == terms || at[-1] == ',') && strchr("=,", at[length]))
			return true;
	return false;
}

/* Higher is better: a field that the event uses, then one that holds more, then a narrow one. */
static int score(const struct format *field, uint64_t bits, const char *terms)
{
	const struct builtin_term *builtin;

	if (!(bits & field->mask) ||
	    ((builtin = builtin_term(field->name)) && !builtin->pmu_field_wins) ||
	    after(field->name, "config"))
		return 0;
	return (mentions(terms, field->name) || equal(field->name, "event")) << 16 |
	       __builtin_popcountll(bits & field->mask) << 8 | (64 - (int)format_width(field));
}

static int compare_positions(const void *a, const void *b)
{
	const struct format *x = *(const struct format *const *)a;
	const struct format *y = *(const struct format *const *)b;

	return COMPARE(x->word, y->word) ?: COMPARE(x->mask & -x->mask, y->mask & -y->mask);
}

field_list cover_with_fields(struct pmu *pmu, uint64_t bits[CONFIG_WORDS], const char *terms)
{
	field_list chosen = { 0 };

	for (;;) {
		const struct format *best = NULL;
		int best_score = 0;

		FOR_EACH(field, *pmu_formats(pmu)) {
			int its_score = score(field, bits[field->word], terms);

			if (its_score > best_score) {
				best_score = its_score;
				best = field;
			}
		}
		if (!best)
			break;
		bits[best->word] &= ~best->mask;
		PUSH(&target_job(pmu->target)->scratch, chosen, best);
	}
	SORT(chosen, compare_positions);
	return chosen;
}
