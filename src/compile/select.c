// SPDX-License-Identifier: MIT
/* Makes drafts, and dispatches each kind of node to its selector. */
#include "terms.h"

struct draft new_draft(const struct node *node, struct pmu *pmu)
{
	struct draft draft = { .pmu = pmu };
	struct evc_event *event = &draft.event;

	event->scale = 1;
	event->unit = "";
	event->span = node->span;
	if (!pmu)
		return draft;
	event->pmu = pmu->name;
	if (pmu->core) {
		event->flags = EVC_EVENT_CORE;
		if (target_core_pmus(pmu->target)->count > 1)
			event->flags |= EVC_EVENT_CORE_TYPE;
	} else if (pmu->uncore) {
		event->flags = EVC_EVENT_UNCORE;
	} else if (pmu->role == AUX_PMU) {
		event->flags = EVC_EVENT_AUX;
	}
	if (event->flags != EVC_EVENT_CORE)
		event->cpus = pmu->cpus;
	return draft;
}

static bool counts_nanoseconds(const struct draft *draft)
{
	return attr_get(&draft->attr, ATTR_TYPE) == PERF_TYPE_SOFTWARE &&
	       attr_get(&draft->attr, ATTR_CONFIG) <= PERF_COUNT_SW_TASK_CLOCK &&
	       equal(draft->event.pmu ?: "", "software");
}

/* The plan outlives the target, so it takes copies of the target's strings. */
struct draft *keep_draft(struct compiler *c, const struct draft *draft)
{
	struct arena *arena = &c->job->result;
	struct draft *kept;
	struct evc_event *event;

	if (c->drafts.count == EVC_MAX_EVENTS)
		job_fail_with(c->job, EVC_TOO_BIG, EVC_CODE_TOO_BIG, draft->event.span,
			      "this expands to more than %d events", EVC_MAX_EVENTS);
	kept = arena_copy(arena, draft, sizeof(*draft));
	event = &kept->event;
	event->pmu = arena_strdup(arena, event->pmu);
	event->cpus = arena_strdup(arena, event->cpus);
	event->unit = *event->unit ? arena_strdup(arena, event->unit) : "";
	event->attr = event->unavailable || event->tool ? NULL : &kept->attr;
	if (event->attr && counts_nanoseconds(kept)) {
		event->scale = 1e-6;
		event->unit = "msec";
	}
	PUSH(&c->job->scratch, c->drafts, kept);
	return kept;
}

void add_unavailable(struct compiler *c, const struct node *node, const char *reason)
{
	struct draft draft = new_draft(node, NULL);

	if (c->flags & EVC_STRICT)
		job_fail_with(c->job, EVC_UNAVAILABLE, EVC_CODE_UNAVAILABLE, node->span, "%s",
			      reason);
	draft.event.unavailable = evc_text_clean(arena_strdup(&c->job->result, reason));
	FOR_LIST(term, node->terms)
		if (equal(term->key.text, "name"))
			draft.name = arena_strdup(&c->job->result, term_text(c->job, term).text);
	keep_draft(c, &draft);
}

bool add_plain(struct compiler *c, const struct node *node, struct draft *draft)
{
	struct pmu_mismatch mismatch;

	if (configure_plain(c, node, draft, &mismatch))
		return keep_draft(c, draft);
	if (mismatch.kind != OTHER_CPUS || !(draft->event.flags & EVC_EVENT_CORE_TYPE))
		explain_mismatch(c, node, &mismatch);
	return false;
}

static void (*const selectors[NODE_KINDS])(struct compiler *, const struct node *) = {
	[NODE_NAME] = select_named,
	[NODE_HARDWARE] = select_generic,
	[NODE_SOFTWARE] = select_generic,
	[NODE_CACHE] = select_generic,
	[NODE_TOOL] = select_clock,
	[NODE_TRANSACTION] = select_transaction,
	[NODE_RAW] = select_numeric,
	[NODE_NUMERIC] = select_numeric,
	[NODE_BREAKPOINT] = select_breakpoint,
	[NODE_TRACEPOINT] = select_tracepoint,
	[NODE_PROBE] = select_probe,
	[NODE_QUALIFIED] = select_tracepoint,
};

void select_event(struct compiler *c, const struct node *node)
{
	size_t before = c->drafts.count;
	const char *offline = offline_cpus(c, node);

	if (offline)
		add_unavailable(c, node, offline);
	else
		selectors[node->kind](c, node);
	if (c->drafts.count == before)
		job_fail(c->job, EVC_CODE_OTHER_CPUS, node->span,
			 "none of these CPUs can count this event");
}

void select_rewritten(struct compiler *c, const struct node *node)
{
	c->modifiers = node->modifiers;
	select_event(c, node);
}
