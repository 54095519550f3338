// SPDX-License-Identifier: MIT
/* A word that only the target can explain: a PMU, a pattern of PMUs, or an event of some PMU. */
#include "dialect.h"
#include "generic.h"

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

bool select_aliases(struct compiler *c, const struct node *node, const alias_list *aliases,
		    struct misfit *misfit)
{
	bool found = false;

	FOR_EACH(alias, *aliases)
		found |= try_pmu(c, node, alias->pmu, alias, misfit);
	if (found)
		warn_of_skipped(c, node, misfit);
	return found;
}

static bool select_pmus(struct compiler *c, const struct node *node, struct misfit *misfit)
{
	struct pmu *exact = target_pmu(c->target, node->name.text);
	struct misfit skipped = { .kind = FITS };
	bool found = false;
	pmu_list matches;

	if (exact && try_pmu(c, node, exact, NULL, misfit))
		return true;
	matches = target_match_pmus(c->target, node->name.text);
	FOR_EACH(pmu, matches)
		if (*pmu != exact)
			found |= try_pmu(c, node, *pmu, NULL, &skipped);
	if (found)
		warn_of_skipped(c, node, &skipped);
	else if (!exact)
		*misfit = skipped;
	return found;
}

static bool select_event_name(struct compiler *c, const struct node *node, struct misfit *misfit)
{
	alias_list aliases = target_find_aliases(c->target, node->name.text);
	struct misfit own = { .kind = FITS };
	bool found = select_aliases(c, node, &aliases, &own);

	if (misfit->kind == FITS)
		*misfit = own;
	return found;
}

/* A generic name in another case, or as tool/NAME/. It comes last, as a PMU may own the name. */
static bool select_respelled(struct compiler *c, const struct node *node)
{
	struct node same = *node;
	const struct generic_event *generic;

	if (equal(node->name.text, "tool") && node->terms) {
		same.name = node->terms->key;
		same.terms = node->terms->next;
	}
	generic = generic_find(same.name.text, true);
	if (generic) {
		generic_to_node(generic, &same);
	} else if (cache_event(c->job, same.name, true, &same.config)) {
		same.kind = NODE_CACHE;
		same.type = TYPE_HW_CACHE;
	} else {
		return false;
	}
	select_event(c, &same);
	return true;
}

void select_named(struct compiler *c, const struct node *node)
{
	struct misfit misfit = { .kind = FITS };
	const char *offline;

	if ((node->has_slashes && select_pmus(c, node, &misfit)) ||
	    select_event_name(c, node, &misfit))
		return;
	if (misfit.kind != FITS)
		explain_misfit(c, node, &misfit);
	else if (select_respelled(c, node))
		return;
	else if ((offline = offline_name(c, node)))
		add_unavailable(c, node, offline);
	else if (!select_dialect(c, node))
		explain_absent_name(c, node);
}
