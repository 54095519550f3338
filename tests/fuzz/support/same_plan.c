// SPDX-License-Identifier: MIT
#include "fuzz.h"

#define SAME(member) REQUIRE(a->member == b->member, "two plans")
#define SAME_TEXT(member) REQUIRE(is_same_text(a->member, b->member), a->member ?: b->member)
#define SAME_ARRAY(member, count)                                                              \
	REQUIRE(a->count == b->count && (!a->count || !memcmp(a->member, b->member,            \
							      a->count * sizeof(*a->member))), \
		"two plans")

bool is_same_text(const char *a, const char *b)
{
	return a && b ? !strcmp(a, b) : a == b;
}

static void require_same_attr(const struct evc_attr *a, const struct evc_attr *b)
{
	uint8_t first[256], second[sizeof(first)];

	REQUIRE(!a == !b, "two attrs");
	if (!a)
		return;
	REQUIRE(evc_attr_export(a, EVC_HOST_ORDER, first, sizeof(first), NULL) == EVC_OK,
		"an attr");
	REQUIRE(evc_attr_export(b, EVC_HOST_ORDER, second, sizeof(second), NULL) == EVC_OK,
		"an attr");
	REQUIRE(!memcmp(first, second, sizeof(first)), "two attrs");
}

static void require_same_event(const struct evc_event *a, const struct evc_event *b)
{
	require_same_attr(a->attr, b->attr);
	SAME_TEXT(unavailable);
	SAME_TEXT(pmu);
	SAME_TEXT(cpus);
	SAME_TEXT(unit);
	SAME_TEXT(tracepoint);
	SAME_TEXT(filter);
	SAME_TEXT(cgroup);
	SAME_TEXT(probe);
	SAME(scale);
	SAME(leader);
	SAME(output);
	SAME(flags);
	SAME(tool);
}

static void require_same_output(const struct evc_output *a, const struct evc_output *b)
{
	SAME_TEXT(name);
	SAME_TEXT(unit);
	SAME_ARRAY(parts, part_count);
	SAME(span.begin);
	SAME(span.end);
	SAME(flags);
	SAME(input);
}

static void require_same_metric(const struct evc_metric *a, const struct evc_metric *b)
{
	SAME_TEXT(name);
	SAME_TEXT(formula);
	SAME_TEXT(unavailable);
	SAME_ARRAY(inputs, input_count);
	SAME(flags);
	SAME(input);
}

void require_same_plan(const struct evc_plan *a, const struct evc_plan *b)
{
	REQUIRE(!a == !b, "two plans");
	if (!a)
		return;
	REQUIRE(evc_plan_event_count(a) == evc_plan_event_count(b), "two plans");
	REQUIRE(evc_plan_output_count(a) == evc_plan_output_count(b), "two plans");
	REQUIRE(evc_plan_metric_count(a) == evc_plan_metric_count(b), "two plans");
	for (size_t i = 0; i < evc_plan_event_count(a); i++)
		require_same_event(evc_plan_event(a, i), evc_plan_event(b, i));
	for (size_t i = 0; i < evc_plan_output_count(a); i++)
		require_same_output(evc_plan_output(a, i), evc_plan_output(b, i));
	for (size_t i = 0; i < evc_plan_metric_count(a); i++)
		require_same_metric(evc_plan_metric(a, i), evc_plan_metric(b, i));
}
