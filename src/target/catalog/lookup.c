// SPDX-License-Identifier: MIT
/* Reads the packed form. */
#include "map.h"
#include "packed.h"

#include <assert.h>
#include <fnmatch.h>

static size_t count_of(const struct catalog *catalog, enum catalog_section section)
{
	return get32(catalog->sections[section].count);
}

static const void *element(const struct catalog *catalog, enum catalog_section section,
			   size_t index, size_t size)
{
	assert(index < count_of(catalog, section));
	return (const char *)catalog + get32(catalog->sections[section].offset) + index * size;
}

#define AT(catalog, section, type, index) \
	((const type *)element(catalog, section, index, sizeof(type)))

static const char *string(const struct catalog *catalog, le32 offset)
{
	return get32(offset) ? AT(catalog, STRINGS, char, get32(offset)) : NULL;
}

static const struct packed_event *event_at(const struct catalog *catalog, size_t event)
{
	return AT(catalog, EVENTS, struct packed_event, event);
}

size_t catalog_model_count(const struct catalog *catalog)
{
	return count_of(catalog, MODELS);
}

size_t catalog_table_count(const struct catalog *catalog)
{
	return count_of(catalog, TABLES);
}

size_t catalog_event_count(const struct catalog *catalog)
{
	return count_of(catalog, EVENTS);
}

size_t catalog_metric_count(const struct catalog *catalog)
{
	return count_of(catalog, METRICS);
}

struct catalog_model catalog_model(const struct catalog *catalog, size_t model)
{
	const struct packed_model *packed = AT(catalog, MODELS, struct packed_model, model);

	return (struct catalog_model){ string(catalog, packed->arch), string(catalog, packed->name),
				       string(catalog, packed->serves) };
}

struct catalog_table catalog_table(const struct catalog *catalog, size_t table)
{
	const struct packed_table *packed = AT(catalog, TABLES, struct packed_table, table);

	return (struct catalog_table){
		.model = get32(packed->model),
		.pmu = string(catalog, packed->pmu),
		.compat = string(catalog, packed->compat),
		.general_counters = get32(packed->general_counters),
		.fixed_counters = get32(packed->fixed_counters),
		.event_count = get32(packed->member_count),
	};
}

struct catalog_event catalog_event(const struct catalog *catalog, size_t event)
{
	const struct packed_event *packed = event_at(catalog, event);
	const struct packed_facts *facts =
		AT(catalog, FACTS, struct packed_facts, get32(packed->facts));

	return (struct catalog_event){
		.name = string(catalog, packed->name),
		.terms = string(catalog, packed->terms),
		.unit = string(catalog, facts->unit) ?: "",
		.description = string(catalog, facts->description),
		.general_counters = le64toh(facts->general_counters),
		.fixed_counters = get32(facts->fixed_counters),
		.flags = get32(facts->flags),
		.scale = get_real(facts->scale),
		.retire_latency = get_real(facts->retire_latency),
	};
}

struct catalog_metric catalog_metric(const struct catalog *catalog, size_t metric)
{
	const struct packed_metric *packed = AT(catalog, METRICS, struct packed_metric, metric);

	return (struct catalog_metric){
		.table = get32(packed->table),
		.name = string(catalog, packed->name),
		.formula = string(catalog, packed->formula) ?: "",
		.unavailable = string(catalog, packed->unavailable),
		.unit = string(catalog, packed->unit) ?: "",
		.groups = string(catalog, packed->groups),
		.main_event = string(catalog, packed->main_event),
		.description = string(catalog, packed->description),
		.threshold = string(catalog, packed->threshold),
		.scale = get_real(packed->scale),
		.ungrouped = get32(packed->ungrouped),
	};
}

size_t catalog_table_of(const struct catalog *catalog, size_t event)
{
	return get32(event_at(catalog, event)->table);
}

size_t catalog_event_of(const struct catalog *catalog, size_t table, size_t position)
{
	size_t first = get32(AT(catalog, TABLES, struct packed_table, table)->first_member);

	return get32(*AT(catalog, MEMBERS, le32, first + position));
}

const uint8_t *catalog_codes(const struct catalog *catalog, size_t table)
{
	const struct packed_table *packed = AT(catalog, TABLES, struct packed_table, table);

	return get32(packed->member_count)
		       ? AT(catalog, CODES, uint8_t, get32(packed->first_member))
		       : NULL;
}

size_t catalog_find_model(const struct catalog *catalog, const char *id)
{
	for (size_t i = 0; i < count_of(catalog, PATTERNS); i++) {
		const struct packed_pattern *pattern =
			AT(catalog, PATTERNS, struct packed_pattern, i);

		if (fnmatch(string(catalog, pattern->glob), id, FNM_CASEFOLD) == 0)
			return get32(pattern->model);
	}
	for (size_t i = 0; i < catalog_model_count(catalog); i++)
		if (!catalog_model(catalog, i).serves &&
		    strcasecmp(catalog_model(catalog, i).name ?: "", id) == 0)
			return i;
	return EVC_NONE;
}

struct event_range catalog_same_name(const struct catalog *catalog, size_t first)
{
	const struct packed_event *events = event_at(catalog, 0);
	size_t end = first + 1, count = catalog_event_count(catalog);

	while (end < count && events[end].name.bytes == events[first].name.bytes)
		end++;
	return (struct event_range){ first, end };
}

struct event_range catalog_find(const struct catalog *catalog, const char *name)
{
	size_t mask = count_of(catalog, SLOTS) - 1;

	for (size_t i = hash_bytes(name, strlen(name)) & mask;; i = (i + 1) & mask) {
		size_t slot = get32(*AT(catalog, SLOTS, le32, i));

		if (!slot)
			return (struct event_range){ 0 };
		if (equal(string(catalog, event_at(catalog, slot - 1)->name), name))
			return catalog_same_name(catalog, slot - 1);
	}
}
