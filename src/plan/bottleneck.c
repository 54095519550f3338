// SPDX-License-Identifier: MIT
/* From counts to TopDown's bottleneck. */
#include "plan.h"

/* Returns NULL if none exceeds its threshold, or if one has no value: that may be the largest. */
static const struct share *largest_exceeding(struct job *job, const struct share *first,
					     const struct evc_metric_counts *counts,
					     double *percent)
{
	const struct share *largest = NULL;
	double most = 0;

	for (const struct share *share = first; share; share = share->next) {
		struct value value = value_from_outputs(job, &share->value, counts);
		struct value exceeds = value_from_outputs(job, &share->threshold, counts);

		if (value.fault)
			return NULL;
		if (!exceeds.fault && exceeds.number != 0 && value.number > most) {
			largest = share;
			most = value.number;
		}
	}
	*percent = most;
	return largest;
}

static void find(struct job *job, const struct share *level_1,
		 const struct evc_metric_counts *their_counts, struct evc_bottleneck *theirs)
{
	const struct evc_metric_counts counts = import_metric_counts(job, their_counts);
	struct evc_bottleneck ours = { .size = theirs->size };
	const struct share *share = largest_exceeding(job, level_1, &counts, &ours.share);

	if (share) {
		ours.name = share->name;
		share = largest_exceeding(job, share->children, &counts, &ours.child_share);
		ours.child = share ? share->name : NULL;
	}
	memset(theirs, 0, ours.size);
	memcpy(theirs, &ours, MIN(ours.size, sizeof(ours)));
}

int evc_metric_bottleneck(const struct evc_plan *plan, size_t index,
			  const struct evc_metric_counts *counts, struct evc_bottleneck *bottleneck)
{
	struct job job;

	if (index >= plan->metric_count || bottleneck->size < sizeof(bottleneck->size))
		return EVC_INVALID;
	JOB_TRY(&job, NULL)
		find(&job, plan->metrics[index]->topdown, counts, bottleneck);
	return job_end(&job);
}
