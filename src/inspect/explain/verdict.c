// SPDX-License-Identifier: MIT
/* Whether a group fits; and if not, which of its members collide, and how it could be split. */
#include "explainer.h"
#include "text.h"

static struct crowd crowd_of(const bidder_list *members, const struct bidder *but)
{
	struct crowd crowd;

	crowd_begin(&crowd, members->at[0]->contest);
	FOR_EACH(member, *members)
		if (*member != but)
			crowd_add(&crowd, (*member)->constraint);
	return crowd;
}

static bool fit_without(const bidder_list *members, const struct bidder *but)
{
	struct crowd crowd = crowd_of(members, but);

	return crowd_fits(&crowd);
}

/* The first members that are too many, less each one whose leaving would not help. */
static bidder_list find_collision(struct explainer *x, const struct team *team)
{
	bidder_list set = { 0 };

	do
		PUSH(x->scratch, set, team->members.at[set.count]);
	while (fit_without(&set, NULL));
	for (size_t i = set.count - 1; i-- > 0;)
		if (!fit_without(&set, set.at[i]))
			memmove(&set.at[i], &set.at[i + 1], (--set.count - i) * sizeof(void *));
	return set;
}

static bool fits_but_for_limit(struct arena *scratch, struct crowd crowd)
{
	for (size_t i = 0; i < MIN(crowd.count, MAX_COUNTERS); i++) {
		struct constraint *copy = arena_copy(scratch, crowd.constraints[i], sizeof(*copy));

		copy->most_general = 0;
		crowd.constraints[i] = copy;
	}
	return crowd_fits(&crowd);
}

static const char *describe(struct explainer *x, const bidder_list *set)
{
	const struct contest *contest = set->at[0]->contest;
	struct crowd crowd = crowd_of(set, NULL);
	const struct shared_register *overdrawn =
		overdrawn_register(crowd.constraints, crowd.count);
	bool blames_watchdog =
		contest->bank->has_watchdog && match(crowd.constraints + 1, set->count, NULL);
	struct text text = { .arena = &x->job->result };
	counter_mask counters = 0;
	size_t pairs = 0;

	FOR_EACH(member, *set) {
		counters |= (*member)->constraint->counters;
		pairs += (*member)->constraint->takes_pair;
	}
	if (overdrawn)
		text_printf(&text, "%zu events need different values in %u %s register%s",
			    set->count, overdrawn->copies, overdrawn->name,
			    plural(overdrawn->copies));
	else if (fits_but_for_limit(x->scratch, crowd))
		text_printf(&text,
			    "with SMT on, an erratum of one of these %zu events leaves only %u "
			    "general counters",
			    set->count, general_limit(crowd.constraints, crowd.count));
	else if (!counters)
		text_printf(&text, "no counter of %s can count the event", contest->pmu->name);
	else
		text_printf(&text, "%zu event%s can use only %u counter%s (%s)", set->count,
			    plural(set->count), count_counters(counters),
			    plural(count_counters(counters)),
			    counter_names(x->scratch, contest->bank, counters));
	if (pairs && !overdrawn)
		text_printf(&text, "%s %zu of them take%s two", blames_watchdog ? "," : ", and",
			    pairs, pairs == 1 ? "s" : "");
	if (blames_watchdog)
		text_add(&text, ", and the NMI watchdog holds one");
	return text.data;
}

/* A leader that evc added is in no part, since each part that needs one would get its own. */
static void split(struct explainer *x, struct team *team)
{
	parcel_list parcels = { 0 };

	team->verdict->part_count = 0;
	FOR_EACH(member, team->members) {
		struct parcel *parcel = NEW(x->scratch, struct parcel);

		parcel->members = (bidder_list){ member, 1, 1 };
		if (!fits_alone(&parcel->members, GROUP_BINS))
			return;
		if (!((*member)->event->flags & EVC_EVENT_IMPLIED))
			PUSH(x->scratch, parcels, parcel);
	}
	team->verdict->part_count = pack_parcels(x, &parcels, GROUP_BINS);
	FOR_EACH(parcel, parcels)
		(*parcel)->members.at[0]->assignment->part = (*parcel)->bin;
}

static bidder_list on_two_pmus(struct explainer *x, const struct team *team)
{
	bidder_list two = { 0 };

	FOR_EACH(member, team->members)
		if (!two.count || (two.count == 1 && (*member)->contest != two.at[0]->contest))
			PUSH(x->scratch, two, *member);
	return two;
}

void judge(struct explainer *x, struct team *team)
{
	const struct contest *contest = team->members.at[0]->contest;
	struct evc_verdict *verdict = team->verdict;
	bidder_list collision = on_two_pmus(x, team);

	if (collision.count == 2) {
		verdict->reason =
			arena_printf(&x->job->result, "a group cannot span %s and %s",
				     contest->pmu->name, collision.at[1]->contest->pmu->name);
	} else if (!contest->bank->source) {
		verdict->fit = EVC_FIT_UNKNOWN;
		verdict->reason = arena_printf(&x->job->result, "the counters of %s are not known",
					       contest->pmu->name);
		return;
	} else if (!is_limited(contest->bank) || fit_without(&team->members, NULL)) {
		return;
	} else {
		collision = find_collision(x, team);
		verdict->reason = describe(x, &collision);
	}
	verdict->fit = EVC_DOES_NOT_FIT;
	FOR_EACH(member, collision)
		(*member)->assignment->collides = true;
	split(x, team);
}
