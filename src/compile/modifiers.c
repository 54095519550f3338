// SPDX-License-Identifier: MIT
/* What each modifier does to an event. An event's own apply first, and then its group's. */
#include "compiler.h"

const struct exclusion exclusions[] = {
	{ MOD_USER, ATTR_EXCLUDE_USER },     { MOD_KERNEL, ATTR_EXCLUDE_KERNEL },
	{ MOD_HYPERVISOR, ATTR_EXCLUDE_HV }, { MOD_GUEST, ATTR_EXCLUDE_GUEST },
	{ MOD_HOST, ATTR_EXCLUDE_HOST },
};

static const struct {
	unsigned int modifier;
	uint32_t flag;
} flags[] = {
	{ MOD_LEVELS, EVC_EVENT_LEVELS_TYPED },
	{ MOD_MOST_PRECISE, EVC_EVENT_MOST_PRECISE },
	{ MOD_WEAK, EVC_EVENT_WEAK },
	{ MOD_BPF, EVC_EVENT_BPF },
	{ MOD_RETIRE_LATENCY, EVC_EVENT_RETIRE_LATENCY },
	{ MOD_NO_REGROUP, EVC_EVENT_NO_REGROUP },
};

/*
 * The first modifier of a family, such as :u of u, k and h, excludes the others. If the event has
 * `chosen` some already, a later modifier only adds to them.
 */
static void include(struct evc_attr *attr, unsigned int family, unsigned int named, bool chosen)
{
	if (!(named & family))
		return;
	FOR_ARRAY(row, exclusions)
		if (row->modifier & family && (!chosen || row->modifier & named))
			attr_set(attr, row->field, !(row->modifier & named));
}

void apply_modifiers(struct compiler *c, const struct modifiers *modifiers, struct draft *draft)
{
	struct evc_attr *attr = &draft->attr;
	uint64_t precise = attr_get(attr, ATTR_PRECISE_IP) + modifiers->precise;
	unsigned int set = modifiers->set;

	if (!set)
		return;
	if (precise > MOST_PRECISE)
		job_fail(c->job, EVC_CODE_BAD_VALUE, modifiers->span,
			 "with a member's own, this makes a precision of %d, and the most is %d",
			 (int)precise, MOST_PRECISE);
	attr_set(attr, ATTR_PRECISE_IP, precise);
	include(attr, MOD_LEVELS, set,
		attr_get(attr, ATTR_EXCLUDE_USER) || attr_get(attr, ATTR_EXCLUDE_KERNEL) ||
			attr_get(attr, ATTR_EXCLUDE_HV));
	include(attr, MOD_GUEST_HOST, set, draft->modifiers & MOD_GUEST_HOST);
	if (set & MOD_NON_IDLE)
		attr_set(attr, ATTR_EXCLUDE_IDLE, 1);
	if (set & MOD_SAMPLE_READ) {
		attr_or(attr, ATTR_SAMPLE_TYPE, PERF_SAMPLE_READ);
		attr_or(attr, ATTR_READ_FORMAT, PERF_FORMAT_ID);
	}
	FOR_ARRAY(row, flags)
		if (set & row->modifier)
			draft->event.flags |= row->flag;
	draft->modifiers |= set;
}

void apply_leader_modifiers(unsigned int set, struct draft *leader)
{
	attr_or(&leader->attr, ATTR_PINNED, !!(set & MOD_PINNED));
	attr_or(&leader->attr, ATTR_EXCLUSIVE, !!(set & MOD_EXCLUSIVE));
}

void apply_default_levels(struct compiler *c, struct draft *draft)
{
	struct modifiers levels = { .set = (c->flags & EVC_ALL_USER ? MOD_USER : 0) |
					   (c->flags & EVC_ALL_KERNEL ? MOD_KERNEL : 0) };

	if (!(draft->modifiers & MOD_LEVELS) && !(draft->event.flags & EVC_EVENT_UNCORE))
		apply_modifiers(c, &levels, draft);
}
