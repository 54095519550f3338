// SPDX-License-Identifier: MIT
/* From counts to a metric's value. */
#include "plan.h"

#include <math.h>

#define TAKEN_FROM_INPUTS                                                                      \
	(EVC_COUNT_SCALED | EVC_COUNT_UNSCALED | EVC_COUNT_SYSTEM_WIDE | EVC_COUNT_USER_ONLY | \
	 EVC_COUNT_SOME_CPUS | EVC_COUNT_NO_ROW)

size_t evc_plan_metric_count(const struct evc_plan *plan)
{
	return plan->metric_count;
}

const struct evc_metric *evc_plan_metric(const struct evc_plan *plan, size_t index)
{
	return index < plan->metric_count ? &plan->metrics[index]->view : NULL;
}

static const char *fault_of(const struct evc_count *count)
{
	static const char *const faults[] = {
		[EVC_NOT_COUNTED] = "was not counted",
		[EVC_NOT_SUPPORTED] = "is not supported",
		[EVC_NOT_PERMITTED] = "is not permitted",
	};

	if (count->state != EVC_COUNTED)
		return faults[(size_t)count->state < ARRAY_SIZE(faults) ? count->state
									: EVC_NOT_COUNTED];
	return count->flags & EVC_COUNT_PARTIAL ? "lacks a part of its sum" : NULL;
}

static bool is_on_some_cpus(const struct evc_count *count)
{
	return count->flags & EVC_COUNT_SOME_CPUS && count->running;
}

/*
 * A count from only some CPUs is not scaled, so such inputs are scaled here to the longest running
 * time among them.
 */
static struct value *input_values(struct job *job, const struct evc_metric *metric,
				  const struct evc_count *const *counts, const double *means,
				  uint32_t *flags)
{
	struct value *values = NEW_ARRAY(&job->scratch, struct value, metric->input_count);
	uint64_t longest = 0;

	for (size_t i = 0; i < metric->input_count; i++)
		if (is_on_some_cpus(counts[i]))
			longest = MAX(longest, counts[i]->running);
	for (size_t i = 0; i < metric->input_count; i++) {
		values[i] = (struct value){ means ? means[i] : (double)counts[i]->scaled,
					    fault_of(counts[i]), i + 1 };
		*flags |= counts[i]->flags & TAKEN_FROM_INPUTS;
		if (is_on_some_cpus(counts[i]) && counts[i]->running < longest) {
			values[i].number *= (double)longest / (double)counts[i]->running;
			*flags |= EVC_COUNT_SCALED;
		}
	}
	return values;
}

static struct value run(struct job *job, const formula *steps, const struct value *inputs,
			uint64_t elapsed)
{
	struct value *values = NEW_ARRAY(&job->scratch, struct value, steps->count),
		     *value = values;

	FOR_EACH(step, *steps) {
		if (step->operation == OP_NUMBER)
			value->number = step->number;
		else if (step->operation == OP_FAULT)
			value->fault = step->fault;
		else if (step->operation == OP_INPUT)
			*value = inputs[step->input];
		else if (step->operation == OP_DURATION)
			value->number = (double)elapsed / 1e9;
		else
			*value = step_value(step, values);
		value++;
	}
	return value[-1];
}

static void evaluate(struct job *job, const struct metric *metric,
		     const struct evc_count *const *counts, const double *means, uint64_t elapsed,
		     struct evc_metric_value *theirs)
{
	struct evc_metric_value ours = { .size = theirs->size, .failed_output = EVC_NONE };
	struct value result;

	if (theirs->size < sizeof(theirs->size))
		job_abort(job, EVC_INVALID);
	result = run(job, &metric->steps,
		     input_values(job, &metric->view, counts, means, &ours.flags), elapsed);
	ours.value = result.fault ? NAN : result.number;
	ours.reason = result.fault;
	if (result.fault && result.failed_input)
		ours.failed_output = metric->view.inputs[result.failed_input - 1];
	memset(theirs, 0, ours.size);
	memcpy(theirs, &ours, MIN(ours.size, sizeof(ours)));
}

void metric_evaluate(struct job *job, const struct metric *metric,
		     const struct evc_count *const *counts, uint64_t elapsed,
		     struct evc_metric_value *theirs)
{
	evaluate(job, metric, counts, NULL, elapsed, theirs);
}

int evc_metric_evaluate_means(const struct evc_plan *plan, size_t index,
			      const struct evc_count *const *counts, const double *means,
			      uint64_t elapsed, struct evc_metric_value *value)
{
	struct job job;

	if (index >= plan->metric_count)
		return EVC_INVALID;
	JOB_TRY(&job, NULL)
		evaluate(&job, plan->metrics[index], counts, means, elapsed, value);
	return job_end(&job);
}

int evc_metric_evaluate(const struct evc_plan *plan, size_t index,
			const struct evc_count *const *counts, uint64_t elapsed,
			struct evc_metric_value *value)
{
	return evc_metric_evaluate_means(plan, index, counts, NULL, elapsed, value);
}
