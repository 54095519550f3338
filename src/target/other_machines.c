// SPDX-License-Identifier: MIT
#include "other_machines.h"
#include "absences.h"
#include "pmu.h"
#include "text.h"
#include "vendor.h"

#define MOST_MACHINES_NAMED 3

/* The name of a PMU, event or field, and the machines or CPU models that have it. */
struct indexed_name {
	const char *name;
	strings machines;
	const char *pmu; /* of an event: a PMU that has it, up to a slash or the end */
};

struct sysfs_names {
	struct map by_name;
	VEC(struct indexed_name *) all;
};

/* The names in the built-in machines' sysfs. */
struct other_machines {
	struct sysfs_names pmus, events, fields;
	strings table_pmus; /* that the catalogs have events for, each once */
};

static struct indexed_name *add_name(struct arena *arena, struct sysfs_names *index,
				     const char *name, size_t length, const char *machine)
{
	const char *spelling = arena_strndup(arena, name, length);
	void **slot = map_put(arena, &index->by_name, text_lower(arena, spelling));
	struct indexed_name *entry = *slot;

	if (!entry) {
		*slot = entry = NEW(arena, struct indexed_name);
		entry->name = spelling;
		PUSH(arena, index->all, entry);
	}
	if (!entry->machines.count || entry->machines.at[entry->machines.count - 1] != machine)
		PUSH(arena, entry->machines, machine);
	return entry;
}

static bool is_core_name(const char *pmu)
{
	return equal(pmu, CORE_TABLE) || arch_is_core_pmu(pmu);
}

static void index_machine(struct arena *arena, struct other_machines *all,
			  const struct machine *machine)
{
	const char *pmu = machine->snapshot, *name;

	while ((pmu = strstr(pmu, PMU_DIR "/"))) {
		const char *file;

		pmu += strlen(PMU_DIR "/");
		file = pmu + strcspn(pmu, "/");
		if (after(file, "/type:"))
			add_name(arena, &all->pmus, pmu, file - pmu, machine->name);
		else if ((name = after(file, "/events/")))
			add_name(arena, &all->events, name, strcspn(name, ".:"), machine->name)
				->pmu = pmu;
		else if ((name = after(file, "/format/")))
			add_name(arena, &all->fields, name, strcspn(name, ":"), machine->name);
	}
}

static bool is_of_a_named_pmu(const struct catalog_table *table)
{
	return table->event_count && !equal(table->pmu, CORE_TABLE);
}

static void index_tables(struct evc_target *target, struct other_machines *all)
{
	struct map seen = { 0 };

	FOR_EACH(catalog, *target->catalogs) {
		for (size_t i = 0; i < catalog_table_count(catalog->packed); i++) {
			struct catalog_table table = catalog_table(catalog->packed, i);

			if (is_of_a_named_pmu(&table) &&
			    map_add(&target_job(target)->scratch, &seen, table.pmu))
				PUSH(&target->arena, all->table_pmus, table.pmu);
		}
	}
}

static const struct other_machines *other_machines(struct evc_target *target)
{
	struct other_machines *all;

	if (target->other_machines)
		return target->other_machines;
	all = NEW(&target->arena, struct other_machines);
	for (const struct machine *machine = builtin_machines; machine->name; machine++)
		index_machine(&target->arena, all, machine);
	index_tables(target, all);
	return target->other_machines = all;
}

static const char *machines_text(struct evc_target *target, const struct indexed_name *entry)
{
	return entry ? text_list(&target_job(target)->scratch, &entry->machines,
				 MOST_MACHINES_NAMED, "and")
		     : NULL;
}

static struct indexed_name in_catalogs(struct evc_target *target, const char *key)
{
	struct arena *scratch = &target_job(target)->scratch;
	struct indexed_name entry = { 0 };
	struct map seen = { 0 };

	FOR_EACH(catalog, *target->catalogs) {
		const struct catalog *packed = catalog->packed;
		struct event_range events = catalog_find(packed, key);

		for (size_t i = events.first; i < events.end; i++) {
			struct catalog_table table =
				catalog_table(packed, catalog_table_of(packed, i));
			const char *name = catalog_model(packed, table.model).name;

			entry.pmu = table.pmu;
			if (map_add(scratch, &seen, name))
				PUSH(scratch, entry.machines, name);
		}
	}
	return entry;
}

bool is_event_anywhere(struct evc_target *target, const char *name)
{
	const char *key = text_lower(&target_job(target)->scratch, name);

	FOR_EACH(catalog, *target->catalogs)
		if (catalog_find(catalog->packed, key).end)
			return true;
	return map_get(&other_machines(target)->events.by_name, key);
}

const char *machines_with_event(struct evc_target *target, const char *name)
{
	const char *key = text_lower(&target_job(target)->scratch, name);
	struct indexed_name vendors = in_catalogs(target, key);

	if (vendors.machines.count)
		return machines_text(target, &vendors);
	return machines_text(target, map_get(&other_machines(target)->events.by_name, key));
}

bool is_core_event_anywhere(struct evc_target *target, const char *name)
{
	const char *key = text_lower(&target_job(target)->scratch, name);
	struct indexed_name vendors = in_catalogs(target, key);
	const struct indexed_name *entry =
		vendors.machines.count ? &vendors
				       : map_get(&other_machines(target)->events.by_name, key);

	return entry && is_core_name(arena_strndup(&target_job(target)->scratch, entry->pmu,
						   strcspn(entry->pmu, "/")));
}

const char *event_wants_pmu(struct evc_target *target, const char *name)
{
	const char *key = text_lower(&target_job(target)->scratch, name);

	FOR_EACH(catalog, *target_catalogs(target)) {
		struct event_range events = catalog_find(catalog->packed, key);

		for (size_t i = events.first; i < events.end; i++) {
			struct catalog_table table = catalog_table(
				catalog->packed, catalog_table_of(catalog->packed, i));

			if (table.model == catalog->model)
				return table.pmu;
		}
	}
	if (in_catalogs(target, key).machines.count)
		warn_of_unknown_cpu(target);
	return NULL;
}

static struct indexed_name pmu_in_catalogs(struct evc_target *target, const char *stem)
{
	struct indexed_name entry = { 0 };

	FOR_EACH(catalog, *target->catalogs) {
		for (size_t i = 0; i < catalog_table_count(catalog->packed); i++) {
			struct catalog_table table = catalog_table(catalog->packed, i);

			if (is_of_a_named_pmu(&table) && pmu_name_matches(table.pmu, stem))
				PUSH(&target_job(target)->scratch, entry.machines,
				     catalog_model(catalog->packed, table.model).name);
		}
	}
	return entry;
}

const char *machines_with_pmu(struct evc_target *target, const char *name)
{
	const char *stem = pmu_stem(&target_job(target)->scratch, name);
	const struct other_machines *all = other_machines(target);
	struct pmu_pattern pattern = pmu_pattern(stem);

	FOR_EACH(pmu, all->pmus.all)
		if (pmu_pattern_matches(&pattern, (*pmu)->name))
			return machines_text(target, *pmu);
	FOR_EACH(pmu, all->table_pmus) {
		if (pmu_pattern_matches(&pattern, *pmu)) {
			struct indexed_name vendors = pmu_in_catalogs(target, stem);

			return machines_text(target, &vendors);
		}
	}
	return NULL;
}

bool is_field_anywhere(struct evc_target *target, const char *name)
{
	return map_get(&other_machines(target)->fields.by_name, name);
}

const char *field_owner(struct evc_target *target, const char *name)
{
	const struct indexed_name *field = map_get(&other_machines(target)->fields.by_name, name);

	for (const struct term_owner *owner = term_owners; field && owner->machines; owner++) {
		size_t owned = 0;

		FOR_EACH(machine, field->machines)
			owned += text_matches(owner->machines, *machine);
		if (owned == field->machines.count)
			return owner->phrase;
	}
	return NULL;
}

void suggest_events_of_cpu(struct evc_target *target, struct suggestions *suggestions)
{
	FOR_EACH(catalog, *target_catalogs(target)) {
		const struct catalog *packed = catalog->packed;

		for (size_t t = 0; t < catalog_table_count(packed); t++) {
			struct catalog_table table = catalog_table(packed, t);

			for (size_t i = 0; table.model == catalog->model && i < table.event_count;
			     i++)
				suggest(suggestions,
					catalog_event_name(packed, catalog_event_of(packed, t, i)));
		}
	}
}

void suggest_events_of_any_machine(struct evc_target *target, struct suggestions *suggestions)
{
	const struct sysfs_names *events = &other_machines(target)->events;

	FOR_EACH(event, events->all)
		suggest(suggestions, (*event)->name);
	FOR_EACH(catalog, *target->catalogs)
		catalog_suggest(catalog->packed, suggestions);
}

strings pmus_of_any_machine(struct evc_target *target)
{
	struct arena *scratch = &target_job(target)->scratch;
	strings stems = { 0 };

	FOR_EACH(pmu, other_machines(target)->pmus.all)
		PUSH(scratch, stems, pmu_stem(scratch, (*pmu)->name));
	return stems;
}
