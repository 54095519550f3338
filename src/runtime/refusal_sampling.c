// SPDX-License-Identifier: MIT
/* Refusals of how an event is sampled, found by asking for less. */
#include "refusal.h"
#include "text.h"

#include <inttypes.h>

/* No PMU finds this too short. */
#define LONG_PERIOD BIT(31)

static bool is_sampled(const struct attempt *attempt)
{
	return attr_get(&attempt->attr, ATTR_SAMPLE_PERIOD);
}

const struct evc_note *no_branch_records(const struct attempt *attempt)
{
	uint64_t fields = attr_get(&attempt->attr, ATTR_SAMPLE_TYPE), depth;
	struct pmu *pmu = pmu_of(attempt);

	if (!(fields & PERF_SAMPLE_BRANCH_STACK) ||
	    !opens_with(attempt, ATTR_SAMPLE_TYPE, fields & ~(uint64_t)PERF_SAMPLE_BRANCH_STACK))
		return NULL;
	if (pmu && is_number(pmu_file(pmu, "caps/branches"), &depth) && depth)
		return note_printf(attempt->opener, EVC_CODE_BAD_SETTINGS,
				   "%s records branches, but not of this kind or for this event\n"
				   "try branch_type=any, or call-graph=fp",
				   pmu->name);
	return note_printf(attempt->opener, EVC_CODE_BAD_SETTINGS,
			   "%s keeps no record of branches%s\n"
			   "remove branch_type; for call stacks, use call-graph=fp",
			   pmu_name_of(attempt),
			   pmu && pmu->core ? " (LBR), as is usual in a virtual machine" : "");
}

const struct evc_note *no_aux_leader(const struct attempt *attempt)
{
	struct evc_attr plain = attempt->attr;

	if (!attr_get(&plain, ATTR_AUX_OUTPUT) && !attr_get(&plain, ATTR_AUX_SAMPLE_SIZE))
		return NULL;
	attr_set(&plain, ATTR_AUX_OUTPUT, 0);
	attr_set(&plain, ATTR_AUX_SAMPLE_SIZE, 0);
	attr_set(&plain, ATTR_SAMPLE_TYPE,
		 attr_get(&plain, ATTR_SAMPLE_TYPE) & ~(uint64_t)PERF_SAMPLE_AUX);
	if (probe_alone(plain, *attempt->pid_cpu))
		return NULL;
	return note_printf(
		attempt->opener, EVC_CODE_BAD_GROUP,
		"aux-output and aux-sample-size need a group that a trace leads, such as "
		"intel_pt's\nremove the term");
}

const struct evc_note *frequency_too_high(const struct attempt *attempt)
{
	uint64_t wanted = attr_get(&attempt->attr, ATTR_SAMPLE_PERIOD);
	int64_t most;

	if (!attr_get(&attempt->attr, ATTR_FREQ) ||
	    !target_integer(attempt->opener->target, SYSCTL_DIR "/perf_event_max_sample_rate",
			    &most) ||
	    wanted <= (uint64_t)most)
		return NULL;
	return note_printf(attempt->opener, EVC_CODE_BAD_SETTINGS,
			   "a frequency of %" PRIu64 " Hz is over the %" PRId64
			   " that the kernel allows\n"
			   "sudo sysctl kernel.perf_event_max_sample_rate=%" PRIu64,
			   wanted, most, wanted);
}

/* A driver may want a least period, or a multiple of some power of two. */
const struct evc_note *period_too_short(const struct attempt *attempt)
{
	bool by_frequency = attr_get(&attempt->attr, ATTR_FREQ);
	uint64_t asked = attr_get(&attempt->attr, ATTR_SAMPLE_PERIOD),
		 period = by_frequency ? 1 : asked;
	struct attempt slower = *attempt;

	attr_set(&slower.attr, ATTR_FREQ, 0);
	if (!is_sampled(attempt) || period >= LONG_PERIOD ||
	    !probe_alone(attempt->attr, *attempt->pid_cpu) ||
	    !opens_with(&slower, ATTR_SAMPLE_PERIOD, LONG_PERIOD))
		return NULL;
	while (period < LONG_PERIOD && !opens_with(&slower, ATTR_SAMPLE_PERIOD, period))
		period += period & -period;
	return note_printf(attempt->opener, EVC_CODE_BAD_SETTINGS,
			   "%s cannot sample this event at a %s of %" PRIu64 "\n"
			   "it takes period=%" PRIu64,
			   pmu_name_of(attempt), by_frequency ? "frequency" : "period", asked,
			   period);
}

const struct evc_note *counts_only(const struct attempt *attempt)
{
	struct evc_attr counting = attempt->attr;
	bool never;

	attr_clear_role(&counting, SAMPLES);
	if (!takes_samples(attempt->opener) || probe_alone(counting, *attempt->pid_cpu))
		return NULL;
	attr_set(&counting, ATTR_SAMPLE_PERIOD, LONG_PERIOD);
	never = probe_alone(counting, *attempt->pid_cpu);
	return note_printf(
		attempt->opener, never ? EVC_CODE_CANNOT_SAMPLE : EVC_CODE_BAD_SETTINGS,
		"%s can count this event, but not sample it%s", pmu_name_of(attempt),
		never ? ": it has no overflow interrupt for it\n"
			"sample another event, such as cpu-clock"
		      : " as asked\nit lacks one of the fields that the samples would have");
}
