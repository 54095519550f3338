/* SPDX-License-Identifier: MIT */
/* What the steps of evc_explain() share. */
#ifndef EXPLAINER_H
#define EXPLAINER_H

#include "constraint.h"
#include "pmu_counters.h"

#include <evc/explain.h>

/* An event that needs a counter. */
struct hw_event {
	const struct evc_event *in_plan;
	struct evc_assignment *assignment;
	struct pmu_context *context;
	const struct constraint *constraint;
	bool is_exclusive; /* its group has :e */
	size_t index;	   /* in the plan */
};

typedef VEC(struct hw_event *) hw_event_list;

struct hw_group {
	struct evc_verdict *verdict;
	hw_event_list members; /* the group's events that need counters */
};

/* A PMU and the groups that compete for its counters, as in the kernel's pmu_ctx. */
struct pmu_context {
	struct pmu *pmu;
	const struct pmu_counters *hw;
	struct evc_counters *view;
	VEC(struct hw_group *) groups;
	hw_event_list candidates; /* its events among those being tested for a fit */
};

struct explainer {
	struct job *job;
	struct arena *scratch;
	const struct evc_plan *plan;
	struct evc_passes *passes;
	hw_event_list hw_events;
	VEC(struct hw_group *) groups;
	VEC(struct pmu_context *) contexts;
};

/* The constraints of events that are to be on one PMU at the same time. */
struct constraint_set {
	const struct constraint *constraints[MAX_COUNTERS];
	size_t count; /* above MAX_COUNTERS, the rest are not stored and the set does not fit */
};

/* The set starts with the NMI watchdog, if that holds a counter of this PMU. */
static inline void constraint_set_init(struct constraint_set *set,
				       const struct pmu_context *context)
{
	set->constraints[0] = watchdog_constraint(context->pmu);
	set->count = set->constraints[0] != NULL;
}

static inline void constraint_set_add(struct constraint_set *set,
				      const struct constraint *constraint)
{
	if (set->count < MAX_COUNTERS)
		set->constraints[set->count] = constraint;
	set->count++;
}

static inline bool constraint_set_fits(const struct constraint_set *set)
{
	return match(set->constraints, set->count, NULL);
}

/* pack.c and bounds.c */

/* Events that must go into the same bin. */
struct bin_item {
	hw_event_list members;
	size_t bin;
};

typedef VEC(struct bin_item *) bin_item_list;

enum bin_kind {
	GROUP_BINS, /* a bin is a group: on one PMU, with any leader that it needs */
	PASS_BINS,
};

/* Returns the number of bins. Clears `x->passes->is_minimal` if fewer might do. */
size_t pack_items(struct explainer *x, const bin_item_list *items, enum bin_kind kind);

/* A lower bound on that number. */
size_t min_bins(struct explainer *x, const bin_item_list *items);

/* Whether both lists could be in one bin. */
bool fit_together(const hw_event_list *some, const hw_event_list *more, enum bin_kind kind);

static inline bool fits_alone(const hw_event_list *members, enum bin_kind kind)
{
	return fit_together(&(hw_event_list){ 0 }, members, kind);
}

/* Gives the group its verdict, and its members their parts. */
void check_group(struct explainer *x, struct hw_group *group);

/* Gives the PMU's events their counters and their shares of the time. */
void simulate_multiplexing(struct explainer *x, struct pmu_context *context);

void divide_into_passes(struct explainer *x);

/* Then sets `effective_pass` in `assignments`, which has one for each event of the plan. */
void set_effective_passes(const struct evc_plan *plan, struct evc_assignment *const *assignments);

#endif
