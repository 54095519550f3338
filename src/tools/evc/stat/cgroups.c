// SPDX-License-Identifier: MIT
/* --for-each-cgroup, spelled out as repeated events and one -G. */
#include "stat.h"

#include <stdlib.h>
#include <string.h>

static void check_names(const char *names)
{
	if (strpbrk(names, "{}[]()|*+?^$"))
		die_usage("evc lacks perf stat's patterns in --for-each-cgroup\n"
			  "give the cgroups' names, with commas between them");
	if (!names[strspn(names, ",")])
		die_usage("--for-each-cgroup needs the name of a cgroup");
	for (size_t i = 0; i < request.input_count; i++)
		if (request.inputs[i].kind == EVC_INPUT_CGROUPS)
			die_usage("--cgroup and --for-each-cgroup exclude each other\nchoose one");
}

/* Quietly, and 0 after an error: the compilation that follows has the same to say. */
static size_t count_typed_outputs(void)
{
	struct evc_plan *plan = NULL;
	const struct evc_output *output;
	size_t count = 0;

	if (evc_compile_inputs(request_target(), request.inputs, request.input_count, request.flags,
			       NULL, &plan) != EVC_OK)
		return 0;
	while ((output = evc_plan_output(plan, count)) && !(output->flags & EVC_OUTPUT_FOR_METRIC))
		count++;
	evc_plan_free(plan);
	return count;
}

void request_each_cgroup(const char *names)
{
	size_t inputs = request.input_count, outputs, size;
	char *copy, *list, *rest;
	const char *comma = "";
	FILE *out;

	check_names(names);
	/* Metrics are for each cgroup that is named, with or without an event. */
	outputs = count_typed_outputs() ?: request_has(EVC_INPUT_METRICS);
	if (!outputs)
		return;
	copy = copy_text(names);
	out = must(open_memstream(&list, &size));
	for (char *name = strtok_r(copy, ",", &rest); name; name = strtok_r(NULL, ",", &rest)) {
		for (size_t i = 0; *comma && i < inputs; i++)
			if (request.inputs[i].kind != EVC_INPUT_METRICS &&
			    request.inputs[i].kind != EVC_INPUT_METRIC_SET)
				request_add(request.inputs[i].kind, request.inputs[i].text);
		for (size_t i = 0; i < outputs; i++, comma = ",")
			fprintf(out, "%s%s", comma, name);
	}
	request_add(EVC_INPUT_CGROUPS, must(fclose(out) ? NULL : list));
	free(copy);
}
