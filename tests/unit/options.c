// SPDX-License-Identifier: MIT
/* An options struct does what the bare flags of the older call do. */
#include "plans.h"

TEST(compiling_takes_its_flags_in_options)
{
	struct evc_compile_options options = { sizeof(options), EVC_ALL_USER };
	struct evc_target *target = target_named("intel-haswell");
	struct evc_input input = { EVC_INPUT_EVENTS, "cycles" };
	struct evc_plan *plan;

	assert_ok(evc_compile_inputs_with(target, &input, 1, &options, diags, &plan));
	ck_assert_str_eq(plan_text(kept_plan(plan)), plan_text(plan_of(target, "cycles:u")));
	assert_ok(evc_compile_inputs_with(target, &input, 1, NULL, diags, &plan));
	ck_assert_str_eq(plan_text(kept_plan(plan)), plan_text(plan_of(target, "cycles")));
	options.flags = BIT(40);
	assert_refused(evc_compile_inputs_with(target, &input, 1, &options, diags, &plan),
		       EVC_INVALID, "does not know the flags 0x10000000000");
}

TEST(explaining_takes_its_flags_in_options)
{
	struct evc_explain_options options = { sizeof(options), EVC_EXPLAIN_TRIAL };
	struct evc_target *target = target_named("intel-haswell");
	const struct evc_plan *plan = plan_of(target, "cycles");
	struct evc_explanation *explanation;

	assert_ok(evc_explain_with(target, plan, &options, diags, &explanation));
	ck_assert_int_eq(evc_explanation_group(explanation, 0)->fit, EVC_FITS);
	evc_explanation_free(explanation);
	options.flags = BIT(40);
	assert_refused(evc_explain_with(target, plan, &options, diags, &explanation), EVC_INVALID,
		       "does not know the flags 0x10000000000");
	options.size = 0;
	assert_refused(evc_explain_with(target, plan, &options, diags, &explanation), EVC_INVALID,
		       "have no size");
}
