// SPDX-License-Identifier: MIT
/* Puts together the events that sysfs names and those that vendors do. */
#include "sysfs_alias.h"
#include "text.h"
#include "vendor.h"

/* As in perf, the vendor's definition wins. The name keeps its spelling from sysfs. */
static struct alias combine(const struct alias *sysfs, const struct alias *vendor)
{
	struct alias both = *vendor;

	both.name = sysfs->name;
	both.from_sysfs = true;
	both.per_package |= sysfs->per_package;
	both.gauge = sysfs->gauge;
	if (!*vendor->unit) {
		both.unit = sysfs->unit;
		both.scale = sysfs->scale;
	}
	return both;
}

alias_list aliases_merge(const alias_list *first, const alias_list *second,
			 struct alias (*resolve)(const struct alias *, const struct alias *))
{
	alias_list all = { 0 };

	if (!first->count || !second->count)
		return first->count ? *first : *second;
	for (size_t i = 0, j = 0; i < first->count || j < second->count;) {
		size_t mine = i < first->count ? first->at[i].pmu->index : SIZE_MAX;
		size_t theirs = j < second->count ? second->at[j].pmu->index : SIZE_MAX;
		struct alias next = mine <= theirs ? first->at[i] : second->at[j];

		if (mine == theirs && resolve)
			next = resolve(&first->at[i], &second->at[j]);
		PUSH(&target_job(next.pmu->target)->scratch, all, next);
		i += mine <= theirs;
		j += theirs <= mine;
	}
	return all;
}

/* No kernel puts a dot in an event's name, and sysfs is slow to search. */
static bool is_vendors_alone(const char *key, const alias_list *vendors)
{
	return vendors->count && strchr(key, '.');
}

bool pmu_find_alias(struct pmu *pmu, const char *name, struct alias *alias)
{
	const char *key = text_lower(&target_job(pmu->target)->scratch, name);
	alias_list vendors = vendor_find(pmu->target, key);
	const struct alias *sysfs =
		is_vendors_alone(key, &vendors) ? NULL : sysfs_find_on(pmu, key);

	FOR_EACH(vendor, vendors) {
		if (vendor->pmu == pmu) {
			*alias = sysfs ? combine(sysfs, vendor) : *vendor;
			return true;
		}
	}
	if (sysfs)
		*alias = *sysfs;
	return sysfs;
}

alias_list target_find_aliases(struct evc_target *target, const char *name)
{
	const char *key = text_lower(&target_job(target)->scratch, name);
	alias_list vendors = vendor_find(target, key), sysfs;

	if (is_vendors_alone(key, &vendors))
		return vendors;
	sysfs = sysfs_find(target, key);
	return aliases_merge(&sysfs, &vendors, combine);
}

alias_list pmu_aliases_near(struct pmu *pmu, uint64_t code)
{
	alias_list all = sysfs_events(pmu), vendors = vendor_events(pmu, code);

	if (!all.count)
		return vendors;
	FOR_EACH(alias, all)
		pmu_find_alias(pmu, alias->name, alias);
	FOR_EACH(vendor, vendors)
		if (!sysfs_find_on(pmu, vendor->name))
			PUSH(&target_job(pmu->target)->scratch, all, *vendor);
	return all;
}

alias_list pmu_aliases(struct pmu *pmu)
{
	return pmu_aliases_near(pmu, UINT64_MAX);
}
