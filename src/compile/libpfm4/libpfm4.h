/* SPDX-License-Identifier: MIT */
/* libpfm4's and Intel's spelling, [PREFIX::]EVENT[:UMASK...][:QUALIFIER...], in perf's terms. */
#ifndef LIBPFM4_H
#define LIBPFM4_H

#include "compiler.h"
#include "suggest.h"
#include "table.h"

#define MOST_UMASKS 64
#define MOST_UMASKS_LISTED 24

/* The PMUs that a prefix such as skx:: leaves to choose from. */
struct pfm_scope {
	const char *prefix; /* NULL if none was typed */
	pmu_list pmus;
	const struct table_pmu *table; /* if the prefix has one */
	const char *why_unavailable;   /* why there are none */
};

struct pfm_event {
	struct compiler *c;
	const struct node *typed;
	struct pfm_scope scope;
	struct word event;
	VEC(struct word) umasks;
	VEC(const struct term *) qualifiers;
	const struct table_event *listed; /* if libpfm4 has the event on a core in scope */
	const char *inexact;		  /* why the vendor's masks, ORed, do not count their sum */
	const char *refusal;		  /* why libpfm4 does not take its masks together */
	struct node node;		  /* the same event, as perf would have it */
};

/* libpfm4.c */

/* Selects a node that is not valid in perf's syntax. False if it is not libpfm4's either. */
bool select_libpfm4(struct compiler *c, const struct node *node);

/* The same, for a caller that has found the row of the node's name, or NULL. */
bool select_listed(struct compiler *c, const struct node *node, const struct table_event *listed);

/* prefixes.c */

/* False if libpfm4 has no such prefix. */
bool scope_of_prefix(struct compiler *c, const char *prefix, struct pfm_scope *scope);
void suggest_prefixes(struct suggestions *suggestions);
bool scope_has(const struct pfm_scope *scope, const struct pmu *pmu);

/* qualifiers.c */

bool is_qualifier(const struct term *part);

/* Gives the node its terms and modifiers. `pmu` is one that will count it, or NULL. */
void apply_qualifiers(struct pfm_event *pfm, struct pmu *pmu);

/* Selects the node, with its qualifiers, as these events. There must be some. */
void select_found(struct pfm_event *pfm, const alias_list *aliases);

/* names.c */

/* Selects an event by a name that is libpfm4's own, or the kernel's. False if it is neither. */
bool select_own_name(struct pfm_event *pfm);
void suggest_own_names(struct suggestions *suggestions);

/* listed.c */

const struct table_event *listed_event(struct evc_target *target, const struct pfm_scope *scope,
				       const char *name);
void find_listed(struct pfm_event *pfm); /* sets `listed` */
const struct table_umask *listed_umask(const struct pfm_event *pfm, const char *name);
bool is_listed(const struct pfm_event *pfm); /* with every unit mask that was typed */

/* The event on each core whose table takes it. May set `refusal`. */
alias_list encode_listed(struct pfm_event *pfm);

/* Moves fe_thres=, for which perf has no term, from the qualifiers into the events. */
void take_frontend_threshold(struct pfm_event *pfm, alias_list *aliases);

/* The CPUs on which libpfm4 has the event and its unit masks, as in "amdzen3 and amdzen4"; or NULL.
 */
const char *models_that_list(const struct pfm_event *pfm);

/* The names of the event's masks that are in one of `classes`. */
strings umasks_in(struct arena *arena, const struct table_event *event, uint32_t classes);
void suggest_listed_events(const struct pfm_event *pfm, struct suggestions *suggestions);

/* umasks.c */

alias_list find_in_scope(struct pfm_event *pfm, const char *name);

/* The names of the events in scope that are called EVENT.SOMETHING. */
strings find_umask_events(struct pfm_event *pfm);

/* The vendor's event with all its unit masks, on each PMU that has it. May set `inexact`. */
alias_list find_with_umasks(struct pfm_event *pfm);

/* EVENT.UMASK */
const char *umask_name(const struct pfm_event *pfm, const char *umask);

/* EVENT.UMASK.UMASK..., with each that was typed. */
const char *joined_name(const struct pfm_event *pfm);

#endif
