// SPDX-License-Identifier: MIT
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
		dump_line("<unavailable>", metric->unavailable);
		for (size_t j = 0; j < metric->input_count; j++)
			print_input(evc_plan_output(plan, metric->inputs[j]));
	}
}

static void json_input(const struct evc_plan *plan, size_t index)
{
	const struct evc_output *input = evc_plan_output(plan, index);

	printf("{\"output\":%zu", index);
	json_member(stdout, "name", input->name);
	fputs(",\"events\":[", stdout);
	for (size_t i = 0; i < input->part_count; i++)
		printf("%s%zu", i ? "," : "", input->parts[i]);
	fputs("]}", stdout);
}

static void json_metric(const struct evc_plan *plan, const struct evc_metric *metric)
{
	fputs("{\"name\":", stdout);
	json_string(stdout, metric->name);
	json_member(stdout, "description", metric->description);
	json_member(stdout, "pmu", metric->pmu);
	json_member(stdout, "cgroup", metric->cgroup);
	json_member(stdout, "unit", metric->unit);
	json_member(stdout, "formula", metric->formula);
	json_member(stdout, "unavailable", metric->unavailable);
	fputs(",\"inputs\":[", stdout);
	for (size_t i = 0; i < metric->input_count; i++) {
		fputs(i ? "," : "", stdout);
		json_input(plan, metric->inputs[i]);
	}
	fputs("]}", stdout);
}

void json_metrics(const struct evc_plan *plan)
{
	size_t count = evc_plan_metric_count(plan);

	for (size_t i = 0; i < count; i++) {
		fputs(i ? "," : ",\"metrics\":[", stdout);
		json_metric(plan, evc_plan_metric(plan, i));
	}
	fputs(count ? "]" : "", stdout);
}
