/* SPDX-License-Identifier: MIT */
/* Finds the trees that would compile to an attr. The printer makes names of them. */
#ifndef DECODER_H
#define DECODER_H

#include "compiler.h"
#include "encode.h"

#include <evc/decode.h>

/* One of a PMU's names, and what it encodes to. */
struct named_encoding {
	uint64_t words[CONFIG_WORDS];
	uint64_t parameters[CONFIG_WORDS]; /* the bits that the user must give */
	uint64_t identity[CONFIG_WORDS];
	const char *name, *terms;
	size_t rank; /* lower is preferred */
	bool is_transaction, from_sysfs;
	struct named_encoding *next;	       /* of the same words, less preferred */
	struct named_encoding *next_candidate; /* of the same identity, or in `parameterized` */
};

/* In each list, the most preferred name comes first. */
struct name_index {
	struct map by_words, by_identity;
	struct named_encoding *parameterized; /* those with parameters, which neither map has */
	uint64_t identity[CONFIG_WORDS];      /* the bits that say what to count, not how */
	uint64_t fields[CONFIG_WORDS];	      /* the bits that any field has */
};

/* It has at least the names that share the `event` field of `words`. */
const struct name_index *pmu_name_index(struct pmu *pmu, const uint64_t words[CONFIG_WORDS]);

static inline bool is_zero(const uint64_t words[CONFIG_WORDS])
{
	return !(words[0] | words[1] | words[2] | words[3] | words[4]);
}

typedef VEC(const struct format *) field_list;

/* Whether `name` is a key of `terms`, as in "event=1,edge". */
bool mentions(const char *terms, const char *name);

/*
 * Picks fields that hold all of `bits`, and leaves there those that none does. Where fields
 * overlap, the ones named in `terms` win.
 */
field_list cover_with_fields(struct pmu *pmu, uint64_t bits[CONFIG_WORDS], const char *terms);

struct attr_decoder {
	struct job *job;
	struct evc_target *target;
	struct pmu *pmu;
	const struct evc_event *event; /* or NULL */
	const struct evc_attr *attr;
	uint32_t type;
	uint64_t words[CONFIG_WORDS];
	struct modifiers modifiers;
	/* The results. */
	strings names;
	bool exact, names_access, hides_location;
	const char *label;
	const char *terms; /* of the event that it is, or is nearest to */
	const char *alias; /* the PMU's event that the best name uses, or NULL */
};

/* Fills the rest of a decoder that has its job, target, attr and any event. */
void find_names(struct attr_decoder *d);

void add_name(struct attr_decoder *d, struct node *node);
void add_term(struct attr_decoder *d, struct node *node, const char *key, const char *value);
const char *number_text(struct job *job, uint64_t value);

/* Whether the parser gives the word a meaning of its own, before any target is asked. */
bool is_reserved(const char *word);

/* Each adds the names that it knows, best first. */
void name_generic(struct attr_decoder *d);
void name_on_pmu(struct attr_decoder *d);
void name_by_number(struct attr_decoder *d);

#endif
