/* SPDX-License-Identifier: MIT */
/* What a merge keeps. merge_add.c adds to the sums, and merge.c computes the views from them. */
#ifndef MERGE_SUMS_H
#define MERGE_SUMS_H

#include "job.h"
#include "map.h"
#include "plan.h"

#include <evc/merge.h>

/* A double would lose the low bits of a 64-bit count. An arena aligns to 8 bytes only. */
typedef long double wide_float __attribute__((aligned(8)));

/* Welford's method, which keeps its precision where counts are large and close together. */
struct moments {
	size_t count;
	wide_float mean, squares;
};

/* One output or event at one place. The sums are over the additions that counted it. */
struct count_sums {
	struct evc_count first; /* the first that was counted, with the flags of all */
	struct moments value, elapsed;
	wide_float raw, scaled, enabled, running;
	uint64_t last_raw, last_scaled;
	double last_value;
	struct moments gaps;   /* the enabled times of the additions that did not count it */
	bool is_part_time;     /* in some addition it was switched off, perhaps throughout */
	int errnum;	       /* the latest that an addition had */
	size_t first_addition; /* that had it, from 1; or 0 */
	size_t pass;	       /* that it had there */
	/* Its spare room takes `missed_runs` and the final NULL of the result's list. */
	VEC(const struct evc_note *) notes;
	struct evc_note missed_runs;
	struct evc_count result;
};

/* `sums` and `views` have the plan's outputs, and then its events. */
struct place_sums {
	struct evc_place place;
	struct count_sums *sums;
	struct evc_merged_count *views;
	struct moments *metrics;
};

struct evc_merge {
	struct arena arena;
	const struct evc_plan *plan;
	VEC(struct place_sums *) places;
	struct map texts; /* one copy of each name and note */
	size_t additions;
	struct moments elapsed, user, system;
	struct evc_times total_times, times;
	struct evc_merged_times times_view;
	bool has_views, is_total;
};

static inline size_t counts_per_place(const struct evc_plan *plan)
{
	return plan->output_count + plan->event_count;
}

/* For an output or event that has no row at a place. */
extern const struct evc_count absent_count;

/* Computes a metric from one place's outputs. `elapsed` applies if no input was counted. */
int merge_evaluate(const struct evc_plan *plan, size_t index,
		   const struct evc_merged_count *outputs, uint64_t elapsed,
		   struct evc_metric_value *value);

#endif
