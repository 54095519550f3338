// SPDX-License-Identifier: MIT
/*
 * The kernel's rotation. Pinned groups go on first, for good. At each tick the others go on in
 * their order until one does not fit, and then the first of them moves to the end of the line.
 */
#include "explainer.h"

#include <math.h>

/* What the kernel schedules as one. */
struct entrant {
	bidder_list members;
	struct evc_verdict *verdict;
	bool is_pinned;
	size_t turns;
};

struct rotation {
	struct explainer *x;
	struct contest *contest;
	VEC(struct entrant) entrants;
	VEC(struct entrant *) line;
};

/* What is on the counters. */
struct turn {
	struct crowd crowd;
	struct bidder *owners[MAX_COUNTERS]; /* of the crowd's demands */
	bool is_closed;			     /* by an exclusive group */
};

/* As a session opens it: a member for which its group has no room is left out, or alone if weak. */
static void enter(struct rotation *r, const struct team *team)
{
	const struct evc_event *leader = r->x->plan->events[team->verdict->leader];
	struct entrant group = { .verdict = team->verdict,
				 .is_pinned = attr_get(leader->attr, ATTR_PINNED) };
	size_t first = r->entrants.count;

	PUSH(r->x->scratch, r->entrants, group);
	FOR_EACH(member, team->members) {
		struct entrant alone = { { member, 1, 1 }, team->verdict, group.is_pinned, 0 };

		if (fit_together(&group.members, &alone.members, GROUP_BINS))
			PUSH(r->x->scratch, group.members, *member);
		else if ((*member)->event->flags & EVC_EVENT_WEAK &&
			 (*member)->contest == r->contest)
			PUSH(r->x->scratch, r->entrants, alone);
	}
	r->entrants.at[first] = group;
}

static bool go_on(struct turn *turn, struct entrant *entrant, bool is_first)
{
	bool is_exclusive = entrant->members.at[0]->is_exclusive;
	size_t before = turn->crowd.count;

	if (turn->is_closed || (is_exclusive && !is_first) ||
	    before + entrant->members.count > MAX_COUNTERS)
		return false;
	FOR_EACH(member, entrant->members) {
		turn->owners[turn->crowd.count] = *member;
		crowd_add(&turn->crowd, (*member)->constraint);
	}
	if (!crowd_fits(&turn->crowd)) {
		turn->crowd.count = before;
		return false;
	}
	turn->is_closed = is_exclusive;
	entrant->turns++;
	return true;
}

/* Each keeps the name of the first counter that it gets. */
static void name_counters(const struct rotation *r, const struct turn *turn)
{
	uint8_t chosen[MAX_COUNTERS];

	if (!match(turn->crowd.constraints, turn->crowd.count, chosen))
		return;
	for (size_t i = 0; i < turn->crowd.count; i++) {
		const char **name = turn->owners[i] ? &turn->owners[i]->assignment->counter
						    : &r->contest->view->watchdog;
		bool two = turn->crowd.constraints[i]->takes_pair && chosen[i] < FIRST_FIXED;

		*name = *name
				?: counter_names(&r->x->job->result, r->contest->bank,
						 low_bits(1 + two) << chosen[i]);
	}
}

/* Returns whether all of the line went on. */
static bool tick(const struct rotation *r, struct turn turn, size_t head)
{
	size_t count = 0;

	while (count < r->line.count &&
	       go_on(&turn, r->line.at[(head + count) % r->line.count], !count))
		count++;
	name_counters(r, &turn);
	return count == r->line.count;
}

static void rotate(struct rotation *r)
{
	struct turn pinned = { 0 };
	size_t ticks = 1, pins = 0;

	crowd_begin(&pinned.crowd, r->contest);
	FOR_EACH(entrant, r->entrants) {
		if (entrant->members.count && entrant->is_pinned)
			pins += go_on(&pinned, entrant, !pins);
		else if (entrant->members.count)
			PUSH(r->x->scratch, r->line, entrant);
	}
	if (!tick(r, pinned, 0))
		while (ticks < r->line.count)
			tick(r, pinned, ticks++);
	FOR_EACH(entrant, r->entrants) {
		FOR_EACH(member, entrant->members)
			(*member)->assignment->share =
				(double)entrant->turns / (double)(entrant->is_pinned ? 1 : ticks);
		if (!entrant->turns && !entrant->verdict->reason)
			entrant->verdict->reason = "pinned groups leave it no room";
	}
}

void take_turns(struct explainer *x, struct contest *contest)
{
	struct rotation rotation = { .x = x, .contest = contest };
	double share = contest->bank->source ? 1 : NAN;

	FOR_EACH(team, contest->teams) {
		if (is_limited(contest->bank)) {
			enter(&rotation, *team);
			continue;
		}
		FOR_EACH(member, (*team)->members)
			if ((*member)->contest == contest)
				(*member)->assignment->share = share;
	}
	if (is_limited(contest->bank))
		rotate(&rotation);
}
