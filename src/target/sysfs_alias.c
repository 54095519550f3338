// SPDX-License-Identifier: MIT
/* A PMU's events/ folder. Names are listed at once, and each file is read when it is asked for. */
#include "sysfs_alias.h"
#include "roots.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

enum attribute {
	SCALE,
	UNIT,
	PER_PACKAGE,
	SNAPSHOT,
	ATTRIBUTES
};

static const char *const suffixes[ATTRIBUTES] = { ".scale", ".unit", ".per-pkg", ".snapshot" };

struct sysfs_alias {
	struct alias alias; /* `terms` is NULL until it is read */
	const char *key;
	unsigned int attributes;
	struct sysfs_alias *next; /* of the same name, on a later PMU */
};

struct alias_table {
	VEC(struct sysfs_alias *) all;
	struct map by_key;
};

static void add_file(struct pmu *pmu, struct alias_table *table, const char *file)
{
	struct arena *arena = &pmu->target->arena;
	const char *key = text_lower(arena, file), *dot = strrchr(key, '.');
	struct sysfs_alias *entry;

	for (enum attribute attribute = 0; dot && attribute < ATTRIBUTES; attribute++) {
		if (!equal(dot, suffixes[attribute]))
			continue;
		entry = map_find(&table->by_key, key, dot - key);
		if (entry)
			entry->attributes |= BIT(attribute);
		return;
	}
	entry = NEW(arena, struct sysfs_alias);
	entry->alias.pmu = pmu;
	entry->alias.from_sysfs = true;
	entry->alias.name = evc_text_clean(arena_strdup(arena, file));
	entry->key = key;
	PUSH(arena, table->all, entry);
	*map_put(arena, &table->by_key, key) = entry;
}

static struct alias_table *alias_table(struct pmu *pmu)
{
	struct alias_table *table;
	strings files;

	if (pmu->aliases)
		return pmu->aliases;
	table = NEW(&pmu->target->arena, struct alias_table);
	target_list(pmu->target,
		    job_printf(target_job(pmu->target), PMU_DIR "/%s/events", pmu->name), &files);
	FOR_EACH(file, files)
		add_file(pmu, table, *file);
	return pmu->aliases = table;
}

static const char *read_file(const struct alias *alias, const char *suffix)
{
	return pmu_file(alias->pmu, job_printf(target_job(alias->pmu->target), "events/%s%s",
					       alias->name, suffix));
}

static const char *read_attribute(const struct sysfs_alias *entry, enum attribute attribute,
				  const char *otherwise)
{
	bool has_it = entry->attributes & BIT(attribute);

	return (has_it ? read_file(&entry->alias, suffixes[attribute]) : NULL) ?: otherwise;
}

static const struct alias *load(struct sysfs_alias *entry)
{
	struct alias *alias = &entry->alias;
	struct evc_target *target = alias->pmu->target;
	const char *scale;
	char *end;

	if (alias->terms)
		return alias;
	scale = read_attribute(entry, SCALE, "1");
	alias->scale = strtod(scale, &end);
	if (*end || !isfinite(alias->scale) || alias->scale <= 0)
		job_fail(target_job(target), EVC_CODE_BAD_FILE, NOWHERE,
			 "%s/%s/events/%s.scale is '%s', not a number above 0",
			 target_path(target, PMU_DIR), alias->pmu->name, alias->name, scale);
	alias->unit = arena_strdup(&target->arena, read_attribute(entry, UNIT, ""));
	alias->per_package = !equal(read_attribute(entry, PER_PACKAGE, "0"), "0");
	alias->gauge = !equal(read_attribute(entry, SNAPSHOT, "0"), "0");
	alias->terms = arena_strdup(&target->arena, read_file(alias, "") ?: "");
	return alias;
}

static const struct map *alias_index(struct evc_target *target)
{
	const pmu_list *pmus;
	struct map index = { 0 };

	if (target->aliases)
		return target->aliases;
	pmus = target_pmus(target);
	for (size_t i = pmus->count; i-- > 0;) {
		FOR_EACH(entry, alias_table(pmus->at[i])->all) {
			void **first = map_put(&target->arena, &index, (*entry)->key);

			(*entry)->next = *first;
			*first = *entry;
		}
	}
	return target->aliases = arena_copy(&target->arena, &index, sizeof(index));
}

const struct alias *sysfs_find_on(struct pmu *pmu, const char *name)
{
	struct sysfs_alias *entry = map_get(&alias_table(pmu)->by_key, name);

	return entry ? load(entry) : NULL;
}

alias_list sysfs_find(struct evc_target *target, const char *name)
{
	struct arena *scratch = &target_job(target)->scratch;
	struct sysfs_alias *first = map_get(alias_index(target), name);
	alias_list found = { 0 };

	FOR_LIST(entry, first)
		if (pmu_load(entry->alias.pmu))
			PUSH(scratch, found, *load(entry));
	return found;
}

alias_list sysfs_events(struct pmu *pmu)
{
	alias_list all = { 0 };

	FOR_EACH(entry, alias_table(pmu)->all)
		PUSH(&target_job(pmu->target)->scratch, all, *load(*entry));
	return all;
}
