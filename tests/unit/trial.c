// SPDX-License-Identifier: MIT
/* The pinned trial of a group, on PMUs that the tests' host does not have. */
#include "trial.h"
#include "simulated_kernel.h"

static int needs_exclude_guest(const struct simulated *counter)
{
	return attr_get(&counter->attr, ATTR_EXCLUDE_GUEST) ? 0 : EOPNOTSUPP;
}

static int needs_both_exclusions(const struct simulated *counter)
{
	return attr_get(&counter->attr, ATTR_EXCLUDE_KERNEL) ? needs_exclude_guest(counter)
							     : EACCES;
}

static int takes_no_member(const struct simulated *counter)
{
	return needs_exclude_guest(counter) ?: counter->leader == NO_LEADER ? 0 : EINVAL;
}

static int takes_nothing(__attribute__((unused)) const struct simulated *counter)
{
	return EOPNOTSUPP;
}

static const struct {
	int (*refuse)(const struct simulated *counter);
	size_t room;
	enum evc_fit fit;
	const char *reason;
} pmus[] = {
	{ NULL, 2, EVC_FITS, "" },
	{ needs_exclude_guest, 2, EVC_FITS, "" },
	{ needs_both_exclusions, 2, EVC_FITS, "" },
	{ needs_exclude_guest, 1, EVC_DOES_NOT_FIT, "the group opens, but gets no counters" },
	{ takes_no_member, 2, EVC_DOES_NOT_FIT, "it refuses member 2, which opens alone" },
	{ takes_nothing, 2, EVC_FIT_UNKNOWN, "an event does not open: Operation not supported" },
};

TEST_EACH(a_trial_falls_back_as_a_session_does, pmus)
{
	const struct evc_plan *plan =
		plan_of(target_named("intel-skylakex"), "{cycles,instructions}");
	struct trial_result result;

	kernel.refuse = pmus[i].refuse;
	kernel.room = pmus[i].room;
	result = trial_of_group(&job, plan, (size_t[]){ 0, 1 }, 2);
	ck_assert_int_eq(result.fit, pmus[i].fit);
	ck_assert_str_eq(result.reason ?: "", pmus[i].reason);
	for (int fd = 0; fd < (int)ARRAY_SIZE(kernel.counters); fd++)
		ck_assert(!is_open(fd));
}
