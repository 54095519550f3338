// SPDX-License-Identifier: MIT
/* Events that only a core type with no online CPU could count. */
#include "compiler.h"
#include "other_machines.h"
#include "sysfs_alias.h"

const char *offline_name(struct compiler *c, const struct node *node)
{
	const char *name = node->name.text, *reason, *owner = NULL;

	if (!target_offline_pmus(c->target)->count)
		return NULL;
	if (node->has_slashes && (reason = target_why_offline(c->target, name)))
		return reason;
	FOR_EACH(pmu, *target_offline_pmus(c->target))
		if (sysfs_find_on(*pmu, text_lower(&c->job->scratch, name)))
			owner = (*pmu)->name;
	owner = owner ?: event_wants_pmu(c->target, name);
	reason = owner ? target_why_offline(c->target, owner) : NULL;
	return reason ? job_printf(c->job, "%s is an event of %s, and %s", name, owner, reason)
		      : NULL;
}

const char *offline_cpus(struct compiler *c, const struct node *node)
{
	const char *reason = NULL;

	FOR_LIST(term, node->terms) {
		if (!equal(term->key.text, "cpu"))
			continue;
		reason = term->value.text ? why_no_cpus_of(c, term->value.text) : NULL;
		if (!reason)
			return NULL;
	}
	return reason;
}
