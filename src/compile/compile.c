// SPDX-License-Identifier: MIT
/* Takes each input in turn, and lays the result out as a plan. */
#include "compile.h"
#include "metric.h"
#include "terms.h"

#include <inttypes.h>

#define KNOWN_FLAGS                                                                  \
	(EVC_STRICT | EVC_ALL_USER | EVC_ALL_KERNEL | EVC_RATIOS | EVC_WHOLE_CORES | \
	 EVC_TARGET_CPU | EVC_UNGROUPED_METRICS | EVC_UNMERGED_METRICS | EVC_NO_THRESHOLDS)

static void compile_events(struct compiler *c, const char *text)
{
	FOR_LIST(node, ast_parse(c->job, ast_keep_text(c->job, text)))
		compile_item(c, node);
}

static void compile_typed(struct compiler *c, const char *text)
{
	c->last_events = (struct typed_events){ .first = c->drafts.count };
	compile_events(c, text);
	c->last_events.end = c->drafts.count;
}

static void compile_set(struct compiler *c, const char *name)
{
	compile_events(c, job_mark_untyped(c->job, event_set(c, name)));
}

static void take_option_terms(struct compiler *c, const char *terms)
{
	const char *text = ast_keep_text(c->job, job_printf(c->job, "*/%s/", terms));

	c->option_terms = ast_parse(c->job, job_mark_untyped(c->job, text))->terms;
	check_terms(c->job, c->option_terms);
}

/* Metrics are compiled after all the events, so that they can reuse them. */
static void take_metrics(struct compiler *c, const char *list)
{
	PUSH(&c->job->scratch, c->metric_requests, ast_keep_text(c->job, list));
}

static void take_cpus(struct compiler *c, const char *list)
{
	c->cpus = cpus_parse_given(c->job, list);
}

static void take_metric_set(struct compiler *c, const char *name)
{
	if (equal(name, "default"))
		c->wants_default_metrics = true;
	else
		take_metrics(c, job_mark_untyped(c->job, name));
}

enum input_phase {
	BEFORE_EVENTS, /* it holds for all inputs, wherever it stands */
	WITH_EVENTS,   /* it is taken in order, and again for each EVC_INPUT_EACH_CGROUP name */
	AFTER_EVENTS,
};

static const struct {
	void (*take)(struct compiler *c, const char *text);
	enum input_phase phase;
} input_kinds[] = {
	[EVC_INPUT_EVENTS] = { compile_typed, WITH_EVENTS },
	[EVC_INPUT_SET] = { compile_set, WITH_EVENTS },
	[EVC_INPUT_TERMS] = { take_option_terms, WITH_EVENTS },
	[EVC_INPUT_FILTER] = { take_filter, WITH_EVENTS },
	[EVC_INPUT_CGROUPS] = { take_cgroups, WITH_EVENTS },
	[EVC_INPUT_METRICS] = { take_metrics, AFTER_EVENTS },
	[EVC_INPUT_METRIC_SET] = { take_metric_set, AFTER_EVENTS },
	[EVC_INPUT_CPUS] = { take_cpus, BEFORE_EVENTS },
	[EVC_INPUT_EACH_CGROUP] = { take_each_cgroup, BEFORE_EVENTS },
	[EVC_INPUT_PMU_FILTER] = { take_pmu_filter, BEFORE_EVENTS },
};

static void take_inputs(struct compiler *c, const struct evc_input *inputs, size_t count,
			enum input_phase phase)
{
	for (const struct evc_input *input = inputs; input < inputs + count; input++) {
		c->job->input = c->inputs_are_ours ? EVC_NONE : (size_t)(input - inputs);
		if ((size_t)input->kind >= ARRAY_SIZE(input_kinds))
			job_fail(c->job, EVC_CODE_BAD_CALL, NOWHERE,
				 "libevc %s knows no input of kind %d", evc_version(), input->kind);
		if (input_kinds[input->kind].phase == phase)
			input_kinds[input->kind].take(c, input->text);
	}
	c->job->input = EVC_NONE;
}

static void take_events_in_each_cgroup(struct compiler *c, const struct evc_input *inputs,
				       size_t count)
{
	FOR_EACH(cgroup, c->cgroups) {
		size_t first = c->drafts.count;

		/* One cgroup's events must not take the terms or the leader of the one before. */
		c->option_terms = NULL;
		c->shared_group = NULL;
		take_inputs(c, inputs, count, WITH_EVENTS);
		assign_cgroup_from(c, first, *cgroup);
	}
}

static void append_group(struct evc_plan *plan, const struct draft_group *group)
{
	size_t leader = plan->event_count;

	FOR_LIST(draft, group->first) {
		draft->event.leader = leader;
		draft->index = plan->event_count;
		plan->events[plan->event_count++] = &draft->event;
	}
}

static void keep_typed_spans(struct compiler *c)
{
	FOR_EACH(draft, c->drafts)
		(*draft)->event.span = job_typed_span(c->job, (*draft)->event.span);
	FOR_EACH(output, c->outputs)
		(*output)->span = job_typed_span(c->job, (*output)->span);
	FOR_EACH(metric, c->metrics) {
		struct evc_metric *view = &(*metric)->view;

		view->input = job_input_of(c->job, view->span);
		view->span = job_typed_span(c->job, view->span);
	}
}

static struct evc_plan *lay_out(struct compiler *c)
{
	struct arena *arena = &c->job->result;
	struct evc_plan *plan = NEW(arena, struct evc_plan);
	size_t *parts;

	FOR_EACH(group, c->groups) {
		if ((*group)->first)
			ensure_leader(c, *group);
		apply_ratios_to_prev(c, *group);
	}
	keep_typed_spans(c);

	plan->events = NEW_ARRAY(arena, struct evc_event *, c->drafts.count);
	FOR_EACH(group, c->groups)
		append_group(plan, *group);

	/* Drafts are in typed order, so the parts of each output are consecutive. */
	parts = NEW_ARRAY(arena, size_t, c->drafts.count);
	for (size_t i = 0; i < c->drafts.count; i++)
		parts[i] = (c->drafts.at[i]->original ?: c->drafts.at[i])->index;
	FOR_EACH(output, c->outputs) {
		(*output)->parts = parts;
		parts += (*output)->part_count;
	}
	plan->input_texts = c->job->input_texts;
	plan->metrics = c->metrics.at;
	plan->metric_count = c->metrics.count;
	plan->output_count = c->outputs.count;
	plan->outputs = arena_copy(arena, c->outputs.at, c->outputs.count * sizeof(void *));
	return plan;
}

static struct evc_plan *compile_all(struct compiler *c, const struct evc_input *inputs,
				    size_t count, uint64_t flags)
{
	uint64_t unknown = flags & ~(uint64_t)KNOWN_FLAGS;

	if (unknown)
		job_fail(c->job, EVC_CODE_BAD_CALL, NOWHERE,
			 "libevc %s does not know the flags %#" PRIx64, evc_version(), unknown);
	c->flags = (unsigned int)flags;
	take_inputs(c, inputs, count, BEFORE_EVENTS);
	if (c->for_each_cgroup)
		take_events_in_each_cgroup(c, inputs, count);
	else
		take_inputs(c, inputs, count, WITH_EVENTS);
	take_inputs(c, inputs, count, AFTER_EVENTS);
	if (!c->for_each_cgroup)
		assign_cgroups(c);
	if (c->metric_requests.count || c->wants_default_metrics)
		compile_metrics(c, &c->metric_requests);
	if (c->flags & EVC_RATIOS)
		add_ratios(c);
	return lay_out(c);
}

struct evc_plan *compile(struct job *job, struct evc_target *target, const struct evc_input *inputs,
			 size_t count, uint64_t flags)
{
	struct compiler c = { .job = job, .target = target };

	return compile_all(&c, inputs, count, flags);
}

struct evc_plan *compile_own_inputs(struct job *job, struct evc_target *target,
				    const struct evc_input *inputs, size_t count, uint64_t flags)
{
	struct compiler c = { .job = job, .target = target, .inputs_are_ours = true };

	return compile_all(&c, inputs, count, flags);
}

int evc_compile_inputs(struct evc_target *target, const struct evc_input *inputs, size_t count,
		       uint32_t flags, struct evc_diags *diags, struct evc_plan **plan)
{
	struct job job;

	JOB_TRY(&job, diags) {
		*plan = compile(&job, target_enter(&job, target), inputs, count, flags);
		job_hand_over(&job, &(*plan)->arena);
	}
	return job_end(&job);
}

int evc_compile_inputs_with(struct evc_target *target, const struct evc_input *inputs, size_t count,
			    const struct evc_compile_options *options, struct evc_diags *diags,
			    struct evc_plan **plan)
{
	struct evc_compile_options ours;
	struct job job;

	JOB_TRY(&job, diags) {
		job_import(&job, &ours, sizeof(ours), options);
		*plan = compile(&job, target_enter(&job, target), inputs, count, ours.flags);
		job_hand_over(&job, &(*plan)->arena);
	}
	return job_end(&job);
}

int evc_compile(struct evc_target *target, const char *text, struct evc_diags *diags,
		struct evc_plan **plan)
{
	return evc_compile_inputs(target, &(struct evc_input){ EVC_INPUT_EVENTS, text }, 1, 0,
				  diags, plan);
}
