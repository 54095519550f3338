// SPDX-License-Identifier: MIT
/* EVC_INPUT_EACH_CGROUP repeats the events and the metrics in each cgroup. */
#include "plans.h"
#include "text.h"

#include <evc/metric.h>
#include <stdio.h>

#define EVENTS(text)                   \
	{                              \
		EVC_INPUT_EVENTS, text \
	}
#define EACH(text)                          \
	{                                   \
		EVC_INPUT_EACH_CGROUP, text \
	}
#define MOST_INPUTS 3

static int compile_all(const struct evc_input inputs[MOST_INPUTS], uint32_t flags,
		       struct evc_plan **plan)
{
	size_t count = 0;

	while (count < MOST_INPUTS && inputs[count].text)
		count++;
	return evc_compile_inputs(target_named("intel-alderlake"), inputs, count, flags, diags,
				  plan);
}

static const struct evc_plan *plan_for(const struct evc_input inputs[MOST_INPUTS], uint32_t flags)
{
	struct evc_plan *plan;

	assert_ok(compile_all(inputs, flags, &plan));
	return kept_plan(plan);
}

static const struct {
	struct evc_input inputs[MOST_INPUTS];
	const char *events; /* the cgroup and the leader of each */
} layouts[] = {
	{ { EVENTS("cs,faults"), EACH("a,b") }, "a:0 a:1 b:2 b:3 " },
	{ { EACH(",a,,b,"), EVENTS("{cs,faults}") }, "a:0 a:0 b:2 b:2 " },
	{ { EACH("a"), EVENTS("cs"), EACH("b,c") }, "b:0 c:1 " },
	{ { EVENTS("cs,duration_time"), EACH("a,b") }, "a:0 -:1 b:2 -:3 " },
	{ { EVENTS("cycles"), EACH("a,b") }, "a:0 a:1 b:2 b:3 " },
	{ { EVENTS("topdown-retiring,topdown-bad-spec,topdown-bad-spec"), EACH("a,b") }, NULL },
	{ { { EVC_INPUT_METRICS, "m=cs/faults" }, EACH("a,b") }, "a:0 a:1 b:2 b:3 " },
	{ { { EVC_INPUT_METRICS, "m=cs/2" }, EVENTS("cs"), EACH("a,b") }, "a:0 b:1 " },
	{ { EACH("a,b") }, "" },
};

TEST_EACH(events_are_repeated_and_no_group_spans_cgroups, layouts)
{
	const struct evc_plan *plan = plan_for(layouts[i].inputs, 0);
	const struct evc_event *event;
	char seen[256] = "", *end = seen;

	for (size_t n = 0; (event = evc_plan_event(plan, n)); n++) {
		ck_assert_pstr_eq(event->cgroup, evc_plan_event(plan, event->leader)->cgroup);
		end += snprintf(end, seen + sizeof(seen) - end, "%s:%zu ", event->cgroup ?: "-",
				event->leader);
	}
	if (layouts[i].events)
		ck_assert_str_eq(seen, layouts[i].events);
}

TEST(terms_apply_only_to_the_events_after_them)
{
	const struct evc_input inputs[] = { EVENTS("cs"),
					    { EVC_INPUT_TERMS, "period=7" },
					    EACH("a,b") };

	ck_assert_uint_eq(field_of(evc_plan_event(plan_for(inputs, 0), 1), "sample_period"), 0);
}

TEST(each_cgroup_has_the_metric_and_none_covers_whole_cores)
{
	const struct evc_input inputs[MOST_INPUTS] = {
		{ EVC_INPUT_METRICS, "m=cs if #core_wide else faults" }, EACH("a,b")
	};
	const struct evc_plan *plan = plan_for(inputs, EVC_WHOLE_CORES);

	ck_assert_uint_eq(evc_plan_metric_count(plan), 2);
	ck_assert_str_eq(evc_plan_metric(plan, 0)->cgroup, "a");
	ck_assert_str_eq(evc_plan_metric(plan, 1)->cgroup, "b");
	ck_assert_str_eq(evc_plan_output(plan, 0)->name, "faults");
}

static const struct {
	struct evc_input inputs[MOST_INPUTS];
	const char *message;
} mistakes[] = {
	{ { EVENTS("cs"), EACH(",") }, "the list of cgroups is empty" },
	{ { EVENTS("cs"), EACH("a\tb") }, "a cgroup's name must be text" },
	{ { EVENTS("cs"), { EVC_INPUT_CGROUPS, "a" }, EACH("b") }, "cgroups are given both" },
};

TEST_EACH(a_bad_request_is_refused, mistakes)
{
	struct evc_plan *plan;

	ck_assert_int_eq(compile_all(mistakes[i].inputs, 0, &plan), EVC_INVALID);
	ck_assert_ptr_nonnull(after(last_diag()->message, mistakes[i].message));
}
