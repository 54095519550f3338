// SPDX-License-Identifier: MIT
/* The metrics and their groups. */
#include "metrics.h"
#include "lister.h"
#include "text.h"

#include <stdlib.h>

struct metric_group {
	const char *name;
	strings metrics;
	struct map members;
};

struct metric_groups {
	struct map by_name;
	VEC(struct metric_group *) all;
};

static const char *const *ended(struct lister *l, strings names)
{
	PUSH(l->arena, names, NULL);
	return names.at;
}

static void enrol(struct lister *l, struct metric_groups *groups, const char *name,
		  const char *metric)
{
	struct arena *scratch = &l->job->scratch;
	void **slot = map_put(scratch, &groups->by_name, text_lower(scratch, name));
	struct metric_group *group = *slot;

	if (!group) {
		*slot = group = NEW(scratch, struct metric_group);
		group->name = name;
		PUSH(scratch, groups->all, group);
	}
	if (map_add(scratch, &group->members, metric))
		PUSH(l->arena, group->metrics, metric);
}

static void offer_metric(struct lister *l, struct metric_groups *groups,
			 const struct metric_definition *metric)
{
	strings names = text_split(l->arena, metric->groups ?: "", ";");
	const char *name = arena_strdup(l->arena, metric->name);

	FOR_EACH(group, names)
		enrol(l, groups, *group, name);
	offer(l, &(struct evc_entry){
			 .kind = EVC_ENTRY_METRIC,
			 .name = name,
			 .pmu = metric->pmu ? arena_strdup(l->arena, metric->pmu->name) : NULL,
			 .description = arena_strdup(l->arena, metric->description),
			 .unit = arena_strdup(l->arena, metric->unit),
			 .scale = metric->scale,
			 .formula = arena_strdup(l->arena, metric->formula),
			 .groups = ended(l, names),
		 });
}

static int by_name(const void *a, const void *b)
{
	return strcasecmp((*(struct metric_group *const *)a)->name,
			  (*(struct metric_group *const *)b)->name);
}

void list_metrics(struct lister *l)
{
	definition_list metrics = target_metrics(l->target);
	struct metric_groups groups = { 0 };

	FOR_EACH(metric, metrics)
		if (!metric->unavailable && wants_pmu(l, metric->pmu))
			offer_metric(l, &groups, metric);
	SORT(groups.all, by_name);
	FOR_EACH(group, groups.all)
		offer(l, &(struct evc_entry){ .kind = EVC_ENTRY_METRIC_GROUP,
					      .name = (*group)->name,
					      .metrics = ended(l, (*group)->metrics) });
}
