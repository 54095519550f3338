/* SPDX-License-Identifier: MIT */
/*
 * From the metrics that were asked for to a plan's, in steps:
 *
 *	choose		which definitions the names mean
 *	bind		a formula's names to constants, metrics and events; fold what is constant
 *	link		a formula and those that it refers to into one, without their dead branches
 *	gather		the events of all formulas into groups that fit the counters
 */
#ifndef METRIC_H
#define METRIC_H

#include "compiler.h"
#include "constraint.h"
#include "formula_parser.h"
#include "metrics.h"

/* Each metric has a copy of every formula that it refers to, so N metrics may have N * N steps. */
#define MOST_COPIED_STEPS (1 << 20)

/* A definition, and where it was typed or asked for. */
struct choice {
	struct metric_definition definition;
	struct evc_span span;	 /* of the name that chose it */
	struct evc_span formula; /* has no text unless the user typed it */
	const char *unavailable;
	struct choice *namesake; /* for another core type */
	bool chosen;
	bool is_default; /* nobody asked for it, so it is dropped if it is unavailable */
};

/* An event that formulas name. All spellings of one encoding have one input. */
struct input {
	const char *name;
	struct evc_span span;
	VEC(struct draft) parts;
	const struct constraint **constraints; /* by part; NULL for one that needs no counter */
	const char *fault;
	bool may_exist; /* though it has a fault, as the target does not tell */
	bool needs_counters;
	VEC(struct seat *) seats;
	size_t first_alone;    /* no seat before this one counts alone */
	size_t mark, position; /* in the metric that `mark` stands for */
};

/* An input as one output of the plan. */
struct seat {
	struct input *input;
	struct bundle *bundle; /* NULL if it counts alone */
	size_t output;	       /* EVC_NONE until it has one */
	struct draft **drafts;
	struct draft *original; /* the part of a typed sum that counts it already, or NULL */
};

/* A definition with its names looked up, for one core type. */
struct bound {
	const struct choice *choice;
	struct pmu *pmu;
	formula steps;
	struct value *values;	   /* by step, as far as they are known */
	struct bound **references; /* by step */
	struct input **inputs;	   /* by step */
	bool *live;
	uint32_t *copies;   /* by step, in the metric that `mark` stands for */
	unsigned int depth; /* of its references */
	bool is_whole;
	size_t mark;
	uint32_t result; /* its last step in the metric that `mark` stands for */
};

/* A metric on its way into the plan. */
struct pending {
	struct metric *metric;
	const struct choice *choice;
	VEC(struct input *) inputs;
	struct seat **seats; /* by input */
	size_t number;
	size_t counters; /* how many of the inputs need some */
};

/* The metrics of one cgroup, or of none. */
struct binder {
	struct compiler *c;
	const struct map *definitions; /* of struct choice, by name */
	const char *cgroup;
	struct map bound, literals, inputs_by_name, inputs_by_encoding;
	unsigned int depth;
	size_t marks;
	formula linked;	     /* room for the steps of one metric */
	size_t steps_copied; /* by references, for all cgroups so far */
	VEC(struct pending *) pending;
	/* In place of compiling the name, if it is set. */
	struct input *(*find_input)(struct binder *b, const struct word *name);
	void *context;
};

typedef VEC(struct choice *) choice_list;

/* metric.c and ratios.c: each adds to c->metrics. */

void compile_metrics(struct compiler *c, const strings *requests);
void add_ratios(struct compiler *c);

/* choose.c */

choice_list choose_metrics(struct compiler *c, const strings *requests, struct map *definitions);

/* defaults.c */

bool has_default_metrics(struct evc_target *target);
void choose_defaults(struct compiler *c, const struct map *definitions, choice_list *choices);

/* bind.c */

struct bound *bind_metric(struct binder *b, const struct choice *choice, struct pmu *pmu);

/* literals.c */

struct value literal_value(struct binder *b, struct pmu *pmu, const struct word *literal,
			   bool is_typed);
struct value cpu_is(struct compiler *c, struct pmu *pmu, const char *id);

/* inputs.c */

/* A name that is no event has a fault; if it `must_exist`, it ends the job. */
struct input *input_named(struct binder *b, const struct word *name, struct pmu *pmu,
			  bool must_exist);

/* The one input with the encodings of these drafts. */
struct input *input_of(struct binder *b, struct draft *const *drafts, size_t count);

/* link.c */

struct pending *link_metric(struct binder *b, const struct choice *choice);

/* Once each input has its seat, and each seat its output. */
void publish_metric(struct compiler *c, const struct pending *pending);

/* gather.c */

/* Seats the inputs of all pending metrics, and adds their events and groups to the plan. */
void gather_inputs(struct binder *b);

#endif
