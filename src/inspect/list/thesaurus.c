// SPDX-License-Identifier: MIT
#include "thesaurus.h"
#include "embed.h"
#include "text.h"

#include <ctype.h>

#define DIGITS "0123456789"
#define LONGEST_COMPOUND 24

EMBED(thesaurus_text, THESAURUS);

/* Replaces an ending, if `least` letters come before it. */
static bool replace_ending(char *word, const char *ending, const char *with, size_t least)
{
	size_t length = strlen(word), cut = strlen(ending);

	if (length < least + cut || !equal(word + length - cut, ending))
		return false;
	memcpy(word + length - cut, with, strlen(with) + 1);
	return true;
}

/* A stem need not be a word: "stores", "stored" and "store" only have to agree. */
static void cut_to_stem(char *word)
{
	static const struct {
		char ending[4], with[4];
		unsigned char least;
	} plurals[] = { { "ss", "ss", 0 },
			{ "us", "us", 0 },
			{ "is", "is", 0 },
			{ "ies", "y", 3 },
			{ "s", "", 2 } },
	  forms[] = { { "ing", "", 3 },
		      { "ed", "", 3 },
		      { "ion", "", 5 },
		      { "me", "me", 0 },
		      { "e", "", 3 } };

	FOR_ARRAY(rule, plurals)
		if (replace_ending(word, rule->ending, rule->with, rule->least))
			break;
	FOR_ARRAY(rule, forms)
		if (replace_ending(word, rule->ending, rule->with, rule->least))
			break;
}

static struct stem *word_of(struct thesaurus *t, const char *text, size_t length)
{
	char *stem = arena_strndup(t->arena, text, length);
	void **slot;

	for (char *letter = stem; *letter; letter++)
		*letter = (char)tolower((unsigned char)*letter);
	cut_to_stem(stem);
	slot = map_put(t->arena, &t->words, stem);
	if (!*slot) {
		struct stem word = { .text = stem, .is_known = !t->is_loaded };

		*slot = arena_copy(t->arena, &word, sizeof(word));
	}
	return *slot;
}

static bool is_numeral(const struct stem *word)
{
	return !word->text[strspn(word->text, DIGITS)];
}

/* Vendors run words and numbers together: "icmiss", "dtlb2", "512b". */
static phrase split_compound(struct thesaurus *t, const char *text, size_t length)
{
	struct stem *whole = word_of(t, text, length);
	phrase words = { 0 };

	for (size_t cut = 2; !whole->is_known && length <= LONGEST_COMPOUND && cut < length;
	     cut++) {
		struct stem *head = word_of(t, text, cut), *tail;

		if (!head->is_known || (isdigit(text[cut - 1]) && isdigit(text[cut])))
			continue;
		tail = word_of(t, text + cut, length - cut);
		if (is_numeral(tail) ||
		    (tail->is_known && length - cut > 2 && head->class != WORD_IGNORED)) {
			PUSH(t->arena, words, head);
			PUSH(t->arena, words, tail);
			return words;
		}
	}
	if (length > 3 && strspn(text, DIGITS) == length - 1 && tolower(text[length - 1]) == 'b')
		whole = word_of(t, text, length - 1);
	PUSH(t->arena, words, whole);
	return words;
}

/* A capital after two small letters begins a word, so "dTLB" is one. */
static size_t word_length(const char *text)
{
	const unsigned char *at = (const unsigned char *)text;
	size_t length = 0;

	while (isalnum(at[length]) && !(length >= 2 && isupper(at[length]) &&
					islower(at[length - 1]) && islower(at[length - 2])))
		length++;
	return length;
}

void add_words(struct thesaurus *t, phrase *words, const char *text)
{
	while (text && *text) {
		size_t length = word_length(text);
		const phrase *parts = length ? map_find(&t->spellings, text, length) : NULL;

		if (length && !parts) {
			const char *spelling = arena_strndup(t->arena, text, length);
			phrase split = split_compound(t, spelling, length);
			void *kept = arena_copy(t->arena, &split, sizeof(split));

			parts = *map_put(t->arena, &t->spellings, spelling) = kept;
		}
		for (size_t i = 0; parts && i < parts->count; i++)
			PUSH(t->arena, *words, parts->at[i]);
		text += length ?: 1;
	}
}

bool phrase_is_at(const phrase *words, size_t at, const phrase *part)
{
	for (size_t i = 0; i < part->count; i++)
		if (at + i >= words->count || words->at[at + i] != part->at[i])
			return false;
	return true;
}

bool sense_has(const struct sense *sense, const phrase *words)
{
	FOR_EACH(synonym, sense->synonyms)
		if (synonym->count == words->count && phrase_is_at(words, 0, synonym))
			return true;
	return false;
}

static phrase_list read_phrases(struct thesaurus *t, const char *text, const char *separator)
{
	strings pieces = text_split(t->arena, text, separator);
	phrase_list phrases = { 0 };

	FOR_EACH(piece, pieces) {
		phrase words = { 0 };

		add_words(t, &words, *piece);
		PUSH(t->arena, phrases, words);
	}
	return phrases;
}

static bool read_class(struct thesaurus *t, const char *line)
{
	static const char starts[][12] = {
		[WORD_IGNORED] = "ignored =",
		[WORD_OPTIONAL] = "optional =",
		[WORD_PLAIN] = "plain =",
		[WORD_VARIANT] = "variant =",
	};

	for (enum word_class class = WORD_IGNORED; class < ARRAY_SIZE(starts); class ++) {
		phrase words = { 0 };

		add_words(t, &words, after(line, starts[class]));
		FOR_EACH(word, words)
			(*word)->class = class;
		if (words.count)
			return true;
	}
	return false;
}

static void read_sense(struct thesaurus *t, const char *line)
{
	strings sides = text_split(t->arena, line, ":");
	strings related = text_split(t->arena, sides.count > 1 ? sides.at[1] : "", ",");
	struct sense sense = { .synonyms = read_phrases(t, sides.at[0], ",") };

	FOR_EACH(text, related)
		PUSH(t->arena, sense.related, read_phrases(t, *text, "+"));
	PUSH(t->arena, t->senses, sense);
}

void thesaurus_load(struct thesaurus *t)
{
	strings lines = text_split(t->arena, thesaurus_text, "\n");

	FOR_EACH(line, lines)
		if (**line != '#' && !read_class(t, *line))
			read_sense(t, *line);
	t->is_loaded = true;
}
