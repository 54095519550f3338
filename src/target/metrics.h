/* SPDX-License-Identifier: MIT */
/* The metrics that catalogs define. */
#ifndef METRICS_H
#define METRICS_H

#include "pmu.h"

/* Its strings last as long as the job, and hold no control character. */
struct metric_definition {
	const char *name, *formula;
	const char *unit;	 /* "" if it has none */
	double scale;		 /* the formula's value times this is in `unit` */
	const char *groups;	 /* with ';' between them, or NULL */
	const char *description; /* or NULL */
	const char *main_event;	 /* the event whose row shows it, or NULL for its first */
	const char *unavailable; /* why this CPU has no formula for it, or NULL */
	struct pmu *pmu;	 /* the core type that it is for, if there are several; else NULL */
	bool ungrouped;		 /* its events are to be counted apart, even if they fit together */
	const char *threshold;	 /* or NULL */
	const struct metric_definition *displaced; /* TopDown's, by this one; or NULL */
};

/* In the job's scratch memory. */
typedef VEC(struct metric_definition) definition_list;

/* The user's catalogs come first. A name appears once for each `pmu`, ignoring case. */
definition_list target_metrics(struct evc_target *target);

/* The metrics that every CPU has, which use only generic events. Reads nothing from the machine. */
definition_list common_metrics(struct evc_target *target);

/* The models that have a metric or group of that name, as in "skylakex and amdzen4"; or NULL. */
const char *models_with_metric(struct evc_target *target, const char *name);

/*
 * The same for repeated lookups. `index` starts empty, and is filled in the job's scratch memory.
 */
const char *models_with_metric_indexed(struct evc_target *target, const char *name,
				       struct map *index);

#endif
