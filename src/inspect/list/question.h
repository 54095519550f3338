/* SPDX-License-Identifier: MIT */
/* The words that are searched for, and how well a text has each of them. */
#ifndef QUESTION_H
#define QUESTION_H

#include "job.h"
#include "thesaurus.h"

#define MOST_WORDS 32
#define EXACT 100 /* the strength of a word that stands as it was typed */

/* A way to say `count` of the question's words, from `first`. A text must have all `phrases`. */
struct wording {
	size_t first, count;
	phrase_list phrases;
	int strength;
};

struct question {
	phrase words;
	uint32_t required, ignored; /* a bit for each word */
	VEC(struct wording) wordings;
};

/* How a text has one word of the question. */
struct match {
	int strength;	 /* 0 if not at all */
	uint64_t places; /* a bit for each of the text's first 64 words that says it */
};

struct question read_question(struct job *job, struct thesaurus *thesaurus, const char *text);

/* Fills in a match for each word of the question. */
void match_words(const struct question *question, const phrase *text, struct match *matches);

#endif
