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
	if (count->flags & EVC_COUNT_PART_TIME)
		return "was switched on for only a part of the time";
	return count->flags & EVC_COUNT_PARTIAL ? "lacks a part of its sum" : NULL;
}

static bool is_on_some_cpus(const struct evc_count *count)
{
	return count->flags & EVC_COUNT_SOME_CPUS && count->running;
}

/*
 * The counts that a formula's inputs index. A program may have made them before the struct grew, so
 * no member after `cpu_count` is there to read.
 */
struct inputs {
	const struct evc_count *const *counts;
	const double *means; /* or NULL */
	uint64_t elapsed;
};

static bool is_input(const struct step *step)
{
	return step->operation == OP_INPUT || step->operation == OP_INPUT_CPUS;
}

static const struct evc_count *count_at(const struct inputs *inputs, size_t index)
{
	static const struct evc_count missing = { .state = EVC_NOT_COUNTED };

	return (index == EVC_NONE ? NULL : inputs->counts[index]) ?: &missing;
}

/*
 * A count from only some CPUs is not scaled, so such inputs are scaled here to the longest running
 * time among them.
 */
static struct value input_value(const struct inputs *inputs, const struct step *step,
				uint64_t longest, uint32_t *flags)
{
	const struct evc_count *count = count_at(inputs, step->input);
	struct value value = { .fault = fault_of(count), .failed_input = step->input + 1 };

	*flags |= count->flags & TAKEN_FROM_INPUTS;
	if (value.fault || step->operation == OP_INPUT_CPUS) {
		value.number = value.fault ? 0 : (double)MAX(count->cpu_count, 1);
		return value;
	}
	value.number = inputs->means ? inputs->means[step->input] : (double)count->scaled;
	if (count->value < 0)
		value.number = -value.number;
	if (is_on_some_cpus(count) && count->running < longest) {
		value.number *= (double)longest / (double)count->running;
		*flags |= EVC_COUNT_SCALED;
	}
	return value;
}

static struct value run(struct job *job, const formula *steps, const struct inputs *inputs,
			uint32_t *flags)
{
	struct value *values = NEW_ARRAY(&job->scratch, struct value, steps->count),
		     *value = values;
	uint64_t longest = 0;

	FOR_EACH(step, *steps)
		if (is_input(step) && is_on_some_cpus(count_at(inputs, step->input)))
			longest = MAX(longest, count_at(inputs, step->input)->running);
	FOR_EACH(step, *steps) {
		if (step->operation == OP_NUMBER)
			value->number = step->number;
		else if (step->operation == OP_FAULT)
			value->fault = step->fault;
		else if (is_input(step))
			*value = input_value(inputs, step, longest, flags);
		else if (step->operation == OP_DURATION)
			value->number = (double)inputs->elapsed / 1e9;
		else
			*value = step_value(step, values);
		value++;
	}
	return value[-1];
}

struct value value_from_outputs(struct job *job, const formula *steps,
				const struct evc_metric_counts *counts)
{
	return run(job, steps, &(struct inputs){ counts->outputs, counts->means, counts->elapsed },
		   &(uint32_t){ 0 });
}

static size_t input_of_output(const struct evc_metric *metric, size_t output)
{
	for (size_t i = 0; i < metric->input_count; i++)
		if (metric->inputs[i] == output)
			return i;
	return EVC_NONE;
}

static struct value threshold_from_inputs(struct job *job, const struct metric *metric,
					  const struct inputs *inputs)
{
	formula steps = metric->threshold;

	steps.at = arena_copy(&job->scratch, steps.at, steps.count * sizeof(*steps.at));
	FOR_EACH(step, steps)
		if (is_input(step))
			step->input = input_of_output(&metric->view, step->input);
	return run(job, &steps, inputs, &(uint32_t){ 0 });
}

/* `all` may be NULL. */
static void evaluate(struct job *job, const struct metric *metric, const struct inputs *inputs,
		     const struct evc_metric_counts *all, struct evc_metric_value *theirs)
{
	struct evc_metric_value ours = { .size = theirs->size, .failed_output = EVC_NONE };
	struct value result;

	if (theirs->size < sizeof(theirs->size))
		job_abort(job, EVC_INVALID);
	result = run(job, &metric->steps, inputs, &ours.flags);
	ours.value = result.fault ? NAN : result.number;
	ours.reason = result.fault;
	if (result.fault && result.failed_input)
		ours.failed_output = metric->view.inputs[result.failed_input - 1];
	if (!result.fault && metric->threshold.count) {
		result = all ? value_from_outputs(job, &metric->threshold, all)
			     : threshold_from_inputs(job, metric, inputs);
		if (!result.fault)
			ours.threshold =
				result.number != 0 ? EVC_THRESHOLD_EXCEEDED : EVC_THRESHOLD_WITHIN;
	}
	memset(theirs, 0, ours.size);
	memcpy(theirs, &ours, MIN(ours.size, sizeof(ours)));
}

void metric_evaluate(struct job *job, const struct metric *metric,
		     const struct evc_metric_counts *all, struct evc_metric_value *theirs)
{
	size_t count = metric->view.input_count;
	const struct evc_count **counts = NEW_ARRAY(&job->scratch, const struct evc_count *, count);
	double *means = all->means ? NEW_ARRAY(&job->scratch, double, count) : NULL;

	for (size_t i = 0; i < count; i++) {
		counts[i] = all->outputs[metric->view.inputs[i]];
		if (means)
			means[i] = all->means[metric->view.inputs[i]];
	}
	evaluate(job, metric, &(struct inputs){ counts, means, all->elapsed }, all, theirs);
}

struct evc_metric_counts import_metric_counts(struct job *job,
					      const struct evc_metric_counts *theirs)
{
	struct evc_metric_counts counts;

	job_import(job, &counts, sizeof(counts), theirs);
	if (!counts.outputs)
		job_abort(job, EVC_INVALID);
	return counts;
}

int evc_metric_evaluate_with(const struct evc_plan *plan, size_t index,
			     const struct evc_metric_counts *counts, struct evc_metric_value *value)
{
	struct job job;

	if (index >= plan->metric_count)
		return EVC_INVALID;
	JOB_TRY(&job, NULL) {
		struct evc_metric_counts ours = import_metric_counts(&job, counts);

		metric_evaluate(&job, plan->metrics[index], &ours, value);
	}
	return job_end(&job);
}

int evc_metric_evaluate(const struct evc_plan *plan, size_t index,
			const struct evc_count *const *counts, uint64_t elapsed,
			struct evc_metric_value *value)
{
	struct job job;

	if (index >= plan->metric_count)
		return EVC_INVALID;
	JOB_TRY(&job, NULL)
		evaluate(&job, plan->metrics[index], &(struct inputs){ counts, NULL, elapsed },
			 NULL, value);
	return job_end(&job);
}
