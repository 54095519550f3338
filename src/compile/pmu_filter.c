// SPDX-License-Identifier: MIT
/* EVC_INPUT_PMU_FILTER: of the PMUs that have an event, only the chosen ones count it. */
#include "compiler.h"

void take_pmu_filter(struct compiler *c, const char *name)
{
	c->pmu_filter = target_match_pmus(c->target, name);
	if (!c->pmu_filter.count)
		c->pmu_filter = target_match_pmus(c->target, job_printf(c->job, "cpu_%s", name));
	if (!c->pmu_filter.count)
		job_fail(c->job, EVC_CODE_UNKNOWN_PMU, NOWHERE,
			 "%s has no PMU or core type called '%s'\n%s shows its PMUs",
			 target_noun(c->target), name,
			 advice_on(c->job, EVC_ADVICE_LIST_KIND, "pmu"));
	/* A raw code is for the type of core that is measured. */
	if (!c->cpus.count && c->pmu_filter.at[0]->core && c->pmu_filter.at[0]->cpus)
		cpus_parse(&c->job->scratch, c->pmu_filter.at[0]->cpus, &c->cpus);
}

static bool is_chosen(const struct compiler *c, const struct pmu *pmu)
{
	FOR_EACH(chosen, c->pmu_filter)
		if (*chosen == pmu)
			return true;
	return false;
}

bool is_other_core_type(const struct compiler *c, const struct pmu *pmu)
{
	return c->pmu_filter.count && c->pmu_filter.at[0]->core && pmu && pmu->core &&
	       !is_chosen(c, pmu);
}

void apply_pmu_filter(struct compiler *c, const struct node *node, size_t first)
{
	const struct pmu *pmu = c->drafts.at[first]->pmu;
	size_t kept = first;

	for (size_t i = first; i < c->drafts.count; i++)
		if (is_chosen(c, c->drafts.at[i]->pmu))
			c->drafts.at[kept++] = c->drafts.at[i];
	if (kept > first) {
		c->drafts.count = kept;
	} else if (is_other_core_type(c, pmu) && !equal(node->name.text ?: "", pmu->name)) {
		c->drafts.count = first;
		add_unavailable(c, node,
				job_printf(c->job, "it is an event of %s, and only %s is counted",
					   pmu->name, c->pmu_filter.at[0]->name));
	}
}
