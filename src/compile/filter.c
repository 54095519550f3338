// SPDX-License-Identifier: MIT
/* Gives a filter to the events before it, as perf's --filter does. */
#include "compiler.h"
#include "filter_check.h"
#include "text.h"
#include "tracefs.h"

/* The kernel takes a page, and few machines have larger ones than this. */
#define LONGEST_FILTER 65535

struct filter {
	const char *text;
	comparison_list comparisons; /* parsed for the first event that has fields */
	struct map checked;	     /* tracepoints */
};

static bool is_tracepoint(const struct draft *draft)
{
	return draft->event.attr && attr_get(&draft->attr, ATTR_TYPE) == PERF_TYPE_TRACEPOINT;
}

/* A kprobe at an address has no `probe` name, so this goes by the PMU. */
static bool is_probe(const struct draft *draft)
{
	return draft->pmu && text_matches("[ku]probe", draft->pmu->name);
}

/* An AUX PMU takes a filter too, but one of address ranges. */
static bool takes_filter(const struct draft *draft)
{
	return is_tracepoint(draft) || is_probe(draft) || draft->event.flags & EVC_EVENT_AUX;
}

static const char *tracepoint_of(struct compiler *c, const struct draft *draft)
{
	if (draft->event.tracepoint || !is_tracepoint(draft))
		return draft->event.tracepoint;
	return tracefs_name_of(c->target, attr_get(&draft->attr, ATTR_CONFIG));
}

static void check_filter(struct compiler *c, struct filter *filter, const struct draft *draft)
{
	const char *tracepoint = tracepoint_of(c, draft), *obstacle;
	trace_field_list fields;

	/* Address filters and the function tracer's filters have other syntaxes. */
	if (draft->event.flags & EVC_EVENT_AUX || equal(tracepoint ?: "", "ftrace:function"))
		return;
	if (!filter->comparisons.count)
		filter->comparisons = filter_parse(c->job, filter->text);
	if (!tracepoint || !map_add(&c->job->scratch, &filter->checked, tracepoint))
		return;
	fields = trace_fields(c->target, tracepoint);
	obstacle = fields.count ? NULL : trace_fields_obstacle(c->job);
	if (obstacle) {
		job_warn(c->job, EVC_CODE_NO_LIBRARY, draft->event.span,
			 "the filter is not checked against the fields of %s: %s", tracepoint,
			 obstacle);
		return;
	}
	if (!fields.count) {
		job_warn(c->job, EVC_CODE_NO_DETAIL, draft->event.span,
			 "the fields of %s cannot be read, "
			 "so the filter is not checked against them",
			 tracepoint);
		return;
	}
	FOR_EACH(comparison, filter->comparisons)
		check_comparison(c->job, comparison, tracepoint, &fields);
}

/* Several filters must all hold, and several ranges of addresses make a list. */
static void join_filter(struct compiler *c, const char *text)
{
	struct typed_events *events = &c->last_events;
	struct arena *arena = &c->job->result;
	bool is_first = !events->filter;

	events->filter =
		is_first ? text : arena_printf(arena, "(%s) && (%s)", events->filter, text);
	events->ranges = is_first ? text : arena_printf(arena, "%s,%s", events->ranges, text);
	if (strlen(events->filter) > LONGEST_FILTER)
		job_fail_with(c->job, EVC_TOO_BIG, EVC_CODE_TOO_BIG, NOWHERE,
			      "the filter is longer than a page of memory");
}

void take_filter(struct compiler *c, const char *text)
{
	struct filter filter = { .text = ast_keep_text(c->job, text) };
	const struct draft *unfiltered = NULL;
	const struct typed_events *events = &c->last_events;
	bool taken = false;

	if (events->first == events->end)
		job_fail(c->job, EVC_CODE_CONFLICT, NOWHERE,
			 "no event comes before this filter\n%s",
			 advice(c->job, EVC_ADVICE_FILTER_AN_EVENT));
	join_filter(c, filter.text);
	for (size_t i = events->first; i < events->end; i++) {
		struct draft *draft = c->drafts.at[i];

		if (takes_filter(draft)) {
			draft->event.filter = draft->event.flags & EVC_EVENT_AUX ? events->ranges
										 : events->filter;
			check_filter(c, &filter, draft);
		}
		if (takes_filter(draft) || draft->event.unavailable)
			taken = true;
		else
			unfiltered = unfiltered ?: draft;
	}
	if (unfiltered && !taken)
		job_fail(c->job, EVC_CODE_CONFLICT, unfiltered->event.span,
			 "only tracepoints and probes take a filter\n%s",
			 advice(c->job, EVC_ADVICE_MOVE_FILTER));
	if (unfiltered)
		job_warn(c->job, EVC_CODE_IGNORED, unfiltered->event.span,
			 "this is not a tracepoint, so the filter does not apply to it");
}
