// SPDX-License-Identifier: MIT
#include "other_machines.h"
#include "absences.h"
#include "pmu.h"
#include "text.h"
#include "vendor.h"

#define MOST_PLACES 3

struct sighting {
	const char *name;
	strings places;
	const char *pmu; /* of an event: a PMU that has it, up to a slash or the end */
};

struct sightings {
	struct map by_name;
	VEC(struct sighting *) all;
};

/* The names in the built-in machines' sysfs. */
struct other_machines {
	struct sightings pmus, events, fields;
};

static struct sighting *sight(struct arena *arena, struct sightings *sightings, const char *name,
			      size_t length, const char *machine)
{
	const char *spelling = arena_strndup(arena, name, length);
	void **place = map_put(arena, &sightings->by_name, text_lower(arena, spelling));
	struct sighting *sighting = *place;

	if (!sighting) {
		*place = sighting = NEW(arena, struct sighting);
		sighting->name = spelling;
		PUSH(arena, sightings->all, sighting);
	}
	if (!sighting->places.count || sighting->places.at[sighting->places.count - 1] != machine)
		PUSH(arena, sighting->places, machine);
	return sighting;
}

static bool is_core_name(const char *pmu)
{
	return equal(pmu, CORE_TABLE) || arch_is_core_pmu(pmu);
}

static void survey(struct arena *arena, struct other_machines *all, const struct machine *machine)
{
	const char *pmu = machine->snapshot, *name;

	while ((pmu = strstr(pmu, PMU_DIR "/"))) {
		const char *file;

		pmu += strlen(PMU_DIR "/");
		file = pmu + strcspn(pmu, "/");
		if (after(file, "/type:"))
			sight(arena, &all->pmus, pmu, file - pmu, machine->name);
		else if ((name = after(file, "/events/")))
			sight(arena, &all->events, name, strcspn(name, ".:"), machine->name)->pmu =
				pmu;
		else if ((name = after(file, "/format/")))
			sight(arena, &all->fields, name, strcspn(name, ":"), machine->name);
	}
}

static const struct other_machines *other_machines(struct evc_target *target)
{
	struct other_machines *all;

	if (target->other_machines)
		return target->other_machines;
	all = NEW(&target->arena, struct other_machines);
	for (const struct machine *machine = builtin_machines; machine->name; machine++)
		survey(&target->arena, all, machine);
	return target->other_machines = all;
}

static const char *places(struct evc_target *target, const struct sighting *sighting)
{
	return sighting ? text_list(&target_job(target)->scratch, &sighting->places, MOST_PLACES,
				    "and")
			: NULL;
}

static struct sighting in_catalogs(struct evc_target *target, const char *key)
{
	struct arena *scratch = &target_job(target)->scratch;
	struct sighting sighting = { 0 };
	struct map seen = { 0 };

	FOR_EACH(known, *target->catalogs) {
		const struct catalog *catalog = known->catalog;
		struct event_range events = catalog_find(catalog, key);

		for (size_t i = events.first; i < events.end; i++) {
			struct catalog_table table =
				catalog_table(catalog, catalog_table_of(catalog, i));
			const char *name = catalog_model(catalog, table.model).name;

			sighting.pmu = table.pmu;
			if (map_add(scratch, &seen, name))
				PUSH(scratch, sighting.places, name);
		}
	}
	return sighting;
}

const char *machines_with_event(struct evc_target *target, const char *name)
{
	const char *key = text_lower(&target_job(target)->scratch, name);
	struct sighting vendors = in_catalogs(target, key);

	return places(target, vendors.places.count
				      ? &vendors
				      : map_get(&other_machines(target)->events.by_name, key));
}

bool is_core_event_anywhere(struct evc_target *target, const char *name)
{
	const char *key = text_lower(&target_job(target)->scratch, name);
	struct sighting vendors = in_catalogs(target, key);
	const struct sighting *sighting =
		vendors.places.count ? &vendors
				     : map_get(&other_machines(target)->events.by_name, key);

	return sighting && is_core_name(arena_strndup(&target_job(target)->scratch, sighting->pmu,
						      strcspn(sighting->pmu, "/")));
}

const char *event_wants_pmu(struct evc_target *target, const char *name)
{
	const char *key = text_lower(&target_job(target)->scratch, name);

	FOR_EACH(known, *target_catalogs(target)) {
		struct event_range events = catalog_find(known->catalog, key);

		for (size_t i = events.first; i < events.end; i++) {
			struct catalog_table table =
				catalog_table(known->catalog, catalog_table_of(known->catalog, i));

			if (table.model == known->model)
				return table.pmu;
		}
	}
	return NULL;
}

static struct sighting pmu_in_catalogs(struct evc_target *target, const char *stem)
{
	struct sighting sighting = { 0 };

	FOR_EACH(known, *target->catalogs) {
		for (size_t i = 0; i < catalog_table_count(known->catalog); i++) {
			struct catalog_table table = catalog_table(known->catalog, i);

			if (table.event_count && !equal(table.pmu, CORE_TABLE) &&
			    pmu_name_matches(table.pmu, stem))
				PUSH(&target_job(target)->scratch, sighting.places,
				     catalog_model(known->catalog, table.model).name);
		}
	}
	return sighting;
}

const char *machines_with_pmu(struct evc_target *target, const char *name)
{
	const char *stem = pmu_stem(&target_job(target)->scratch, name);
	struct sighting vendors;

	FOR_EACH(pmu, other_machines(target)->pmus.all)
		if (pmu_name_matches((*pmu)->name, stem))
			return places(target, *pmu);
	vendors = pmu_in_catalogs(target, stem);
	return vendors.places.count ? places(target, &vendors) : NULL;
}

bool is_field_anywhere(struct evc_target *target, const char *name)
{
	return map_get(&other_machines(target)->fields.by_name, name);
}

const char *field_owner(struct evc_target *target, const char *name)
{
	const struct sighting *field = map_get(&other_machines(target)->fields.by_name, name);

	for (const struct term_owner *owner = term_owners; field && owner->machines; owner++) {
		size_t owned = 0;

		FOR_EACH(machine, field->places)
			owned += text_matches(owner->machines, *machine);
		if (owned == field->places.count)
			return owner->phrase;
	}
	return NULL;
}

void suggest_events_of_cpu(struct evc_target *target, struct suggestions *suggestions)
{
	FOR_EACH(known, *target_catalogs(target)) {
		const struct catalog *catalog = known->catalog;

		for (size_t t = 0; t < catalog_table_count(catalog); t++) {
			struct catalog_table table = catalog_table(catalog, t);

			for (size_t i = 0; table.model == known->model && i < table.event_count;
			     i++)
				suggest(suggestions,
					catalog_event(catalog, catalog_event_of(catalog, t, i))
						.name);
		}
	}
}

void suggest_events_of_any_machine(struct evc_target *target, struct suggestions *suggestions)
{
	FOR_EACH(event, other_machines(target)->events.all)
		suggest(suggestions, (*event)->name);
	FOR_EACH(known, *target->catalogs)
		for (size_t i = 0; i < catalog_event_count(known->catalog);
		     i = catalog_same_name(known->catalog, i).end)
			suggest(suggestions, catalog_event(known->catalog, i).name);
}

strings pmus_of_any_machine(struct evc_target *target)
{
	struct arena *scratch = &target_job(target)->scratch;
	strings stems = { 0 };

	FOR_EACH(pmu, other_machines(target)->pmus.all)
		PUSH(scratch, stems, pmu_stem(scratch, (*pmu)->name));
	return stems;
}
