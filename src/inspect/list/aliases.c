// SPDX-License-Identifier: MIT
/* The events that sysfs and the catalogs give to PMUs. */
#include "encode.h"
#include "generic.h"
#include "lister.h"
#include "terms.h"

#include <inttypes.h>

/* This avoids printf(), which would be most of the cost of a listing. */
static const char *in_slashes(struct lister *l, const char *pmu, const char *terms)
{
	char *text = arena_take(l->arena, strlen(pmu) + strlen(terms) + sizeof("//"));

	stpcpy(stpcpy(stpcpy(stpcpy(text, pmu), "/"), terms), "/");
	return text;
}

/* Whether a later term of the list has the key of the one at `term`. */
static bool is_repeated(const char *term)
{
	for (const char *later = term; (later = strchr(later, ','));)
		if (*++later == *term && strncmp(later, term, strcspn(term, "=,") + 1) == 0)
			return true;
	return false;
}

static bool repeats_a_key(const char *terms)
{
	while (!is_repeated(terms)) {
		terms = strchr(terms, ',');
		if (!terms)
			return false;
		terms++;
	}
	return true;
}

/* A definition may give a field twice, to OR the values. A user may not, so join them. */
static const char *join_repeats(struct lister *l, const struct alias *alias,
				const struct layer *layer)
{
	struct text text = { .arena = &l->job->scratch };
	strings terms = text_split(text.arena, alias->terms, ", ");
	struct map seen = { 0 };

	FOR_EACH(term, terms) {
		const struct format *field = find_field(alias->pmu, *term, strcspn(*term, "="));

		if (field && !map_add(text.arena, &seen, field->name))
			continue;
		text_separate(&text, ",");
		if (field && !strchr(*term, '?'))
			text_printf(&text, "%s=%#" PRIx64, field->name,
				    format_extract(field, layer->bits[field->word]));
		else
			text_add(&text, *term);
	}
	return text_string(&text);
}

/* Whether the name, typed alone, would be read as a generic event or a raw code. */
static bool is_taken_alone(const struct alias *alias)
{
	const char *name = alias->name;
	uint64_t config;

	if (!alias->pmu->core && is_generic_in_any_case(name))
		return true;
	return !strchr(name, '.') && (generic_find(name, false) || raw_parse(name, &config) ||
				      cache_parse(name, false, &config) != NOT_A_CACHE_EVENT);
}

static bool is_taken_in_slashes(struct pmu *pmu, const char *name)
{
	return !strchr(name, '.') && (builtin_term(name) || find_field(pmu, name, strlen(name)));
}

static void add_parameters(struct lister *l, struct evc_entry *entry,
			   const struct definition *definition)
{
	size_t count = definition->parameters.count;
	const struct evc_entry_field **fields =
		NEW_ARRAY(l->arena, const struct evc_entry_field *, count + 1);

	for (size_t i = 0; i < count; i++) {
		fields[i] = describe_field(l, definition->parameters.at[i]);
		entry->term = arena_printf(l->arena, "%s,%s=?", entry->term, fields[i]->name);
	}
	entry->fields = fields;
}

/* As in perf, a kernel's event is shown with its PMU, and a vendor's without. */
static void name_entry(struct lister *l, struct evc_entry *entry, const struct alias *alias,
		       const struct definition *definition)
{
	const char *names[] = { arena_strdup(l->arena, alias->name), NULL };
	bool stands_alone = !definition->parameters.count && !is_taken_alone(alias);

	entry->term = is_taken_in_slashes(alias->pmu, alias->name)
			      ? arena_printf(l->arena, "event=%s", alias->name)
			      : names[0];
	if (definition->parameters.count)
		add_parameters(l, entry, definition);
	entry->name = stands_alone && !alias->from_sysfs ? names[0]
							 : in_slashes(l, entry->pmu, entry->term);
	if (stands_alone && alias->from_sysfs)
		entry->aliases = arena_copy(l->arena, names, sizeof(names));
}

static void offer_alias(struct lister *l, const struct pmu_family *family,
			const struct alias *alias)
{
	struct evc_entry entry = {
		.kind = alias->from_sysfs ? EVC_ENTRY_SYSFS : EVC_ENTRY_VENDOR,
		.flags = (alias->pmu->core ? EVC_ENTRY_IS_CORE : 0) |
			 (alias->deprecated ? EVC_ENTRY_IS_DEPRECATED : 0) |
			 (alias->precise || alias->precise_only ? EVC_ENTRY_IS_PRECISE : 0) |
			 (alias->precise_only ? EVC_ENTRY_IS_PRECISE_ONLY : 0),
		.pmu = family->name,
		.boxes = family->box_names,
		.scale = alias->scale,
	};
	struct definition definition;

	if (!wants_kind(l, entry.kind))
		return;
	definition = encode_definition(alias->pmu, alias->terms);
	if (definition.problem)
		return;
	name_entry(l, &entry, alias, &definition);
	entry.encoding =
		in_slashes(l, family->name,
			   repeats_a_key(alias->terms) ? join_repeats(l, alias, &definition.layer)
						       : alias->terms);
	if (*alias->unit)
		entry.unit = arena_strdup(l->arena, alias->unit);
	if (alias->description && *alias->description)
		entry.description = evc_text_clean(arena_strdup(l->arena, alias->description));
	offer(l, &entry);
}

static bool is_on_every_box(const struct pmu_family *family, const struct alias *alias)
{
	struct alias other;

	FOR_EACH(box, family->boxes)
		if (!pmu_find_alias(*box, alias->name, &other) || !equal(other.terms, alias->terms))
			return false;
	return true;
}

/* What only some boxes have, such as the clock of uncore_cbox_0, is listed under each of them. */
static void list_family(struct lister *l, const struct pmu_family *family)
{
	alias_list aliases = pmu_aliases(family->boxes.at[0]);
	bool is_uniform = family_is_uniform(family);
	struct map shared = { 0 };

	FOR_EACH(alias, aliases) {
		if (is_uniform || (is_on_every_box(family, alias) &&
				   map_add(&l->job->scratch, &shared, alias->name)))
			offer_alias(l, family, alias);
	}
	for (size_t i = 0; !is_uniform && i < family->boxes.count; i++) {
		struct pmu_family box = family_of_box(l, family, i);

		aliases = pmu_aliases(family->boxes.at[i]);
		FOR_EACH(alias, aliases)
			if (!map_get(&shared, alias->name))
				offer_alias(l, &box, alias);
	}
}

void list_aliases(struct lister *l)
{
	family_list families = wanted_families(l);

	FOR_EACH(family, families)
		list_family(l, family);
	if (!l->entries[EVC_ENTRY_VENDOR].count && target_lacks_core_pmu(l->target))
		explain_none(l, EVC_ENTRY_VENDOR, target_lacks_core_pmu(l->target));
}
