// SPDX-License-Identifier: MIT
/* The metrics that go with the default events: those that PERF_METRICS gives on no counter. */
#include "metric.h"

#define LEVEL_1 "topdown-retiring"
#define LEVEL_2 "topdown-heavy-ops"

/*
 * They go by name, since an imported catalog's groups hold more. A core must have the level's
 * event: on any other, the metric of that name would take counters from the default events.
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

static struct choice *choice_on(const struct map *definitions, const char *name,
				const struct pmu *pmu)
{
	struct choice *choice = map_get(definitions, name);

	while (choice && choice->definition.pmu && choice->definition.pmu != pmu)
		choice = choice->namesake;
	return choice;
}

void choose_defaults(struct compiler *c, const struct map *definitions, choice_list *choices)
{
	FOR_EACH(core, *target_core_pmus(c->target)) {
		FOR_ARRAY(row, defaults) {
			struct choice *choice = choice_on(definitions, row->name, *core);

			if (!choice || choice->chosen || !has_event(*core, row->event))
				continue;
			choice->chosen = choice->is_default = true;
			PUSH(&c->job->scratch, *choices, choice);
		}
	}
}
