// SPDX-License-Identifier: MIT
/* Which events go into a pass together, whatever else does. */
#include "explainer.h"

struct ties {
	struct arena *scratch;
	struct parcel **parcels; /* by the index of an event; NULL if it needs no counter */
};

static void tie(struct ties *t, size_t one, size_t other)
{
	struct parcel *into = t->parcels[one], *from = t->parcels[other];

	if (into == from)
		return;
	if (into->members.count < from->members.count) {
		tie(t, other, one);
		return;
	}
	FOR_EACH(member, from->members) {
		PUSH(t->scratch, into->members, *member);
		t->parcels[(*member)->index] = into;
	}
}

static void tie_parts(struct ties *t, const struct evc_output *output)
{
	size_t first = EVC_NONE;

	for (const size_t *part = output->parts; part < output->parts + output->part_count; part++)
		if (t->parcels[*part])
			tie(t, first = MIN(first, *part), *part);
}

/* A group may fit one kind of core and not the other, and its members' parts are already tied. */
static bool can_stay_whole(struct ties *t, const struct team *team)
{
	struct map seen = { 0 };
	bidder_list all = { 0 };

	if (team->verdict->fit != EVC_FITS || team->members.count < 2)
		return team->verdict->fit == EVC_FIT_UNKNOWN;
	FOR_EACH(member, team->members) {
		struct parcel **parcel = &t->parcels[(*member)->index];
		void **slot = map_insert(t->scratch, &seen, parcel, sizeof(void *));

		for (size_t i = 0; !*slot && i < (*parcel)->members.count; i++)
			PUSH(t->scratch, all, (*parcel)->members.at[i]);
		*slot = *parcel;
	}
	return seen.count > 1 && fits_alone(&all, PASS_BINS);
}

/* Whether `member` opens only behind the first of its group. */
static bool needs_leader(const struct team *team, const struct bidder *member)
{
	return member->constraint->leader &&
	       member->constraint->leader->config == team->members.at[0]->constraint->config;
}

static void tie_members(struct ties *t, const struct team *team, bool all)
{
	FOR_EACH(member, team->members)
		if (all || needs_leader(team, *member))
			tie(t, team->members.at[0]->index, (*member)->index);
}

void divide_into_passes(struct explainer *x)
{
	struct ties t = { x->scratch,
			  NEW_ARRAY(x->scratch, struct parcel *, x->plan->event_count) };
	parcel_list parcels = { 0 };

	FOR_EACH(bidder, x->bidders) {
		struct parcel *parcel = t.parcels[(*bidder)->index] =
			NEW(x->scratch, struct parcel);

		*parcel = (struct parcel){ { bidder, 1, 1 }, EVC_NONE };
	}
	for (size_t i = 0; i < x->plan->output_count; i++)
		tie_parts(&t, x->plan->outputs[i]);
	FOR_EACH(team, x->teams)
		tie_members(&t, *team, false);
	FOR_EACH(team, x->teams)
		tie_members(&t, *team, can_stay_whole(&t, *team));
	FOR_EACH(bidder, x->bidders) {
		struct parcel *parcel = t.parcels[(*bidder)->index];

		if (parcel->bin == EVC_NONE)
			PUSH(x->scratch, parcels, parcel);
		parcel->bin = 0;
	}
	FOR_EACH(parcel, parcels)
		x->passes->some_do_not_fit |= !fits_alone(&(*parcel)->members, PASS_BINS);
	x->passes->count = pack_parcels(x, &parcels, PASS_BINS);
	FOR_EACH(bidder, x->bidders) {
		(*bidder)->assignment->pass = t.parcels[(*bidder)->index]->bin;
		if (!(*bidder)->contest->bank->source && x->passes->count > 1)
			x->passes->is_minimal = false;
	}
}

/* The pass of the first event that has one, among an output's parts and then in their groups. */
static size_t pass_of_output(struct evc_assignment *const *assignments,
			     const struct evc_output *output)
{
	size_t pass = EVC_NONE;

	for (size_t i = 0; pass == EVC_NONE && i < output->part_count; i++)
		pass = assignments[output->parts[i]]->pass;
	for (size_t i = 0; pass == EVC_NONE && i < output->part_count; i++) {
		const struct evc_verdict *group = assignments[output->parts[i]]->group;

		for (size_t member = 0; pass == EVC_NONE && member < group->size; member++)
			pass = assignments[group->leader + member]->pass;
	}
	return pass;
}

void set_effective_passes(const struct evc_plan *plan, struct evc_assignment *const *assignments)
{
	for (size_t i = 0; i < plan->event_count; i++) {
		size_t pass = assignments[i]->pass, output = plan->events[i]->output;

		if (pass == EVC_NONE && output != EVC_NONE)
			pass = pass_of_output(assignments, plan->outputs[output]);
		assignments[i]->effective_pass = pass == EVC_NONE ? 0 : pass;
	}
}
