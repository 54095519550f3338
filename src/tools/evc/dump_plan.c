// SPDX-License-Identifier: MIT
/* evc --dump-attr: a plan's events, as text or JSON. */
#include "dump.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const struct {
	uint32_t flag;
	const char *key, *meaning;
} flags[] = {
	{ EVC_EVENT_UNCORE, "uncore", "counts a part of the machine, never a task" },
	{ EVC_EVENT_PER_PACKAGE, "per_pkg", "is read once for each package" },
	{ EVC_EVENT_GAUGE, "snapshot", "is a level, not a running total" },
	{ EVC_EVENT_PER_CORE, "percore", "is summed over each core's threads" },
	{ EVC_EVENT_WEAK, "weak", "may leave its group, if that does not fit" },
	{ EVC_EVENT_MOST_PRECISE, "precise_max", "gets the highest precise_ip that opens" },
	{ EVC_EVENT_BPF, "bpf", "asks to be counted through BPF" },
	{ EVC_EVENT_RETIRE_LATENCY, "retire_latency", "asks for its retirement latency" },
	{ EVC_EVENT_NO_REGROUP, "no_regroup", "stays in its group as typed" },
	{ EVC_EVENT_INHERIT_TYPED, "inherit_typed", "keeps its own inherit, set or not" },
	{ EVC_EVENT_NO_TIME, "no_time", "has no time stamps in its samples" },
};

#define STRING(key, member)                             \
	{                                               \
		key, offsetof(struct evc_event, member) \
	}

static const struct {
	const char *key;
	size_t offset;
} strings[] = {
	STRING("pmu", pmu),
	STRING("cpus", cpus),
	STRING("probe", probe),
	STRING("filter", filter),
	STRING("cgroup", cgroup),
	STRING("metric_id", metric_id),
	STRING("driver_config", driver_config),
};

void dump_line(const char *key, const char *text)
{
	char *line;

	if (!text || !*text)
		return;
	line = format_clean("  %-7s %s", key, text);
	puts(line);
	free(line);
}

static const char *string_of(const struct evc_event *event, size_t row)
{
	return *(const char *const *)((const char *)event + strings[row].offset);
}

static const char *typed_name(const struct evc_plan *plan, const struct evc_event *event)
{
	return event->output == EVC_NONE ? NULL : evc_plan_output(plan, event->output)->name;
}

static int decode(const struct evc_event *event, struct evc_decoded **decoded)
{
	int status = EVC_OK;

	*decoded = NULL;
	if (event->attr)
		status = evc_decode_event(request_target(), event, diags, decoded);
	if (status == EVC_OK && *decoded)
		status = warn_of_unmatched_code(event, *decoded);
	if (status == EVC_OK && event->flags & EVC_EVENT_CORE && !event->pmu)
		status = evc_diags_add(
			diags, EVC_SEVERITY_WARNING, event->span,
			"there is no core PMU to count this, as is usual in a virtual machine",
			NULL);
	return status;
}

static void print_group(const struct evc_plan *plan, size_t index)
{
	const struct evc_event *event = evc_plan_event(plan, index);
	const struct evc_event *next = evc_plan_event(plan, index + 1);

	if (event->leader == index && !(next && next->leader == index) && !event->group)
		return;
	printf("  group   %s%s", event->group ?: "", event->group ? ", " : "");
	if (event->leader == index)
		puts("as its leader");
	else
		printf("led by #%zu\n", event->leader);
}

static void print_event(const struct evc_plan *plan, size_t index,
			const struct evc_decoded *decoded)
{
	const struct evc_event *event = evc_plan_event(plan, index);
	const char *typed = typed_name(plan, event);

	printf("#%zu %s\n", index, decoded ? decoded->name : typed);
	if (event->unavailable) {
		printf("  <not supported> %s\n", event->unavailable);
		return;
	}
	if (!typed)
		puts("  implied by its group, which the kernel would refuse without it");
	else if (decoded && strcmp(typed, decoded->name) != 0)
		printf("  typed   %s\n", typed);
	if (decoded && decoded->label)
		printf("  is      %s\n", decoded->label);
	for (size_t i = 0; i < ARRAY_SIZE(strings); i++)
		dump_line(strings[i].key, string_of(event, i));
	print_group(plan, index);
	if (event->scale != 1)
		printf("  scale   %.10g\n", event->scale);
	if (*event->unit)
		printf("  unit    %s\n", event->unit);
	if (event->most_samples)
		printf("  nr      %" PRIu64 "\n", event->most_samples);
	for (size_t i = 0; i < ARRAY_SIZE(flags); i++)
		if (event->flags & flags[i].flag)
			printf("  it      %s\n", flags[i].meaning);
	if (!decoded) {
		puts("  it      is kept by the tool, and has no attr");
		return;
	}
	print_fields("attr", decoded->fields);
	print_fields("terms", decoded->terms);
}

static void json_event(struct json *json, const struct evc_plan *plan, size_t index,
		       const struct evc_decoded *decoded)
{
	const struct evc_event *event = evc_plan_event(plan, index);

	json_begin_object(json, NULL);
	json_text(json, "name", decoded ? decoded->name : typed_name(plan, event));
	json_optional(json, "unavailable", event->unavailable);
	json_optional(json, "typed", typed_name(plan, event));
	json_optional(json, "label", decoded ? decoded->label : NULL);
	json_optional(json, "group", event->group);
	for (size_t i = 0; i < ARRAY_SIZE(strings); i++)
		json_optional(json, strings[i].key, string_of(event, i));
	if (event->output != EVC_NONE)
		json_whole(json, "output", event->output);
	json_whole(json, "leader", event->leader);
	json_flag(json, "implied", event->flags & EVC_EVENT_IMPLIED);
	json_double(json, "scale", event->scale);
	json_optional(json, "unit", event->unit);
	if (event->most_samples)
		json_whole(json, "nr", event->most_samples);
	for (size_t i = 0; i < ARRAY_SIZE(flags); i++)
		if (event->flags & flags[i].flag)
			json_flag(json, flags[i].key, true);
	if (event->tool)
		json_flag(json, "tool", true);
	if (decoded)
		json_fields(json, "attr", decoded->fields);
	if (decoded && *decoded->terms)
		json_fields(json, "terms", decoded->terms);
	json_end_object(json);
}

static int show_events(struct json *json, const struct evc_plan *plan)
{
	for (size_t i = 0; i < evc_plan_event_count(plan); i++) {
		struct evc_decoded *decoded;
		int status = decode(evc_plan_event(plan, i), &decoded);

		if (status == EVC_OK && json)
			json_event(json, plan, i, decoded);
		else if (status == EVC_OK)
			print_event(plan, i, decoded);
		evc_decoded_free(decoded);
		if (status != EVC_OK)
			return status;
	}
	return EVC_OK;
}

static int print_plan(const struct evc_plan *plan)
{
	int status;

	flush_diags();
	status = show_events(NULL, plan);
	if (status == EVC_OK)
		print_metrics(plan);
	return status;
}

static int json_plan(struct json *json, const struct evc_plan *plan)
{
	int status;

	json_begin_array(json, "events");
	status = show_events(json, plan);
	json_end_array(json);
	if (status == EVC_OK)
		json_metrics(json, plan);
	return status;
}

int dump_plan(struct json *json, const struct evc_plan *plan)
{
	return json ? json_plan(json, plan) : print_plan(plan);
}
