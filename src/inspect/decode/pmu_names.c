// SPDX-License-Identifier: MIT
/* Names from a PMU: an event of its own, else the nearest one with terms, else terms alone. */
#include "decoder.h"

#include <inttypes.h>

/* Fields that hold a number of cycles or events, which people write in decimal. */
#define QUANTITIES "ldlat,cmask,min_latency,thresh,threshold"

static struct node on_pmu(const struct attr_decoder *d)
{
	return (struct node){ .kind = NODE_NAME, .name.text = d->pmu->name, .has_slashes = true };
}

/* Whether the name, with no PMU before it, means this one event. */
static bool stands_alone(struct attr_decoder *d, const struct named_encoding *entry)
{
	if (entry->is_transaction)
		return true;
	return (d->pmu->core || !entry->from_sysfs) && !is_reserved(entry->name) &&
	       target_find_aliases(d->target, entry->name).count == 1;
}

static void name_exactly(struct attr_decoder *d, const struct named_encoding *first)
{
	FOR_LIST(entry, first) {
		struct node node = { .kind = NODE_NAME, .name.text = entry->name };

		if (!stands_alone(d, entry)) {
			node = on_pmu(d);
			add_term(d, &node, entry->name, NULL);
		}
		add_name(d, &node);
	}
	d->terms = first->terms;
	d->alias = first->name;
	d->exact = true;
}

/* Spells the attr as `base` and terms. False if `config` differs in bits that no field has. */
static bool spell(struct attr_decoder *d, const struct named_encoding *base, struct node *node)
{
	uint64_t differs[CONFIG_WORDS];
	field_list fields;

	for (size_t i = 0; i < CONFIG_WORDS; i++)
		differs[i] = (base->words[i] ^ d->words[i]) | base->parameters[i];
	fields = cover_with_fields(d->pmu, differs, d->terms);
	if (differs[0])
		return false;
	*node = on_pmu(d);
	if (base->name)
		add_term(d, node, base->name, NULL);
	FOR_EACH(field, fields) {
		uint64_t value = format_extract(*field, d->words[(*field)->word]);

		if (differs[(*field)->word] && !base->parameters[(*field)->word])
			continue;
		add_term(d, node, (*field)->name,
			 mentions(QUANTITIES, (*field)->name)
				 ? job_printf(d->job, "%" PRIu64, value)
				 : number_text(d->job, value));
	}
	for (size_t i = 1; i < CONFIG_WORDS; i++)
		if (differs[i])
			add_term(d, node, whole_words[i].name, number_text(d->job, d->words[i]));
	return true;
}

/*
 * Whether the attr has another value in a field that is part of what the name says. The kernel's
 * own names, such as mem-loads, say nothing of the latency that they give as a default.
 */
static bool contradicts(const struct attr_decoder *d, const struct named_encoding *entry)
{
	FOR_EACH(field, *pmu_formats(d->pmu)) {
		uint64_t bits = field->mask & ~entry->parameters[field->word];
		uint64_t its = entry->words[field->word] & bits;

		if (its && its != (d->words[field->word] & bits) &&
		    mentions(entry->terms, field->name) &&
		    !(entry->from_sysfs && equal(field->name, "ldlat")))
			return true;
	}
	return false;
}

/* How far `entry` is from the attr, or -1 if it is another event altogether. */
static int distance(const struct attr_decoder *d, const struct name_index *index,
		    const struct named_encoding *entry)
{
	int far = 0;

	for (size_t i = 0; i < CONFIG_WORDS; i++) {
		uint64_t differs = (entry->words[i] ^ d->words[i]) & ~entry->parameters[i];

		if (differs & index->identity[i])
			return -1;
		/* Setting more bits of an event's config counts as nearer than clearing some. */
		if (differs)
			far += i == 0 && differs & entry->words[i] ? 2 : 1;
	}
	return far;
}

/* A name that is contradicted still tells which of the overlapping fields the event uses. */
static const struct named_encoding *nearest(struct attr_decoder *d, const struct name_index *index)
{
	const struct named_encoding *best = NULL, *lists[] = { NULL, index->parameterized };
	uint64_t identity[CONFIG_WORDS];
	int least = 0;

	for (size_t i = 0; i < CONFIG_WORDS; i++)
		identity[i] = d->words[i] & index->identity[i];
	lists[0] = map_find(&index->by_identity, identity, sizeof(identity));
	FOR_ARRAY(list, lists) {
		for (const struct named_encoding *entry = *list; entry;
		     entry = entry->next_candidate) {
			int its = distance(d, index, entry);

			if (its >= 0 && contradicts(d, entry))
				d->terms = entry->terms;
			else if (its >= 0 &&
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
static void label_stray_bits(struct attr_decoder *d, const struct name_index *index)
{
	uint64_t words[CONFIG_WORDS], stray = d->words[0] & ~index->fields[0];
	const struct named_encoding *entry;

	memcpy(words, d->words, sizeof(words));
	words[0] &= ~stray;
	entry = stray ? map_find(&index->by_words, words, sizeof(words)) : NULL;
	if (entry)
		d->label = job_printf(d->job, "%s, with the bits %#" PRIx64 " that no field has",
				      entry->name, stray);
}

void name_on_pmu(struct attr_decoder *d)
{
	const struct name_index *index = pmu_name_index(d->pmu, d->words);
	const struct named_encoding *entry = map_find(&index->by_words, d->words, sizeof(d->words));
	struct named_encoding defaults = { 0 };
	struct node node;

	if (entry) {
		name_exactly(d, entry);
		return;
	}
	entry = nearest(d, index);
	if (entry && entry->terms)
		d->terms = job_printf(d->job, "%s,%s", entry->terms, d->terms ?: "");
	if (entry && spell(d, entry, &node)) {
		add_name(d, &node);
		d->alias = entry->name;
	}
	encode_defaults(d->pmu, defaults.words);
	if (pmu_formats(d->pmu)->count && spell(d, &defaults, &node))
		add_name(d, &node);
	else
		label_stray_bits(d, index);
}
