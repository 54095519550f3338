// SPDX-License-Identifier: MIT
/* evc --dump-attr: a plan's metrics, as text or JSON. */
#include "dump.h"

static void print_input(const struct evc_output *input)
{
	printf("  input   %s =", input->name);
	for (size_t i = 0; i < input->part_count; i++)
		printf("%s #%zu", i ? " +" : "", input->parts[i]);
	putchar('\n');
}

void print_metrics(const struct evc_plan *plan)
{
	const struct evc_metric *metric;

	for (size_t i = 0; (metric = evc_plan_metric(plan, i)); i++) {
		printf("metric %s\n", metric->name);
		dump_line("is", metric->description);
		dump_line("pmu", metric->pmu);
		dump_line("cgroup", metric->cgroup);
		dump_line("unit", metric->unit);
		dump_line("formula", metric->formula);
		dump_line("threshold", metric->threshold);
		if (metric->flags & EVC_METRIC_ESTIMATE)
			dump_line("estimate", "a retire latency is the mean in the vendor's table");
		dump_line("<unavailable>", metric->unavailable);
		for (size_t j = 0; j < metric->input_count; j++)
			print_input(evc_plan_output(plan, metric->inputs[j]));
	}
}

static void json_input(struct json *json, const struct evc_plan *plan, size_t index)
{
	const struct evc_output *input = evc_plan_output(plan, index);

	json_begin_object(json, NULL);
	json_whole(json, "output", index);
	json_optional(json, "name", input->name);
	json_begin_array(json, "events");
	for (size_t i = 0; i < input->part_count; i++)
		json_whole(json, NULL, input->parts[i]);
	json_end_array(json);
	json_end_object(json);
}

static void json_metric(struct json *json, const struct evc_plan *plan,
			const struct evc_metric *metric)
{
	json_begin_object(json, NULL);
	json_text(json, "name", metric->name);
	json_optional(json, "description", metric->description);
	json_optional(json, "pmu", metric->pmu);
	json_optional(json, "cgroup", metric->cgroup);
	json_optional(json, "unit", metric->unit);
	json_optional(json, "formula", metric->formula);
	json_optional(json, "threshold", metric->threshold);
	if (metric->flags & EVC_METRIC_ESTIMATE)
		json_flag(json, "estimate", true);
	json_optional(json, "unavailable", metric->unavailable);
	json_begin_array(json, "inputs");
	for (size_t i = 0; i < metric->input_count; i++)
		json_input(json, plan, metric->inputs[i]);
	json_end_array(json);
	json_end_object(json);
}

void json_metrics(struct json *json, const struct evc_plan *plan)
{
	size_t count = evc_plan_metric_count(plan);

	if (!count)
		return;
	json_begin_array(json, "metrics");
	for (size_t i = 0; i < count; i++)
		json_metric(json, plan, evc_plan_metric(plan, i));
	json_end_array(json);
}
