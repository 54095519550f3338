// SPDX-License-Identifier: MIT
/* A raw code is for the core type of the CPUs that were named. */
#include "plans.h"

#define ARM "arm64-biglittle"
#define INTEL "intel-alderlake"

static const struct {
	const char *target, *cpus, *text, *pmu;
	uint64_t type;
	bool warns;
} cases[] = {
	{ ARM, "0", "r11:u", "armv8_cortex_a55", 20, false },
	{ ARM, "4,6", "r11:u", "armv8_cortex_a76", 21, false },
	{ ARM, "0-7", "r11/cpu=5/", "armv8_cortex_a76", 21, false },
	{ ARM, "3-4", "r11", "armv8_cortex_a55", 4, true },
	{ ARM, "4", "4:0x11", "armv8_cortex_a76", 4, false },
	{ ARM, "4", "20:0x11", "armv8_cortex_a55", 20, false },
	{ INTEL, "0", "r3c", "cpu_core", 4, false },
	{ INTEL, "4-7", "r3c", "cpu_atom", 14, false },
	{ INTEL, "0-7", "r3c/cpu=cpu_atom/", "cpu_atom", 14, false },
	{ INTEL, "0,4", "r3c", "cpu_core", 4, true },
	{ INTEL, "4", "0:1", "cpu_atom", 0, false },
	{ INTEL, "4", "4:0x3c", "cpu_core", 4, false },
	{ INTEL, "4", "cpu_core/r3c/", "cpu_core", 4, false },
	{ "intel-skylakex", "1", "r3c", "cpu", 4, false },
};

TEST_EACH(a_raw_code_takes_the_type_of_the_cpus, cases)
{
	struct evc_input inputs[] = { { EVC_INPUT_EVENTS, cases[i].text },
				      { EVC_INPUT_CPUS, cases[i].cpus } };
	const struct evc_event *event;
	struct evc_plan *plan;

	assert_ok(evc_compile_inputs(target_named(cases[i].target), inputs, 2, 0, diags, &plan));
	event = evc_plan_event(kept_plan(plan), 0);
	ck_assert_uint_eq(evc_plan_event_count(plan), 1);
	ck_assert_str_eq(event->pmu, cases[i].pmu);
	ck_assert_uint_eq(field_of(event, "type"), cases[i].type);
	ck_assert_int_eq(!!strstr(last_diag()->message, "one type of core"), cases[i].warns);
}

TEST(so_does_one_that_is_sampled)
{
	struct evc_memory_options options = { sizeof(options), .events = "r5d0:p", .cpus = "5" };
	struct evc_plan *plan;

	assert_ok(evc_compile_memory(target_named(INTEL), &options, diags, &plan));
	ck_assert_str_eq(evc_plan_event(kept_plan(plan), 0)->pmu, "cpu_atom");
}

TEST(a_bad_list_is_refused)
{
	struct evc_input input = { EVC_INPUT_CPUS, "3-1" };
	struct evc_plan *plan;

	ck_assert_int_eq(evc_compile_inputs(target_named(ARM), &input, 1, 0, diags, &plan),
			 EVC_INVALID);
	ck_assert_str_eq(last_diag()->message, "'3-1' is not a list of CPUs");
}
