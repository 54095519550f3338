// SPDX-License-Identifier: MIT
/* The metrics and their groups. */
#include "metrics.h"
#include "lister.h"
#include "text.h"

#include <stdlib.h>

struct listed_group {
	const char *name;
	strings metrics;
	struct map members;
};

struct listed_groups {
	struct map by_name;
	VEC(struct listed_group *) all;
};

static const char *const *null_terminated(struct lister *l, strings names)
{
	PUSH(l->arena, names, NULL);
	return names.at;
}

static void add_to_group(struct lister *l, struct listed_groups *groups, const char *name,
			 const char *metric)
{
	struct arena *scratch = &l->job->scratch;
	void **slot = map_put(scratch, &groups->by_name, text_lower(scratch, name));
	struct listed_group *group = *slot;

	if (!group) {
		*slot = group = NEW(scratch, struct listed_group);
		group->name = name;
		PUSH(scratch, groups->all, group);
	}
	if (map_add(scratch, &group->members, metric))
		PUSH(l->arena, group->metrics, metric);
}

static void offer_metric(struct lister *l, struct listed_groups *groups,
			 const struct metric_definition *metric)
{
	strings names = text_split(l->arena, metric->groups ?: "", ";");
	const char *name = arena_strdup(l->arena, metric->name);

	FOR_EACH(group, names)
		add_to_group(l, groups, *group, name);
	offer(l, &(struct evc_entry){
			 .kind = EVC_ENTRY_METRIC,
			 .name = name,
			 .pmu = metric->pmu ? arena_strdup(l->arena, metric->pmu->name) : NULL,
			 .description = arena_strdup(l->arena, metric->description),
			 .unit = arena_strdup(l->arena, metric->unit),
			 .scale = metric->scale,
			 .formula = arena_strdup(l->arena, metric->formula),
			 .threshold = arena_strdup(l->arena, metric->threshold),
			 .groups = null_terminated(l, names),
		 });
}

static int by_name(const void *a, const void *b)
{
	return strcasecmp((*(struct listed_group *const *)a)->name,
			  (*(struct listed_group *const *)b)->name);
}

void list_metrics(struct lister *l)
{
	definition_list metrics = target_metrics(l->target);
	struct listed_groups groups = { 0 };

	FOR_EACH(metric, metrics)
		if (!metric->unavailable && wants_pmu(l, metric->pmu))
			offer_metric(l, &groups, metric);
	SORT(groups.all, by_name);
	FOR_EACH(group, groups.all)
		offer(l, &(struct evc_entry){ .kind = EVC_ENTRY_METRIC_GROUP,
					      .name = (*group)->name,
					      .metrics = null_terminated(l, (*group)->metrics) });
}
