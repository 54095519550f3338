// SPDX-License-Identifier: MIT
/* evc_explain(): sorts a plan's events by group and PMU, and runs each step on them. */
#include "explainer.h"
#include "generic_support.h"
#include "trial.h"

#include <inttypes.h>
#include <math.h>

#define KNOWN_FLAGS ((uint64_t)EVC_EXPLAIN_TRIAL)

struct evc_explanation {
	struct arena arena;
	VEC(struct evc_assignment *) events;
	VEC(struct evc_verdict *) groups;
	VEC(struct evc_counters *) pmus;
	struct evc_passes passes;
};

/* A generic event that its PMU's driver lacks. It takes no counter, since it does not open. */
struct unmapped_event {
	struct evc_assignment *assignment;
	struct evc_verdict *verdict;
	const char *pmu, *name;
};

struct explanation_builder {
	struct explainer x;
	struct evc_target *target;
	struct evc_explanation *result;
	bool asks_kernel;
	VEC(struct unmapped_event) unmapped;
	struct map contexts; /* by the PMU's name */
};

static struct pmu_context *context_for(struct explanation_builder *b, struct pmu *pmu)
{
	void **slot = map_put(b->x.scratch, &b->contexts, pmu->name);
	struct arena *result = &b->x.job->result;
	const struct pmu_counters *hw = pmu_counters(pmu);
	struct pmu_context *context;

	if (*slot)
		return *slot;
	*slot = context = NEW(b->x.scratch, struct pmu_context);
	*context = (struct pmu_context){ .pmu = pmu, .hw = hw };
	context->view = NEW(result, struct evc_counters);
	*context->view = (struct evc_counters){
		.pmu = arena_strdup(result, pmu->name),
		.general = hw->source ? (int)hw->general : -1,
		.fixed = hw->source ? (int)hw->fixed : -1,
		.source = hw->source,
		.remark = arena_strdup(result, hw->remark),
		.has_watchdog = hw->has_watchdog,
	};
	PUSH(b->x.scratch, b->x.contexts, context);
	PUSH(result, b->result->pmus, context->view);
	return context;
}

static struct pmu *hardware_for(struct evc_target *target, const struct evc_event *event)
{
	struct pmu *pmu = event->attr && event->pmu ? target_pmu(target, event->pmu) : NULL;

	return pmu && pmu->role != SOFTWARE_PMU && pmu->role != AUX_PMU ? pmu : NULL;
}

/* Breakpoints have registers but are not multiplexed: one too many fails to open. */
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

static void add_event(struct explanation_builder *b, struct hw_group *group, size_t index)
{
	const struct evc_event *event = b->x.plan->events[index];
	struct arena *result = &b->x.job->result;
	struct evc_assignment *assignment = NEW(result, struct evc_assignment);
	struct pmu *pmu = hardware_for(b->target, event);
	const char *lacking = lacking_generic(pmu, b->asks_kernel, event->attr);
	struct hw_event *hw_event;

	assignment->group = group->verdict;
	assignment->pass = EVC_NONE;
	PUSH(result, b->result->events, assignment);
	if (!pmu) {
		assignment->share = share_without_counter(b->target, event, group->verdict);
		if (group->verdict->reason)
			group->verdict->fit = EVC_FIT_UNKNOWN;
		return;
	}
	if (lacking) {
		PUSH(b->x.scratch, b->unmapped, { assignment, group->verdict, pmu->name, lacking });
		return;
	}
	hw_event = NEW(b->x.scratch, struct hw_event);
	*hw_event = (struct hw_event){
		.in_plan = event,
		.assignment = assignment,
		.context = context_for(b, pmu),
		.constraint = event_constraint(pmu, event),
		.is_exclusive = attr_get(b->x.plan->events[event->leader]->attr, ATTR_EXCLUSIVE),
		.index = index,
	};
	assignment->counters = hw_event->context->view;
	if (is_limited(hw_event->context->hw))
		assignment->allowed = counter_names(result, hw_event->context->hw,
						    hw_event->constraint->counters);
	group->verdict->is_weak |= (event->flags & EVC_EVENT_WEAK) != 0;
	PUSH(b->x.scratch, group->members, hw_event);
	PUSH(b->x.scratch, b->x.hw_events, hw_event);
}

static size_t add_group(struct explanation_builder *b, size_t leader)
{
	struct hw_group *group = NEW(b->x.scratch, struct hw_group);
	size_t size = plan_group_size(b->x.plan, leader);

	group->verdict = NEW(&b->x.job->result, struct evc_verdict);
	*group->verdict = (struct evc_verdict){
		.leader = leader, .size = size, .part_count = 1, .trial = EVC_FIT_UNKNOWN
	};
	PUSH(&b->x.job->result, b->result->groups, group->verdict);
	for (size_t i = leader; i < leader + size; i++)
		add_event(b, group, i);
	if (group->members.count) {
		PUSH(b->x.scratch, b->x.groups, group);
		PUSH(b->x.scratch, group->members.at[0]->context->groups, group);
	}
	return size;
}

/* A software event in a hardware group runs only when the group does. */
static void share_with_group(struct evc_explanation *result, const struct hw_group *group)
{
	const struct evc_verdict *verdict = group->verdict;

	for (size_t i = verdict->leader; i < verdict->leader + verdict->size; i++)
		if (!result->events.at[i]->counters)
			result->events.at[i]->share *= group->members.at[0]->assignment->share;
}

static void ask_kernel(struct explainer *x, const struct hw_group *group)
{
	size_t *events = NEW_ARRAY(x->scratch, size_t, group->members.count);
	struct trial_result result;

	for (size_t i = 0; i < group->members.count; i++)
		events[i] = group->members.at[i]->index;
	result = trial_of_group(x->job, x->plan, events, group->members.count);
	group->verdict->trial = result.fit;
	group->verdict->trial_reason = arena_strdup(&x->job->result, result.reason);
}

/* This overrides the verdict on the rest of the group. */
static void refuse_unmapped(struct explanation_builder *b, const struct unmapped_event *event)
{
	struct evc_verdict *verdict = event->verdict;

	verdict->fit = EVC_DOES_NOT_FIT;
	verdict->reason = arena_printf(&b->x.job->result, "the driver of %s has no event for %s",
				       event->pmu, event->name);
	verdict->part_count = 0;
	verdict->trial = EVC_FIT_UNKNOWN;
	verdict->trial_reason = NULL;
	event->assignment->collides = true;
	b->result->passes.some_do_not_fit = true;
}

static struct evc_explanation *explain(struct job *job, struct evc_target *target,
				       const struct evc_plan *plan, uint64_t flags)
{
	struct evc_explanation *result = NEW(&job->result, struct evc_explanation);
	struct explanation_builder b = {
		.x = { .job = job,
		       .scratch = &job->scratch,
		       .plan = plan,
		       .passes = &result->passes },
		.target = target_enter(job, target),
		.result = result,
	};

	if (flags & ~KNOWN_FLAGS)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "this release does not know the flags %#" PRIx64, flags & ~KNOWN_FLAGS);
	b.asks_kernel = flags & EVC_EXPLAIN_TRIAL && !b.target->name;
	result->passes.is_minimal = true;
	for (size_t leader = 0; leader < plan->event_count;)
		leader += add_group(&b, leader);
	FOR_EACH(group, b.x.groups)
		check_group(&b.x, *group);
	FOR_EACH(context, b.x.contexts)
		simulate_multiplexing(&b.x, *context);
	divide_into_passes(&b.x);
	set_effective_passes(plan, result->events.at);
	FOR_EACH(group, b.x.groups) {
		share_with_group(result, *group);
		if (b.asks_kernel)
			ask_kernel(&b.x, *group);
	}
	FOR_EACH(event, b.unmapped)
		refuse_unmapped(&b, event);
	job_hand_over(job, &result->arena);
	return result;
}

int evc_explain_with(struct evc_target *target, const struct evc_plan *plan,
		     const struct evc_explain_options *options, struct evc_diags *diags,
		     struct evc_explanation **explanation)
{
	struct evc_explain_options ours;
	struct job job;

	PLAN_JOB_TRY(&job, plan, diags) {
		job_import(&job, &ours, sizeof(ours), options);
		*explanation = explain(&job, target, plan, ours.flags);
	}
	return job_end(&job);
}

int evc_explain(struct evc_target *target, const struct evc_plan *plan, uint32_t flags,
		struct evc_diags *diags, struct evc_explanation **explanation)
{
	struct evc_explain_options options = { sizeof(options), flags };

	return evc_explain_with(target, plan, &options, diags, explanation);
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
