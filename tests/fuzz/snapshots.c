// SPDX-License-Identifier: MIT
#include "support/fuzz.h"

/* What the text itself says. The other kinds are mostly the catalog's, and slow. */
#define OWN_KINDS                                                             \
	(EVC_KIND_BIT(EVC_ENTRY_SYSFS) | EVC_KIND_BIT(EVC_ENTRY_TRACEPOINT) | \
	 EVC_KIND_BIT(EVC_ENTRY_PMU))

static const struct evc_input inputs[] = {
	{ EVC_INPUT_SET, "default" },
	{ EVC_INPUT_SET, "transaction" },
	{ EVC_INPUT_EVENTS, "{cycles,instructions,r1a8}:P,L1-dcache-loads" },
	{ EVC_INPUT_EVENTS, "{cpu/event=0x3c,umask=1/,topdown-retiring}" },
	{ EVC_INPUT_EVENTS, "*/config=1/" },
	{ EVC_INPUT_EVENTS, "*:*,kprobe:schedule,uprobe:/bin/sh:0x10" },
	{ EVC_INPUT_EVENTS, "misspelled" },
	{ EVC_INPUT_METRICS, "TopdownL1" },
	{ EVC_INPUT_METRICS, "a=#num_cpus+#num_cores+#num_dies+#num_packages+#smt_on" },
	{ EVC_INPUT_METRICS, "a=#slots,b=#system_tsc_freq" },
};

static void try_sampling(struct evc_target *target)
{
	static const struct evc_input unknown[EVC_MAX_EVENTS];
	struct evc_memory_options options = { .size = sizeof(options) };
	struct evc_plan *plan;

	if (!succeeded(evc_compile_memory(target, &options, diags, &plan)))
		return;
	try_plan(target, plan, (struct sources){ unknown, COUNT_OF(unknown) }, 0);
	evc_plan_free(plan);
}

static void require_same_capture(struct evc_target *target, struct evc_target *copy, uint64_t flags)
{
	struct evc_snapshot_options options = { .size = sizeof(options), .flags = flags };
	char *text = NULL, *copied = NULL;

	succeeded(evc_target_snapshot(target, &options, diags, &text));
	succeeded(evc_target_snapshot(copy, &options, diags, &copied));
	require_clean_document(text);
	REQUIRE(is_same_text(text, copied), text ?: copied);
	free(text);
	free(copied);
}

static void require_same_compiled(struct evc_target *target, struct evc_target *copy,
				  const struct evc_input *input)
{
	struct evc_plan *plan = NULL, *copied = NULL;
	int status = evc_compile_inputs(target, input, 1, 0, NULL, &plan);

	REQUIRE(evc_compile_inputs(copy, input, 1, 0, NULL, &copied) == status, input->text);
	require_same_plan(plan, copied);
	evc_plan_free(plan);
	evc_plan_free(copied);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct evc_target_options options = { .size = sizeof(options),
					      .name = as_file(data, size) };
	const struct evc_input *input = &inputs[size % COUNT_OF(inputs)];
	struct evc_target *target, *copy;
	int status = evc_target_open(&options, diags, &target);

	succeeded(status);
	options.snapshot = data;
	options.snapshot_size = size;
	REQUIRE(evc_target_open(&options, diags, &copy) == status, "a snapshot in memory");
	if (!succeeded(status))
		return 0;
	try_inputs(target, input, 1, EVC_RATIOS);
	require_same_compiled(target, copy, input);
	if (size % 7)
		try_listing(target, OWN_KINDS, size);
	else
		try_listing(target, EVC_KIND_BIT(size / 7 % (EVC_ENTRY_METRIC_GROUP + 1)), size);
	try_sampling(target);
	try_cpus(target, NULL);
	require_same_capture(target, copy, size % 2 ? EVC_SNAPSHOT_TRACEPOINTS : 0);
	evc_target_close(target);
	evc_target_close(copy);
	return 0;
}
