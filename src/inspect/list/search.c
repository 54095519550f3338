// SPDX-License-Identifier: MIT
/* Ranks a listing's entries by how well they answer a question. */
#include "generic.h"
#include "lister.h"
#include "question.h"

#include <stdlib.h>

/* An entry scores the mean strength of the question's words in it, less these. */
enum {
	SCATTERED = 6, /* the name has the words, but not side by side */
	METRIC = 6,
	UNCORE = 22,
	REPEATED = 25,	  /* sysfs's copy of a generic event */
	NOT_A_COUNT = 35, /* a tracepoint, a form or a group of metrics */
	MOST_FOR_EXTRA_WORDS = 45,
};

/* What each word of a name costs that was not asked for. */
static const unsigned char extra_word[] = {
	[WORD_ORDINARY] = 8, [WORD_IGNORED] = 1,  [WORD_OPTIONAL] = 2,
	[WORD_PLAIN] = 2,    [WORD_VARIANT] = 16,
};

/* The percentage of its strength that a word keeps outside the name. */
#define IN_PMU 80
#define IN_DESCRIPTION 50

struct answer {
	const struct evc_entry *entry;
	size_t index;
	uint32_t found; /* a bit for each of the question's required words */
	int coverage;	/* their worth */
	int score;
};

struct search {
	struct lister *l;
	struct thesaurus thesaurus;
	struct question question;
	phrase text; /* what was matched last */
	VEC(struct answer) answers;
};

static void match_text(struct search *s, const char *text, struct match *matches)
{
	s->text.count = 0;
	add_words(&s->thesaurus, &s->text, text);
	match_words(&s->question, &s->text, matches);
}

static void match_context(struct search *s, const char *text, int percent, int *strengths)
{
	struct match matches[MOST_WORDS];

	match_text(s, text, matches);
	for (size_t i = 0; i < s->question.words.count; i++)
		strengths[i] = MAX(strengths[i], matches[i].strength * percent / 100);
}

/* The plain event has fewer words than its variants. */
static int cost_of_name(const phrase *name, uint64_t asked)
{
	int cost = 0;

	for (size_t i = 0; i < MIN(name->count, 64); i++)
		if (!(asked & BIT(i)))
			cost += extra_word[name->at[i]->class];
	return MIN(cost, MOST_FOR_EXTRA_WORDS);
}

static bool is_scattered(const struct question *q, const struct match *matches)
{
	uint64_t previous = 0;

	for (size_t i = 0; i < q->words.count; i++) {
		uint64_t places = q->required & BIT(i) ? matches[i].places : 0;

		if (places && previous && !(places & (previous | previous << 1 | previous >> 1)))
			return true;
		previous = places ?: previous;
	}
	return false;
}

static struct answer score_name(struct search *s, const char *name, const int *context)
{
	const struct question *q = &s->question;
	struct match matches[MOST_WORDS];
	struct answer answer = { 0 };
	uint64_t asked = 0;
	int weights = 0;

	match_text(s, name, matches);
	for (size_t i = 0; i < q->words.count; i++) {
		int strength = MAX(matches[i].strength, context[i]);
		int weight = q->required & BIT(i) ? 3 : !(q->ignored & BIT(i));

		answer.found |= strength ? q->required & BIT(i) : 0;
		answer.score += weight * strength;
		weights += weight;
		asked |= weight ? matches[i].places : 0;
	}
	answer.score = answer.score / MAX(weights, 1) - cost_of_name(&s->text, asked);
	answer.score -= is_scattered(q, matches) ? SCATTERED : 0;
	return answer;
}

static int cost_of_kind(struct search *s, const struct evc_entry *entry)
{
	if (entry->kind == EVC_ENTRY_METRIC)
		return METRIC;
	if (entry->kind == EVC_ENTRY_TRACEPOINT || entry->kind == EVC_ENTRY_METRIC_GROUP ||
	    entry->flags & EVC_ENTRY_IS_FORM)
		return NOT_A_COUNT;
	if (entry->kind != EVC_ENTRY_SYSFS && entry->kind != EVC_ENTRY_VENDOR)
		return 0;
	FOR_EACH(core, *target_core_pmus(s->l->target))
		if (equal((*core)->name, entry->pmu))
			return generic_find(entry->term, false) ? REPEATED : 0;
	return UNCORE;
}

static void consider(struct search *s, const struct evc_entry *entry, size_t index)
{
	int context[MOST_WORDS] = { 0 };
	struct answer best;

	match_context(s, entry->pmu, IN_PMU, context);
	match_context(s, entry->description, IN_DESCRIPTION, context);
	for (const char *const *group = entry->groups; *group; group++)
		match_context(s, *group, IN_DESCRIPTION, context);
	best = score_name(s, entry->kind == EVC_ENTRY_SYSFS ? entry->term : entry->name, context);
	for (const char *const *alias = entry->aliases; *alias; alias++) {
		struct answer other = score_name(s, *alias, context);

		if ((other.found & best.found) == best.found &&
		    (other.found != best.found || other.score > best.score))
			best = other;
	}
	if (!best.found)
		return;
	best.entry = entry;
	best.index = index;
	best.score -= cost_of_kind(s, entry);
	PUSH(s->thesaurus.arena, s->answers, best);
}

/* A word is worth more the fewer entries have it, but any two are worth more than one. */
static void weigh_coverage(struct search *s)
{
	for (size_t i = 0; i < s->question.words.count; i++) {
		unsigned long long having = 1;

		FOR_EACH(answer, s->answers)
			having += !!(answer->found & BIT(i));
		FOR_EACH(answer, s->answers)
			if (answer->found & BIT(i))
				answer->coverage += 64 * MOST_WORDS + __builtin_clzll(having);
	}
}

static int best_first(const void *left, const void *right)
{
	const struct answer *a = left, *b = right;

	return COMPARE(b->coverage, a->coverage) ?:
	       COMPARE(a->entry->flags & EVC_ENTRY_IS_DEPRECATED, b->entry->flags & EVC_ENTRY_IS_DEPRECATED) ?:
	       COMPARE(b->score, a->score) ?: COMPARE(a->index, b->index);
}

size_t rank_entries(struct lister *l, const struct evc_entry **entries, size_t count)
{
	struct search s = { .l = l, .thesaurus.arena = &l->job->scratch };
	size_t kept = 0;
	int found, required;

	thesaurus_load(&s.thesaurus);
	s.question = read_question(l->job, &s.thesaurus, l->options.search);
	for (size_t i = 0; i < count; i++)
		consider(&s, entries[i], i);
	if (!s.answers.count)
		return 0;
	weigh_coverage(&s);
	SORT(s.answers, best_first);
	found = __builtin_popcount(s.answers.at[0].found);
	required = __builtin_popcount(s.question.required);
	if (2 * found < required)
		return 0;
	if (found < required)
		job_warn(l->job, EVC_CODE_NO_MATCH, NOWHERE,
			 "nothing matches all of the words; these match the most");
	FOR_EACH(answer, s.answers)
		if (__builtin_popcount(answer->found) == found)
			entries[kept++] = answer->entry;
	return kept;
}
