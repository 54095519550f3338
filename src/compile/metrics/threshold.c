// SPDX-License-Identifier: MIT
/* Thresholds, and the shares of TopDown that they judge. Neither adds an event to the plan. */
#include "metric.h"
#include "text.h"

#include <fnmatch.h>

static formula link_threshold(struct binder *b, const struct named_metric *metric, struct pmu *pmu)
{
	struct named_metric *threshold = NEW(&b->c->job->scratch, struct named_metric);

	threshold->span = metric->span;
	threshold->definition = (struct metric_definition){
		.name = metric->definition.name,
		.formula = metric->definition.threshold,
		.scale = 1,
	};
	return link_to_outputs(b, threshold, pmu);
}

static bool is_in_group(struct binder *b, const struct named_metric *metric, const char *glob)
{
	strings groups = text_split(&b->c->job->scratch, metric->definition.groups ?: "", ";");

	FOR_EACH(group, groups)
		if (fnmatch(glob, *group, FNM_CASEFOLD) == 0)
			return true;
	return false;
}

/* TopDown's groups also hold figures that are no shares, and slots that retire are not lost. */
static bool may_be_bottleneck(const struct named_metric *metric, const struct pmu *pmu)
{
	const struct metric_definition *definition = &metric->definition;

	return definition->threshold && !metric->unavailable && *definition->unit == '%' &&
	       (!definition->pmu || definition->pmu == pmu) &&
	       !strstr(definition->name, "retiring");
}

/* As in perf's tables, the children of a share are the group NAME_group. */
static const struct share *shares_of(struct binder *b, const named_metric_list *known,
				     struct pmu *pmu, const char *parent)
{
	struct job *job = b->c->job;
	const char *group = parent ? job_printf(job, "%s_group", parent) : "TopdownL1";
	const struct share *first = NULL, **last = &first;

	FOR_EACH(metric, *known) {
		struct share *share;

		if (!may_be_bottleneck(*metric, pmu) || !is_in_group(b, *metric, group))
			continue;
		*last = share = NEW(&job->result, struct share);
		last = &share->next;
		share->name = arena_strdup(&job->result, (*metric)->definition.name);
		share->value = link_to_outputs(b, *metric, pmu);
		share->threshold = link_threshold(b, *metric, pmu);
		if (!parent)
			share->children = shares_of(b, known, pmu, share->name);
	}
	return first;
}

void add_thresholds(struct binder *b, const named_metric_list *known)
{
	struct arena *scratch = &b->c->job->scratch;
	struct map firsts = { 0 }; /* of struct metric: TopDown's first for each core type */

	FOR_EACH(pending, b->pending) {
		const struct named_metric *metric = (*pending)->metric;
		struct metric *compiled = (*pending)->compiled;
		struct pmu *pmu = metric->definition.pmu;
		struct metric **first;

		if (compiled->view.unavailable)
			continue;
		if (metric->definition.threshold)
			compiled->threshold = link_threshold(b, metric, pmu);
		if (!is_in_group(b, metric, "TopdownL[1-9]"))
			continue;
		first = (struct metric **)map_put(scratch, &firsts, pmu ? pmu->name : "");
		compiled->topdown = *first ? (*first)->topdown : shares_of(b, known, pmu, NULL);
		*first = compiled;
	}
}
