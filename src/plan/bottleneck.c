// SPDX-License-Identifier: MIT
/* From counts to TopDown's bottleneck. */
#include "plan.h"

/* Returns NULL if none exceeds its threshold, or if one has no value: that may be the largest. */
static const struct share *largest_exceeding(struct job *job, const struct share *first,
					     const struct evc_count *const *outputs,
					     uint64_t elapsed, double *percent)
{
	const struct share *largest = NULL;
	double most = 0;

	for (const struct share *share = first; share; share = share->next) {
		struct value value = value_from_outputs(job, &share->value, outputs, elapsed);
		struct value exceeds = value_from_outputs(job, &share->threshold, outputs, elapsed);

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
		 const struct evc_count *const *outputs, uint64_t elapsed,
		 struct evc_bottleneck *theirs)
{
	struct evc_bottleneck ours = { .size = theirs->size };
	const struct share *share = largest_exceeding(job, level_1, outputs, elapsed, &ours.share);

	if (share) {
		ours.name = share->name;
		share = largest_exceeding(job, share->children, outputs, elapsed,
					  &ours.child_share);
		ours.child = share ? share->name : NULL;
	}
	memset(theirs, 0, ours.size);
	memcpy(theirs, &ours, MIN(ours.size, sizeof(ours)));
}

int evc_metric_bottleneck(const struct evc_plan *plan, size_t index,
			  const struct evc_count *const *outputs, uint64_t elapsed,
			  struct evc_bottleneck *bottleneck)
{
	struct job job;

	if (index >= plan->metric_count || bottleneck->size < sizeof(bottleneck->size))
		return EVC_INVALID;
	JOB_TRY(&job, NULL)
		find(&job, plan->metrics[index]->topdown, outputs, elapsed, bottleneck);
	return job_end(&job);
}
