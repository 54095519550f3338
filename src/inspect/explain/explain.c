// SPDX-License-Identifier: MIT
#include "explainer.h"
#include "generic_support.h"
#include "trial.h"

#include <math.h>

struct evc_explanation {
	struct arena arena;
	VEC(struct evc_assignment *) events;
	VEC(struct evc_verdict *) groups;
	VEC(struct evc_counters *) pmus;
	struct evc_passes passes;
};

/* A generic event that its PMU's driver lacks. It takes no counter, since it does not open. */
struct unmapped {
	struct evc_assignment *assignment;
	struct evc_verdict *verdict;
	const char *pmu, *name;
};

struct survey {
	struct explainer x;
	struct evc_target *target;
	struct evc_explanation *result;
	bool asks_kernel;
	VEC(struct unmapped) unmapped;
	struct map contests; /* by the PMU's name */
};

static struct contest *contest_for(struct survey *s, struct pmu *pmu)
{
	void **slot = map_put(s->x.scratch, &s->contests, pmu->name);
	struct arena *result = &s->x.job->result;
	const struct pmu_counters *bank = pmu_counters(pmu);
	struct contest *contest;

	if (*slot)
		return *slot;
	*slot = contest = NEW(s->x.scratch, struct contest);
	*contest = (struct contest){ .pmu = pmu, .bank = bank };
	contest->view = NEW(result, struct evc_counters);
	*contest->view = (struct evc_counters){
		.pmu = arena_strdup(result, pmu->name),
		.general = bank->source ? (int)bank->general : -1,
		.fixed = bank->source ? (int)bank->fixed : -1,
		.source = bank->source,
		.remark = arena_strdup(result, bank->remark),
		.has_watchdog = bank->has_watchdog,
	};
	PUSH(s->x.scratch, s->x.contests, contest);
	PUSH(result, s->result->pmus, contest->view);
	return contest;
}

static struct pmu *hardware_for(struct evc_target *target, const struct evc_event *event)
{
	struct pmu *pmu = event->attr && event->pmu ? target_pmu(target, event->pmu) : NULL;

	return pmu && pmu->role != SOFTWARE_PMU && pmu->role != AUX_PMU ? pmu : NULL;
}

/* Breakpoints do have registers, but not in turns: one that is too many does not open. */
static double share_without_counter(struct evc_target *target, const struct evc_event *event,
				    struct evc_verdict *verdict)
{
	uint64_t type = event->attr ? attr_get(event->attr, ATTR_TYPE) : PERF_TYPE_SOFTWARE;

	if (type == PERF_TYPE_HARDWARE || type == PERF_TYPE_HW_CACHE || type == PERF_TYPE_RAW) {
		const char *lack = target_lacks_core_pmu(target);

		verdict->reason = arena_strdup(&target_job(target)->result, lack);
		return lack && target_pmus(target)->count ? 0 : NAN;
	}
	if (type == PERF_TYPE_BREAKPOINT || (type > PERF_TYPE_BREAKPOINT && !event->pmu))
		return NAN;
	return !event->unavailable;
}

static void add_event(struct survey *s, struct team *team, size_t index)
{
	const struct evc_event *event = s->x.plan->events[index];
	struct arena *result = &s->x.job->result;
	struct evc_assignment *assignment = NEW(result, struct evc_assignment);
	struct pmu *pmu = hardware_for(s->target, event);
	const char *lacking = lacking_generic(pmu, s->asks_kernel, event->attr);
	struct bidder *bidder;

	assignment->group = team->verdict;
	assignment->pass = EVC_NONE;
	PUSH(result, s->result->events, assignment);
	if (!pmu) {
		assignment->share = share_without_counter(s->target, event, team->verdict);
		if (team->verdict->reason)
			team->verdict->fit = EVC_FIT_UNKNOWN;
		return;
	}
	if (lacking) {
		PUSH(s->x.scratch, s->unmapped, { assignment, team->verdict, pmu->name, lacking });
		return;
	}
	bidder = NEW(s->x.scratch, struct bidder);
	*bidder = (struct bidder){
		.event = event,
		.assignment = assignment,
		.contest = contest_for(s, pmu),
		.constraint = event_constraint(pmu, event),
		.is_exclusive = attr_get(s->x.plan->events[event->leader]->attr, ATTR_EXCLUSIVE),
		.index = index,
	};
	assignment->counters = bidder->contest->view;
	if (is_limited(bidder->contest->bank))
		assignment->allowed =
			counter_names(result, bidder->contest->bank, bidder->constraint->counters);
	team->verdict->is_weak |= (event->flags & EVC_EVENT_WEAK) != 0;
	PUSH(s->x.scratch, team->members, bidder);
	PUSH(s->x.scratch, s->x.bidders, bidder);
}

static size_t add_group(struct survey *s, size_t leader)
{
	struct team *team = NEW(s->x.scratch, struct team);
	size_t size = plan_group_size(s->x.plan, leader);

	team->verdict = NEW(&s->x.job->result, struct evc_verdict);
	*team->verdict = (struct evc_verdict){
		.leader = leader, .size = size, .part_count = 1, .trial = EVC_FIT_UNKNOWN
	};
	PUSH(&s->x.job->result, s->result->groups, team->verdict);
	for (size_t i = leader; i < leader + size; i++)
		add_event(s, team, i);
	if (team->members.count) {
		PUSH(s->x.scratch, s->x.teams, team);
		PUSH(s->x.scratch, team->members.at[0]->contest->teams, team);
	}
	return size;
}

/* A software event in a hardware group runs only when the group does. */
static void share_with_group(struct evc_explanation *result, const struct team *team)
{
	const struct evc_verdict *verdict = team->verdict;

	for (size_t i = verdict->leader; i < verdict->leader + verdict->size; i++)
		if (!result->events.at[i]->counters)
			result->events.at[i]->share *= team->members.at[0]->assignment->share;
}

static void ask_kernel(struct explainer *x, const struct team *team)
{
	size_t *events = NEW_ARRAY(x->scratch, size_t, team->members.count);
	struct trial_result result;

	for (size_t i = 0; i < team->members.count; i++)
		events[i] = team->members.at[i]->index;
	result = trial_of_group(x->job, x->plan, events, team->members.count);
	team->verdict->trial = result.fit;
	team->verdict->trial_reason = arena_strdup(&x->job->result, result.reason);
}

/* This overrules what was found of the rest of the group. */
static void refuse_unmapped(struct survey *s, const struct unmapped *event)
{
	struct evc_verdict *verdict = event->verdict;

	verdict->fit = EVC_DOES_NOT_FIT;
	verdict->reason = arena_printf(&s->x.job->result, "the driver of %s has no event for %s",
				       event->pmu, event->name);
	verdict->part_count = 0;
	verdict->trial = EVC_FIT_UNKNOWN;
	verdict->trial_reason = NULL;
	event->assignment->collides = true;
	s->result->passes.some_do_not_fit = true;
}

static struct evc_explanation *explain(struct job *job, struct evc_target *target,
				       const struct evc_plan *plan, unsigned int flags)
{
	struct evc_explanation *result = NEW(&job->result, struct evc_explanation);
	struct survey s = {
		.x = { .job = job,
		       .scratch = &job->scratch,
		       .plan = plan,
		       .passes = &result->passes },
		.target = target,
		.result = result,
		.asks_kernel = flags & EVC_EXPLAIN_TRIAL && !target->name,
	};

	if (flags & ~EVC_EXPLAIN_TRIAL)
		job_fail(job, NOWHERE, "this release does not know the flags %#x",
			 flags & ~EVC_EXPLAIN_TRIAL);
	target_enter(job, target);
	result->passes.is_minimal = true;
	for (size_t leader = 0; leader < plan->event_count;)
		leader += add_group(&s, leader);
	FOR_EACH(team, s.x.teams)
		judge(&s.x, *team);
	FOR_EACH(contest, s.x.contests)
		take_turns(&s.x, *contest);
	divide_into_passes(&s.x);
	set_effective_passes(plan, result->events.at);
	FOR_EACH(team, s.x.teams) {
		share_with_group(result, *team);
		if (s.asks_kernel)
			ask_kernel(&s.x, *team);
	}
	FOR_EACH(event, s.unmapped)
		refuse_unmapped(&s, event);
	job_hand_over(job, &result->arena);
	return result;
}

int evc_explain(struct evc_target *target, const struct evc_plan *plan, uint32_t flags,
		struct evc_diags *diags, struct evc_explanation **explanation)
{
	struct job job;

	JOB_TRY(&job, diags)
		*explanation = explain(&job, target, plan, flags);
	return job_end(&job);
}

void evc_explanation_free(struct evc_explanation *explanation)
{
	if (explanation)
		arena_free(&explanation->arena);
}

const struct evc_passes *evc_explanation_passes(const struct evc_explanation *explanation)
{
	return &explanation->passes;
}

const struct evc_assignment *evc_explanation_event(const struct evc_explanation *explanation,
						   size_t index)
{
	return index < explanation->events.count ? explanation->events.at[index] : NULL;
}

const struct evc_verdict *evc_explanation_group(const struct evc_explanation *explanation,
						size_t index)
{
	return index < explanation->groups.count ? explanation->groups.at[index] : NULL;
}

const struct evc_counters *evc_explanation_pmu(const struct evc_explanation *explanation,
					       size_t index)
{
	return index < explanation->pmus.count ? explanation->pmus.at[index] : NULL;
}
