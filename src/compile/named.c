// SPDX-License-Identifier: MIT
/* Selects a name that depends on the target: a PMU, a glob of PMUs, or a PMU's event. */
#include "generic.h"
#include "libpfm4.h"

#include <ctype.h>

#define MOST_KINDS_LISTED 6

/* Keeps the most useful mismatch: that of a PMU that knew the terms, if there is one. */
static bool try_pmu(struct compiler *c, const struct node *node, struct pmu *pmu,
		    const struct alias *alias, struct pmu_mismatch *worst)
{
	struct draft draft = new_draft(node, pmu);
	struct pmu_mismatch mismatch;

	if (configure_on_pmu(c, node, alias, &draft, &mismatch))
		return keep_draft(c, &draft);
	if (worst->kind == NO_MISMATCH ||
	    (worst->kind == UNKNOWN_TERM && mismatch.kind != UNKNOWN_TERM))
		*worst = mismatch;
	return false;
}

/* perf silently skips such a PMU, which leaves its count out of the sum. */
static void warn_of_skipped(struct compiler *c, const struct node *node,
			    const struct pmu_mismatch *mismatch)
{
	if (mismatch->kind == BAD_TERM || mismatch->kind == BAD_ALIAS)
		job_warn(c->job, EVC_CODE_IGNORED, mismatch->span, "%s is left out: %s",
			 mismatch->pmu->name, mismatch->message);
	if (mismatch->kind == UNKNOWN_TERM && mismatch->term->value.text)
		job_warn(c->job, EVC_CODE_IGNORED, node->span,
			 "%s is left out: it has no term '%s'", mismatch->pmu->name,
			 mismatch->term->key.text);
}

/* Returns the letters of a PMU's name, which all boxes of one uncore unit share. */
static const char *kind_of(struct arena *arena, const struct pmu *pmu)
{
	struct text kind = { .arena = arena };

	for (const char *at = pmu->core ? "" : pmu_stem(arena, pmu->name); *at; at++)
		if (isalpha((unsigned char)*at))
			text_append(&kind, at, 1);
	return text_string(&kind);
}

/* bus_cycles means different things on a core and an interconnect, so their sum is useless. */
static void warn_of_unlike_pmus(struct compiler *c, const struct node *node, size_t first)
{
	struct arena *scratch = &c->job->scratch;
	struct map kinds = { 0 };
	strings names = { 0 };

	if (c->drafts.count - first < 2)
		return;
	for (size_t i = first; i < c->drafts.count; i++) {
		const struct pmu *pmu = c->drafts.at[i]->pmu;

		if (map_add(scratch, &kinds, kind_of(scratch, pmu)))
			PUSH(scratch, names, pmu->core ? pmu->name : pmu_stem(scratch, pmu->name));
	}
	if (names.count > 1)
		job_warn(c->job, EVC_CODE_AMBIGUOUS, node->name.span,
			 "'%s' is counted on PMUs of different kinds: %s\nname one, as in %s/%s/",
			 node->name.text, text_list(scratch, &names, MOST_KINDS_LISTED, "and"),
			 names.at[0], node->name.text);
}

bool select_aliases(struct compiler *c, const struct node *node, const alias_list *aliases,
		    struct pmu_mismatch *mismatch)
{
	size_t first = c->drafts.count;
	bool found = false;

	FOR_EACH(alias, *aliases)
		found |= try_pmu(c, node, alias->pmu, alias, mismatch);
	if (found)
		warn_of_skipped(c, node, mismatch);
	warn_of_unlike_pmus(c, node, first);
	return found;
}

static bool select_pmus(struct compiler *c, const struct node *node, struct pmu_mismatch *mismatch)
{
	const char *name = target_spell_pmu(c->target, node->name.text);
	struct pmu *exact = target_pmu(c->target, name);
	struct pmu_mismatch skipped = { .kind = NO_MISMATCH };
	bool found = false;
	pmu_list matches;

	if (exact && try_pmu(c, node, exact, NULL, mismatch))
		return true;
	matches = target_match_pmus(c->target, name);
	FOR_EACH(pmu, matches)
		if (*pmu != exact)
			found |= try_pmu(c, node, *pmu, NULL, &skipped);
	if (found)
		warn_of_skipped(c, node, &skipped);
	else if (!exact)
		*mismatch = skipped;
	return found;
}

bool is_generic_in_any_case(const char *name)
{
	uint64_t config;

	return !strchr(name, '.') &&
	       (generic_find(name, true) || cache_parse(name, true, &config) != NOT_A_CACHE_EVENT);
}

alias_list aliases_meant_by(struct evc_target *target, const char *name)
{
	alias_list all = target_find_aliases(target, name), on_cores = { 0 };

	if (!all.count || !is_generic_in_any_case(name))
		return all;
	FOR_EACH(alias, all)
		if (alias->pmu->core)
			PUSH(&target_job(target)->scratch, on_cores, *alias);
	return on_cores.count == target_core_pmus(target)->count ? on_cores : (alias_list){ 0 };
}

static bool select_event_name(struct compiler *c, const struct node *node,
			      struct pmu_mismatch *mismatch)
{
	alias_list aliases = aliases_meant_by(c->target, node->name.text);
	struct pmu_mismatch own = { .kind = NO_MISMATCH };
	bool found = select_aliases(c, node, &aliases, &own);

	if (mismatch->kind == NO_MISMATCH)
		*mismatch = own;
	return found;
}

/* Selects a generic event that is typed in another case, or as tool/NAME/. */
static bool select_respelled(struct compiler *c, const struct node *node)
{
	struct node same = *node;
	const struct generic_event *generic;

	if (strcasecmp(node->name.text, "tool") == 0 && node->terms && !node->terms->value.text) {
		same.name = node->terms->key;
		same.terms = node->terms->next;
	}
	generic = generic_find(same.name.text, true);
	if (generic) {
		generic_to_node(generic, &same);
	} else if (cache_event(c->job, same.name, true, &same.config)) {
		same.kind = NODE_CACHE;
		same.type = PERF_TYPE_HW_CACHE;
	} else {
		return false;
	}
	select_event(c, &same);
	return true;
}

static void reject_capital_raw(struct compiler *c, const struct node *node)
{
	const char *name = node->name.text, *lower = text_lower(&c->job->scratch, name);
	uint64_t config;

	if (raw_parse(lower, &config) && strpbrk(name, "0123456789"))
		job_fail(c->job, EVC_CODE_SYNTAX, node->name.span,
			 "unknown event '%s'\na raw code is %s", name, lower);
}

static void select_absent(struct compiler *c, const struct node *node)
{
	const char *offline = offline_name(c, node);

	if (offline) {
		add_unavailable(c, node, offline);
	} else if (!select_libpfm4(c, node)) {
		reject_capital_raw(c, node);
		explain_absent_name(c, node);
	}
}

void select_named(struct compiler *c, const struct node *node)
{
	struct pmu_mismatch mismatch = { .kind = NO_MISMATCH };

	if ((node->has_slashes && select_pmus(c, node, &mismatch)) ||
	    select_event_name(c, node, &mismatch))
		return;
	if (mismatch.kind != NO_MISMATCH)
		explain_mismatch(c, node, &mismatch);
	else if (!select_respelled(c, node) && !select_tool_event(c, node))
		select_absent(c, node);
}
