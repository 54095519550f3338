/* SPDX-License-Identifier: MIT */
/* What the steps of evc_explain() share. */
#ifndef EXPLAINER_H
#define EXPLAINER_H

#include "constraint.h"
#include "pmu_counters.h"

#include <evc/explain.h>

/* An event that needs a counter. */
struct bidder {
	const struct evc_event *event;
	struct evc_assignment *assignment;
	struct contest *contest;
	const struct constraint *constraint;
	bool is_exclusive; /* its group is */
	size_t index;	   /* in the plan */
};

typedef VEC(struct bidder *) bidder_list;

struct team {
	struct evc_verdict *verdict;
	bidder_list members; /* of the group's events, those that need counters */
};

/* A PMU, and the groups that want it. */
struct contest {
	struct pmu *pmu;
	const struct pmu_counters *bank;
	struct evc_counters *view;
	VEC(struct team *) teams;
	bidder_list rivals; /* those of its bidders that the packer is weighing now */
};

struct explainer {
	struct job *job;
	struct arena *scratch;
	const struct evc_plan *plan;
	struct evc_passes *passes;
	bidder_list bidders;
	VEC(struct team *) teams;
	VEC(struct contest *) contests;
};

/* Bidders that want counters of one PMU at the same time. */
struct crowd {
	const struct constraint *constraints[MAX_COUNTERS];
	size_t count; /* it may be more than there is room for, and then the crowd does not fit */
};

/* With the watchdog first, if it holds a counter there. */
static inline void crowd_begin(struct crowd *crowd, const struct contest *contest)
{
	crowd->constraints[0] = watchdog_constraint(contest->pmu);
	crowd->count = crowd->constraints[0] != NULL;
}

static inline void crowd_add(struct crowd *crowd, const struct constraint *constraint)
{
	if (crowd->count < MAX_COUNTERS)
		crowd->constraints[crowd->count] = constraint;
	crowd->count++;
}

static inline bool crowd_fits(const struct crowd *crowd)
{
	return match(crowd->constraints, crowd->count, NULL);
}

/* pack.c and rivals.c */

/* Bidders that must stay together. */
struct parcel {
	bidder_list members;
	size_t bin;
};

typedef VEC(struct parcel *) parcel_list;

enum bin_kind {
	GROUP_BINS, /* for one PMU each, and with any leader that it needs */
	PASS_BINS,
};

/* Returns the number of bins, and tells `x->passes` if fewer might do. */
size_t pack_parcels(struct explainer *x, const parcel_list *parcels, enum bin_kind kind);

/* A lower bound on that number. */
size_t least_bins(struct explainer *x, const parcel_list *parcels);

/* Whether both lists could be in one bin. */
bool fit_together(const bidder_list *some, const bidder_list *more, enum bin_kind kind);

static inline bool fits_alone(const bidder_list *members, enum bin_kind kind)
{
	return fit_together(&(bidder_list){ 0 }, members, kind);
}

/* Gives the group its verdict, and its members their parts. */
void judge(struct explainer *x, struct team *team);

/* Gives the bidders their counters and their shares. */
void take_turns(struct explainer *x, struct contest *contest);

void divide_into_passes(struct explainer *x);

/* Then sets `effective_pass` in `assignments`, which has one for each event of the plan. */
void set_effective_passes(const struct evc_plan *plan, struct evc_assignment *const *assignments);

#endif
