// SPDX-License-Identifier: MIT
/* The catalogs, the CPU's model in each, and the PMUs that each table is for. */
#include "vendor.h"
#include "cpu_names.h"
#include "suggest.h"
#include "text.h"

#include <fnmatch.h>
#include <stdlib.h>

#define ID_FORMS "*-*-* 0x* IBM,*"

static void check_cpu_id(struct job *job, struct evc_target *target)
{
	struct suggestions nearest = { .arena = &job->scratch, .typed = target->cpu_id };
	struct named_cpu cpu;

	FOR_EACH(catalog, *target->catalogs) {
		if (catalog_find_model(catalog->packed, target->cpu_id) != EVC_NONE)
			return;
		for (size_t i = 0; i < catalog_model_count(catalog->packed); i++)
			if (!catalog_model(catalog->packed, i).serves)
				suggest(&nearest, catalog_model(catalog->packed, i).name);
	}
	if (cpu_by_name(&job->scratch, target->cpu_id, &cpu)) {
		target->cpu_id = arena_strdup(&job->result, cpu.id);
		return;
	}
	suggest_cpus(&nearest);
	if (nearest.nearest.count || !text_matches(ID_FORMS, target->cpu_id))
		job_fail(job, EVC_CODE_UNKNOWN_TARGET, NOWHERE,
			 "'%s' is neither a model of CPU nor an identifier\n%s", target->cpu_id,
			 suggestions_hint(&nearest,
					  "write one such as skylakex or GenuineIntel-6-55-4"));
	job_warn(job, EVC_CODE_UNKNOWN_CPU, NOWHERE,
		 "no catalog has the CPU %s, so only the events in sysfs are known",
		 target->cpu_id);
}

void vendor_open(struct job *job, struct evc_target *target,
		 const struct evc_target_options *options)
{
	open_catalogs(job, target, options);
	if (options->cpu_id) {
		target->cpu_id =
			evc_text_clean(text_trim(arena_strdup(&job->result, options->cpu_id)));
		target->cpu_id_given = true;
		check_cpu_id(job, target);
	}
}

const char *target_cpu_id(struct evc_target *target)
{
	if (!target->cpu_id)
		target->cpu_id = evc_text_clean(arena_strdup(
			&target->arena, target_identify(target, target_arch(target), 0) ?: ""));
	return *target->cpu_id ? target->cpu_id : NULL;
}

static size_t model_of(const struct catalog *catalog, const char *id)
{
	return id ? catalog_find_model(catalog, id) : EVC_NONE;
}

void identify_catalog(struct evc_target *target, struct target_catalog *catalog)
{
	catalog->model = model_of(catalog->packed, target_cpu_id(target));
	catalog->users = NEW_ARRAY(&target->arena, const pmu_list *,
				   catalog_table_count(catalog->packed) + 1);
}

const target_catalog_list *target_catalogs(struct evc_target *target)
{
	FOR_EACH(catalog, *target->catalogs)
		if (!catalog->users)
			identify_catalog(target, catalog);
	return target->catalogs;
}

static bool cpus_may_differ(struct evc_target *target)
{
	return target_arch(target)->cpu_identity_file && !target->cpu_id_given;
}

/* big.LITTLE has a PMU, and so a table, for each kind of core. */
static size_t pmu_model(const struct target_catalog *catalog, struct pmu *pmu)
{
	struct evc_target *target = pmu->target;
	int first_cpu = pmu->cpus ? (int)strtol(pmu->cpus, NULL, 10) : 0;

	if (!first_cpu || !cpus_may_differ(target))
		return catalog->model;
	if (!pmu->cpu_id)
		pmu->cpu_id = arena_strdup(&target->arena,
					   target_identify(target, target_arch(target), first_cpu));
	return model_of(catalog->packed, pmu->cpu_id);
}

const char *pmu_model_name(struct pmu *pmu)
{
	FOR_EACH(catalog, *target_catalogs(pmu->target)) {
		size_t model = pmu_model(catalog, pmu);

		if (model != EVC_NONE)
			return catalog_model(catalog->packed, model).name;
	}
	return NULL;
}

const char *target_model_name(struct evc_target *target)
{
	FOR_EACH(catalog, *target_catalogs(target))
		if (catalog->model != EVC_NONE)
			return catalog_model(catalog->packed, catalog->model).name;
	return NULL;
}

void warn_of_unknown_cpu(struct evc_target *target)
{
	/* An identifier that the user gave has had its warning. */
	if (target->warned_of_cpu || target->cpu_id_given || !target_cpu_id(target) ||
	    target_model_name(target) || !target_core_pmus(target)->count)
		return;
	target->warned_of_cpu = true;
	job_warn(target_job(target), EVC_CODE_UNKNOWN_CPU, NOWHERE,
		 "no catalog has the CPU %s, so only the events in sysfs are known\n"
		 "an earlier CPU's codes may count something else on it, so they are not used",
		 target_cpu_id(target));
}

strings target_model_names(struct evc_target *target)
{
	struct arena *scratch = &target_job(target)->scratch;
	struct map seen = { 0 };
	strings names = { 0 };

	FOR_EACH(catalog, *target->catalogs) {
		for (size_t i = 0; i < catalog_table_count(catalog->packed); i++) {
			struct catalog_table table = catalog_table(catalog->packed, i);
			struct catalog_model model = catalog_model(catalog->packed, table.model);

			if (!table.compat && !model.serves && map_add(scratch, &seen, model.name))
				PUSH(scratch, names, model.name);
		}
	}
	return names;
}

static bool is_compatible(struct pmu *pmu, const char *compat)
{
	const char *identifier = pmu_file(pmu, "identifier");
	strings globs = text_split(&target_job(pmu->target)->scratch, compat, "|");

	FOR_EACH(glob, globs)
		if (identifier && fnmatch(*glob, identifier, FNM_CASEFOLD) == 0)
			return true;
	return false;
}

static pmu_list pmus_called(struct evc_target *target, const char *name)
{
	const pmu_list *cores = target_core_pmus(target);

	if (equal(name, CORE_TABLE))
		return *cores;
	/*
	 * If a target with one core type is given a hybrid CPU's identifier, use the P-core table.
	 */
	if (target->cpu_id_given && equal(name, "cpu_core") && cores->count == 1 &&
	    !after(cores->at[0]->name, "cpu_"))
		return *cores;
	return target_match_pmus(target, name);
}

/* Of names with '|' between them, the first that the target has. */
static pmu_list table_pmus(struct evc_target *target, const char *names)
{
	strings choices = text_split(&target_job(target)->scratch, names, "|");
	pmu_list pmus = { 0 };

	for (size_t i = 0; i < choices.count && !pmus.count; i++)
		pmus = pmus_called(target, choices.at[i]);
	return pmus;
}

bool model_serves(struct evc_target *target, struct catalog_model model, const char *name)
{
	return (equal(model.arch, ANY_ARCH) || equal(model.arch, target_arch(target)->name)) &&
	       text_matches(model.serves, name ?: "unknown");
}

/* A CPU that only the user's catalog knows keeps the built-in metrics that it had without it. */
static bool served_without_user(const struct target_catalog *catalog,
				const struct catalog_model *model, struct pmu *pmu)
{
	const target_catalog_list *all = target_catalogs(pmu->target);
	/* The last two are the built-in events and metrics. */
	const struct target_catalog *events = &all->at[all->count - 2];
	size_t own;

	if (all->count == 2 || catalog != events + 1)
		return false;
	own = pmu_model(events, pmu);
	return model_serves(pmu->target, *model,
			    own == EVC_NONE ? NULL : catalog_model(events->packed, own).name) &&
	       model_of(events->packed, pmu_model_name(pmu)) == EVC_NONE;
}

static bool is_for(const struct target_catalog *catalog, const struct catalog_table *table,
		   const struct catalog_model *model, struct pmu *pmu)
{
	if (table->compat)
		return is_compatible(pmu, table->compat);
	if (model->serves)
		return model_serves(pmu->target, *model, pmu_model_name(pmu)) ||
		       served_without_user(catalog, model, pmu);
	return pmu_model(catalog, pmu) == table->model;
}

const pmu_list *find_table_users(struct evc_target *target, const struct target_catalog *catalog,
				 size_t index)
{
	static const pmu_list none;
	struct catalog_table table = catalog_table(catalog->packed, index);
	struct catalog_model model = catalog_model(catalog->packed, table.model);
	pmu_list candidates, users = { 0 };

	if (table.model != catalog->model && !model.serves &&
	    !((table.compat || cpus_may_differ(target)) &&
	      equal(model.arch, target_arch(target)->name)))
		return &none;
	candidates = table_pmus(target, table.pmu);
	FOR_EACH(pmu, candidates)
		if (is_for(catalog, &table, &model, *pmu))
			PUSH(&target->arena, users, *pmu);
	return arena_copy(&target->arena, &users, sizeof(users));
}
