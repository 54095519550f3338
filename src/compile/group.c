// SPDX-License-Identifier: MIT
/* The kernel schedules a group on one PMU, so a typed group may become several. */
#include "compiler.h"

struct draft_group *new_group(struct compiler *c, unsigned int leader_modifiers)
{
	struct draft_group *group = NEW(&c->job->scratch, struct draft_group);

	group->leader_modifiers = leader_modifiers;
	PUSH(&c->job->scratch, c->groups, group);
	return group;
}

void group_append(struct draft_group *group, struct draft *draft)
{
	*(group->first ? &group->last->next : &group->first) = draft;
	group->last = draft;
	draft->group = group;
}

struct pmu *hardware_pmu_of(const struct draft *draft)
{
	return draft->pmu && draft->pmu->role != SOFTWARE_PMU ? draft->pmu : NULL;
}

struct group_split {
	struct compiler *c;
	unsigned int leader_modifiers;
	struct map groups; /* by PMU */
	struct pmu *first_hardware;
	bool whole, by_core_type;
};

static void scan_members(struct group_split *split, size_t first)
{
	struct compiler *c = split->c;
	struct pmu *core = NULL;
	bool leads = true;

	for (size_t i = first; i < c->drafts.count; i++) {
		const struct draft *draft = c->drafts.at[i];
		struct pmu *pmu = hardware_pmu_of(draft);

		if (!draft->event.attr)
			continue;
		if (draft->event.flags & (EVC_EVENT_NO_REGROUP | (leads ? EVC_EVENT_AUX : 0)))
			split->whole = true;
		if (!leads &&
		    draft->modifiers & (MOD_PINNED | MOD_EXCLUSIVE) & ~split->leader_modifiers)
			job_warn(c->job, EVC_CODE_IGNORED, draft->event.span,
				 "the kernel takes 'D' and 'e' only from a group's leader\n"
				 "put them after the braces");
		leads = false;
		split->first_hardware = split->first_hardware ?: pmu;
		if (pmu && pmu->core) {
			split->by_core_type |= core && core != pmu;
			core = pmu;
		}
	}
}

static struct draft_group *group_for_member(struct group_split *split, const struct draft *draft)
{
	struct arena *scratch = &split->c->job->scratch;
	struct pmu *pmu = split->whole ? NULL : hardware_pmu_of(draft);
	const char *key;
	void **group;

	/* Inside one core type's group, it would miss the time spent on the other. */
	if (!draft->event.attr || (!pmu && split->by_core_type && !split->whole))
		return new_group(split->c, split->leader_modifiers);
	pmu = pmu ?: split->first_hardware;
	key = pmu ? pmu->name : "";
	group = map_put(scratch, &split->groups, key);
	return *group = *group ?: new_group(split->c, split->leader_modifiers);
}

static void split_group(struct compiler *c, const struct node *node, size_t first)
{
	const char *name = arena_strdup(&c->job->result, node->name.text);
	/* The kernel pins a group through its leader, so each part needs the bit again. */
	struct group_split split = {
		.c = c,
		.leader_modifiers = node->modifiers.set | c->drafts.at[first]->modifiers,
	};

	scan_members(&split, first);
	for (size_t i = first; i < c->drafts.count; i++) {
		c->drafts.at[i]->event.group = name;
		group_append(group_for_member(&split, c->drafts.at[i]), c->drafts.at[i]);
	}
}

void group_drafts(struct compiler *c, const struct node *node, size_t first)
{
	if (node->kind == NODE_GROUP) {
		split_group(c, node, first);
		return;
	}
	for (size_t i = first; i < c->drafts.count; i++)
		group_append(group_for_lone(c, c->drafts.at[i]), c->drafts.at[i]);
}
