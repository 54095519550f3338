/* SPDX-License-Identifier: MIT */
#ifndef PLAN_H
#define PLAN_H

#include "attr.h"
#include "formula.h"

#include <evc/metric.h>

struct metric {
	struct evc_metric view;
	formula steps;
};

#define DEFAULT_FREQUENCY 4000 /* of samples, in Hz, for an event that is given no rate */

struct evc_plan {
	struct arena arena;
	struct evc_event **events;
	struct evc_output **outputs;
	struct metric **metrics;
	size_t event_count, output_count, metric_count;
};

/* How many events the one at `leader` leads, itself included. */
size_t plan_group_size(const struct evc_plan *plan, size_t leader);

/* The event's attr without what only sampling uses, such as an alias's period. */
struct evc_attr counting_attr(const struct evc_event *event);

/* As evc_metric_evaluate(). */
void metric_evaluate(struct job *job, const struct metric *metric,
		     const struct evc_count *const *counts, uint64_t elapsed,
		     struct evc_metric_value *value);

#endif
