// SPDX-License-Identifier: MIT
/*
 * ratio-to-prev= ties an event's period to that of the one before it in its group. With Intel's
 * auto counter reload, the one before is then sampled only where it outruns that ratio.
 */
#include "terms.h"

#include <stdlib.h>

#define ACR_WORD 2

void term_ratio_to_prev(struct term_settings *s, const struct builtin_term *self,
			const struct term *term)
{
	struct word value = term_text(s->c->job, term);
	char *end;
	double ratio = strtod(value.text, &end);

	(void)self;
	if (*end || !(ratio > 0 && ratio < (double)INT64_MAX))
		job_fail(s->c->job, EVC_CODE_BAD_VALUE, value.span,
			 "'%s' is not a ratio\nwrite a number above 0, such as 2 or 0.05",
			 value.text);
	s->draft->ratio_to_prev = ratio;
}

static uint64_t period_of(const struct draft *draft)
{
	return attr_get(&draft->attr, ATTR_FREQ) ? 0 : attr_get(&draft->attr, ATTR_SAMPLE_PERIOD);
}

static void derive_period(struct job *job, struct draft *draft, double period)
{
	uint64_t sample_type = attr_get(&draft->attr, ATTR_SAMPLE_TYPE);

	if (period < 1 || period >= (double)INT64_MAX)
		job_fail(
			job, EVC_CODE_BAD_VALUE, draft->event.span,
			"the ratio gives this event a period of %g\nchange the ratio or the period",
			period);
	if (draft->has_own_rate && period_of(draft) != (uint64_t)period)
		job_fail(job, EVC_CODE_CONFLICT, draft->event.span,
			 "the ratio gives this event a period of %llu, and it has a rate of its "
			 "own\n"
			 "give period= to one of the two events",
			 (unsigned long long)period);
	attr_set(&draft->attr, ATTR_SAMPLE_PERIOD, (uint64_t)period);
	attr_set(&draft->attr, ATTR_FREQ, 0);
	attr_set(&draft->attr, ATTR_SAMPLE_TYPE, sample_type & ~(uint64_t)PERF_SAMPLE_PERIOD);
}

static void tie_periods(struct job *job, struct draft *prev, struct draft *draft)
{
	if (period_of(prev) && (prev->has_own_rate || !draft->has_own_rate))
		derive_period(job, draft, (double)period_of(prev) * draft->ratio_to_prev);
	else if (period_of(draft))
		derive_period(job, prev, (double)period_of(draft) / draft->ratio_to_prev);
	else
		job_fail(job, EVC_CODE_CONFLICT, draft->event.span,
			 "ratio-to-prev needs a period to start from\n"
			 "give period= to this event or to the one before it");
	prev->has_own_rate = draft->has_own_rate = true;
	prev->event.flags |= EVC_EVENT_RATE_TYPED;
	draft->event.flags |= EVC_EVENT_RATE_TYPED;
}

/* A bit of acr_mask stands for the member of the group at that index. */
static void tie_counters(struct job *job, struct draft *prev, struct draft *draft, size_t index)
{
	const struct format *mask =
		draft->pmu ? pmu_format(draft->pmu, "acr_mask", strlen("acr_mask")) : NULL;
	uint64_t own, prevs;

	if (!mask || mask->word != ACR_WORD) {
		job_warn(job, EVC_CODE_IGNORED, draft->event.span,
			 "%s has no acr_mask, so ratio-to-prev sets only the periods\n"
			 "auto counter reload needs an Intel core that has it, and Linux 6.16",
			 draft->event.pmu ?: "the core PMU");
		return;
	}
	if (attr_get(&prev->attr, ATTR_CONFIG2) || attr_get(&draft->attr, ATTR_CONFIG2))
		job_fail(job, EVC_CODE_CONFLICT, draft->event.span,
			 "ratio-to-prev sets the acr_mask of two events, and one has it already\n"
			 "give each event its own period= and acr_mask= instead");
	if (index >= format_width(mask) || !format_deposit(mask, BIT(index), &prevs) ||
	    !format_deposit(mask, BIT(index) | BIT(index - 1), &own))
		job_fail(job, EVC_CODE_CONFLICT, draft->event.span,
			 "acr_mask has no bit for this member\nmove it up in its group");
	attr_set(&prev->attr, ATTR_CONFIG2, prevs);
	attr_set(&draft->attr, ATTR_CONFIG2, own);
	prev->event.flags |= EVC_EVENT_AUTO_RELOAD;
	draft->event.flags |= EVC_EVENT_AUTO_RELOAD;
}

static bool follows_unavailable(const struct compiler *c, const struct draft *draft)
{
	FOR_EACH(other, c->drafts)
		if ((*other)->event.unavailable &&
		    (*other)->event.output + 1 == draft->event.output)
			return true;
	return false;
}

static bool can_be_tied(const struct draft *prev, const struct draft *draft)
{
	return prev && prev->event.output != EVC_NONE &&
	       prev->event.output + 1 == draft->event.output && prev->pmu == draft->pmu &&
	       prev->event.flags & draft->event.flags & EVC_EVENT_CORE;
}

void apply_ratios_to_prev(struct compiler *c, struct draft_group *group)
{
	struct draft *prev = NULL;
	size_t index = 0;

	for (struct draft *draft = group->first; draft;
	     prev = draft, draft = draft->next, index++) {
		if (!draft->ratio_to_prev)
			continue;
		if (can_be_tied(prev, draft)) {
			tie_periods(c->job, prev, draft);
			tie_counters(c->job, prev, draft, index);
		} else if (follows_unavailable(c, draft)) {
			job_warn(c->job, EVC_CODE_IGNORED, draft->event.span,
				 "ratio-to-prev has no effect, as the event before is unavailable");
		} else {
			job_fail(c->job, EVC_CODE_CONFLICT, draft->event.span,
				 "ratio-to-prev needs an event of the same core PMU before it in a "
				 "group\n"
				 "write {A/period=100000/,B/ratio-to-prev=2/}");
		}
	}
}
