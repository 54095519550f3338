// SPDX-License-Identifier: MIT
#include "elsewhere.h"
#include "pmu.h"
#include "text.h"

#define MOST_PLACES 3

struct sighting {
	const char *name;
	strings places;
};

struct sightings {
	struct map by_name;
	VEC(struct sighting *) all;
};

/* The names in the built-in machines' sysfs. */
struct elsewhere {
	struct sightings pmus, events, fields;
};

static void sight(struct arena *arena, struct sightings *sightings, const char *name, size_t length,
		  const char *machine)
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
}

static void survey(struct arena *arena, struct elsewhere *all, const struct machine *machine)
{
	const char *pmu = machine->snapshot, *name;

	while ((pmu = strstr(pmu, PMU_DIR "/"))) {
		const char *file;

		pmu += strlen(PMU_DIR "/");
		file = pmu + strcspn(pmu, "/");
		if (after(file, "/type:"))
			sight(arena, &all->pmus, pmu, file - pmu, machine->name);
		else if ((name = after(file, "/events/")))
			sight(arena, &all->events, name, strcspn(name, ".:"), machine->name);
		else if ((name = after(file, "/format/")))
			sight(arena, &all->fields, name, strcspn(name, ":"), machine->name);
	}
}

static const struct elsewhere *elsewhere(struct evc_target *target)
{
	struct elsewhere *all;

	if (target->elsewhere)
		return target->elsewhere;
	all = NEW(&target->arena, struct elsewhere);
	for (const struct machine *machine = builtin_machines; machine->name; machine++)
		survey(&target->arena, all, machine);
	return target->elsewhere = all;
}

static const char *places(struct evc_target *target, const struct sighting *sighting)
{
	return sighting ? text_list(&target_job(target)->scratch, &sighting->places, MOST_PLACES,
				    "and")
			: NULL;
}

const char *event_elsewhere(struct evc_target *target, const char *name)
{
	const char *key = text_lower(&target_job(target)->scratch, name);

	return places(target, map_get(&elsewhere(target)->events.by_name, key));
}

const char *pmu_elsewhere(struct evc_target *target, const char *name)
{
	const char *stem = pmu_stem(&target_job(target)->scratch, name);

	FOR_EACH(pmu, elsewhere(target)->pmus.all)
		if (pmu_name_matches((*pmu)->name, stem))
			return places(target, *pmu);
	return NULL;
}

bool field_elsewhere(struct evc_target *target, const char *name)
{
	return map_get(&elsewhere(target)->fields.by_name, name);
}

void suggest_events_elsewhere(struct evc_target *target, struct suggestions *suggestions)
{
	FOR_EACH(event, elsewhere(target)->events.all)
		suggest(suggestions, (*event)->name);
}

void suggest_pmus_elsewhere(struct evc_target *target, struct suggestions *suggestions)
{
	FOR_EACH(pmu, elsewhere(target)->pmus.all)
		suggest(suggestions, pmu_stem(suggestions->arena, (*pmu)->name));
}
