/* SPDX-License-Identifier: MIT */
/*
 * Merging the counts of several intervals, runs or passes of one plan. For the mean of runs:
 *
 *	evc_merge_new, evc_merge_add_session after each run, evc_merge_mean, evc_merge_output
 *
 * A merge keeps sums, so it does not grow with the number of additions. One thread at a time may
 * use it.
 */
#ifndef EVC_MERGE_H
#define EVC_MERGE_H

#include <evc/metric.h>

EVC_BEGIN_DECLS

struct evc_merge;

/* The plan must outlive the merge. */
EVC_API int evc_merge_new(const struct evc_plan *plan, struct evc_diags *diags,
			  struct evc_merge **merge);
EVC_API void evc_merge_free(struct evc_merge *merge);

/*
 * Each of the next three calls adds one interval, run or pass of the merge's plan, and copies what
 * it needs. It ends the merge's views. If it fails, it has added no number.
 */

/* Adds the session's last read, but not the events that its options left out. */
EVC_API int evc_merge_add_session(struct evc_merge *merge, const struct evc_session *session,
				  struct evc_diags *diags);

/* Adds the result of another merge, such as a run that was counted in intervals or in passes. */
EVC_API int evc_merge_add_merge(struct evc_merge *merge, const struct evc_merge *other,
				struct evc_diags *diags);

struct evc_counts {
	size_t size;
	const struct evc_place *const *places; /* no two are the same */
	size_t place_count;
	/*
	 * For each place in turn, a count for each of the plan's outputs, or events. A list, a
	 * count in it, and a count's name and notes may be NULL.
	 */
	const struct evc_count *const *outputs, *const *events;
	/* NULL for a pass that was never run: its counts give only their states and notes. */
	const struct evc_times *times;
	size_t place_size; /* sizeof(struct evc_place); with 0, members from `node` on are -1 */
};

/* Adds counts of the caller's making. */
EVC_API int evc_merge_add_counts(struct evc_merge *merge, const struct evc_counts *counts,
				 struct evc_diags *diags);

/*
 * Each of the next three calls computes the views from all that has been added; until then the
 * getters find no place. More may be added afterwards.
 */

/*
 * The total of intervals. A gauge has its last level, and a count that missed an interval is
 * EVC_COUNT_PARTIAL. `times` are those of the whole run, or NULL for the sum of the intervals'.
 * With `command_has_ended`, they also give user_time and system_time where no interval had them.
 */
EVC_API int evc_merge_total(struct evc_merge *merge, const struct evc_times *times,
			    bool command_has_ended, struct evc_diags *diags);

/* The mean of runs. A count's mean is of the runs that counted it; a note tells if some did not. */
EVC_API int evc_merge_mean(struct evc_merge *merge, struct evc_diags *diags);

/* One run made of passes, which counted different events. Its times are the passes' means. */
EVC_API int evc_merge_passes(struct evc_merge *merge, struct evc_diags *diags);

/* The places of all additions, in ascending order. Returns NULL past the last. */
EVC_API const struct evc_place *evc_merge_place(const struct evc_merge *merge, size_t place);

/* A spread is the standard error of a mean, divided by that mean. A total has none, and says 0. */
struct evc_merged_count {
	const struct evc_count *count; /* EVC_COUNT_NO_ROW if no addition had it at this place */
	double fraction;	       /* a mean is exactly count->scaled plus this */
	double spread;
	uint64_t elapsed; /* the nanoseconds that the count took, for its rate */
	size_t counted;	  /* how many of the additions counted it */
	size_t pass;	  /* that it comes from, numbered from 1; 0 if there were no passes */
};

/* By the index in the plan; NULL past the last. */
EVC_API const struct evc_merged_count *evc_merge_output(const struct evc_merge *merge, size_t place,
							size_t index);
EVC_API const struct evc_merged_count *evc_merge_event(const struct evc_merge *merge, size_t place,
						       size_t index);

/*
 * Computes a metric from the merged counts, as perf does. Set `value->size` first. `*spread` is
 * that of the values which the metric had in each run. `spread` may be NULL.
 */
EVC_API int evc_merge_metric(const struct evc_merge *merge, size_t place, size_t index,
			     struct evc_metric_value *value, double *spread);

struct evc_merged_times {
	const struct evc_times *times;
	double elapsed_spread;
	size_t count; /* of the additions that had times */
};

EVC_API const struct evc_merged_times *evc_merge_times(const struct evc_merge *merge);

EVC_END_DECLS

#endif
