// SPDX-License-Identifier: MIT
/*
 * The names of a PMU, by their encodings. There is an index for each low byte of the `event` field,
 * built on first use, so that decoding one attr does not cost encoding thousands of names.
 */
#include "decoder.h"
#include "generic.h"
#include "terms.h"
#include "transaction.h"

#define IDENTITY_FIELDS "event umask eventid type csource"

struct name_indexes {
	const struct format *event; /* NULL if the PMU has no such field, and so one index */
	const struct name_index *by_code[UINT8_MAX + 1];
};

struct index_builder {
	struct pmu *pmu;
	const struct format *event;
	uint8_t code;
	uint64_t defaults[CONFIG_WORDS];
	VEC(struct named_encoding *) entries; /* the most preferred first */
};

static uint8_t code_in(const struct format *event, const uint64_t words[CONFIG_WORDS])
{
	return event ? format_extract(event, words[event->word]) : 0;
}

/* Returns NULL if the alias does not encode, or belongs in another code's index. */
static struct named_encoding *add(struct index_builder *b, const struct alias *alias)
{
	struct evc_target *target = b->pmu->target;
	struct definition definition = encode_definition(alias->pmu, alias->terms);
	struct named_encoding entry = { .name = alias->name,
					.terms = alias->terms,
					.from_sysfs = alias->from_sysfs };
	struct named_encoding *kept;

	if (definition.problem)
		return NULL;
	memcpy(entry.words, b->defaults, sizeof(entry.words));
	layer_apply(&definition.layer, entry.words);
	FOR_EACH(field, definition.parameters)
		entry.parameters[(*field)->word] |= (*field)->mask;
	if ((code_in(b->event, entry.words) ^ b->code) & ~code_in(b->event, entry.parameters))
		return NULL;
	kept = arena_copy(&target->arena, &entry, sizeof(entry));
	PUSH(&target_job(target)->scratch, b->entries, kept);
	return kept;
}

static void add_transactions(struct index_builder *b)
{
	struct pmu *pmu = b->pmu;

	for (size_t i = 0; pmu->core && i < TRANSACTION_EVENTS; i++) {
		alias_list parts = transaction_parts(pmu->target, i);
		struct named_encoding *entry;

		if (parts.count == 1 && parts.at[0].pmu == pmu && (entry = add(b, parts.at))) {
			entry->name = generic_events[i].name;
			entry->is_transaction = true;
		}
	}
}

/* A term of the same name would be read first. */
static bool is_shadowed(const struct alias *alias)
{
	return builtin_term(alias->name) ||
	       find_field(alias->pmu, alias->name, strlen(alias->name));
}

static void push_front(struct arena *arena, struct map *map, const uint64_t key[CONFIG_WORDS],
		       struct named_encoding *entry, struct named_encoding **next)
{
	void **first = map_insert(arena, map, key, sizeof(entry->words));

	*next = *first;
	*first = entry;
}

static void link_entries(struct arena *arena, struct name_index *index,
			 const struct index_builder *b)
{
	for (size_t i = b->entries.count; i-- > 0;) {
		struct named_encoding *entry = b->entries.at[i];

		entry->rank = i;
		if (!is_zero(entry->parameters)) {
			entry->next_candidate = index->parameterized;
			index->parameterized = entry;
			continue;
		}
		for (size_t word = 0; word < CONFIG_WORDS; word++)
			entry->identity[word] = entry->words[word] & index->identity[word];
		push_front(arena, &index->by_words, entry->words, entry, &entry->next);
		if (!entry->is_transaction)
			push_front(arena, &index->by_identity, entry->identity, entry,
				   &entry->next_candidate);
	}
}

static struct name_index *build(struct pmu *pmu, const struct format *event, uint8_t code)
{
	struct index_builder b = { .pmu = pmu, .event = event, .code = code };
	struct arena *arena = &pmu->target->arena;
	struct name_index *index = NEW(arena, struct name_index);
	alias_list aliases = pmu_aliases_near(pmu, event ? code | ~low_bits(8) : UINT64_MAX);

	FOR_EACH(field, *pmu_formats(pmu)) {
		index->fields[field->word] |= field->mask;
		if (text_matches(IDENTITY_FIELDS, field->name))
			index->identity[field->word] |= field->mask;
	}
	if (is_zero(index->identity))
		memset(index->identity, 0xff, sizeof(index->identity));
	encode_defaults(pmu, b.defaults);
	add_transactions(&b);

	for (int deprecated = 0; deprecated <= 1; deprecated++)
		FOR_EACH(alias, aliases)
			if ((alias->deprecated && !alias->from_sysfs) == deprecated &&
			    !is_shadowed(alias))
				add(&b, alias);
	link_entries(arena, index, &b);
	return index;
}

const struct name_index *pmu_name_index(struct pmu *pmu, const uint64_t words[CONFIG_WORDS])
{
	static const char key;
	void **slot = pmu_private(pmu, &key);
	struct name_indexes *indexes = *slot;
	uint8_t code;

	if (!indexes) {
		indexes = NEW(&pmu->target->arena, struct name_indexes);
		indexes->event = pmu_format(pmu, "event", strlen("event"));
		*slot = indexes;
	}
	code = code_in(indexes->event, words);
	if (!indexes->by_code[code])
		indexes->by_code[code] = build(pmu, indexes->event, code);
	return indexes->by_code[code];
}
