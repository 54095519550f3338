// SPDX-License-Identifier: MIT
#include "transaction.h"
#include "compiler.h"
#include "generic.h"

const struct transactions *target_transactions(struct evc_target *target, struct pmu **pmu)
{
	for (const struct arch *const *arch = architectures; *arch; arch++) {
		FOR_EACH(core, *target_core_pmus(target)) {
			const struct transactions *table = (*arch)->transactions;

			/* Several architectures have a PMU named "cpu". Other names are unique. */
			if (table && text_matches(table->pmu, (*core)->name) &&
			    (*arch == target_arch(target) || !equal((*core)->name, "cpu"))) {
				*pmu = *core;
				return table;
			}
		}
	}
	return NULL;
}

static alias_list find_all(struct pmu *pmu, const char *sum)
{
	struct arena *scratch = &target_job(pmu->target)->scratch;
	strings names = text_split(scratch, sum, "+");
	alias_list parts = { 0 };
	struct alias alias;

	FOR_EACH(name, names) {
		if (!pmu_find_alias(pmu, *name, &alias))
			return (alias_list){ 0 };
		PUSH(scratch, parts, alias);
	}
	return parts;
}

alias_list transaction_parts(struct evc_target *target, size_t index)
{
	struct pmu *pmu = NULL;
	const struct transactions *table = target_transactions(target, &pmu);
	const char *recipe = table ? table->recipes[index] : "!";
	strings sums = text_split(&target_job(target)->scratch, *recipe == '!' ? "" : recipe, "|");
	alias_list parts = { 0 };

	for (size_t i = 0; pmu && i < sums.count && !parts.count; i++)
		parts = find_all(pmu, sums.at[i]);
	return parts;
}

static const char *why_not(struct compiler *c, size_t index)
{
	struct pmu *pmu = NULL;
	const struct transactions *table = target_transactions(c->target, &pmu);

	if (table && transaction_parts(c->target, 0).count)
		return after(table->recipes[index], "!")
			       ?: job_printf(c->job, "this CPU counts transactions, but not %s",
					     generic_events[index].name);
	if (target_lacks_core_pmu(c->target))
		return target_lacks_core_pmu(c->target);
	if (table)
		return job_printf(c->job, "this CPU has no transaction counters; %s have them",
				  table->what);
	return "this CPU has no transaction counters";
}

void select_transaction(struct compiler *c, const struct node *node)
{
	struct pmu *generic = target_pmu(c->target, GENERIC_TRANSACTION_PMU);
	size_t index = transaction_index(node->transaction);
	struct pmu_mismatch mismatch = { .kind = NO_MISMATCH };
	alias_list parts;

	if (generic) {
		struct draft draft = new_draft(node, generic);

		attr_set(&draft.attr, ATTR_TYPE, generic->type);
		attr_set(&draft.attr, ATTR_CONFIG, transaction_config(node->transaction));
		add_plain(c, node, &draft);
		return;
	}
	parts = transaction_parts(c->target, index);
	if (!parts.count)
		parts = target_find_aliases(c->target, node->name.text);
	if (!parts.count)
		add_unavailable(c, node, why_not(c, index));
	else if (!select_aliases(c, node, &parts, &mismatch))
		explain_mismatch(c, node, &mismatch);
}
