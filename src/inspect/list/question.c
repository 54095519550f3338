// SPDX-License-Identifier: MIT
#include "question.h"

enum {
	SYNONYM = 94,
	RELATED = 76, /* the first of a line's; each later one has RELATED_STEP less */
	RELATED_STEP = 3,
	PREFIX = 55,
	SHORTEST_PREFIX = 4,
};

static void add_wording(struct thesaurus *t, struct question *q, struct wording wording,
			const phrase *words, int strength)
{
	wording.strength = strength;
	PUSH(t->arena, wording.phrases, *words);
	PUSH(t->arena, q->wordings, wording);
}

static void add_synonyms(struct thesaurus *t, struct question *q, struct wording wording,
			 const phrase *words, int strength)
{
	FOR_EACH(sense, t->senses)
		if (sense_has(sense, words))
			FOR_EACH(synonym, sense->synonyms)
				add_wording(t, q, wording, synonym, strength);
}

static void add_related(struct thesaurus *t, struct question *q, struct wording wording,
			const struct sense *sense)
{
	int strength = RELATED;

	FOR_EACH(related, sense->related) {
		PUSH(t->arena, q->wordings,
		     (struct wording){ wording.first, wording.count, *related, strength });
		if (related->count == 1)
			add_synonyms(t, q, wording, related->at, strength - (EXACT - SYNONYM));
		strength -= RELATED_STEP;
	}
}

static void add_wordings(struct thesaurus *t, struct question *q, size_t first, size_t count)
{
	phrase typed = { .at = q->words.at + first, .count = count };
	struct wording wording = { .first = first, .count = count };

	if (count == 1)
		add_wording(t, q, wording, &typed, EXACT);
	add_synonyms(t, q, wording, &typed, SYNONYM);
	FOR_EACH(sense, t->senses)
		if (sense_has(sense, &typed))
			add_related(t, q, wording, sense);
}

struct question read_question(struct job *job, struct thesaurus *t, const char *text)
{
	struct question q = { 0 };
	uint32_t all;

	add_words(t, &q.words, text);
	if (!q.words.count)
		job_fail(job, EVC_CODE_SYNTAX, NOWHERE,
			 "there is no word to search for\ngive some, such as 'L3 miss'");
	if (q.words.count > MOST_WORDS)
		job_fail(job, EVC_CODE_BAD_VALUE, NOWHERE,
			 "a search takes at most %d words\nkeep those that matter", MOST_WORDS);
	for (size_t i = 0; i < q.words.count; i++) {
		if (q.words.at[i]->class == WORD_IGNORED)
			q.ignored |= BIT(i);
		else if (q.words.at[i]->class != WORD_OPTIONAL)
			q.required |= BIT(i);
		for (size_t count = 1; i + count <= q.words.count; count++)
			add_wordings(t, &q, i, count);
	}
	all = (uint32_t)low_bits(q.words.count);
	if (q.ignored == all)
		q.ignored = 0;
	q.required = q.required ?: all & ~q.ignored;
	return q;
}

static struct match match_wording(const struct wording *wording, const phrase *text)
{
	struct match match = { .strength = wording->strength };

	FOR_EACH(part, wording->phrases) {
		bool found = false;

		for (size_t at = 0; at < text->count; at++) {
			if (!phrase_is_at(text, at, part))
				continue;
			found = true;
			match.places |= at < 64 ? low_bits(part->count) << at : 0;
		}
		if (!found)
			return (struct match){ 0 };
	}
	return match;
}

/* Either may be cut short. Two words that the thesaurus tells apart are not the same. */
static struct match match_prefix(const struct stem *word, const phrase *text)
{
	for (size_t at = 0; at < text->count; at++) {
		const struct stem *other = text->at[at];
		size_t length;

		if (*word->text != *other->text || (word->is_known && other->is_known))
			continue;
		length = MIN(strlen(word->text), strlen(other->text));
		if (length >= SHORTEST_PREFIX && memcmp(word->text, other->text, length) == 0)
			return (struct match){ PREFIX, at < 64 ? BIT(at) : 0 };
	}
	return (struct match){ 0 };
}

/* Where a text has the word itself, one that is only related says something more. */
static void keep_stronger(struct match *kept, struct match other)
{
	if (kept->strength <= RELATED && other.strength > RELATED)
		kept->places = 0;
	if (kept->strength <= RELATED || other.strength > RELATED)
		kept->places |= other.places;
	kept->strength = MAX(kept->strength, other.strength);
}

void match_words(const struct question *q, const phrase *text, struct match *matches)
{
	for (size_t i = 0; i < q->words.count; i++)
		matches[i] = match_prefix(q->words.at[i], text);
	FOR_EACH(wording, q->wordings) {
		struct match match = match_wording(wording, text);

		for (size_t i = wording->first; i < wording->first + wording->count; i++)
			keep_stronger(&matches[i], match);
	}
}
