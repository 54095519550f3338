// SPDX-License-Identifier: MIT
/* Every name of a PMU, by its encoding. */
#include "decoder.h"
#include "generic.h"
#include "terms.h"
#include "transaction.h"

/* A command names one or two attrs, and should not pay for an index of thousands. */
#define DECODINGS_WITHOUT_INDEX 4

#define IDENTITY_FIELDS "event umask eventid type csource"

static struct named_encoding *add(struct name_index *index, const struct alias *alias,
				  const uint64_t defaults[CONFIG_WORDS])
{
	struct arena *arena = index->arena;
	struct definition definition = encode_definition(alias->pmu, alias->terms);
	struct named_encoding *entry;

	if (definition.problem)
		return NULL;
	entry = NEW(arena, struct named_encoding);
	entry->name = alias->name;
	entry->terms = alias->terms;
	entry->from_sysfs = alias->from_sysfs;
	memcpy(entry->words, defaults, sizeof(entry->words));
	layer_apply(&definition.layer, entry->words);
	FOR_EACH(field, definition.parameters)
		entry->parameters[(*field)->word] |= (*field)->mask;
	PUSH(arena, index->all, entry);
	return entry;
}

static void add_transactions(struct name_index *index, struct pmu *pmu,
			     const uint64_t defaults[CONFIG_WORDS])
{
	for (size_t i = 0; pmu->core && i < TRANSACTION_EVENTS; i++) {
		alias_list parts = transaction_parts(pmu->target, i);
		struct named_encoding *entry;

		if (parts.count == 1 && parts.at[0].pmu == pmu &&
		    (entry = add(index, parts.at, defaults))) {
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

static void link_entries(struct arena *arena, struct name_index *index)
{
	for (size_t i = index->all.count; i-- > 0;) {
		struct named_encoding *entry = index->all.at[i];

		entry->rank = i;
		if (!is_zero(entry->parameters)) {
			entry->next_kin = index->open_ended;
			index->open_ended = entry;
			continue;
		}
		for (size_t word = 0; word < CONFIG_WORDS; word++)
			entry->identity[word] = entry->words[word] & index->identity[word];
		push_front(arena, &index->by_words, entry->words, entry, &entry->next);
		if (!entry->is_transaction)
			push_front(arena, &index->by_identity, entry->identity, entry,
				   &entry->next_kin);
	}
}

static struct name_index *build(struct arena *arena, struct pmu *pmu, uint64_t code)
{
	uint64_t defaults[CONFIG_WORDS];
	struct name_index *index = NEW(arena, struct name_index);
	alias_list aliases = pmu_aliases_near(pmu, code);

	index->arena = arena;
	FOR_EACH(field, *pmu_formats(pmu)) {
		index->fields[field->word] |= field->mask;
		if (text_matches(IDENTITY_FIELDS, field->name))
			index->identity[field->word] |= field->mask;
	}
	if (is_zero(index->identity))
		memset(index->identity, 0xff, sizeof(index->identity));
	encode_defaults(pmu, defaults);
	add_transactions(index, pmu, defaults);

	for (int deprecated = 0; deprecated <= 1; deprecated++)
		FOR_EACH(alias, aliases)
			if ((alias->deprecated && !alias->from_sysfs) == deprecated &&
			    !is_shadowed(alias))
				add(index, alias, defaults);
	link_entries(arena, index);
	return index;
}

const struct name_index *pmu_name_index(struct pmu *pmu, const uint64_t words[CONFIG_WORDS])
{
	static const char index_key, count_key;
	void **index = pmu_private(pmu, &index_key), **count = pmu_private(pmu, &count_key);
	const struct format *event;

	if (*index)
		return *index;
	*count = *count ?: NEW(&pmu->target->arena, unsigned int);
	event = pmu_format(pmu, "event", strlen("event"));
	if (event && (*(unsigned int *)*count)++ < DECODINGS_WITHOUT_INDEX)
		return build(&target_job(pmu->target)->scratch, pmu,
			     format_extract(event, words[event->word]));
	return *index = build(&pmu->target->arena, pmu, UINT64_MAX);
}
