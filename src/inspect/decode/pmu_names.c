// SPDX-License-Identifier: MIT
/* Names from a PMU: an event of its own, else the nearest one with terms, else terms alone. */
#include "decoder.h"

#include <inttypes.h>

/* Fields that hold a number of cycles or events, which people write in decimal. */
#define QUANTITIES "ldlat,cmask,min_latency,thresh,threshold"

static struct node on_pmu(const struct reverse *r)
{
	return (struct node){ .kind = NODE_NAME, .name.text = r->pmu->name, .has_slashes = true };
}

/* Whether the name, with no PMU before it, means this one event. */
static bool stands_alone(struct reverse *r, const struct named_encoding *entry)
{
	if (entry->is_transaction)
		return true;
	return (r->pmu->core || !entry->from_sysfs) && !is_reserved(entry->name) &&
	       target_find_aliases(r->target, entry->name).count == 1;
}

static void name_exactly(struct reverse *r, const struct named_encoding *first)
{
	FOR_LIST(entry, first) {
		struct node node = { .kind = NODE_NAME, .name.text = entry->name };

		if (!stands_alone(r, entry)) {
			node = on_pmu(r);
			add_term(r, &node, entry->name, NULL);
		}
		add_name(r, &node);
	}
	r->terms = first->terms;
	r->exact = true;
}

/* Spells the attr as `base` and terms. False if `config` differs in bits that no field has. */
static bool spell(struct reverse *r, const struct named_encoding *base, struct node *node)
{
	uint64_t differs[CONFIG_WORDS];
	field_list fields;

	for (size_t i = 0; i < CONFIG_WORDS; i++)
		differs[i] = (base->words[i] ^ r->words[i]) | base->parameters[i];
	fields = cover_with_fields(r->pmu, differs, base->terms);
	if (differs[0])
		return false;
	*node = on_pmu(r);
	if (base->name)
		add_term(r, node, base->name, NULL);
	FOR_EACH(field, fields) {
		uint64_t value = format_extract(*field, r->words[(*field)->word]);

		if (differs[(*field)->word] && !base->parameters[(*field)->word])
			continue;
		add_term(r, node, (*field)->name,
			 mentions(QUANTITIES, (*field)->name)
				 ? job_printf(r->job, "%" PRIu64, value)
				 : number_text(r->job, value));
	}
	for (size_t i = 1; i < CONFIG_WORDS; i++)
		if (differs[i])
			add_term(r, node, whole_words[i].name, number_text(r->job, r->words[i]));
	return true;
}

/* How far `entry` is from the attr, or -1 if it is another event altogether. */
static int distance(const struct reverse *r, const struct name_index *index,
		    const struct named_encoding *entry)
{
	int far = 0;

	for (size_t i = 0; i < CONFIG_WORDS; i++) {
		uint64_t differs = (entry->words[i] ^ r->words[i]) & ~entry->parameters[i];

		if (differs & index->identity[i])
			return -1;
		/* To add to an event's config is a smaller step than to undo some of it. */
		if (differs)
			far += i == 0 && differs & entry->words[i] ? 2 : 1;
	}
	return far;
}

static const struct named_encoding *nearest(const struct reverse *r, const struct name_index *index)
{
	const struct named_encoding *best = NULL, *lists[] = { NULL, index->open_ended };
	uint64_t identity[CONFIG_WORDS];
	int least = 0;

	for (size_t i = 0; i < CONFIG_WORDS; i++)
		identity[i] = r->words[i] & index->identity[i];
	lists[0] = map_find(&index->by_identity, identity, sizeof(identity));
	FOR_ARRAY(list, lists) {
		for (const struct named_encoding *entry = *list; entry; entry = entry->next_kin) {
			int its = distance(r, index, entry);

			if (its >= 0 &&
			    (!best ||
			     (COMPARE(its, least) ?: COMPARE(entry->rank, best->rank)) < 0)) {
				least = its;
				best = entry;
			}
		}
	}
	return best;
}

/* Vendors' manuals print raw codes with enable bits that the kernel sets by itself. */
static void label_stray_bits(struct reverse *r, const struct name_index *index)
{
	uint64_t words[CONFIG_WORDS], stray = r->words[0] & ~index->fields[0];
	const struct named_encoding *entry;

	memcpy(words, r->words, sizeof(words));
	words[0] &= ~stray;
	entry = stray ? map_find(&index->by_words, words, sizeof(words)) : NULL;
	if (entry)
		r->label = job_printf(r->job, "%s, with the bits %#" PRIx64 " that no field has",
				      entry->name, stray);
}

void name_on_pmu(struct reverse *r)
{
	const struct name_index *index = pmu_name_index(r->pmu, r->words);
	const struct named_encoding *entry = map_find(&index->by_words, r->words, sizeof(r->words));
	struct named_encoding defaults = { 0 };
	struct node node;

	if (entry) {
		name_exactly(r, entry);
		return;
	}
	entry = nearest(r, index);
	if (entry && spell(r, entry, &node)) {
		r->terms = entry->terms;
		add_name(r, &node);
	}
	encode_defaults(r->pmu, defaults.words);
	if (pmu_formats(r->pmu)->count && spell(r, &defaults, &node))
		add_name(r, &node);
	else
		label_stray_bits(r, index);
}
