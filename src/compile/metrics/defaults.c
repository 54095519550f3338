// SPDX-License-Identifier: MIT
/* The default metrics: those that PERF_METRICS provides without using a counter. */
#include "metric.h"

#define LEVEL_1 "topdown-retiring"
#define LEVEL_2 "topdown-heavy-ops"

/*
 * These are listed by name, because an imported catalog's groups hold more metrics. On a core that
 * lacks the level's event, the metric would take counters from the default events.
 */
static const struct {
	const char *name, *event;
} defaults[] = {
	{ "tma_backend_bound", LEVEL_1 },      { "tma_bad_speculation", LEVEL_1 },
	{ "tma_frontend_bound", LEVEL_1 },     { "tma_retiring", LEVEL_1 },
	{ "tma_core_bound", LEVEL_2 },	       { "tma_memory_bound", LEVEL_2 },
	{ "tma_branch_mispredicts", LEVEL_2 }, { "tma_machine_clears", LEVEL_2 },
	{ "tma_fetch_bandwidth", LEVEL_2 },    { "tma_fetch_latency", LEVEL_2 },
	{ "tma_heavy_operations", LEVEL_2 },   { "tma_light_operations", LEVEL_2 },
};

static bool has_event(struct pmu *pmu, const char *name)
{
	struct alias alias;

	return pmu_find_alias(pmu, name, &alias);
}

bool has_default_metrics(struct evc_target *target)
{
	FOR_EACH(core, *target_core_pmus(target))
		if (has_event(*core, LEVEL_1) && has_event(*core, "slots"))
			return true;
	return false;
}

static struct named_metric *metric_on(const struct map *definitions, const char *name,
				      const struct pmu *pmu)
{
	struct named_metric *metric = map_get(definitions, name);

	while (metric && metric->definition.pmu && metric->definition.pmu != pmu)
		metric = metric->next_core_type;
	return metric;
}

void choose_defaults(struct compiler *c, const struct map *definitions, named_metric_list *metrics)
{
	FOR_EACH(core, *target_core_pmus(c->target)) {
		FOR_ARRAY(row, defaults) {
			struct named_metric *metric = metric_on(definitions, row->name, *core);

			if (!metric || metric->chosen || !has_event(*core, row->event))
				continue;
			metric->chosen = metric->is_default = true;
			PUSH(&c->job->scratch, *metrics, metric);
		}
	}
}
