/* SPDX-License-Identifier: MIT */
/* Metrics: formulas over a plan's outputs. EVC_INPUT_METRICS and EVC_RATIOS put them in a plan. */
#ifndef EVC_METRIC_H
#define EVC_METRIC_H

#include <evc/count.h>

EVC_BEGIN_DECLS

enum evc_metric_flag {
	EVC_METRIC_RATIO = 1 << 0,    /* it came of EVC_RATIOS, and was not asked for by name */
	EVC_METRIC_DEFAULT = 1 << 1,  /* it came of the set "default", and was not either */
	EVC_METRIC_ESTIMATE = 1 << 2, /* it takes a retire latency from a table, as a mean */
};

/* A string that does not apply is NULL, but for `unit`. None holds a control character. */
struct evc_metric {
	const char *name;
	const char *unit;
	const char *formula; /* as it was written */
	const char *description;
	const char *unavailable; /* why the target cannot have it; it then has no inputs */
	const char *pmu;	 /* the kind of core that it is about, where there are several */
	const char *cgroup;
	const size_t *inputs; /* indexes of outputs */
	size_t input_count;
	/* The output, of its inputs, that it says most about; or EVC_NONE. */
	EVC_RENAMED(size_t, main_output, beside);
	struct evc_span span;
	uint32_t flags;	       /* enum evc_metric_flag */
	const char *threshold; /* a formula that holds when the value matters */
	size_t input;	       /* the index of the plan's input that names it; or EVC_NONE */
};

/* In the order that they were asked for. The getter returns NULL past the last. */
EVC_API size_t evc_plan_metric_count(const struct evc_plan *plan);
EVC_API const struct evc_metric *evc_plan_metric(const struct evc_plan *plan, size_t index);

enum evc_threshold {
	EVC_THRESHOLD_UNKNOWN, /* there is none, or it needs a count that is missing */
	EVC_THRESHOLD_WITHIN,
	EVC_THRESHOLD_EXCEEDED,
};

struct evc_metric_value {
	size_t size;
	double value;	    /* in the metric's unit; NaN if there is a reason */
	const char *reason; /* why it has no value, or NULL; it lives as long as the plan */
	/* The output of which `reason` is said ("was not counted"), or EVC_NONE. */
	EVC_RENAMED(size_t, failed_output, culprit);
	uint32_t flags; /* the enum evc_count_flag bits that it takes from its inputs */
	uint32_t reserved;
	uint32_t threshold; /* enum evc_threshold */
};

/*
 * Computes a metric. `counts` has one for each of its inputs, in their order, and `elapsed` is in
 * nanoseconds. The counts may be of the caller's making: only `state`, `flags`, `scaled`,
 * `running`, the sign of `value` and, for aggr_nr(), `cpu_count` are read. Set `value->size` first.
 * A metric with no value is no failure. A threshold that depends on other outputs is unknown.
 */
EVC_API int evc_metric_evaluate(const struct evc_plan *plan, size_t index,
				const struct evc_count *const *counts, uint64_t elapsed,
				struct evc_metric_value *value);

struct evc_metric_counts {
	size_t size;
	/* A count, or NULL, for each output of the plan. A threshold may use any of them. */
	const struct evc_count *const *outputs;
	uint64_t elapsed; /* in nanoseconds */
	/* For the mean of several runs, each output's `scaled` with its fraction; or NULL. */
	const double *means;
};

/* The same, with counts by output. */
EVC_API int evc_metric_evaluate_with(const struct evc_plan *plan, size_t index,
				     const struct evc_metric_counts *counts,
				     struct evc_metric_value *value);

/* The same from the session's last read, at one of its places. */
EVC_API int evc_session_metric(const struct evc_session *session, size_t place, size_t index,
			       struct evc_metric_value *value);

/* The names are those of metrics, and live as long as the plan. The shares are in percent. */
struct evc_bottleneck {
	size_t size;
	const char *name; /* the largest share of level 1 that exceeds its threshold, or NULL */
	double share;
	const char *child; /* the largest of its parts that does, or NULL */
	double child_share;
};

/*
 * Finds TopDown's bottleneck on the kind of core, and in the cgroup, of the metric at `index`.
 * There is none if that is not one of TopDown's, or if a share to compare has no value. Retiring
 * is never one. Set `bottleneck->size` first.
 */
EVC_API int evc_metric_bottleneck(const struct evc_plan *plan, size_t index,
				  const struct evc_metric_counts *counts,
				  struct evc_bottleneck *bottleneck);

EVC_END_DECLS

#endif
