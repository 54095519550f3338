// SPDX-License-Identifier: MIT
/* A word that only the target can explain: a PMU, a pattern of PMUs, or an event of some PMU. */
#include "generic.h"
#include "libpfm4.h"

#include <ctype.h>

#define MOST_KINDS_LISTED 6

/* Keeps the misfit that says most: a PMU that knew the terms beats one that did not. */
static bool try_pmu(struct compiler *c, const struct node *node, struct pmu *pmu,
		    const struct alias *alias, struct misfit *worst)
{
	struct draft draft = new_draft(node, pmu);
	struct misfit misfit;

	if (configure_on_pmu(c, node, alias, &draft, &misfit))
		return keep_draft(c, &draft);
	if (worst->kind == FITS || (worst->kind == UNKNOWN_TERM && misfit.kind != UNKNOWN_TERM))
		*worst = misfit;
	return false;
}

/* perf passes over such a PMU in silence, and its share of the sum with it. */
static void warn_of_skipped(struct compiler *c, const struct node *node,
			    const struct misfit *misfit)
{
	if (misfit->kind == BAD_TERM || misfit->kind == NOT_HERE)
		job_warn(c->job, misfit->span, "%s is left out: %s", misfit->pmu->name,
			 misfit->message);
	if (misfit->kind == UNKNOWN_TERM && misfit->term->value.text)
		job_warn(c->job, node->span, "%s is left out: it has no term '%s'",
			 misfit->pmu->name, misfit->term->key.text);
}

/* What is left of a PMU's name without its numbers, which is the same for the boxes of a unit. */
static const char *kind_of(struct arena *arena, const struct pmu *pmu)
{
	struct text kind = { .arena = arena };

	for (const char *at = pmu->core ? "" : pmu_stem(arena, pmu->name); *at; at++)
		if (isalpha((unsigned char)*at))
			text_append(&kind, at, 1);
	return text_string(&kind);
}

/* bus_cycles is one thing on a core and another on an interconnect, and their sum is neither. */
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
		job_warn(c->job, node->name.span,
			 "'%s' is counted on PMUs of different kinds: %s\nname one, as in %s/%s/",
			 node->name.text, text_list(scratch, &names, MOST_KINDS_LISTED, "and"),
			 names.at[0], node->name.text);
}

bool select_aliases(struct compiler *c, const struct node *node, const alias_list *aliases,
		    struct misfit *misfit)
{
	size_t first = c->drafts.count;
	bool found = false;

	FOR_EACH(alias, *aliases)
		found |= try_pmu(c, node, alias->pmu, alias, misfit);
	if (found)
		warn_of_skipped(c, node, misfit);
	warn_of_unlike_pmus(c, node, first);
	return found;
}

static bool select_pmus(struct compiler *c, const struct node *node, struct misfit *misfit)
{
	const char *name = target_spell_pmu(c->target, node->name.text);
	struct pmu *exact = target_pmu(c->target, name);
	struct misfit skipped = { .kind = FITS };
	bool found = false;
	pmu_list matches;

	if (exact && try_pmu(c, node, exact, NULL, misfit))
		return true;
	matches = target_match_pmus(c->target, name);
	FOR_EACH(pmu, matches)
		if (*pmu != exact)
			found |= try_pmu(c, node, *pmu, NULL, &skipped);
	if (found)
		warn_of_skipped(c, node, &skipped);
	else if (!exact)
		*misfit = skipped;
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

static bool select_event_name(struct compiler *c, const struct node *node, struct misfit *misfit)
{
	alias_list aliases = aliases_meant_by(c->target, node->name.text);
	struct misfit own = { .kind = FITS };
	bool found = select_aliases(c, node, &aliases, &own);

	if (misfit->kind == FITS)
		*misfit = own;
	return found;
}

/* A generic name in another case, or as tool/NAME/. The cores may have their own. */
static bool select_respelled(struct compiler *c, const struct node *node)
{
	struct node same = *node;
	const struct generic_event *generic;

	if (strcasecmp(node->name.text, "tool") == 0 && node->terms) {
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
		job_fail(c->job, node->name.span, "unknown event '%s'\na raw code is %s", name,
			 lower);
}

static void select_absent(struct compiler *c, const struct node *node)
{
	const char *offline = offline_name(c, node);

	if (offline) {
		add_unavailable(c, node, offline);
	} else if (!select_dialect(c, node)) {
		reject_capital_raw(c, node);
		explain_absent_name(c, node);
	}
}

void select_named(struct compiler *c, const struct node *node)
{
	struct misfit misfit = { .kind = FITS };

	if ((node->has_slashes && select_pmus(c, node, &misfit)) ||
	    select_event_name(c, node, &misfit))
		return;
	if (misfit.kind != FITS)
		explain_misfit(c, node, &misfit);
	else if (!select_respelled(c, node) && !select_tool_event(c, node))
		select_absent(c, node);
}
