// SPDX-License-Identifier: MIT
/* libpfm4's names for PMUs, as in skx:: and skx_unc_imc0::. */
#include "libpfm4.h"
#include "vendor.h"

#include <ctype.h>

#define UNCORE_INFIX "_unc_"

/*
 * The prefixes that have no generated table, or that serve more models than it does. `names` and
 * `models` are lists. A CPU that has no vendor table has no models.
 */
static const struct prefix {
	const char *names, *models;
	const char *pmus; /* NULL for the core PMU */
} prefixes[] = {
	{ "perf perf_raw", "*", "" },
	{ "ix86arch", "*", NULL },
	{ "rapl amd64_rapl", "*", "power" },
	{ "glm", "goldmont goldmontplus", NULL },
	{ "snbep", "jaketown", NULL },
	{ "ivbep", "ivytown", NULL },
	{ "hswep", "haswellx", NULL },
	{ "bdx", "broadwellx broadwellde", NULL },
	{ "emr", "emeraldrapids", NULL },
	{ "gnr", "graniterapids", NULL },
	{ "adl_glc", "alderlake", "cpu_core" },
	{ "adl_grt", "alderlake alderlaken", "cpu_atom cpu" },
	{ "amd64_fam19h_zen3_l3", "amdzen3", "amd_l3" },
	{ "amd64_fam1ah_zen5", "amdzen5", NULL },
	{ "amd64_fam1ah_zen5_l3", "amdzen5", "amd_l3" },
	{ "arm_ac55", "cortex-a55", NULL },
	{ "arm_ac72", "cortex-a57-a72", NULL },
	{ "arm_ac76", "cortex-a76", NULL },
	{ "power8", "power8", NULL },
	{ "power9", "power9", NULL },
	{ "power10", "power10", NULL },
	{ "cpum_cf", "*", "cpum_cf" },
	{ "netburst netburst_p core knc nhm_unc wsm_unc amd64_k7 amd64_k8_rev? amd64_fam1[0-6]h* "
	  "arm_ac7 arm_ac8 arm_ac9 arm_ac15 power[4-7] power5p ppc970*",
	  "", NULL },
};

static bool find_prefix(const char *name, struct prefix *found)
{
	const struct table_pmu *table = table_of_prefix(name);

	FOR_ARRAY(prefix, prefixes) {
		if (table ? equal(prefix->names, name) : text_matches(prefix->names, name)) {
			*found = *prefix;
			return true;
		}
	}
	if (table)
		*found = (struct prefix){ name, table_text(table->models), NULL };
	return table;
}

void suggest_prefixes(struct suggestions *suggestions)
{
	const struct table_pmu *table;

	for (size_t i = 0; (table = table_pmu_at(i)); i++)
		suggest(suggestions, table_text(table->name));
	FOR_ARRAY(prefix, prefixes) {
		strings names = text_split(suggestions->arena, prefix->names, " ");

		FOR_EACH(name, names)
			if (!text_is_glob(*name) && !table_of_prefix(*name))
				suggest(suggestions, *name);
	}
}

/* From imc2 to uncore_imc_2. The kernel leaves out the number of a box that is alone. */
static const char *uncore_pmus(struct job *job, const char *box)
{
	int length = (int)strlen(box);
	const char *stem, *number;

	while (length && isdigit((unsigned char)box[length - 1]))
		length--;
	number = box[length] ? box + length : "0";
	stem = job_printf(job, "uncore_%.*s", length, box);
	if (text_matches("uncore_[csu]bo", stem))
		stem = job_printf(job, "%sx", stem);
	return equal(number, "0") ? job_printf(job, "%s_0 %s", stem, stem)
				  : job_printf(job, "%s_%s", stem, number);
}

static const char *why_none(struct compiler *c, const char *name, const struct prefix *prefix,
			    const char *pmus)
{
	const char *model = target_model_name(c->target), *noun = target_noun(c->target);
	const char *no_core = target_lacks_core_pmu(c->target);
	strings models = text_split(&c->job->scratch, prefix->models, " ");

	if (!models.count)
		return job_printf(c->job, "%s:: is for a CPU whose events evc does not know", name);
	if (text_matches(prefix->models, model ?: "?"))
		return pmus ? job_printf(c->job, "%s:: is the PMU %.*s, which %s lacks", name,
					 (int)strcspn(pmus, " "), pmus, noun)
			    : no_core ?: job_printf(c->job, "%s has no core of %s::", noun, name);
	return job_printf(c->job, "%s:: is for %s, and %s is %s", name,
			  text_list(&c->job->scratch, &models, models.count, "or"), noun,
			  model ?: "another CPU");
}

bool scope_of_prefix(struct compiler *c, const char *typed, struct pfm_scope *scope)
{
	char *name = text_lower(&c->job->scratch, typed), *infix = strstr(name, UNCORE_INFIX);
	const pmu_list *candidates;
	struct prefix prefix;
	const char *pmus;

	if (infix)
		*infix = '\0';
	if (text_is_glob(typed) || !find_prefix(name, &prefix))
		return false;
	pmus = infix ? uncore_pmus(c->job, infix + strlen(UNCORE_INFIX)) : prefix.pmus;
	*scope = (struct pfm_scope){ .prefix = typed,
				     .table = infix ? NULL : table_of_prefix(name) };
	if (pmus && !*pmus)
		return true;
	candidates = pmus ? target_pmus(c->target) : target_core_pmus(c->target);
	FOR_EACH(at, *candidates) {
		struct pmu *pmu = !pmus || text_matches(pmus, (*at)->name) ? pmu_load(*at) : NULL;
		const char *model;

		if (!pmu)
			continue;
		model = pmu->core ? pmu_model_name(pmu) : target_model_name(c->target);
		if (text_matches(prefix.models, model ?: "?"))
			PUSH(&c->job->scratch, scope->pmus, pmu);
	}
	if (!scope->pmus.count)
		scope->why_unavailable = why_none(c, typed, &prefix, pmus);
	return true;
}

bool scope_has(const struct pfm_scope *scope, const struct pmu *pmu)
{
	FOR_EACH(one, scope->pmus)
		if (*one == pmu)
			return true;
	return !scope->prefix;
}
