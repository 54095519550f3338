// SPDX-License-Identifier: MIT
/*
 * evc_compile_attrs(): a plan of the caller's own attrs. The decoder names each, and the compiler
 * finds its PMU and CPUs as it does for the event TYPE:CONFIG/cpu=CPUS/.
 */
#include "attr_input.h"
#include "decoder.h"
#include "tracefs.h"

#include <inttypes.h>

/* Whoever opens the plan sets these. */
static const enum field openers_fields[] = { ATTR_SIZE, ATTR_DISABLED, ATTR_ENABLE_ON_EXEC,
					     ATTR_READ_FORMAT };

static void check_text(struct job *job, const char *what, const char *text)
{
	if (text && (!*text || !text_is_clean(text) || strchr(text, '\t')))
		job_fail(job, EVC_CODE_BAD_VALUE, NOWHERE,
			 "an attr's %s must be text, and '%s' is not", what, text);
}

/* The caller's structs may be longer or shorter than ours, so the first tells how far apart. */
static struct evc_attr_input import_input(struct job *job, const struct evc_attr_input *inputs,
					  size_t index)
{
	const void *theirs = (const char *)inputs + index * inputs->size;
	struct evc_attr_input input;

	if (*(const size_t *)theirs != inputs->size || inputs->size % sizeof(size_t))
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "this input has the wrong size\nset `size` to its sizeof, in each");
	job_import(job, &input, sizeof(input), theirs);
	if (!input.attr)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE, "this input has no attr");
	if (input.is_member && !index)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "the first attr is a member, but no leader comes before it");
	check_text(job, "name", input.name);
	check_text(job, "probe", input.probe);
	return input;
}

static struct evc_attr import_attr(struct job *job, const struct evc_attr_input *input)
{
	struct attr_entry entry = { 0 };
	struct attr_reader in = { .job = job, .entry = &entry };

	take_bytes_of_attr(&in, input->attr, input->attr_size, EVC_HOST_ORDER);
	if (entry.unknown.count && attr_get(&entry.attr, ATTR_SIZE) > ATTR_BYTES)
		job_fail_with(job, EVC_TOO_BIG, EVC_CODE_TOO_BIG, NOWHERE,
			      "this attr sets %s, which libevc %s does not know",
			      entry.unknown.at[0]->name, evc_version());
	if (entry.unknown.count)
		job_fail(job, EVC_CODE_BAD_VALUE, NOWHERE,
			 "this attr sets %s, which lie beyond its size field\n"
			 "set its `size` to its sizeof",
			 entry.unknown.at[0]->name);
	FOR_ARRAY(field, openers_fields)
		attr_set(&entry.attr, *field, 0);
	return entry.attr;
}

/* An attr may come from another process, so the pointer in its config1 is never followed. */
static void take_probe(struct compiler *c, const char *probe, struct evc_attr *attr)
{
	uint32_t type = (uint32_t)attr_get(attr, ATTR_TYPE);
	const struct pmu *pmu = type < PERF_TYPE_MAX ? NULL : target_pmu_of_type(c->target, type);
	bool in_file = pmu && equal(pmu->name, "uprobe");

	if (!in_file && !(pmu && equal(pmu->name, "kprobe"))) {
		if (probe)
			job_fail(c->job, EVC_CODE_CONFLICT, NOWHERE,
				 "this attr has a probe, but its type is not that of the kprobe or "
				 "uprobe PMU of %s",
				 target_noun(c->target));
		return;
	}
	if (!probe && (in_file || attr_get(attr, ATTR_CONFIG1)))
		job_fail(c->job, EVC_CODE_BAD_CALL, NOWHERE,
			 "a %s's config1 is a pointer, which a plan cannot keep\n"
			 "give the %s that it points to as `probe`",
			 pmu->name, in_file ? "path" : "function's name");
	attr_set(attr, ATTR_CONFIG1, 0);
}

/* Diagnostics underline this copy, and so tell its input, also in later calls on the plan. */
static struct word kept_word(struct job *job, const char *text)
{
	text = ast_keep_text(job, text);
	return (struct word){ text, { text, 0, (uint32_t)strlen(text) } };
}

static struct term *cpu_term(struct job *job, const char *list)
{
	struct term *term = NEW(&job->scratch, struct term);

	cpus_parse_given(job, list);
	term->value = kept_word(job, list);
	term->key = (struct word){ "cpu", term->value.span };
	return term;
}

static struct draft *select_attr(struct compiler *c, const struct evc_attr *attr, struct word name,
				 const char *cpus)
{
	struct node node = { .kind = NODE_NUMERIC, .span = name.span };
	struct draft *draft;

	node.type = (uint32_t)attr_get(attr, ATTR_TYPE);
	node.config = attr_get(attr, ATTR_CONFIG);
	node.name = (struct word){ job_printf(c->job, "%" PRIu32, node.type), name.span };
	node.terms = cpus ? cpu_term(c->job, cpus) : NULL;
	select_event(c, &node);
	draft = c->drafts.at[c->drafts.count - 1];
	draft->attr = *attr;
	if (draft->event.flags & EVC_EVENT_CORE_TYPE && !cpus &&
	    (node.type == PERF_TYPE_HARDWARE || node.type == PERF_TYPE_HW_CACHE) &&
	    !(node.config >> PERF_PMU_TYPE_SHIFT))
		job_warn(c->job, EVC_CODE_SUSPICIOUS, name.span,
			 "this attr counts on %s alone, and this CPU has several types of core\n"
			 "give an attr for each, with its PMU's type in the high half of config",
			 draft->event.pmu);
	return draft;
}

/* A field that is 0 cannot be told from one that nobody thought of, so it asks for nothing. */
static uint32_t typed_flags(const struct evc_attr *attr)
{
	bool has_levels = attr_get(attr, ATTR_EXCLUDE_USER) ||
			  attr_get(attr, ATTR_EXCLUDE_KERNEL) || attr_get(attr, ATTR_EXCLUDE_HV);

	return (has_levels ? EVC_EVENT_LEVELS_TYPED : 0) |
	       (attr_get(attr, ATTR_INHERIT) ? EVC_EVENT_INHERIT_TYPED : 0) |
	       (attr_get(attr, ATTR_SAMPLE_PERIOD) ? EVC_EVENT_RATE_TYPED : 0);
}

/* What sysfs, tracefs and the vendor's table say of the event, and an attr does not. */
static void add_description(const struct attr_decoder *d, struct draft *draft)
{
	struct arena *arena = &d->job->result;
	struct evc_event *event = &draft->event;
	struct alias alias;

	if (d->type == PERF_TYPE_TRACEPOINT)
		event->tracepoint = arena_strdup(arena, tracefs_name_of(d->target, d->words[0]));
	if (!d->alias || d->pmu != draft->pmu || !pmu_find_alias(d->pmu, d->alias, &alias))
		return;
	event->scale = alias.scale;
	event->unit = arena_strdup(arena, alias.unit);
	event->flags |= (alias.per_package ? EVC_EVENT_PER_PACKAGE : 0) |
			(alias.gauge ? EVC_EVENT_GAUGE : 0);
}

static struct evc_event *event_of(struct compiler *c, const struct evc_attr_input *input)
{
	struct evc_attr attr = import_attr(c->job, input);
	struct evc_event known = { .probe = arena_strdup(&c->job->result, input->probe) };
	struct attr_decoder d = {
		.job = c->job, .target = c->target, .attr = &attr, .event = &known
	};
	struct draft *draft;

	take_probe(c, input->probe, &attr);
	find_names(&d);
	draft = select_attr(c, &attr, kept_word(c->job, input->name ?: d.names.at[0]), input->cpus);
	draft->event.probe = known.probe;
	draft->event.flags |= typed_flags(&attr);
	add_description(&d, draft);
	return &draft->event;
}

static struct evc_output *output_of(struct arena *arena, const struct evc_event *event)
{
	struct evc_output output = { .name = event->span.text,
				     .unit = event->unit,
				     .parts = &event->output,
				     .part_count = 1,
				     .span = event->span,
				     .input = event->output };

	return arena_copy(arena, &output, sizeof(output));
}

static struct evc_plan *compile_attrs(struct job *job, struct evc_target *target,
				      const struct evc_attr_input *inputs, size_t count)
{
	struct compiler c = { .job = job, .target = target };
	struct evc_plan *plan = NEW(&job->result, struct evc_plan);

	if (count > EVC_MAX_EVENTS)
		job_fail_with(job, EVC_TOO_BIG, EVC_CODE_TOO_BIG, NOWHERE,
			      "a plan has at most %d events", EVC_MAX_EVENTS);
	plan->events = NEW_ARRAY(&job->result, struct evc_event *, count);
	plan->outputs = NEW_ARRAY(&job->result, struct evc_output *, count);
	plan->event_count = plan->output_count = count;
	for (size_t i = 0; i < count; i++) {
		struct evc_attr_input input;
		struct evc_event *event;

		job->input = i;
		input = import_input(job, inputs, i);
		event = plan->events[i] = event_of(&c, &input);
		event->leader = input.is_member ? plan->events[i - 1]->leader : i;
		event->output = i;
		plan->outputs[i] = output_of(&job->result, event);
	}
	plan->input_texts = job->input_texts;
	job_hand_over(job, &plan->arena);
	return plan;
}

int evc_compile_attrs(struct evc_target *target, const struct evc_attr_input *inputs, size_t count,
		      struct evc_diags *diags, struct evc_plan **plan)
{
	struct job job;

	JOB_TRY(&job, diags)
		*plan = compile_attrs(&job, target_enter(&job, target), inputs, count);
	return job_end(&job);
}
