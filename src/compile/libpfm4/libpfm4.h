/* SPDX-License-Identifier: MIT */
/* libpfm4's and Intel's spelling, [PREFIX::]EVENT[:UMASK...][:QUALIFIER...], in perf's terms. */
#ifndef LIBPFM4_H
#define LIBPFM4_H

#include "compiler.h"
#include "suggest.h"

#define MOST_UMASKS 64

/* The PMUs that a prefix such as skx:: leaves to choose from. */
struct scope {
	const char *prefix; /* NULL if none was typed */
	pmu_list pmus;
	const char *obstacle; /* why there are none */
};

struct reading {
	struct compiler *c;
	const struct node *typed;
	struct scope scope;
	struct word event;
	VEC(struct word) umasks;
	VEC(const struct term *) qualifiers;
	struct node node; /* the same event, as perf would have it */
};

/* dialect.c */

/* Selects a node that perf's reading has failed on. False if it is not in a dialect either. */
bool select_dialect(struct compiler *c, const struct node *node);

/* dialect_prefixes.c */

/* False if libpfm4 has no such prefix. */
bool scope_of_prefix(struct compiler *c, const char *prefix, struct scope *scope);
void suggest_prefixes(struct suggestions *suggestions);
bool scope_has(const struct scope *scope, const struct pmu *pmu);

/* dialect_qualifiers.c */

bool is_qualifier(const struct term *part);

/* Gives the node its terms and modifiers. `pmu` is one that will count it, or NULL. */
void apply_qualifiers(struct reading *r, struct pmu *pmu);

/* Selects the node, with its qualifiers, as these events. There must be some. */
void select_found(struct reading *r, const alias_list *aliases);

/* dialect_names.c */

/* Selects an event by a name that is libpfm4's own, or the kernel's. False if it is neither. */
bool select_own_name(struct reading *r);
void suggest_own_names(struct suggestions *suggestions);

/* dialect_umasks.c */

alias_list find_in_scope(struct reading *r, const char *name);

/* The events that are called EVENT.SOMETHING. */
alias_list find_family(struct reading *r);

/* The event with all its unit masks, on each PMU that has it. */
alias_list find_with_umasks(struct reading *r);

/* EVENT.UMASK */
const char *umask_name(const struct reading *r, const char *umask);

/* EVENT.UMASK.UMASK..., with each that was typed. */
const char *joined_name(const struct reading *r);

#endif
