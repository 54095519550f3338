// SPDX-License-Identifier: MIT
/* Reads the packed form. */
#include "cache.h"
#include "map.h"
#include "text.h"

#include <assert.h>

#define ROWS_AT_ONCE 32

static size_t count_of(const struct catalog *catalog, enum catalog_section section)
{
	return get32(catalog->sections[section].count);
}

static inline const void *elements(const struct catalog *catalog, enum catalog_section section,
				   size_t first, size_t count, size_t size)
{
	size_t offset = get32(catalog->sections[section].offset) + first * size;

	assert(first + count <= count_of(catalog, section));
	return catalog->is_file ? catalog_file_bytes(catalog, offset, count * size)
				: (const char *)catalog + offset;
}

#define AT(catalog, section, type, index) \
	((const type *)elements(catalog, section, index, 1, sizeof(type)))

static inline const char *string_in(const struct catalog *catalog, enum catalog_section section,
				    le32 at)
{
	size_t offset = get32(catalog->sections[section].offset) + get32(at);

	if (!get32(at))
		return NULL;
	return catalog->is_file ? catalog_file_string(catalog, offset)
				: (const char *)catalog + offset;
}

static const char *string(const struct catalog *catalog, le32 offset)
{
	return string_in(catalog, STRINGS, offset);
}

static const char *label(const struct catalog *catalog, le32 offset)
{
	return string_in(catalog, LABELS, offset);
}

static inline const struct packed_event *event_at(const struct catalog *catalog, size_t event)
{
	size_t count = count_of(catalog, EVENTS);

	return event < count ? AT(catalog, EVENTS, struct packed_event, event)
			     : AT(catalog, COPIES, struct packed_event, event - count);
}

bool catalog_is_file(const struct catalog *catalog)
{
	return catalog->is_file;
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

	return (struct catalog_model){ label(catalog, packed->arch), label(catalog, packed->name),
				       label(catalog, packed->serves) };
}

struct catalog_table catalog_table(const struct catalog *catalog, size_t table)
{
	const struct packed_table *packed = AT(catalog, TABLES, struct packed_table, table);

	return (struct catalog_table){
		.model = get32(packed->model),
		.pmu = label(catalog, packed->pmu),
		.compat = label(catalog, packed->compat),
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

const char *catalog_event_name(const struct catalog *catalog, size_t event)
{
	return string(catalog, event_at(catalog, event)->name);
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

struct event_range catalog_metrics_of(const struct catalog *catalog, size_t table)
{
	const struct packed_table *packed = AT(catalog, TABLES, struct packed_table, table);
	size_t first = get32(packed->first_metric);

	return (struct event_range){ first, first + get32(packed->metric_count) };
}

size_t catalog_table_of(const struct catalog *catalog, size_t event)
{
	return get32(event_at(catalog, event)->table);
}

size_t catalog_event_of(const struct catalog *catalog, size_t table, size_t position)
{
	size_t first = get32(AT(catalog, TABLES, struct packed_table, table)->first_member);

	if (count_of(catalog, COPIES))
		return count_of(catalog, EVENTS) + first + position;
	return get32(*AT(catalog, MEMBERS, le32, first + position));
}

const uint8_t *catalog_codes(const struct catalog *catalog, size_t table)
{
	const struct packed_table *packed = AT(catalog, TABLES, struct packed_table, table);

	return get32(packed->member_count) ? elements(catalog, CODES, get32(packed->first_member),
						      get32(packed->member_count), 1)
					   : NULL;
}

static size_t model_named(const struct catalog *catalog, const char *name)
{
	for (size_t i = 0; i < catalog_model_count(catalog); i++)
		if (!catalog_model(catalog, i).serves &&
		    strcasecmp(catalog_model(catalog, i).name ?: "", name) == 0)
			return i;
	return EVC_NONE;
}

static size_t own_model(const struct catalog *catalog, const char *id)
{
	for (size_t i = 0; i < count_of(catalog, PATTERNS); i++) {
		const struct packed_pattern *pattern =
			AT(catalog, PATTERNS, struct packed_pattern, i);

		if (text_matches(label(catalog, pattern->glob), id))
			return get32(pattern->model);
	}
	return model_named(catalog, id);
}

/* An older table may claim a CPU for the wrong model, as Zen 5's did for Zen 6. */
size_t catalog_find_model(const struct catalog *catalog, const char *id)
{
	const struct catalog *authority =
		catalog->is_file ? ((const struct catalog_file *)catalog)->source.authority : NULL;
	size_t model = own_model(catalog, id);
	size_t known = authority && model != EVC_NONE ? own_model(authority, id) : EVC_NONE;

	return known == EVC_NONE ? model
				 : model_named(catalog, catalog_model(authority, known).name);
}

const struct packed_event *catalog_rows(const struct catalog *catalog, struct event_range events)
{
	return elements(catalog, EVENTS, events.first, events.end - events.first,
			sizeof(struct packed_event));
}

static struct event_range same_name(const struct catalog *catalog, size_t first)
{
	struct event_range events = { first, first + 1 };
	size_t count = catalog_event_count(catalog);

	/* A cache is read only as far as it is needed. */
	while (events.end < count) {
		size_t batch = MIN(count - events.end, ROWS_AT_ONCE);
		const struct packed_event *row = catalog_rows(
			catalog, (struct event_range){ events.end - 1, events.end + batch });

		for (; batch; batch--, row++, events.end++)
			if (row[1].name.bytes != row[0].name.bytes)
				return events;
	}
	return events;
}

void catalog_suggest(const struct catalog *catalog, struct suggestions *suggestions)
{
	struct event_range all = { 0, catalog_event_count(catalog) };
	const struct packed_event *rows = all.end ? catalog_rows(catalog, all) : NULL;

	for (size_t i = 0; i < all.end; i++)
		if (!i || rows[i].name.bytes != rows[i - 1].name.bytes)
			suggest(suggestions, string(catalog, rows[i].name));
}

struct event_range catalog_find(const struct catalog *catalog, const char *name)
{
	size_t mask = count_of(catalog, SLOTS) - 1;
	uint64_t hash;

	if (!catalog_event_count(catalog))
		return (struct event_range){ 0 };
	hash = hash_bytes(name, strlen(name));
	for (size_t i = hash & mask;; i = (i + 1) & mask) {
		size_t slot = get32(*AT(catalog, SLOTS, le32, i)), first = (slot & SLOT_INDEX) - 1;

		if (!slot)
			return (struct event_range){ 0 };
		if ((slot & ~SLOT_INDEX) == slot_tag(hash) &&
		    equal(string(catalog, event_at(catalog, first)->name), name))
			return same_name(catalog, first);
	}
}
