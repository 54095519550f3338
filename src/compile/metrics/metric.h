/* SPDX-License-Identifier: MIT */
/*
 * From the metrics that were asked for to a plan's, in steps:
 *
 *	choose		which definitions the names mean
 *	bind		a formula's names to constants, metrics and events; fold what is constant
 *	link		a formula and those that it refers to into one, without their dead branches
 *	gather		the events of all formulas into groups that fit the counters
 *	threshold	what says whether a value matters, from the events that are counted by then
 */
#ifndef METRIC_H
#define METRIC_H

#include "compiler.h"
#include "constraint.h"
#include "formula_parser.h"
#include "metrics.h"

/* Each metric has a copy of every formula that it refers to, so N metrics may have N * N steps. */
#define MOST_COPIED_STEPS (1 << 20)

/* A metric's definition, and where it was typed or asked for. */
struct named_metric {
	struct metric_definition definition;
	struct evc_span span;	 /* of the name that chose it */
	struct evc_span formula; /* has no text unless the user typed it */
	const char *unavailable;
	struct named_metric *next_core_type; /* the same name on another core type */
	struct named_metric *fallback;	     /* of definition.displaced, or NULL */
	bool is_fallback;
	bool chosen;
	bool is_named;	 /* by its own name, and not as one of a group */
	bool is_default; /* nobody asked for it, so it is dropped if it is unavailable */
};

/* An event that formulas name. All spellings of one encoding share one of these. */
struct metric_event {
	const char *name;
	struct evc_span span;
	VEC(struct draft) parts;
	const struct constraint **constraints; /* by part; NULL for one that needs no counter */
	const char *fault;
	double retire_latency; /* if it has :R, it is this constant and is not counted */
	bool may_exist;	       /* it has a fault only because the target cannot tell */
	bool needs_counters;
	VEC(struct metric_input *) inputs;
	size_t first_ungrouped; /* all inputs before this index are in groups */
	size_t stamp, position; /* in the metric that `stamp` identifies */
};

/* One output of the plan that counts an event for metrics. An event may need one in each group. */
struct metric_input {
	struct metric_event *event;
	struct input_group *group; /* NULL if it is in no group */
	size_t output;		   /* EVC_NONE until it has one */
	struct draft **drafts;
	struct draft *original; /* the part of a typed sum that counts it already, or NULL */
};

/* A definition with its names looked up, for one core type. */
struct bound_formula {
	const struct named_metric *metric;
	struct pmu *pmu;
	formula steps;
	struct value *values;		   /* by step, as far as they are known */
	struct bound_formula **references; /* by step */
	struct metric_event **events;	   /* by step */
	bool *live;
	uint32_t *copies;   /* by step, in the metric that `stamp` identifies */
	unsigned int depth; /* of its references */
	bool is_complete;
	bool is_estimate;		      /* it takes a retire latency from a table */
	const struct pending_metric *pending; /* NULL unless it is a metric of the plan */
	size_t stamp;
	uint32_t result; /* its last step in the metric that `stamp` identifies */
};

/* A metric on its way into the plan. */
struct pending_metric {
	struct metric *compiled;
	const struct named_metric *metric;
	VEC(struct metric_event *) events;
	struct metric_input **inputs; /* by event */
	size_t number;
	size_t counters; /* how many of the events need hardware counters */
};

/* The metrics of one cgroup, or of none. */
struct binder {
	struct compiler *c;
	const struct map *definitions; /* of struct named_metric, by name */
	const char *cgroup;
	struct map bound, literals, events_by_name, events_by_encoding;
	unsigned int depth;
	bool is_lenient; /* a mistake in a catalog's formula makes it unavailable, and no more */
	size_t last_stamp;
	formula linked;	     /* room for the steps of one metric */
	size_t steps_copied; /* by references, for all cgroups so far */
	VEC(struct pending_metric *) pending;
	/* If this is set, it looks an event up, and the name is not compiled. */
	struct metric_event *(*find_event)(struct binder *b, const struct word *name);
	void *context;
};

typedef VEC(struct named_metric *) named_metric_list;

/* metric.c and ratios.c: each adds to c->metrics. */

void compile_metrics(struct compiler *c, const strings *requests);
void add_ratios(struct compiler *c);

/* choose.c */

named_metric_list choose_metrics(struct compiler *c, const strings *requests,
				 struct map *definitions, named_metric_list *known);

/* instances.c */

/* Adds the metric to `list`, or a copy for each chip or core if its formula has a '?'. */
void add_instances(struct compiler *c, struct named_metric *metric, named_metric_list *list);

/* defaults.c */

bool has_default_metrics(struct evc_target *target);
void choose_defaults(struct compiler *c, const struct map *definitions, named_metric_list *metrics);

/* bind.c */

struct bound_formula *bind_metric(struct binder *b, const struct named_metric *metric,
				  struct pmu *pmu);

/* literals.c */

struct value literal_value(struct binder *b, struct pmu *pmu, const struct word *literal,
			   bool is_typed);
struct value cpu_is(struct compiler *c, struct pmu *pmu, const char *id);

/* events.c */

/* A name that is no event gets a fault, or ends the job if `must_exist` is set. */
struct metric_event *event_named(struct binder *b, const struct word *name, struct pmu *pmu,
				 bool must_exist);

/* Returns the one event that has the encodings of these drafts. */
struct metric_event *event_of(struct binder *b, struct draft *const *drafts, size_t count);

/* link.c */

struct pending_metric *link_metric(struct binder *b, const struct named_metric *metric);

/* Adds the metric to the plan. Each of its inputs must have an output by now. */
void publish_metric(struct compiler *c, const struct pending_metric *pending);

/*
 * Links a formula to the outputs that the plan has by now, and adds no event. Its inputs are
 * indexes of outputs, and an event that is not counted is a fault.
 */
formula link_to_outputs(struct binder *b, const struct named_metric *metric, struct pmu *pmu);

/* threshold.c */

/* Gives the published metrics their thresholds, and TopDown's their shares. */
void add_thresholds(struct binder *b, const named_metric_list *known);

/* gather.c */

/* Gives the pending metrics their inputs, and adds the new events and groups to the plan. */
void gather_inputs(struct binder *b);

#endif
