// SPDX-License-Identifier: MIT
/* The names that libpfm4 has and no vendor's table does. */
#include "generic.h"
#include "libpfm4.h"
#include "vendor.h"

#include <ctype.h>
#include <strings.h>

struct synonym {
	char name[40], meaning[24];
};

static const struct synonym kernel_names[] = {
	{ "PERF_COUNT_HW_CPU_CYCLES", "cycles" },
	{ "PERF_COUNT_HW_INSTRUCTIONS", "instructions" },
	{ "PERF_COUNT_HW_CACHE_REFERENCES", "cache-references" },
	{ "PERF_COUNT_HW_CACHE_MISSES", "cache-misses" },
	{ "PERF_COUNT_HW_BRANCH_INSTRUCTIONS", "branches" },
	{ "PERF_COUNT_HW_BRANCH_MISSES", "branch-misses" },
	{ "PERF_COUNT_HW_BUS_CYCLES", "bus-cycles" },
	{ "PERF_COUNT_HW_STALLED_CYCLES_FRONTEND", "stalled-cycles-frontend" },
	{ "PERF_COUNT_HW_STALLED_CYCLES_BACKEND", "stalled-cycles-backend" },
	{ "PERF_COUNT_HW_REF_CPU_CYCLES", "ref-cycles" },
	{ "PERF_COUNT_SW_CPU_CLOCK", "cpu-clock" },
	{ "PERF_COUNT_SW_TASK_CLOCK", "task-clock" },
	{ "PERF_COUNT_SW_PAGE_FAULTS", "page-faults" },
	{ "PERF_COUNT_SW_CONTEXT_SWITCHES", "context-switches" },
	{ "PERF_COUNT_SW_CPU_MIGRATIONS", "cpu-migrations" },
	{ "PERF_COUNT_SW_PAGE_FAULTS_MIN", "minor-faults" },
	{ "PERF_COUNT_SW_PAGE_FAULTS_MAJ", "major-faults" },
	{ "PERF_COUNT_SW_ALIGNMENT_FAULTS", "alignment-faults" },
	{ "PERF_COUNT_SW_EMULATION_FAULTS", "emulation-faults" },
	{ "PERF_COUNT_SW_DUMMY", "dummy" },
	{ "PERF_COUNT_SW_BPF_OUTPUT", "bpf-output" },
	{ "PERF_COUNT_SW_CGROUP_SWITCHES", "cgroup-switches" },
};

static const struct synonym caches[] = {
	{ "PERF_COUNT_HW_CACHE_L1D", "L1-dcache" }, { "PERF_COUNT_HW_CACHE_L1I", "L1-icache" },
	{ "PERF_COUNT_HW_CACHE_LL", "LLC" },	    { "PERF_COUNT_HW_CACHE_DTLB", "dTLB" },
	{ "PERF_COUNT_HW_CACHE_ITLB", "iTLB" },	    { "PERF_COUNT_HW_CACHE_BPU", "branch" },
	{ "PERF_COUNT_HW_CACHE_NODE", "node" },
};

static const struct synonym energies[] = {
	{ "RAPL_ENERGY_CORES", "energy-cores" }, { "RAPL_ENERGY_PKG", "energy-pkg" },
	{ "RAPL_ENERGY_GPU", "energy-gpu" },	 { "RAPL_ENERGY_DRAM", "energy-ram" },
	{ "RAPL_ENERGY_PSYS", "energy-psys" },
};

/* Every Intel core has these, at the same codes. */
static const struct synonym architectural[] = {
	{ "UNHALTED_CORE_CYCLES", "event=0x3c" },
	{ "UNHALTED_REFERENCE_CYCLES", "event=0x00,umask=0x03" },
	{ "INSTRUCTION_RETIRED", "event=0xc0" },
	{ "INSTRUCTIONS_RETIRED", "event=0xc0" },
	{ "LLC_REFERENCES", "event=0x2e,umask=0x4f" },
	{ "LAST_LEVEL_CACHE_REFERENCES", "event=0x2e,umask=0x4f" },
	{ "LLC_MISSES", "event=0x2e,umask=0x41" },
	{ "LAST_LEVEL_CACHE_MISSES", "event=0x2e,umask=0x41" },
	{ "BRANCH_INSTRUCTIONS_RETIRED", "event=0xc4" },
	{ "MISPREDICTED_BRANCH_RETIRED", "event=0xc5" },
};

/* After ix86arch::, this is the programmable event and not the fixed counter. */
static const struct synonym ix86arch[] = {
	{ "UNHALTED_REFERENCE_CYCLES", "event=0x3c,umask=0x01" },
};

static const char *look_up(const struct synonym *table, size_t count, const char *name)
{
	int initial = toupper((unsigned char)*name);

	for (size_t i = 0; i < count; i++)
		if (*table[i].name == initial && strcasecmp(table[i].name, name) == 0)
			return table[i].meaning;
	return NULL;
}

#define LOOK_UP(table, name) look_up(table, ARRAY_SIZE(table), name)

void suggest_own_names(struct suggestions *suggestions)
{
	FOR_ARRAY(synonym, kernel_names)
		suggest(suggestions, synonym->name);
	FOR_ARRAY(synonym, caches)
		suggest(suggestions, synonym->name);
	FOR_ARRAY(synonym, energies)
		suggest(suggestions, synonym->name);
	FOR_ARRAY(synonym, architectural)
		suggest(suggestions, synonym->name);
}

/* libpfm4's defaults are reads and misses. */
static const char *cache_event_name(struct pfm_event *pfm, const char *cache)
{
	const char *operation = NULL, *result = NULL;

	FOR_EACH(umask, pfm->umasks) {
		if (!operation && text_matches("read write prefetch", umask->text))
			operation = umask->text;
		else if (!result && text_matches("access miss", umask->text))
			result = umask->text;
		else
			job_fail(pfm->c->job, EVC_CODE_CONFLICT, umask->span,
				 "a cache event takes one operation and one result\n"
				 "READ, WRITE or PREFETCH, and ACCESS or MISS");
	}
	pfm->umasks.count = 0;
	return job_printf(pfm->c->job, "%s-%s-%s", cache, operation ?: "read", result ?: "miss");
}

static void refuse_umasks(struct pfm_event *pfm)
{
	if (pfm->umasks.count)
		modifiers_add(pfm->c->job, &pfm->node.modifiers, pfm->umasks.at[0]);
}

/* Selects `name` as perf would, with the qualifiers. */
static bool select_as(struct pfm_event *pfm, const char *name)
{
	struct node *node = &pfm->node;

	node->name.text = name;
	ast_classify(pfm->c->job, node);
	refuse_umasks(pfm);
	apply_qualifiers(pfm, NULL);
	select_event(pfm->c, node);
	return true;
}

static bool is_intel_core(struct pmu *pmu)
{
	const struct arch *arch = target_arch(pmu->target);
	const char *model = pmu_model_name(pmu);

	return arch->cpu_id.vendor &&
	       equal(arch->cpu_id.vendor(&target_job(pmu->target)->scratch, model,
					 model ? NULL : target_identify(pmu->target, arch, 0)),
		     "GenuineIntel");
}

static bool select_architectural(struct pfm_event *pfm, const char *terms)
{
	struct evc_target *target = pfm->c->target;
	alias_list aliases = { 0 };

	refuse_umasks(pfm);
	if (pfm->scope.prefix && text_matches("ix86arch", pfm->scope.prefix))
		terms = LOOK_UP(ix86arch, pfm->event.text) ?: terms;
	FOR_EACH(core, *target_core_pmus(target))
		if (scope_has(&pfm->scope, *core) && is_intel_core(*core))
			PUSH(&pfm->c->job->scratch, aliases,
			     (struct alias){ *core, pfm->event.text, terms, .unit = "",
					     .scale = 1 });
	if (aliases.count)
		select_found(pfm, &aliases);
	else
		add_unavailable(pfm->c, &pfm->node,
				target_lacks_core_pmu(target)
					?: job_printf(pfm->c->job,
						      "%s has no %s; it exists on Intel's cores",
						      target_noun(target), pfm->event.text));
	return true;
}

/* L1D and ITLB are perf's cache events, but Intel's events after skx:: or before a unit mask. */
static bool is_perfs_own(const struct pfm_event *pfm)
{
	const char *name = pfm->event.text;
	uint64_t config;

	if (pfm->scope.pmus.count)
		return false;
	return generic_find(name, true) || raw_parse(name, &config) ||
	       (!pfm->umasks.count && cache_parse(name, true, &config) != NOT_A_CACHE_EVENT);
}

bool select_own_name(struct pfm_event *pfm)
{
	const char *name = pfm->event.text, *meaning;

	if ((meaning = LOOK_UP(architectural, name)))
		return select_architectural(pfm, meaning);
	if ((meaning = LOOK_UP(energies, name)) || (meaning = LOOK_UP(kernel_names, name)))
		return select_as(pfm, meaning);
	if ((meaning = LOOK_UP(caches, name)))
		return select_as(pfm, cache_event_name(pfm, meaning));
	if (!is_perfs_own(pfm))
		return false;
	/* Use the canonical name, so that a PMU's alias with another encoding is not chosen. */
	return select_as(pfm, generic_find(name, true) ? generic_find(name, true)->name : name);
}
