// SPDX-License-Identifier: MIT
/* Takes each input in turn, and lays the result out as a plan. */
#include "compile.h"
#include "metric.h"
#include "terms.h"

#define KNOWN_FLAGS (EVC_STRICT | EVC_ALL_USER | EVC_ALL_KERNEL | EVC_RATIOS | EVC_WHOLE_CORES)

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

/* They wait for all the events, which they may share. */
static void take_metrics(struct compiler *c, const char *list)
{
	PUSH(&c->job->scratch, c->metric_requests, list);
}

static void take_metric_set(struct compiler *c, const char *name)
{
	if (equal(name, "default"))
		c->wants_default_metrics = true;
	else
		take_metrics(c, job_mark_untyped(c->job, name));
}

static void (*const input_compilers[])(struct compiler *c, const char *text) = {
	[EVC_INPUT_EVENTS] = compile_typed,	  [EVC_INPUT_SET] = compile_set,
	[EVC_INPUT_TERMS] = take_option_terms,	  [EVC_INPUT_FILTER] = take_filter,
	[EVC_INPUT_CGROUPS] = take_cgroups,	  [EVC_INPUT_METRICS] = take_metrics,
	[EVC_INPUT_METRIC_SET] = take_metric_set,
};

static void place_group(struct evc_plan *plan, const struct group *group)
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
	FOR_EACH(metric, c->metrics)
		(*metric)->view.span = job_typed_span(c->job, (*metric)->view.span);
}

static struct evc_plan *lay_out(struct compiler *c)
{
	struct arena *arena = &c->job->result;
	struct evc_plan *plan = NEW(arena, struct evc_plan);
	size_t *parts;

	FOR_EACH(group, c->groups)
		if ((*group)->first)
			settle_leader(c, *group);
	keep_typed_spans(c);

	plan->events = NEW_ARRAY(arena, struct evc_event *, c->drafts.count);
	FOR_EACH(group, c->groups)
		place_group(plan, *group);

	/* Drafts are in typed order, so each output's parts are neighbours there. */
	parts = NEW_ARRAY(arena, size_t, c->drafts.count);
	for (size_t i = 0; i < c->drafts.count; i++)
		parts[i] = (c->drafts.at[i]->original ?: c->drafts.at[i])->index;
	FOR_EACH(output, c->outputs) {
		(*output)->parts = parts;
		parts += (*output)->part_count;
	}
	plan->metrics = c->metrics.at;
	plan->metric_count = c->metrics.count;
	plan->output_count = c->outputs.count;
	plan->outputs = arena_copy(arena, c->outputs.at, c->outputs.count * sizeof(void *));
	return plan;
}

struct evc_plan *compile(struct job *job, struct evc_target *target, const struct evc_input *inputs,
			 size_t count, unsigned int flags)
{
	struct compiler c = { .job = job, .target = target, .flags = flags };

	if (flags & ~KNOWN_FLAGS)
		job_fail(job, NOWHERE, "libevc %s does not know the flags %#x", evc_version(),
			 flags & ~KNOWN_FLAGS);

	for (const struct evc_input *input = inputs; input < inputs + count; input++) {
		if ((size_t)input->kind >= ARRAY_SIZE(input_compilers))
			job_fail(job, NOWHERE, "libevc %s knows no input of kind %d", evc_version(),
				 input->kind);
		input_compilers[input->kind](&c, input->text);
	}
	assign_cgroups(&c);
	if (c.metric_requests.count || c.wants_default_metrics)
		compile_metrics(&c, &c.metric_requests);
	if (flags & EVC_RATIOS)
		add_ratios(&c);
	return lay_out(&c);
}

int evc_compile_inputs(struct evc_target *target, const struct evc_input *inputs, size_t count,
		       uint32_t flags, struct evc_diags *diags, struct evc_plan **plan)
{
	struct job job;

	JOB_TRY(&job, diags) {
		target_enter(&job, target);
		*plan = compile(&job, target, inputs, count, flags);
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

static const struct evc_attr *only_attr(struct job *job, const struct evc_plan *plan)
{
	const struct evc_event *event = plan->events[0];

	if (plan->event_count > 1)
		job_fail(job, plan->events[1]->span,
			 "this is %zu events, and an attr holds one\n"
			 "name one event of one PMU, or compile a plan",
			 plan->event_count);
	if (event->unavailable)
		job_fail_with(job, EVC_UNAVAILABLE, event->span, "%s", event->unavailable);
	if (!event->attr)
		job_fail(job, event->span, "the kernel does not count this, so it has no attr");
	if (event->probe)
		job_fail(job, event->span,
			 "a probe's attr must point to a name, which only a plan can keep");
	if (event->flags & EVC_EVENT_MOST_PRECISE)
		job_warn(job, event->span,
			 "an attr cannot say :P, which is settled by opening it\n"
			 "write :p, :pp or :ppp, or lower precise_ip from 3 until it opens");
	return event->attr;
}

static int encode_here(const char *text, void *attr, size_t size, struct evc_diags *diags)
{
	struct evc_target *here;
	int status = evc_target_open(NULL, diags, &here);

	if (status != EVC_OK)
		return status;
	status = evc_encode(here, text, attr, size, diags);
	evc_target_close(here);
	return status;
}

int evc_encode(struct evc_target *target, const char *text, void *attr, size_t size,
	       struct evc_diags *diags)
{
	struct evc_input input = { EVC_INPUT_EVENTS, text };
	struct job job;

	if (!target)
		return encode_here(text, attr, size, diags);
	JOB_TRY(&job, diags) {
		target_enter(&job, target);
		attr_export(&job, only_attr(&job, compile(&job, target, &input, 1, 0)),
			    EVC_HOST_ORDER, attr, size);
	}
	return job_end(&job);
}
