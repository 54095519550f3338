// SPDX-License-Identifier: MIT
#include "packer.h"

#include <stdlib.h>

struct table_member {
	struct packed_event event;
	size_t position; /* among the events of all tables */
};

struct event_name_entry {
	const char *text;
	VEC(struct table_member) members;
};

/* The string must last as long as the packer. */
static le32 intern_in(struct string_pool *pool, const char *string)
{
	void **offset;

	if (!string || !*string)
		return put32(0);
	offset = map_put(pool->text.arena, &pool->offsets, string);
	if (!*offset) {
		*offset = (void *)(uintptr_t)(pool->text.length + 1);
		text_append(&pool->text, "", 1);
		text_add(&pool->text, string);
	}
	return put32((uintptr_t)*offset);
}

static le32 intern(struct packer *packer, const char *string)
{
	return intern_in(&packer->strings, string);
}

void pack_model(struct packer *packer, const struct catalog_model *model)
{
	le32 arch = intern_in(&packer->labels, model->arch),
	     name = intern_in(&packer->labels, model->name);

	packer->model = *model;
	PUSH(packer->arena, packer->models,
	     { arch, name, intern_in(&packer->labels, model->serves) });
}

void pack_pattern(struct packer *packer, const char *glob, uint32_t rank)
{
	PUSH(packer->arena, packer->patterns,
	     { intern_in(&packer->labels, glob), put32(rank), put32(packer->models.count - 1) });
}

void pack_table(struct packer *packer, const struct catalog_table *table)
{
	le32 pmu = intern_in(&packer->labels, table->pmu);

	if (packer->by_table)
		packer->strings.offsets = packer->fact_indexes = (struct map){ 0 };
	packer->table = *table;
	PUSH(packer->arena, packer->tables,
	     { .model = put32(packer->models.count - 1),
	       .pmu = pmu,
	       .compat = intern_in(&packer->labels, table->compat),
	       .general_counters = put32(table->general_counters),
	       .fixed_counters = put32(table->fixed_counters),
	       .first_member = put32(packer->codes.count),
	       .first_metric = put32(packer->metrics.count) });
}

static le32 intern_facts(struct packer *packer, const struct catalog_event *event)
{
	struct packed_facts facts = {
		.unit = intern(packer, event->unit),
		.flags = put32(event->flags),
		.fixed_counters = put32(event->fixed_counters),
		.general_counters = htole64(event->general_counters),
		.scale = put_real(event->scale),
		.retire_latency = put_real(event->retire_latency),
	};
	uintptr_t number;

	facts.description = intern(packer, event->description);

	number = (uintptr_t)map_find(&packer->fact_indexes, &facts, sizeof(facts));
	if (!number) {
		PUSH(packer->arena, packer->facts, facts);
		number = packer->facts.count;
		*map_insert(packer->arena, &packer->fact_indexes,
			    arena_copy(packer->arena, &facts, sizeof(facts)), sizeof(facts)) =
			(void *)number;
	}
	return put32(number - 1);
}

static uint8_t code_of(const char *terms)
{
	const char *number = after(terms, "event=");
	uint64_t code = 0;

	if (number)
		text_number(number, 0, &code, &number);
	return (uint8_t)code;
}

bool pack_event(struct packer *packer, const struct catalog_event *event)
{
	void **slot = map_put(packer->arena, &packer->names_by_text, event->name);
	size_t table = packer->tables.count - 1;
	le32 *member_count = &packer->tables.at[table].member_count;
	struct table_member member = { .event.table = put32(table),
				       .position = packer->codes.count };
	struct event_name_entry *name = *slot;

	if (!name) {
		*slot = name = NEW(packer->arena, struct event_name_entry);
		name->text = event->name;
		PUSH(packer->arena, packer->names, name);
	} else if (get32(name->members.at[name->members.count - 1].event.table) == table) {
		return false;
	}
	member.event.name = intern(packer, event->name);
	member.event.terms = intern(packer, event->terms);
	member.event.facts = intern_facts(packer, event);
	PUSH(packer->arena, name->members, member);
	*member_count = put32(get32(*member_count) + 1);
	PUSH(packer->arena, packer->codes, code_of(event->terms));
	return true;
}

void pack_description(struct packer *packer, const struct catalog_event *event)
{
	struct event_name_entry *name = map_get(&packer->names_by_text, event->name);

	name->members.at[name->members.count - 1].event.facts = intern_facts(packer, event);
}

void pack_metric(struct packer *packer, const struct catalog_metric *metric)
{
	struct packed_table *table = &packer->tables.at[packer->tables.count - 1];
	struct packed_metric packed = {
		.table = put32(packer->tables.count - 1),
		.ungrouped = put32(metric->ungrouped),
		.scale = put_real(metric->scale),
	};

	packed.name = intern(packer, metric->name);
	packed.formula = intern(packer, metric->formula);
	packed.unavailable = intern(packer, metric->unavailable);
	packed.unit = intern(packer, metric->unit);
	packed.groups = intern(packer, metric->groups);
	packed.main_event = intern(packer, metric->main_event);
	PUSH(packer->arena, packer->metrics, packed);
	table->metric_count = put32(get32(table->metric_count) + 1);
}

void pack_metric_threshold(struct packer *packer, const char *formula)
{
	packer->metrics.at[packer->metrics.count - 1].threshold = intern(packer, formula);
}

void pack_metric_description(struct packer *packer, const char *description)
{
	packer->metrics.at[packer->metrics.count - 1].description = intern(packer, description);
}

struct section_data {
	void *data;
	size_t count, size;
};

#define SECTION_DATA(vec) ((struct section_data){ (vec).at, (vec).count, sizeof(*(vec).at) })

static struct section_data pool_section(struct string_pool *pool)
{
	return (struct section_data){ (void *)text_string(&pool->text), pool->text.length + 1, 1 };
}

static struct section_data new_section(struct packer *packer, size_t count, size_t size)
{
	return (struct section_data){ arena_array(packer->arena, count, size), count, size };
}

static void index_events(struct packer *packer, struct section_data sections[SECTIONS])
{
	size_t slot_count = 2, next = 0;
	size_t copy_count = packer->by_table ? packer->codes.count : 0;
	struct packed_event *events, *copies;
	le32 *members, *slots;

	while (slot_count < packer->names.count * 3 / 2 + 1)
		slot_count *= 2;
	events =
		(sections[EVENTS] = new_section(packer, packer->codes.count, sizeof(*events))).data;
	members = (sections[MEMBERS] = new_section(packer, packer->codes.count, sizeof(le32))).data;
	copies = (sections[COPIES] = new_section(packer, copy_count, sizeof(*copies))).data;
	slots = (sections[SLOTS] = new_section(packer, slot_count, sizeof(le32))).data;
	FOR_EACH(name, packer->names) {
		uint64_t hash = hash_bytes((*name)->text, strlen((*name)->text));
		size_t slot = hash & (slot_count - 1);

		while (get32(slots[slot]))
			slot = (slot + 1) & (slot_count - 1);
		slots[slot] = put32(slot_tag(hash) | (next + 1));
		FOR_EACH(member, (*name)->members) {
			members[member->position] = put32(next);
			if (copy_count)
				copies[member->position] = member->event;
			events[next] = member->event;
			events[next++].name = (*name)->members.at[0].event.name;
		}
	}
}

static int compare_patterns(const void *a, const void *b)
{
	const struct packed_pattern *x = a, *y = b;

	return COMPARE(get32(x->rank), get32(y->rank))
		       ?: COMPARE(get32(x->model), get32(y->model))
		       ?: COMPARE(get32(x->glob), get32(y->glob));
}

const struct catalog *pack_finish(struct packer *packer, struct arena *arena, size_t *size)
{
	struct section_data sections[SECTIONS] = {
		[MODELS] = SECTION_DATA(packer->models),
		[PATTERNS] = SECTION_DATA(packer->patterns),
		[TABLES] = SECTION_DATA(packer->tables),
		[CODES] = SECTION_DATA(packer->codes),
		[FACTS] = SECTION_DATA(packer->facts),
		[METRICS] = SECTION_DATA(packer->metrics),
		[LABELS] = pool_section(&packer->labels),
		[STRINGS] = pool_section(&packer->strings),
	};
	struct catalog header = { 0 };
	char *bytes;

	SORT(packer->patterns, compare_patterns);
	index_events(packer, sections);
	*size = sizeof(header);
	for (size_t i = 0; i < SECTIONS; i++) {
		header.sections[i].offset = put32(*size);
		header.sections[i].count = put32(sections[i].count);
		*size += (sections[i].count * sections[i].size + 7) / 8 * 8;
	}
	bytes = arena_array(arena, *size, 1);
	for (size_t i = 0; i < SECTIONS; i++)
		if (sections[i].count)
			memcpy(bytes + get32(header.sections[i].offset), sections[i].data,
			       sections[i].count * sections[i].size);
	return memcpy(bytes, &header, sizeof(header));
}
