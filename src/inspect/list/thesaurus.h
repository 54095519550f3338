/* SPDX-License-Identifier: MIT */
/* Text as words, and what thesaurus.txt says of them. */
#ifndef THESAURUS_H
#define THESAURUS_H

#include "map.h"

enum word_class {
	WORD_ORDINARY,
	WORD_IGNORED,  /* says nothing, in a question or a name */
	WORD_OPTIONAL, /* an answer may lack it */
	WORD_PLAIN,    /* leaves a name as general as it is without it */
	WORD_VARIANT,  /* makes a name mean something else, unless it was asked for */
};

/* There is one for each stem, so words are compared by address. */
struct stem {
	const char *text;
	enum word_class class;
	bool is_known; /* to the thesaurus */
};

typedef VEC(struct stem *) phrase;
typedef VEC(phrase) phrase_list;

/* A line of the thesaurus. */
struct sense {
	phrase_list synonyms;
	VEC(phrase_list) related; /* the nearest first; each needs all of its phrases */
};

struct thesaurus {
	struct arena *arena;
	struct map words;     /* by stem */
	struct map spellings; /* the phrase that each run of letters and digits stands for */
	VEC(struct sense) senses;
	bool is_loaded;
};

/* Set `arena` and leave the rest zero. */
void thesaurus_load(struct thesaurus *thesaurus);

/* Appends the words of `text`. "L3MISS" and "TopdownL1" are two each. */
void add_words(struct thesaurus *thesaurus, phrase *words, const char *text);

/* Whether `part` stands in `words` from index `at`. */
bool phrase_is_at(const phrase *words, size_t at, const phrase *part);

bool sense_has(const struct sense *sense, const phrase *words);

#endif
