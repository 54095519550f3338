// SPDX-License-Identifier: MIT
/* EVENT:UMASK is the vendor's EVENT.UMASK. Several are ORed, if that counts them and no other. */
#include "encode.h"
#include "event_names.h"
#include "libpfm4.h"

#include <ctype.h>
#include <inttypes.h>
#include <strings.h>

/* An event's config words, with the unit mask taken out. */
struct umask_encoding {
	const char *name;
	uint64_t umask, rest[CONFIG_WORDS];
};

typedef VEC(struct umask_encoding) encoding_list;

static char *join(const struct pfm_event *pfm, const struct word *umasks, size_t count)
{
	size_t size = strlen(pfm->event.text) + 1;
	char *name, *end;

	for (size_t i = 0; i < count; i++)
		size += strlen(umasks[i].text) + 1;
	name = arena_take(&pfm->c->job->scratch, size);
	end = stpcpy(name, pfm->event.text);
	for (size_t i = 0; i < count; i++)
		end = stpcpy(stpcpy(end, "."), umasks[i].text);
	return name;
}

const char *umask_name(const struct pfm_event *pfm, const char *umask)
{
	return join(pfm, &(struct word){ .text = umask }, 1);
}

const char *joined_name(const struct pfm_event *pfm)
{
	return join(pfm, pfm->umasks.at, pfm->umasks.count);
}

alias_list find_in_scope(struct pfm_event *pfm, const char *name)
{
	alias_list all, kept = { 0 };

	if (!pfm->scope.prefix)
		return aliases_meant_by(pfm->c->target, name);
	all = target_find_aliases(pfm->c->target, name);
	FOR_EACH(alias, all)
		if (scope_has(&pfm->scope, alias->pmu))
			PUSH(&pfm->c->job->scratch, kept, *alias);
	return kept;
}

strings find_umask_events(struct pfm_event *pfm)
{
	strings all = names_of_umask_events(pfm->c->target, pfm->event.text), kept = { 0 };

	if (!pfm->scope.prefix)
		return all;
	FOR_EACH(name, all)
		if (find_in_scope(pfm, *name).count)
			PUSH(&pfm->c->job->scratch, kept, *name);
	return kept;
}

static struct umask_encoding encoding_of(const struct alias *alias, const struct format *umask)
{
	struct definition definition = encode_definition(alias->pmu, alias->terms);
	struct umask_encoding encoding = { .name = alias->name };

	layer_apply(&definition.layer, encoding.rest);
	encoding.umask = format_extract(umask, encoding.rest[umask->word]);
	encoding.rest[umask->word] &= ~umask->mask;
	return encoding;
}

/* Each EVENT.SOMETHING of the PMU. Finding them reads all its events, so they are kept. */
static const encoding_list *encodings_of_event(struct pmu *pmu, const char *event,
					       const struct format *umask)
{
	static const char owner;
	struct arena *arena = &pmu->target->arena;
	void **private = pmu_private(pmu, &owner);
	struct map *by_event = *private = *private ?: NEW(arena, struct map);
	const char *key = text_lower(&target_job(pmu->target)->scratch, event);
	encoding_list *encodings = map_get(by_event, key);
	size_t length = strlen(key);
	alias_list all;

	if (encodings)
		return encodings;
	encodings = NEW(arena, encoding_list);
	all = pmu_aliases(pmu);
	FOR_EACH(alias, all)
		if (!strncasecmp(alias->name, key, length) && alias->name[length] == '.')
			PUSH(arena, *encodings, encoding_of(alias, umask));
	return *map_put(arena, by_event, arena_strdup(arena, key)) = encodings;
}

static const struct umask_encoding *find_encoding(const encoding_list *encodings, const char *name)
{
	FOR_EACH(encoding, *encodings)
		if (strcasecmp(encoding->name, name) == 0)
			return encoding;
	return NULL;
}

static bool differ_only_in_umask(const struct umask_encoding *a, const struct umask_encoding *b)
{
	return memcmp(a->rest, b->rest, sizeof(a->rest)) == 0;
}

static bool is_within(uint64_t part, uint64_t whole)
{
	return !(part & ~whole);
}

static bool has_umask(const encoding_list *encodings, uint64_t umask)
{
	FOR_EACH(encoding, *encodings)
		if (encoding->umask == umask)
			return true;
	return false;
}

/* If masks 3, 5 and 6 all have names, the field holds numbers and not separate bits. */
static bool are_numbered(const encoding_list *variants)
{
	for (unsigned int shift = 0; shift <= 4; shift += 4)
		if (has_umask(variants, 3U << shift) && has_umask(variants, 5U << shift) &&
		    has_umask(variants, 6U << shift))
			return true;
	return false;
}

/* Whether `umask` is made of named masks that each lie within one that was typed. */
static bool was_asked_for(uint64_t umask, const encoding_list *variants, const encoding_list *typed)
{
	uint64_t covered = 0;

	FOR_EACH(variant, *variants)
		FOR_EACH(one, *typed)
			if (is_within(variant->umask, umask & one->umask))
				covered |= variant->umask;
	return covered == umask;
}

static const char *why_inexact(struct job *job, const encoding_list *typed,
			       const encoding_list *variants)
{
	uint64_t all = 0;
	bool overlap = false;

	FOR_EACH(one, *typed) {
		if (!differ_only_in_umask(one, typed->at))
			return job_printf(job, "%s and %s differ in more than the mask",
					  typed->at[0].name, one->name);
		/* Intel's fixed counters have the event code 0, and a number for a mask. */
		if (!one->umask || !one->rest[0] || are_numbered(variants))
			return job_printf(job, "the mask of %s is a number, not a set of bits",
					  one->name);
		overlap |= all & one->umask;
		all |= one->umask;
	}
	FOR_EACH(other, *variants)
		if (is_within(other->umask, all) && !was_asked_for(other->umask, variants, typed))
			return job_printf(job, "together they also select %s", other->name);
	if (overlap && !has_umask(variants, all))
		return job_printf(job, "they share bits, and no event has the mask %#" PRIx64, all);
	return NULL;
}

/* Adds the other unit masks to `first`. False if its PMU lacks one, or they do not combine. */
static bool combine(struct pfm_event *pfm, struct alias *first)
{
	const struct format *field = find_field(first->pmu, "umask", strlen("umask"));
	struct job *job = pfm->c->job;
	encoding_list typed = { 0 }, variants = { 0 };
	const encoding_list *all;
	const char *reason;
	uint64_t sum = 0;

	if (!field)
		return false;
	all = encodings_of_event(first->pmu, pfm->event.text, field);
	FOR_EACH(umask, pfm->umasks) {
		const struct umask_encoding *one = find_encoding(all, umask_name(pfm, umask->text));

		if (!one)
			return false;
		PUSH(&job->scratch, typed, *one);
		sum |= one->umask;
	}
	FOR_EACH(candidate, *all)
		if (typed.count && differ_only_in_umask(candidate, typed.at))
			PUSH(&job->scratch, variants, *candidate);
	reason = why_inexact(job, &typed, &variants);
	if (reason) {
		pfm->inexact = reason;
		return false;
	}
	/* The terms of one definition are ORed. */
	first->terms = job_printf(job, "%s,umask=%#" PRIx64, first->terms, sum);
	return true;
}

static bool equal_but_for_dots(const char *name, const char *typed)
{
	for (; *name; name++, typed++)
		if (tolower((unsigned char)*name) != tolower((unsigned char)*typed) &&
		    !(*name == '.' && *typed == '_'))
			return false;
	return !*typed;
}

/* libpfm4 writes OCR.DEMAND_RFO.L3_MISS as OCR:DEMAND_RFO_L3_MISS. */
static alias_list find_undotted(struct pfm_event *pfm)
{
	strings names = names_of_umask_events(pfm->c->target, pfm->event.text);
	size_t length = strlen(pfm->event.text) + 1;
	alias_list found = { 0 };

	FOR_EACH(name, names) {
		alias_list more;

		if (!equal_but_for_dots(*name + length, pfm->umasks.at[0].text))
			continue;
		/* Two names that differ only in their dots must not be summed on one PMU. */
		more = find_in_scope(pfm, *name);
		found = aliases_merge(&found, &more, NULL);
	}
	return found;
}

/* The same without a search, for a mask whose row says where the dots are. */
static alias_list find_dotted(struct pfm_event *pfm, unsigned int dots)
{
	char *name = join(pfm, pfm->umasks.at, pfm->umasks.count);

	for (char *at = name + strlen(pfm->event.text); dots && (at = strchr(at + 1, '_'));
	     dots >>= 1)
		if (dots & 1)
			*at = '.';
	return find_in_scope(pfm, name);
}

alias_list find_with_umasks(struct pfm_event *pfm)
{
	const struct table_umask *only =
		pfm->umasks.count == 1 ? listed_umask(pfm, pfm->umasks.at[0].text) : NULL;
	alias_list found, firsts;

	if (only && only->dots && (found = find_dotted(pfm, only->dots)).count)
		return found;
	found = find_in_scope(pfm, joined_name(pfm));
	if (found.count || only || !pfm->umasks.count)
		return found;
	if (pfm->umasks.count == 1)
		return find_undotted(pfm);
	firsts = find_in_scope(pfm, umask_name(pfm, pfm->umasks.at[0].text));
	FOR_EACH(first, firsts)
		if (combine(pfm, first))
			PUSH(&pfm->c->job->scratch, found, *first);
	return found;
}
