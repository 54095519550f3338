/* SPDX-License-Identifier: MIT */
#ifndef PLAN_H
#define PLAN_H

#include "attr.h"
#include "formula.h"

#include <evc/metric.h>

/* A share of TopDown's slots, and the shares that it divides into. */
struct share {
	const char *name;
	formula value, threshold; /* their inputs are indexes of outputs */
	const struct share *children, *next;
};

struct metric {
	struct evc_metric view;
	formula steps;
	formula threshold;	     /* its inputs are indexes of outputs; it may have no steps */
	const struct share *topdown; /* level 1, if this is a metric of TopDown */
};

#define DEFAULT_FREQUENCY 4000 /* of samples, in Hz, for an event that is given no rate */

struct evc_plan {
	struct arena arena;
	struct evc_event **events;
	struct evc_output **outputs;
	struct metric **metrics;
	size_t event_count, output_count, metric_count;
	const struct input_text *input_texts; /* for the diagnostics of later jobs */
};

/* Begins a job about `plan`, whose diagnostics can then tell which input a span is in. */
#define PLAN_JOB_TRY(job, plan, diags)            \
	job_begin(job, diags);                    \
	(job)->input_texts = (plan)->input_texts; \
	if (setjmp((job)->escape) == 0)

/* How many events the one at `leader` leads, itself included. */
size_t plan_group_size(const struct evc_plan *plan, size_t leader);

/* The event's attr without what only sampling uses, such as an alias's period. */
struct evc_attr counting_attr(const struct evc_event *event);

/* The caller's counts, from any release. */
struct evc_metric_counts import_metric_counts(struct job *job,
					      const struct evc_metric_counts *theirs);

/* Of a formula whose inputs are indexes of outputs. */
struct value value_from_outputs(struct job *job, const formula *steps,
				const struct evc_metric_counts *counts);

/* As evc_metric_evaluate_with(). */
void metric_evaluate(struct job *job, const struct metric *metric,
		     const struct evc_metric_counts *counts, struct evc_metric_value *value);

#endif
