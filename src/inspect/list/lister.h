/* SPDX-License-Identifier: MIT */
/* Each source offers its entries to a lister, which keeps those that were asked for. */
#ifndef LISTER_H
#define LISTER_H

#include "pmu.h"

#include <evc/list.h>

#define ENTRY_KINDS (EVC_ENTRY_METRIC_GROUP + 1)

/* One PMU, or the numbered boxes of an uncore unit. Its names are in the listing's memory. */
struct pmu_family {
	const char *name;
	const char *const *box_names;
	pmu_list boxes;
};

typedef VEC(struct pmu_family) family_list;

struct lister {
	struct job *job;
	struct arena *arena; /* the listing's */
	struct evc_target *target;
	struct evc_list_options options;
	pmu_list chosen; /* by options.pmu */
	VEC(const struct evc_entry *) entries[ENTRY_KINDS];
};

/* list.c */

bool wants_kind(const struct lister *l, enum evc_entry_kind kind);
bool wants_pmu(const struct lister *l, const struct pmu *pmu);

/*
 * Keeps and returns a copy of `entry`, or NULL if it is not wanted. What it points to must be
 * static or the listing's. Its lists, unit and scale may be left zero.
 */
struct evc_entry *offer(struct lister *l, const struct evc_entry *entry);

/* Tells why there is nothing of a kind, if that kind was asked for by name. */
void explain_none(struct lister *l, enum evc_entry_kind kind, const char *reason);

/* families.c */

family_list wanted_families(struct lister *l);
struct pmu_family family_of_box(struct lister *l, const struct pmu_family *family, size_t box);

/*
 * Whether all boxes are known to have the same events, which saves looking up each event on each
 * box. Call pmu_aliases() on the first box before this.
 */
bool family_is_uniform(const struct pmu_family *family);

/* search.c: puts the entries that answer options.search first, best first, and counts them. */

size_t rank_entries(struct lister *l, const struct evc_entry **entries, size_t count);

/* pmus.c */

const struct evc_entry_field *describe_field(struct lister *l, const struct format *format);

/* The sources, in common.c, aliases.c, tools.c, pmus.c and metrics.c. */

void list_generic(struct lister *l);
void list_tool_events(struct lister *l);
void list_caches(struct lister *l);
void list_tracepoints(struct lister *l);
void list_forms(struct lister *l);
void list_terms(struct lister *l);
void list_targets(struct lister *l);
void list_models(struct lister *l);
void list_aliases(struct lister *l);
void list_pmus(struct lister *l);
void list_metrics(struct lister *l);

#endif
