// SPDX-License-Identifier: MIT
#include "event_names.h"
#include "sysfs_alias.h"
#include "text.h"
#include "vendor.h"

struct event_names {
	strings all;
	const struct map *by_event; /* of strings, by what comes before a dot; NULL until needed */
};

static struct event_names *event_names(struct evc_target *target)
{
	static const char key;
	void **known = target_private(target, &key);
	struct event_names *names;
	strings all = { 0 };

	if (*known)
		return *known;
	FOR_EACH(pmu, *target_pmus(target)) {
		alias_list own = pmu_load(*pmu) ? sysfs_events(*pmu) : (alias_list){ 0 };

		FOR_EACH(alias, own)
			PUSH(&target_job(target)->scratch, all, alias->name);
		vendor_add_names(*pmu, &all);
	}
	names = NEW(&target->arena, struct event_names);
	names->all.at = arena_copy(&target->arena, all.at, all.count * sizeof(*all.at));
	names->all.count = names->all.room = all.count;
	return *known = names;
}

void suggest_events_of_target(struct evc_target *target, struct suggestions *suggestions)
{
	const strings *all = &event_names(target)->all;

	FOR_EACH(name, *all)
		suggest(suggestions, *name);
}

static const struct map *map_by_event(struct arena *arena, const strings *all)
{
	struct map *by_event = NEW(arena, struct map);

	FOR_EACH(name, *all) {
		const char *key = text_lower(arena, *name);

		for (const char *dot = key; (dot = strchr(dot, '.')); dot++) {
			void **slot = map_insert(arena, by_event, key, dot - key);
			strings *names = *slot = *slot ?: NEW(arena, strings);

			PUSH(arena, *names, *name);
		}
	}
	return by_event;
}

strings names_of_umask_events(struct evc_target *target, const char *event)
{
	struct event_names *names = event_names(target);
	const strings *found;

	if (!names->by_event)
		names->by_event = map_by_event(&target->arena, &names->all);
	found = map_get(names->by_event, text_lower(&target_job(target)->scratch, event));
	return found ? *found : (strings){ 0 };
}
