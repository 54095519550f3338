// SPDX-License-Identifier: MIT
/* Finds rows in the generated tables. */
#include "table.h"
#include "text.h"
#include "vendor.h"

#include <ctype.h>
#include <stdlib.h>

/* Beside the catalogs, and away from what every start reads: see embed.h. */
#define IN_PLACE __attribute__((section(".evc_embedded")))

#include "tables.inc"

/* Texts begin at even offsets, so that 16 bits reach them all. */
const char *table_text(uint16_t name)
{
	return names + 2 * (size_t)name;
}

const struct table_code *table_code(uint16_t code)
{
	return &codes[code];
}

const struct table_rule *table_rule(const struct table_umask *umask)
{
	return &rules[umask->rule];
}

const struct table_pmu *table_pmu_at(size_t index)
{
	return index < ARRAY_SIZE(pmus) ? &pmus[index] : NULL;
}

const struct table_event *table_event_at(const struct table_pmu *table, size_t index)
{
	return index < table->event_count ? &events[table->first_event + index] : NULL;
}

const struct table_umask *table_umask_at(const struct table_event *event, size_t index)
{
	return index < event->umask_count ? &umasks[event->first_umask + index] : NULL;
}

const struct table_pmu *table_of_prefix(const char *prefix)
{
	FOR_ARRAY(table, pmus)
		if (equal(table_text(table->name), prefix))
			return table;
	return NULL;
}

static const struct table_pmu *table_of_model(const char *model)
{
	FOR_ARRAY(table, pmus)
		if (model && text_matches(table_text(table->models), model))
			return table;
	return NULL;
}

const struct table_pmu *table_of_core(struct pmu *core)
{
	static const struct table_pmu none;
	void **known = pmu_private(core, &none);

	if (!*known)
		*known = (void *)(table_of_model(pmu_model_name(core)) ?: &none);
	return *known == &none ? NULL : *known;
}

/* A row begins with its name, which is in upper case. */
static int compare_to_row(const void *key, const void *row)
{
	const char *name = table_text(*(const uint16_t *)row);

	for (const char *typed = key;; typed++, name++) {
		int upper;

		while (*typed == *name && *name)
			typed++, name++;
		upper = *typed >= 'a' && *typed <= 'z' ? *typed - 'a' + 'A' : *typed;
		if (upper != *name || !upper)
			return upper - *name;
	}
}

const struct table_event *table_find_event(const struct table_pmu *table, const char *name)
{
	return bsearch(name, events + table->first_event, table->event_count, sizeof(*events),
		       compare_to_row);
}

static const struct map *map_event_names(struct arena *arena)
{
	struct map *all = NEW(arena, struct map);

	FOR_ARRAY(event, events)
		map_add(arena, all, table_text(event->name));
	return all;
}

bool any_table_has_event(struct evc_target *target, const char *name)
{
	void **known = target_private(target, events);
	char *upper = arena_strdup(&target_job(target)->scratch, name);

	if (!*known)
		*known = (void *)map_event_names(&target->arena);
	for (char *at = upper; *at; at++)
		*at = (char)toupper((unsigned char)*at);
	return map_get(*known, upper);
}

const struct table_umask *table_find_umask(const struct table_event *event, const char *name)
{
	return bsearch(name, umasks + event->first_umask, event->umask_count, sizeof(*umasks),
		       compare_to_row);
}
