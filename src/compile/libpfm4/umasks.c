// SPDX-License-Identifier: MIT
/* EVENT:UMASK is the vendor's EVENT.UMASK. Several are ORed, if that counts them and no other. */
#include "libpfm4.h"
#include "encode.h"

#include <ctype.h>
#include <inttypes.h>
#include <strings.h>

/* An event's config words, with the unit mask taken out. */
struct member {
	const char *name;
	uint64_t umask, rest[CONFIG_WORDS];
};

typedef VEC(struct member) member_list;

const char *umask_name(const struct reading *r, const char *umask)
{
	return job_printf(r->c->job, "%s.%s", r->event.text, umask);
}

const char *joined_name(const struct reading *r)
{
	struct text name = { .arena = &r->c->job->scratch };

	text_add(&name, r->event.text);
	FOR_EACH(umask, r->umasks)
		text_printf(&name, ".%s", umask->text);
	return name.data;
}

alias_list find_in_scope(struct reading *r, const char *name)
{
	alias_list all =
		(r->scope.prefix ? target_find_aliases : aliases_meant_by)(r->c->target, name);
	alias_list kept = { 0 };

	FOR_EACH(alias, all)
		if (scope_has(&r->scope, alias->pmu))
			PUSH(&r->c->job->scratch, kept, *alias);
	return kept;
}

static void add_family(struct reading *r, struct pmu *pmu, alias_list *family)
{
	size_t length = strlen(r->event.text);
	alias_list all = pmu_aliases(pmu);

	FOR_EACH(alias, all)
		if (!strncasecmp(alias->name, r->event.text, length) && alias->name[length] == '.')
			PUSH(&r->c->job->scratch, *family, *alias);
}

alias_list find_family(struct reading *r)
{
	alias_list family = { 0 };

	FOR_EACH(pmu, *target_pmus(r->c->target))
		if (pmu_load(*pmu) && scope_has(&r->scope, *pmu))
			add_family(r, *pmu, &family);
	return family;
}

static struct member member_of(const struct alias *alias, const struct format *umask)
{
	struct definition definition = encode_definition(alias->pmu, alias->terms);
	struct member member = { .name = alias->name };

	layer_apply(&definition.layer, member.rest);
	member.umask = format_extract(umask, member.rest[umask->word]);
	member.rest[umask->word] &= ~umask->mask;
	return member;
}

static bool are_siblings(const struct member *a, const struct member *b)
{
	return memcmp(a->rest, b->rest, sizeof(a->rest)) == 0;
}

static bool is_within(uint64_t part, uint64_t whole)
{
	return !(part & ~whole);
}

static bool has_umask(const member_list *members, uint64_t umask)
{
	FOR_EACH(member, *members)
		if (member->umask == umask)
			return true;
	return false;
}

/* Nobody names every pair of three flags, so such a field holds numbers. */
static bool are_numbered(const member_list *siblings)
{
	for (unsigned int shift = 0; shift <= 4; shift += 4)
		if (has_umask(siblings, 3U << shift) && has_umask(siblings, 5U << shift) &&
		    has_umask(siblings, 6U << shift))
			return true;
	return false;
}

/* Whether `umask` is made of named masks that each lie within one that was typed. */
static bool was_asked_for(uint64_t umask, const member_list *siblings, const member_list *typed)
{
	uint64_t covered = 0;

	FOR_EACH(sibling, *siblings)
		FOR_EACH(one, *typed)
			if (is_within(sibling->umask, umask & one->umask))
				covered |= sibling->umask;
	return covered == umask;
}

static const char *why_inexact(struct job *job, const member_list *typed,
			       const member_list *siblings)
{
	uint64_t all = 0;
	bool overlap = false;

	FOR_EACH(one, *typed) {
		if (!are_siblings(one, typed->at))
			return job_printf(job, "%s and %s differ in more than the mask",
					  typed->at[0].name, one->name);
		/* Intel's fixed counters have the event code 0, and a number for a mask. */
		if (!one->umask || !one->rest[0] || are_numbered(siblings))
			return job_printf(job, "the mask of %s is a number, not a set of bits",
					  one->name);
		overlap |= all & one->umask;
		all |= one->umask;
	}
	FOR_EACH(other, *siblings)
		if (is_within(other->umask, all) && !was_asked_for(other->umask, siblings, typed))
			return job_printf(job, "together they also select %s", other->name);
	if (overlap && !has_umask(siblings, all))
		return job_printf(job, "they share bits, and no event has the mask %#" PRIx64, all);
	return NULL;
}

/* Adds the other unit masks to `first`. False if its PMU lacks one. */
static bool combine(struct reading *r, struct alias *first)
{
	const struct format *field = find_field(first->pmu, "umask", strlen("umask"));
	struct job *job = r->c->job;
	member_list typed = { 0 }, siblings = { 0 };
	alias_list family = { 0 };
	const char *reason;
	struct member own;
	struct alias alias;

	if (!field)
		return false;
	FOR_EACH(umask, r->umasks) {
		if (!pmu_find_alias(first->pmu, umask_name(r, umask->text), &alias))
			return false;
		PUSH(&job->scratch, typed, member_of(&alias, field));
	}
	own = member_of(first, field);
	add_family(r, first->pmu, &family);
	FOR_EACH(relative, family) {
		struct member member = member_of(relative, field);

		if (are_siblings(&member, &own))
			PUSH(&job->scratch, siblings, member);
	}
	reason = why_inexact(job, &typed, &siblings);
	if (reason)
		job_fail(job, span_join(r->umasks.at[0].span, r->umasks.at[typed.count - 1].span),
			 "these unit masks do not combine: %s\ncount each as an event of its own",
			 reason);
	/* The terms of one definition are ORed. */
	FOR_EACH(one, typed)
		first->terms = job_printf(job, "%s,umask=%#" PRIx64, first->terms, one->umask);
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
static alias_list find_undotted(struct reading *r)
{
	alias_list family = find_family(r), found = { 0 };
	const char *typed = joined_name(r);

	/* Two names that differ only in their dots must not be summed on one PMU. */
	FOR_EACH(alias, family)
		if (equal_but_for_dots(alias->name, typed) &&
		    !(found.count && found.at[found.count - 1].pmu == alias->pmu))
			PUSH(&r->c->job->scratch, found, *alias);
	return found;
}

alias_list find_with_umasks(struct reading *r)
{
	alias_list found = find_in_scope(r, joined_name(r)), firsts;

	if (found.count || !r->umasks.count)
		return found;
	if (r->umasks.count == 1)
		return find_undotted(r);
	firsts = find_in_scope(r, umask_name(r, r->umasks.at[0].text));
	FOR_EACH(first, firsts)
		if (combine(r, first))
			PUSH(&r->c->job->scratch, found, *first);
	return found;
}
