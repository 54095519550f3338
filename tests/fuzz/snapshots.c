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
	struct evc_memory_options options = { .size = sizeof(options) };
	struct evc_plan *plan;

	if (!succeeded(evc_compile_memory(target, &options, diags, &plan)))
		return;
	try_plan(target, plan, 0);
	evc_plan_free(plan);
}

static void try_capturing(struct evc_target *target, uint64_t flags)
{
	struct evc_snapshot_options options = { .size = sizeof(options), .flags = flags };
	char *text;

	if (!succeeded(evc_target_snapshot(target, &options, diags, &text)))
		return;
	require_clean_document(text);
	free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct evc_target_options options = { .size = sizeof(options),
					      .name = as_file(data, size) };
	struct evc_target *target;

	if (!succeeded(evc_target_open(&options, diags, &target)))
		return 0;
	try_inputs(target, &inputs[size % COUNT_OF(inputs)], 1, EVC_RATIOS);
	if (size % 7)
		try_listing(target, OWN_KINDS, size);
	else
		try_listing(target, EVC_KIND_BIT(size / 7 % (EVC_ENTRY_METRIC_GROUP + 1)), size);
	try_sampling(target);
	try_capturing(target, size % 2 ? EVC_SNAPSHOT_TRACEPOINTS : 0);
	evc_target_close(target);
	return 0;
}
