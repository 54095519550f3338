// SPDX-License-Identifier: MIT
/* A program can tell what a message says, and which input it is about, without reading it. */
#include "plans.h"

#include <linux/perf_event.h>

#define MACHINE target_named("intel-skylakex")

static const struct {
	const char *text, *code;
} one_attr[] = {
	{ "cycels", "unknown-event" },
	{ "cpu/cycels/", "unknown-event" },
	{ "cpv/event=1/", "unknown-pmu" },
	{ "cpu/evnt=1/", "unknown-term" },
	{ "cycles:z", "unknown-modifier" },
	{ "{cycles", "syntax" },
	{ "", "syntax" },
	{ "cpu/umask=0x141/", "bad-value" },
	{ "cpu/event=1,event=2/", "conflict" },
	{ "cycles,instructions", "several-events" },
	{ "duration_time", "not-an-attr" },
	{ "cpum_cf/TX_C_TEND/", "unavailable" },
	{ "branches-misses", "suspicious" },
};

TEST_EACH(each_mistake_has_its_code, one_attr)
{
	struct perf_event_attr attr;

	evc_encode(MACHINE, one_attr[i].text, &attr, sizeof(attr), diags);
	ck_assert_str_eq(evc_code_name(last_diag()->code), one_attr[i].code);
	ck_assert_uint_eq(last_diag()->input, 0);
}

TEST(each_code_has_a_name_of_its_own)
{
	struct map seen = { 0 };
	const char *name;
	int code = 0;

	for (; (name = evc_code_name(code)); code++)
		ck_assert_msg(*name && map_add(arena, &seen, name), "code %d", code);
	ck_assert_int_gt(code, EVC_CODE_NEEDS_SYSCALL);
	ck_assert_ptr_null(evc_code_name(-1));
}

static const struct evc_input second_inputs[] = {
	{ EVC_INPUT_EVENTS, "cycels" },
	{ EVC_INPUT_SET, "none" },
	{ EVC_INPUT_TERMS, "period=1,," },
	{ EVC_INPUT_CGROUPS, "a,b,c,d" },
	{ EVC_INPUT_METRICS, "no_such_metric" },
	{ EVC_INPUT_METRICS, "x=cycels/2" },
	{ EVC_INPUT_METRIC_SET, "no_such_metric" },
	{ EVC_INPUT_CPUS, "3-1" },
	{ EVC_INPUT_EACH_CGROUP, "," },
	{ EVC_INPUT_PMU_FILTER, "no_such_pmu" },
};

TEST_EACH(an_error_tells_its_input, second_inputs)
{
	const struct evc_input inputs[] = { { EVC_INPUT_EVENTS, "cycles" },
					    second_inputs[i],
					    { EVC_INPUT_EVENTS, "instructions" } };
	struct evc_plan *plan;

	ck_assert_int_eq(evc_compile_inputs(MACHINE, inputs, 3, 0, diags, &plan), EVC_INVALID);
	ck_assert_uint_eq(last_diag()->input, 1);
}

/* `begin` and `end` are offsets into that input, so it is the one that is underlined. */
TEST(a_filter_on_the_wrong_event_blames_the_event)
{
	const struct evc_input inputs[] = { { EVC_INPUT_EVENTS, "cycles" },
					    { EVC_INPUT_FILTER, "pid > 1" } };
	struct evc_plan *plan;

	ck_assert_int_eq(evc_compile_inputs(MACHINE, inputs, 2, 0, diags, &plan), EVC_INVALID);
	ck_assert_uint_eq(last_diag()->input, 0);
	ck_assert_uint_eq(last_diag()->end, strlen("cycles"));
}

TEST(equal_inputs_each_get_their_warning)
{
	const struct evc_input inputs[] = { { EVC_INPUT_EVENTS, "branches-misses" },
					    { EVC_INPUT_EVENTS, "branches-misses" } };
	struct evc_plan *plan;

	assert_ok(evc_compile_inputs(MACHINE, inputs, 2, 0, diags, &plan));
	ck_assert_uint_eq(evc_diags_get(diags, 0)->input, 0);
	ck_assert_uint_eq(evc_diags_get(diags, 1)->input, 1);
	evc_plan_free(plan);
}

TEST(a_plan_remembers_its_inputs)
{
	const struct evc_input inputs[] = { { EVC_INPUT_METRICS, "x=branches/2" },
					    { EVC_INPUT_EVENTS, "cycles" },
					    { EVC_INPUT_EVENTS, "faults" } };
	struct evc_plan *plan;

	assert_ok(evc_compile_inputs(MACHINE, inputs, 3, 0, diags, &plan));
	ck_assert_uint_eq(evc_plan_output(plan, 0)->input, 1);
	ck_assert_uint_eq(evc_plan_output(plan, 1)->input, 2);
	ck_assert_uint_eq(evc_plan_output(plan, 2)->input, 0);
	ck_assert_uint_eq(evc_plan_metric(plan, 0)->input, 0);
	evc_plan_free(plan);
}

TEST(a_later_call_tells_the_input_too)
{
	const struct evc_input inputs[] = { { EVC_INPUT_EVENTS, "cycles" },
					    { EVC_INPUT_EVENTS, "cpum_cf/TX_C_TEND/" },
					    { EVC_INPUT_EVENTS, "faults" } };
	struct evc_target *target = MACHINE;
	struct evc_plan *plan;
	char *code;

	assert_ok(evc_compile_inputs(target, inputs, 3, 0, diags, &plan));
	ck_assert_int_eq(evc_emit(target, plan, NULL, diags, &code), EVC_UNAVAILABLE);
	ck_assert_int_eq(last_diag()->code, EVC_CODE_UNAVAILABLE);
	ck_assert_uint_eq(last_diag()->input, 1);
	evc_plan_free(plan);
}

TEST(what_is_about_no_input_says_so)
{
	struct evc_target_options options = { sizeof(options), .name = "no-such-machine" };
	struct evc_target *target;

	ck_assert_int_eq(evc_target_open(&options, diags, &target), EVC_INVALID);
	ck_assert_int_eq(last_diag()->code, EVC_CODE_UNKNOWN_TARGET);
	ck_assert_uint_eq(last_diag()->input, EVC_NONE);
}

/* These calls take no list of inputs, whatever they make of their options inside. */
TEST(a_call_without_inputs_names_none)
{
	struct evc_memory_options options = { sizeof(options), .events = "cycels", .period = 9,
					      .cpus = "0" };
	struct evc_attrs *attrs;
	struct evc_plan *plan;
	struct evc_ast *ast;

	ck_assert_int_eq(evc_compile_memory(MACHINE, &options, diags, &plan), EVC_INVALID);
	ck_assert_int_eq(evc_attrs_parse("tpye=1", EVC_HOST_ORDER, diags, &attrs), EVC_INVALID);
	ck_assert_int_eq(evc_parse("{cycles", diags, &ast), EVC_INVALID);
	for (size_t n = 0; n < 3; n++)
		ck_assert_uint_eq(evc_diags_get(diags, n)->input, EVC_NONE);
	options.events = "cycles";
	assert_ok(evc_compile_memory(MACHINE, &options, diags, &plan));
	ck_assert_uint_eq(evc_plan_output(kept_plan(plan), 0)->input, EVC_NONE);
}

static const struct {
	const char *text, *code;
} bad_attrs[] = {
	{ "type=1,config=", "syntax" },
	{ "type=1,cofnig=1", "unknown-term" },
	{ "type=1,config=1,config=2", "conflict" },
	{ "type=1,config=0x10000000000000000", "bad-value" },
	{ "type=PERF_TYPE_NONE", "bad-value" },
};

TEST_EACH(each_mistake_in_an_attr_has_its_code, bad_attrs)
{
	struct evc_attrs *attrs;

	ck_assert_int_eq(evc_attrs_parse(bad_attrs[i].text, EVC_HOST_ORDER, diags, &attrs),
			 EVC_INVALID);
	ck_assert_str_eq(evc_code_name(last_diag()->code), bad_attrs[i].code);
}
