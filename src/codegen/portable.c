// SPDX-License-Identifier: MIT
/* Replaces the numbers that change at a reboot with names, and refuses what cannot be emitted. */
#include "codegen.h"

static const struct {
	uint32_t flag;
	const char *why;
} refused_flags[] = {
	{ EVC_EVENT_AUX, "its PMU writes a trace, and emitted code only counts" },
	{ EVC_EVENT_MOST_PRECISE,
	  ":P is settled by trial on the running kernel\nwrite :p, :pp or :ppp" },
	{ EVC_EVENT_BPF, "emitted code does not count through BPF\nremove :b" },
	{ EVC_EVENT_RETIRE_LATENCY, "a retire latency is sampled, not counted\nremove :R" },
};

static bool is_uncore(const struct evc_event *event)
{
	return event->flags & EVC_EVENT_UNCORE;
}

/* 0 or 1 as typed, or -1 if it is left to the program. */
static int inheritance(const struct evc_event *event)
{
	return event->flags & EVC_EVENT_INHERIT_TYPED ? (int)attr_get(event->attr, ATTR_INHERIT)
						      : -1;
}

static const char *why_not_emittable(const struct evc_event *event, const struct evc_event *leader,
				     const struct pmu *pmu)
{
	if (event->tool)
		return "it is no event of the kernel's\nuse clock_gettime() or getrusage()";
	if (event->probe)
		return "a probe's place holds for one build only\n"
		       "define it in tracefs, and emit its tracepoint";
	if (event->cgroup)
		return "emitted code counts a task, not a cgroup";
	FOR_ARRAY(row, refused_flags)
		if (event->flags & row->flag)
			return row->why;
	if (event->cpus && !(pmu && pmu->cpus && equal(pmu->cpus, event->cpus)))
		return "emitted code takes its CPUs from the PMU\nremove the list of CPUs";
	if (is_uncore(event) != is_uncore(leader))
		return "its group counts both a task and a part of the machine\nsplit the group";
	if (inheritance(event) != inheritance(leader))
		return "a group is inherited whole or not at all\ngive each member the same term";
	return NULL;
}

static _Noreturn void refuse(const struct program *program, const struct portable_event *e,
			     const char *why)
{
	job_fail_with(program->job, e->event->unavailable ? EVC_UNAVAILABLE : EVC_INVALID,
		      e->event->unavailable ? EVC_CODE_UNAVAILABLE : EVC_CODE_NOT_AN_ATTR,
		      e->event->span, "cannot emit '%s': %s", e->name, why);
}

static void name_tracepoint(struct program *program, struct portable_event *e)
{
	char *path = arena_strdup(&program->job->scratch, e->event->tracepoint);

	if (!path)
		refuse(program, e, "a tracepoint's id changes between boots\nwrite SYSTEM:NAME");
	*strchrnul(path, ':') = '/';
	e->source = path;
	e->lookup = TRACEPOINT_IN_CONFIG;
	attr_set(&e->attr, ATTR_CONFIG, 0);
}

static void name_pmu(struct program *program, struct portable_event *e, enum lookup lookup,
		     const struct pmu *pmu)
{
	if (!pmu)
		refuse(program, e, "a PMU's number changes between boots\nname the PMU");
	e->source = pmu->name;
	e->lookup = lookup;
	if (lookup == PMU_IN_TYPE)
		attr_set(&e->attr, ATTR_TYPE, 0);
	else
		attr_set(&e->attr, ATTR_CONFIG, (uint32_t)attr_get(&e->attr, ATTR_CONFIG));
}

static void name_numbers(struct program *program, struct portable_event *e, const struct pmu *pmu)
{
	uint32_t type = attr_get(&e->attr, ATTR_TYPE);
	uint32_t core_type = attr_get(&e->attr, ATTR_CONFIG) >> PERF_PMU_TYPE_SHIFT;
	bool has_own_type =
		pmu && pmu->type == type && !text_matches("software breakpoint", pmu->name);

	if (type == PERF_TYPE_TRACEPOINT) {
		name_tracepoint(program, e);
	} else if (type == PERF_TYPE_HARDWARE || type == PERF_TYPE_HW_CACHE) {
		if (core_type)
			name_pmu(program, e, PMU_IN_CONFIG,
				 target_pmu_of_type(program->target, core_type));
	} else if (has_own_type || type >= PERF_TYPE_MAX) {
		pmu = has_own_type ? pmu : target_pmu_of_type(program->target, type);
		name_pmu(program, e, PMU_IN_TYPE, pmu);
		/* The codes of a PMU such as msr are the kernel's, and the same on every CPU. */
		if (pmu->role != SOFTWARE_PMU)
			e->cpu = require_cpu(program, e);
	} else if (type == PERF_TYPE_RAW) {
		e->cpu = require_cpu(program, e);
	}
}

/* Only the leader starts disabled, and only the leader may be pinned or exclusive. */
static void join_group(struct portable_event *e, struct portable_event *leader)
{
	static const enum field leader_only[] = { ATTR_PINNED, ATTR_EXCLUSIVE };

	attr_set(&e->attr, ATTR_DISABLED, e == leader);
	FOR_ARRAY(field, leader_only) {
		uint64_t bit = attr_get(&e->attr, *field);

		attr_set(&e->attr, *field, 0);
		attr_or(&leader->attr, *field, bit);
	}
	leader->on_one_core_type |= !!(e->event->flags & EVC_EVENT_CORE_TYPE);
}

static void make_event_portable(struct program *program, struct portable_event *e,
				const struct evc_event *event)
{
	const struct evc_plan *plan = program->plan;
	const struct pmu *pmu = event->pmu ? target_pmu(program->target, event->pmu) : NULL;
	const char *why =
		event->unavailable ?: why_not_emittable(event, plan->events[event->leader], pmu);

	e->event = event;
	e->name = event->output == EVC_NONE ? "(implied)" : plan->outputs[event->output]->name;
	if (why)
		refuse(program, e, why);
	e->attr = counting_attr(event);
	attr_set(&e->attr, ATTR_SIZE, 0);
	attr_set(&e->attr, ATTR_READ_FORMAT, 0);
	attr_set(&e->attr, ATTR_INHERIT, inheritance(event) == 1 && !is_uncore(event));
	name_numbers(program, e, pmu);
	join_group(e, &program->events[event->leader]);
}

void make_portable(struct program *program)
{
	const struct evc_plan *plan = program->plan;
	struct portable_event *events =
		NEW_ARRAY(&program->job->scratch, struct portable_event, plan->event_count);

	program->events = events;
	for (size_t i = 0; i < plan->event_count; i++)
		make_event_portable(program, &events[i], plan->events[i]);
	for (size_t i = 0; i < plan->event_count; i++)
		events[i].on_one_core_type = events[plan->events[i]->leader].on_one_core_type;
}
