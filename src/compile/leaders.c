// SPDX-License-Identifier: MIT
/* Gives a group the leader that its events require, such as TopDown's slots. */
#include "compiler.h"
#include "leader_rule.h"

#define LEADER_MODIFIERS (MOD_PINNED | MOD_EXCLUSIVE)
#define EXCLUDE_MODIFIERS (MOD_LEVELS | MOD_GUEST_HOST | MOD_NON_IDLE)

static struct leader_match match_draft(const struct draft *draft)
{
	if (!draft->event.attr || draft->event.flags & EVC_EVENT_NO_REGROUP)
		return (struct leader_match){ 0 };
	return match_leader_rule(draft->pmu, &draft->attr, draft->modifiers & MOD_MOST_PRECISE);
}

static bool can_share_group(const struct draft_group *group, const struct draft *draft)
{
	const struct draft *first = group->first;

	if (first->pmu != draft->pmu ||
	    (first->modifiers ^ draft->modifiers) & (EXCLUDE_MODIFIERS | LEADER_MODIFIERS) ||
	    !equal(first->event.cpus ?: "", draft->event.cpus ?: ""))
		return false;
	FOR_LIST(member, first)
		if (attr_get(&member->attr, ATTR_CONFIG) == attr_get(&draft->attr, ATTR_CONFIG))
			return false;
	return true;
}

struct draft_group *group_for_lone(struct compiler *c, const struct draft *draft)
{
	struct leader_match match = match_draft(draft);

	if (!match.pmu_has_leader || !match.rule->gathers)
		return new_group(c, 0);
	if (!c->shared_group || !can_share_group(c->shared_group, draft))
		c->shared_group = new_group(c, 0);
	return c->shared_group;
}

static struct draft *add_implied_leader(struct compiler *c, const struct leader_rule *rule,
					const struct draft *member)
{
	struct modifiers same = { .set = member->modifiers & (EXCLUDE_MODIFIERS | MOD_WEAK) };
	struct node node = { .kind = NODE_NAME, .span = member->event.span };
	struct draft draft = new_draft(&node, member->pmu);
	struct pmu_mismatch mismatch;
	struct alias alias;

	c->option_terms = NULL;
	if (!pmu_find_alias(member->pmu, rule->leader, &alias) ||
	    !configure_on_pmu(c, &node, &alias, &draft, &mismatch))
		return NULL;
	apply_modifiers(c, &same, &draft);
	draft.event.flags |= EVC_EVENT_IMPLIED;
	draft.event.output = EVC_NONE;
	draft.event.cgroup = member->event.cgroup;
	draft.event.cpus = member->event.cpus;
	draft.event.group = member->event.group;
	return keep_draft(c, &draft);
}

static struct draft *unlink_leader(const struct leader_rule *rule, struct draft_group *group)
{
	for (struct draft **link = &group->first; *link; link = &(*link)->next) {
		struct draft *draft = *link;
		struct leader_match match = match_draft(draft);

		if (match.rule == rule && match.is_leader) {
			*link = draft->next;
			return draft;
		}
	}
	return NULL;
}

static void apply_leader_rule(struct compiler *c, const struct leader_rule *rule,
			      struct draft_group *group)
{
	struct draft *member = group->first, *leader;
	struct leader_match match = { 0 };

	for (; member; member = member->next) {
		match = match_draft(member);
		if (match.rule == rule && (match.is_member || rule->gathers))
			break;
	}
	if (!member || !match.pmu_has_leader)
		return;
	leader = unlink_leader(rule, group) ?: add_implied_leader(c, rule, member);
	if (!leader)
		return;
	leader->next = group->first;
	group->first = leader;
	/* The kernel refuses these bits on any event but the leader. */
	FOR_LIST(follower, leader->next) {
		group->leader_modifiers |= follower->modifiers & LEADER_MODIFIERS;
		attr_set(&follower->attr, ATTR_PINNED, 0);
		attr_set(&follower->attr, ATTR_EXCLUSIVE, 0);
	}
}

void ensure_leader(struct compiler *c, struct draft_group *group)
{
	FOR_EACH_LEADER_RULE(rule, target_arch(c->target))
		apply_leader_rule(c, rule, group);
	apply_leader_modifiers(group->leader_modifiers, group->first);
}
