// SPDX-License-Identifier: MIT
/* libpfm4's names for PMUs, as in skx:: and skx_unc_imc0::. */
#include "libpfm4.h"
#include "vendor.h"

#include <ctype.h>

#define UNCORE_INFIX "_unc_"

/* `names` and `models` are lists. A CPU that has no vendor table has no models. */
static const struct prefix {
	const char *names, *models;
	const char *pmus; /* NULL for the core PMU */
} prefixes[] = {
	{ "perf perf_raw", "*", "" },
	{ "ix86arch", "*", NULL },
	{ "rapl amd64_rapl", "*", "power" },
	{ "atom", "bonnell", NULL },
	{ "slm", "silvermont", NULL },
	{ "glm", "goldmont goldmontplus", NULL },
	{ "tmt", "snowridgex elkhartlake", NULL },
	{ "knl knm", "knightslanding", NULL },
	{ "nhm", "nehalemep", NULL },
	{ "nhm_ex", "nehalemex", NULL },
	{ "wsm", "westmereep-sp", NULL },
	{ "wsm_dp", "westmereep-dp westmereex", NULL },
	{ "snb", "sandybridge", NULL },
	{ "snb_ep snbep", "jaketown", NULL },
	{ "ivb", "ivybridge", NULL },
	{ "ivb_ep ivbep", "ivytown", NULL },
	{ "hsw", "haswell", NULL },
	{ "hsw_ep hswep", "haswellx", NULL },
	{ "bdw", "broadwell", NULL },
	{ "bdw_ep bdx", "broadwellx broadwellde", NULL },
	{ "skl", "skylake", NULL },
	{ "skx", "skylakex cascadelakex", NULL },
	{ "clx", "cascadelakex", NULL },
	{ "icl", "icelake tigerlake rocketlake", NULL },
	{ "icx", "icelakex", NULL },
	{ "spr", "sapphirerapids emeraldrapids", NULL },
	{ "emr", "emeraldrapids", NULL },
	{ "gnr", "graniterapids", NULL },
	{ "adl_glc", "alderlake", "cpu_core" },
	{ "adl_grt", "alderlake alderlaken", "cpu_atom cpu" },
	{ "amd64_fam17h amd64_fam17h_zen1", "amdzen1", NULL },
	{ "amd64_fam17h_zen2", "amdzen2", NULL },
	{ "amd64_fam19h_zen3", "amdzen3", NULL },
	{ "amd64_fam19h_zen3_l3", "amdzen3", "amd_l3" },
	{ "amd64_fam19h_zen4", "amdzen4", NULL },
	{ "amd64_fam1ah_zen5", "amdzen5", NULL },
	{ "amd64_fam1ah_zen5_l3", "amdzen5", "amd_l3" },
	{ "arm_ac53", "cortex-a53", NULL },
	{ "arm_ac55", "cortex-a55", NULL },
	{ "arm_ac57 arm_ac72", "cortex-a57-a72", NULL },
	{ "arm_ac76", "cortex-a76", NULL },
	{ "arm_n1", "neoverse-n1", NULL },
	{ "arm_v1", "neoverse-v1", NULL },
	{ "arm_n2 arm_v2", "neoverse-n2-v2", NULL },
	{ "arm_thunderx2", "thunderx2", NULL },
	{ "arm_a64fx", "a64fx", NULL },
	{ "arm_kunpeng", "hip08", NULL },
	{ "power8", "power8", NULL },
	{ "power9", "power9", NULL },
	{ "power10", "power10", NULL },
	{ "cpum_cf", "*", "cpum_cf" },
	{ "netburst netburst_p core knc nhm_unc wsm_unc amd64_k7 amd64_k8_rev? amd64_fam1[0-6]h* "
	  "arm_ac7 arm_ac8 arm_ac9 arm_ac15 arm_xgene power[4-7] power5p ppc970*",
	  "", NULL },
};

static const struct prefix *find_prefix(const char *name)
{
	FOR_ARRAY(prefix, prefixes)
		if (text_matches(prefix->names, name))
			return prefix;
	return NULL;
}

void suggest_prefixes(struct suggestions *suggestions)
{
	FOR_ARRAY(prefix, prefixes) {
		strings names = text_split(suggestions->arena, prefix->names, " ");

		FOR_EACH(name, names)
			if (!text_is_glob(*name))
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
	const struct prefix *prefix;
	const char *pmus;

	if (infix)
		*infix = '\0';
	prefix = text_is_glob(typed) ? NULL : find_prefix(name);
	if (!prefix)
		return false;
	pmus = infix ? uncore_pmus(c->job, infix + strlen(UNCORE_INFIX)) : prefix->pmus;
	*scope = (struct pfm_scope){ .prefix = typed };
	if (pmus && !*pmus)
		return true;
	FOR_EACH(at, *target_pmus(c->target)) {
		struct pmu *pmu = !pmus || text_matches(pmus, (*at)->name) ? pmu_load(*at) : NULL;
		const char *model;

		if (!pmu || !(pmus || pmu->core))
			continue;
		model = pmu->core ? pmu_model_name(pmu) : target_model_name(c->target);
		if (text_matches(prefix->models, model ?: "?"))
			PUSH(&c->job->scratch, scope->pmus, pmu);
	}
	if (!scope->pmus.count)
		scope->why_unavailable = why_none(c, typed, prefix, pmus);
	return true;
}

bool scope_has(const struct pfm_scope *scope, const struct pmu *pmu)
{
	FOR_EACH(one, scope->pmus)
		if (*one == pmu)
			return true;
	return !scope->prefix;
}
