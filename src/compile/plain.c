// SPDX-License-Identifier: MIT
/* The events that the kernel's ABI defines, or that were typed as numbers. */
#include "compiler.h"

#define USUAL_WATCH_LENGTH 4

const char *kernel_pmu_name(uint32_t type)
{
	static const char *const names[PERF_TYPE_MAX] = {
		[PERF_TYPE_SOFTWARE] = "software",
		[PERF_TYPE_TRACEPOINT] = "tracepoint",
		[PERF_TYPE_BREAKPOINT] = "breakpoint",
	};

	return type < PERF_TYPE_MAX ? names[type] : NULL;
}

static struct draft plain_draft(const struct node *node, struct pmu *pmu, uint64_t config)
{
	struct draft draft = new_draft(node, pmu);

	attr_set(&draft.attr, ATTR_TYPE, node->type);
	attr_set(&draft.attr, ATTR_CONFIG, config);
	if (!pmu && node->type < PERF_TYPE_MAX) {
		draft.event.pmu = kernel_pmu_name(node->type);
		draft.event.flags = draft.event.pmu ? 0 : EVC_EVENT_CORE;
	}
	return draft;
}

uint64_t generic_config(const struct pmu *pmu, uint64_t config)
{
	return config |
	       (pmu_needs_extended_type(pmu) ? (uint64_t)pmu->type << PERF_PMU_TYPE_SHIFT : 0);
}

void select_generic(struct compiler *c, const struct node *node)
{
	const pmu_list *cores = &(pmu_list){ 0 };
	struct draft draft;

	if (node->kind != NODE_SOFTWARE)
		cores = target_core_pmus(c->target);
	if (!cores->count) {
		if (node->kind != NODE_SOFTWARE && c->flags & EVC_STRICT)
			add_unavailable(c, node, target_lacks_core_pmu(c->target));
		draft = plain_draft(node, NULL, node->config);
		add_plain(c, node, &draft);
	}
	FOR_EACH(core, *cores) {
		draft = plain_draft(node, *core, generic_config(*core, node->config));
		add_plain(c, node, &draft);
	}
}

bool raw_type_may_be_offline(const struct pmu *pmu)
{
	return pmu && pmu->type != PERF_TYPE_RAW && target_offline_pmus(pmu->target)->count;
}

struct pmu *pmu_of_encoding(struct evc_target *target, uint32_t type, uint64_t config)
{
	bool is_generic = type == PERF_TYPE_HARDWARE || type == PERF_TYPE_HW_CACHE;
	const pmu_list *cores;
	struct pmu *pmu;

	if (!is_generic && type != PERF_TYPE_RAW)
		return type < PERF_TYPE_MAX ? NULL : target_pmu_of_type(target, type);
	if (is_generic && config >> PERF_PMU_TYPE_SHIFT)
		return target_pmu_of_type(target, config >> PERF_PMU_TYPE_SHIFT);
	/* The kernel offers these to the PMU of the raw type, and then to each of the others. */
	cores = target_core_pmus(target);
	pmu = target_pmu_of_type(target, PERF_TYPE_RAW);
	if (pmu && (pmu->core || !is_generic))
		return pmu;
	return cores->count ? cores->at[0] : NULL;
}

/* Whether the event would open on a CPU of `core`, going by its cpu= and by the CPUs to measure. */
static bool runs_on(struct compiler *c, const struct node *node, struct pmu *core)
{
	struct draft draft = plain_draft(node, core, node->config);
	struct pmu_mismatch mismatch;
	cpu_list own;

	if (!configure_plain(c, node, &draft, &mismatch))
		return false;
	return !c->cpus.count || !draft.event.cpus ||
	       !cpus_parse(&c->job->scratch, draft.event.cpus, &own) ||
	       cpus_intersect(&c->job->scratch, &own, &c->cpus).count;
}

/* Whether any core PMU could take this type and config, and not only `usual`. */
static bool suits_any_core_type(const struct node *node, const struct pmu *usual)
{
	if (!usual || !usual->core || target_core_pmus(usual->target)->count < 2 ||
	    node->type >= PERF_TYPE_MAX)
		return false;
	if (node->type == PERF_TYPE_HARDWARE || node->type == PERF_TYPE_HW_CACHE)
		return !(node->config >> PERF_PMU_TYPE_SHIFT);
	return node->kind == NODE_RAW || node->type != usual->type;
}

/* The core types of the named CPUs, `usual` first. It is empty if they include every type. */
static pmu_list named_core_types(struct compiler *c, const struct node *node, struct pmu *usual)
{
	const pmu_list *cores = target_core_pmus(c->target);
	pmu_list named = { 0 };

	if (runs_on(c, node, usual))
		PUSH(&c->job->scratch, named, usual);
	FOR_EACH(core, *cores)
		if (*core != usual && runs_on(c, node, *core))
			PUSH(&c->job->scratch, named, *core);
	return named.count < cores->count ? named : (pmu_list){ 0 };
}

void select_numeric(struct compiler *c, const struct node *node)
{
	struct pmu *pmu = pmu_of_encoding(c->target, node->type, node->config);
	pmu_list named = { 0 };
	struct draft draft;

	if (suits_any_core_type(node, pmu))
		named = named_core_types(c, node, pmu);
	if (named.count)
		pmu = named.at[0];
	draft = plain_draft(node, pmu, node->config);
	if (node->kind == NODE_RAW)
		draft.event.flags |= EVC_EVENT_RAW;
	if (node->kind == NODE_RAW && (named.count || raw_type_may_be_offline(pmu)))
		attr_set(&draft.attr, ATTR_TYPE, pmu->type);
	if (node->kind == NODE_RAW && draft.event.flags & EVC_EVENT_CORE_TYPE && named.count != 1)
		job_warn(c->job, EVC_CODE_SUSPICIOUS, node->name.span,
			 "a raw code counts on one type of core, and this CPU has several\n"
			 "name the PMU, as in %s/%s/",
			 pmu->name, node->name.text);
	if (!pmu && node->type >= PERF_TYPE_MAX)
		job_warn(c->job, EVC_CODE_UNAVAILABLE, node->name.span, "%s has no PMU of type %s",
			 target_noun(c->target), node->name.text);
	add_plain(c, node, &draft);
}

void select_breakpoint(struct compiler *c, const struct node *node)
{
	struct draft draft = new_draft(node, NULL);
	uint64_t length = node->breakpoint.length;

	if (!length && node->breakpoint.access == HW_BREAKPOINT_X)
		length = target_arch(c->target)->exec_breakpoint_length;
	draft.event.pmu = "breakpoint";
	attr_set(&draft.attr, ATTR_TYPE, PERF_TYPE_BREAKPOINT);
	attr_set(&draft.attr, ATTR_BP_TYPE, node->breakpoint.access);
	attr_set(&draft.attr, ATTR_CONFIG1, node->breakpoint.address);
	attr_set(&draft.attr, ATTR_CONFIG2, length ?: USUAL_WATCH_LENGTH);
	attr_set(&draft.attr, ATTR_SAMPLE_PERIOD, 1);
	add_plain(c, node, &draft);
}
