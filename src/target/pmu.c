// SPDX-License-Identifier: MIT
/* Finding PMUs: by name, by pattern, by type. */
#include "pmu.h"
#include "constants.h"
#include "no_core_pmu.h"
#include "roots.h"
#include "text.h"

#include <fnmatch.h>

struct pmu_index {
	enum presence presence;
	pmu_list all;
	struct map by_name;
	const pmu_list *cores;
	pmu_list offline; /* known with `cores` */
	const struct map *by_type;
	struct private_data *privates; /* of the target as a whole */
};

static __attribute__((noinline)) struct pmu_index *list_pmus(struct evc_target *target)
{
	struct arena *arena = &target->arena;
	struct pmu_index *index;
	strings names;

	index = NEW(arena, struct pmu_index);
	index->presence = target_list(target, PMU_DIR, &names);
	FOR_EACH(name, names) {
		struct pmu *pmu = NEW(arena, struct pmu);

		pmu->target = target;
		pmu->name = evc_text_clean(arena_strdup(arena, *name));
		pmu->index = index->all.count;
		PUSH(arena, index->all, pmu);
		*map_put(arena, &index->by_name, pmu->name) = pmu;
	}
	return target->pmus = index;
}

static struct pmu_index *pmu_index(struct evc_target *target)
{
	return target->pmus ?: list_pmus(target);
}

const pmu_list *target_pmus(struct evc_target *target)
{
	return &pmu_index(target)->all;
}

const char *pmu_file(struct pmu *pmu, const char *file)
{
	struct arena *scratch = &target_job(pmu->target)->scratch;
	const char *path = TEXT_JOIN(scratch, PMU_DIR, "/", pmu->name, "/", file), *text;

	if (target_read(pmu->target, path, &text) != PRESENT)
		return NULL;
	return evc_text_clean(text_trim(arena_strdup(scratch, text)));
}

static const struct known_pmu *known_pmu(struct pmu *pmu)
{
	const struct arch *arch = target_arch(pmu->target);

	return after(pmu->name, "uncore_") ? NULL : arch_known_pmu(pmu->name, &arch);
}

/* `grep -r .` leaves out an empty file, so a snapshot may have only the other core type's. */
static bool lost_empty_cpus_file(struct pmu *pmu)
{
	if (equal(pmu->name, "cpu"))
		return false;
	FOR_EACH(other, *target_pmus(pmu->target)) {
		const struct known_pmu *known = known_pmu(*other);

		if (*other != pmu && known && known->role == CORE_PMU && pmu_file(*other, "cpus"))
			return true;
	}
	return false;
}

/* x86 takes an offline CPU out of `cpus`, and Arm leaves it there. */
static bool has_no_online_cpu(struct pmu *pmu)
{
	struct arena *scratch = &target_job(pmu->target)->scratch;
	const cpu_list *online;
	cpu_list own;

	if (!pmu->cpus)
		return lost_empty_cpus_file(pmu);
	if (!cpus_parse(scratch, pmu->cpus, &own))
		return false;
	online = target_online_cpus(pmu->target);
	return !(online->count ? cpus_intersect(scratch, &own, online) : own).count;
}

struct pmu *pmu_load(struct pmu *pmu)
{
	const char *type, *mask, *cpus;
	uint64_t number;

	if (!pmu || pmu->loaded)
		return pmu && !pmu->offline ? pmu : NULL;
	type = pmu_file(pmu, "type");
	if (!type)
		return NULL;
	if (!is_number(type, &number) || number > UINT32_MAX)
		job_fail(target_job(pmu->target), EVC_CODE_BAD_FILE, NOWHERE,
			 "%s/%s/type is '%s', not a number", target_path(pmu->target, PMU_DIR),
			 pmu->name, type);
	mask = pmu_file(pmu, "cpumask");
	cpus = mask ? NULL : pmu_file(pmu, "cpus");
	pmu->type = (uint32_t)number;
	pmu->known = known_pmu(pmu);
	pmu->role = cpus ? CORE_PMU : pmu->known ? pmu->known->role : COUNTING_PMU;
	pmu->core = pmu->role == CORE_PMU;
	/* Arm's SPE has a cpumask only to tell which cores have it. */
	pmu->uncore = mask && pmu->role == COUNTING_PMU;
	pmu->cpus = arena_strdup(&pmu->target->arena, mask ?: cpus);
	pmu->offline = pmu->core && has_no_online_cpu(pmu);
	pmu->loaded = true;
	return pmu->offline ? NULL : pmu;
}

static bool may_be_core(struct pmu *pmu)
{
	const struct known_pmu *known;

	if (after(pmu->name, "uncore_"))
		return false;
	known = known_pmu(pmu);
	if (known && known->role != COUNTING_PMU)
		return known->role == CORE_PMU;
	return pmu->loaded || pmu_file(pmu, "cpus");
}

static __attribute__((noinline)) const pmu_list *find_core_pmus(struct evc_target *target)
{
	struct pmu_index *index = pmu_index(target);
	pmu_list cores = { 0 }, offline = { 0 };

	FOR_EACH(pmu, index->all) {
		if (may_be_core(*pmu) && pmu_load(*pmu) && (*pmu)->core)
			PUSH(&target->arena, cores, *pmu);
		else if ((*pmu)->offline)
			PUSH(&target->arena, offline, *pmu);
	}
	index->offline = offline;
	return index->cores = arena_copy(&target->arena, &cores, sizeof(cores));
}

const pmu_list *target_core_pmus(struct evc_target *target)
{
	return pmu_index(target)->cores ?: find_core_pmus(target);
}

const pmu_list *target_offline_pmus(struct evc_target *target)
{
	target_core_pmus(target);
	return &target->pmus->offline;
}

const char *target_why_offline(struct evc_target *target, const char *name)
{
	struct job *job = target_job(target);

	FOR_EACH(at, *target_offline_pmus(target)) {
		const struct pmu *pmu = *at;

		if (strcasecmp(pmu->name, name) != 0)
			continue;
		if (pmu->cpus && *pmu->cpus)
			return job_printf(job, "%s has no online CPU: it counts only on %s",
					  pmu->name, pmu->cpus);
		return job_printf(job, "%s has no online CPU: %s lacks such cores, or they are off",
				  pmu->name, target_noun(target));
	}
	return NULL;
}

/* With no type, the kernel offers the event to each core PMU in turn, even to an offline one. */
bool pmu_needs_extended_type(const struct pmu *pmu)
{
	return pmu->core && (target_core_pmus(pmu->target)->count > 1 ||
			     target_offline_pmus(pmu->target)->count);
}

const char *target_lacks_core_pmu(struct evc_target *target)
{
	if (target_core_pmus(target)->count)
		return NULL;
	if (target->pmus->offline.count)
		return target_why_offline(target, target->pmus->offline.at[0]->name);
	if (target->pmus->presence == DENIED)
		return job_printf(target_job(target), "%s may not be read, so no PMU is known",
				  target_path(target, PMU_DIR));
	if (target->pmus->presence == ABSENT && !target->name)
		return job_printf(
			target_job(target),
			"there is no %s: sysfs is not mounted, or this kernel has no perf events",
			target_path(target, PMU_DIR));
	return describe_no_core_pmu(target);
}

/*
 * Intel calls the boxes that it discovers uncore_type_N_M. Their `alias` file has the usual name.
 */
static const char *other_name(struct pmu *pmu)
{
	if (!pmu->other_name)
		pmu->other_name = arena_strdup(&pmu->target->arena, pmu_file(pmu, "alias") ?: "");
	return pmu->other_name;
}

struct pmu *target_pmu(struct evc_target *target, const char *name)
{
	return pmu_load(map_get(&pmu_index(target)->by_name, name));
}

static const struct map *map_types(struct arena *arena, const pmu_list *pmus)
{
	struct map *by_type = NEW(arena, struct map);

	FOR_EACH(pmu, *pmus) {
		void **slot;

		if (!pmu_load(*pmu))
			continue;
		slot = map_insert(arena, by_type, &(*pmu)->type, sizeof((*pmu)->type));
		if (!*slot || (*pmu)->role == SOFTWARE_PMU)
			*slot = *pmu;
	}
	return by_type;
}

struct pmu *target_pmu_of_type(struct evc_target *target, uint32_t type)
{
	struct pmu_index *index = pmu_index(target);

	/* Try the core PMUs first, which are asked for most, to avoid reading all the others. */
	FOR_EACH(core, *target_core_pmus(target))
		if ((*core)->type == type && type >= PERF_TYPE_RAW)
			return *core;
	if (!index->by_type)
		index->by_type = map_types(&target->arena, &index->all);
	return map_find(index->by_type, &type, sizeof(type));
}

bool pmu_name_has_stem(const char *name, const char *stem)
{
	const char *suffix = after(name, stem);
	size_t digits;

	if (!suffix || !*suffix)
		return suffix;
	if (*suffix == '_')
		suffix++;
	else if (suffix == name || (suffix[-1] >= '0' && suffix[-1] <= '9'))
		return false; /* cha_1 is not cha_10 */
	/* A box may be numbered by its address, but the cf of cpum_cf is no number. */
	digits = strspn(suffix, "0123456789abcdefABCDEF");
	return digits && !suffix[digits] && (digits > 2 || strspn(suffix, "0123456789") == digits);
}

const char *pmu_stem(struct arena *arena, const char *name)
{
	const char *number = strrchr(name, '_');
	const char *stem = number ? arena_strndup(arena, name, number - name) : name;

	return number && number > name && pmu_name_has_stem(name, stem) ? stem : name;
}

struct pmu_pattern pmu_pattern(const char *typed)
{
	if (text_is_glob(typed))
		return (struct pmu_pattern){ .glob = typed };
	return (struct pmu_pattern){ .stem = after(typed, "uncore_") ?: typed };
}

bool pmu_pattern_matches(const struct pmu_pattern *pattern, const char *name)
{
	const char *short_name = *name == 'u' ? after(name, "uncore_") ?: name : name;

	if (!pattern->stem)
		return fnmatch(pattern->glob, name, 0) == 0 ||
		       fnmatch(pattern->glob, short_name, 0) == 0;
	return (*short_name == *pattern->stem || !*pattern->stem) &&
	       pmu_name_has_stem(short_name, pattern->stem);
}

bool pmu_name_matches(const char *name, const char *typed)
{
	struct pmu_pattern pattern = pmu_pattern(typed);

	return pmu_pattern_matches(&pattern, name);
}

pmu_list target_match_pmus(struct evc_target *target, const char *typed)
{
	struct pmu_pattern pattern = pmu_pattern(typed);
	const pmu_list *all = target_pmus(target);
	pmu_list matches = { 0 };

	FOR_EACH(pmu, *all)
		if ((pmu_pattern_matches(&pattern, (*pmu)->name) ||
		     (*other_name(*pmu) && pmu_pattern_matches(&pattern, other_name(*pmu)))) &&
		    pmu_load(*pmu))
			PUSH(&target_job(target)->scratch, matches, *pmu);
	return matches;
}

const char *target_spell_pmu(struct evc_target *target, const char *typed)
{
	const char *lower;

	if (map_get(&pmu_index(target)->by_name, typed))
		return typed;
	FOR_EACH(pmu, *target_pmus(target))
		if (strcasecmp((*pmu)->name, typed) == 0)
			return (*pmu)->name;
	lower = text_lower(&target_job(target)->scratch, typed);
	return equal(lower, typed) || target_match_pmus(target, typed).count ? typed : lower;
}

static const char *read_for_arch(void *pmu, const char *file)
{
	return pmu_file(pmu, file);
}

const char *pmu_default_terms(struct pmu *pmu)
{
	struct machine_reader reader = { &target_job(pmu->target)->scratch, read_for_arch, pmu };

	return pmu->known && pmu->known->default_terms ? pmu->known->default_terms(&reader) : NULL;
}

struct private_data {
	const void *key;
	void *data;
	struct private_data *next;
};

static void **find_private(struct arena *arena, struct private_data **list, const void *key)
{
	struct private_data *added;

	FOR_LIST(each, *list)
		if (each->key == key)
			return &each->data;
	added = NEW(arena, struct private_data);
	*added = (struct private_data){ .key = key, .next = *list };
	*list = added;
	return &added->data;
}

void **pmu_private(struct pmu *pmu, const void *key)
{
	return find_private(&pmu->target->arena, &pmu->privates, key);
}

void **target_private(struct evc_target *target, const void *key)
{
	return find_private(&target->arena, &pmu_index(target)->privates, key);
}
