// SPDX-License-Identifier: MIT
/* Plans of attrs that the caller has encoded. live/own_attrs counts with them. */
#include "attr.h"
#include "plans.h"

#include <stdlib.h>

#define SKYLAKE target_named("intel-skylakex")
#define HYBRID target_named("intel-alderlake")

static struct evc_attr_input input_of(const struct evc_attr *attr, size_t size)
{
	struct evc_attr_input input = { sizeof(input), .attr_size = size };
	void *bytes = arena_array(arena, size, 1);

	assert_ok(evc_attr_export(attr, EVC_HOST_ORDER, bytes, size, diags));
	input.attr = bytes;
	return input;
}

static struct evc_attr_input input_with(const char *fields)
{
	struct evc_attr_input input;
	struct evc_attrs *attrs;

	assert_ok(evc_attrs_parse(fields, EVC_HOST_ORDER, diags, &attrs));
	input = input_of(evc_attrs_get(attrs, 0)->attr, 128);
	evc_attrs_free(attrs);
	return input;
}

static const struct evc_plan *plan_from(struct evc_target *target,
					const struct evc_attr_input *inputs, size_t count)
{
	struct evc_plan *plan = NULL;

	assert_ok(evc_compile_attrs(target, inputs, count, diags, &plan));
	return kept_plan(plan);
}

/* The attrs and groups of a plan, as a program would keep them. */
static const struct evc_plan *plan_again(struct evc_target *target, const struct evc_plan *plan)
{
	size_t count = evc_plan_event_count(plan);
	struct evc_attr_input *inputs = NEW_ARRAY(arena, struct evc_attr_input, count);

	for (size_t i = 0; i < count; i++) {
		const struct evc_event *event = evc_plan_event(plan, i);

		inputs[i] = input_of(event->attr, ATTR_BYTES);
		inputs[i].is_member = event->leader != i;
		inputs[i].probe = event->probe;
	}
	return plan_from(target, inputs, count);
}

static const struct {
	const char *machine, *text, *last_name;
} round_trips[] = {
	{ "intel-skylakex", "{cycles,instructions}:u,task-clock", "task-clock" },
	{ "intel-skylakex", "power/energy-pkg/", "power/energy-pkg/" },
	{ "intel-skylakex", "uncore_imc_0/cas_count_read/", "uncore_imc_0/cas_count_read/" },
	{ "intel-skylakex", "mem_load_retired.l3_miss/period=7/k", "mem_load_retired.l3_miss:k" },
	{ "intel-skylakex", "faults/inherit/", "page-faults" },
	{ "intel-skylakex", "kretprobe:vfs_read/period=1/", "kretprobe:vfs_read" },
	{ "intel-alderlake", "{cycles,instructions}", "instructions/cpu=cpu_core/" },
	{ "arm64-biglittle", "inst_retired", "armv8_cortex_a76/inst_retired/" },
};

TEST_EACH(a_plans_attrs_make_the_same_plan, round_trips)
{
	struct evc_target *target = target_named(round_trips[i].machine);
	const struct evc_plan *typed = plan_of(target, round_trips[i].text);
	const struct evc_plan *again = plan_again(target, typed);
	const struct evc_output *last = evc_plan_output(again, evc_plan_event_count(typed) - 1);

	ck_assert_str_eq(plan_text(again), plan_text(typed));
	ck_assert_str_eq(last->name, round_trips[i].last_name);
	ck_assert_uint_eq(last->parts[0], evc_plan_event_count(typed) - 1);
	ck_assert_str_eq(last->unit, evc_plan_event(typed, last->parts[0])->unit);
}

static const size_t sizes[] = { 64, 72, 128, ATTR_BYTES, 4096 };

TEST_EACH(an_attr_may_be_of_any_release, sizes)
{
	const struct evc_plan *typed = plan_of(SKYLAKE, "branches:u");
	struct evc_attr_input input = input_of(evc_plan_event(typed, 0)->attr, sizes[i]);

	ck_assert_str_eq(plan_text(plan_from(SKYLAKE, &input, 1)), plan_text(typed));
}

TEST(no_field_is_dropped_in_silence)
{
	struct evc_attr_input input = input_of(&(struct evc_attr){ 0 }, 256);
	uint32_t *words = (uint32_t *)input.attr;
	struct evc_plan *plan;

	words[50] = 1;
	assert_refused(evc_compile_attrs(SKYLAKE, &input, 1, diags, &plan), EVC_TOO_BIG,
		       "sets bytes 200-207");
	words[1] = 0;
	assert_refused(evc_compile_attrs(SKYLAKE, &input, 1, diags, &plan), EVC_INVALID,
		       "beyond its size field");
	words[1] = 264;
	assert_refused(evc_compile_attrs(SKYLAKE, &input, 1, diags, &plan), EVC_INVALID,
		       "cut short");
}

TEST(inputs_may_be_of_a_later_release)
{
	struct {
		struct evc_attr_input input;
		uint64_t novelty;
	} later[] = { { input_with("type=1,config=2"), 0 }, { input_with("type=1,config=3"), 0 } };
	struct evc_plan *plan;

	later[0].input.size = later[1].input.size = sizeof(*later);
	ck_assert_str_eq(evc_plan_output(plan_from(SKYLAKE, &later->input, 2), 1)->name,
			 "context-switches");
	later[1].novelty = 1;
	assert_refused(evc_compile_attrs(SKYLAKE, &later->input, 2, diags, &plan), EVC_INVALID,
		       "does not know");
}

TEST(the_openers_fields_are_cleared_and_the_rest_is_kept)
{
	struct evc_attr_input input = input_with(
		"type=1,config=2,disabled=1,enable_on_exec=1,read_format=15,sample_period=9");
	const struct evc_plan *plan;

	input.name = "mine";
	input.cpus = "3,1-2";
	plan = plan_from(SKYLAKE, &input, 1);
	ck_assert_str_eq(evc_plan_output(plan, 0)->name, "mine");
	ck_assert_str_eq(plan_text(plan), plan_text(plan_of(SKYLAKE, "faults/period=9,cpu=1-3/")));
}

TEST(a_generic_attr_on_a_hybrid_says_what_it_misses)
{
	struct evc_attr_input input = input_with("type=0,config=0");

	ck_assert_str_eq(evc_plan_event(plan_from(HYBRID, &input, 1), 0)->cpus, "0-3");
	assert_contains(last_diag()->message, "counts on cpu_core alone");
	evc_diags_clear(diags);
	input.cpus = "5";
	ck_assert_str_eq(evc_plan_event(plan_from(HYBRID, &input, 1), 0)->pmu, "cpu_atom");
	ck_assert_ptr_null(evc_diags_get(diags, 0));
}

static const struct {
	const char *fields;
	struct evc_attr_input more;
	const char *code, *message;
} mistakes[] = {
	{ "type=1", { .name = "" }, "bad-value", "name must be text" },
	{ "type=1", { .name = "a\nb" }, "bad-value", "name must be text" },
	{ "type=1", { .cpus = "3-1" }, "syntax", "not a list of CPUs" },
	{ "type=1", { .cpus = "900" }, "other-cpus", "only on CPUs 0-7" },
	{ "type=4", { .cpus = "5" }, "other-cpus", "CPUs" },
	{ "type=1", { .probe = "vfs_read" }, "conflict", "kprobe or uprobe" },
	{ "type=1", { .size = 8 }, "bad-call", "wrong size" },
};

TEST_EACH(a_mistake_tells_its_input, mistakes)
{
	struct evc_attr_input inputs[] = { input_with("type=1"), input_with(mistakes[i].fields) };
	struct evc_plan *plan = NULL;

	inputs[1].size = mistakes[i].more.size ?: inputs[1].size;
	inputs[1].name = mistakes[i].more.name;
	inputs[1].cpus = mistakes[i].more.cpus;
	inputs[1].probe = mistakes[i].more.probe;
	assert_refused(evc_compile_attrs(HYBRID, inputs, 2, diags, &plan), EVC_INVALID,
		       mistakes[i].message);
	ck_assert_str_eq(evc_code_name(last_diag()->code), mistakes[i].code);
	ck_assert_uint_eq(last_diag()->input, 1);
	ck_assert_ptr_null(plan);
}

TEST(an_input_needs_an_attr_and_a_member_a_leader)
{
	struct evc_attr_input input = input_with("type=1");
	struct evc_plan *plan;

	input.is_member = true;
	assert_refused(evc_compile_attrs(SKYLAKE, &input, 1, diags, &plan), EVC_INVALID,
		       "no leader");
	input.attr = NULL;
	assert_refused(evc_compile_attrs(SKYLAKE, &input, 1, diags, &plan), EVC_INVALID, "no attr");
	ck_assert_uint_eq(evc_plan_event_count(plan_from(SKYLAKE, NULL, 0)), 0);
}

TEST(a_probes_pointer_is_never_followed)
{
	struct evc_attr attr = *evc_plan_event(plan_of(SKYLAKE, "kprobe:vfs_read"), 0)->attr;
	const struct evc_event *event;
	struct evc_attr_input input;
	struct evc_plan *plan;

	attr_set(&attr, ATTR_CONFIG1, 8);
	input = input_of(&attr, 128);
	assert_refused(evc_compile_attrs(SKYLAKE, &input, 1, diags, &plan), EVC_INVALID,
		       "config1 is a pointer");
	input.probe = "vfs_write";
	event = evc_plan_event(plan_from(SKYLAKE, &input, 1), 0);
	ck_assert_str_eq(event->probe, "vfs_write");
	ck_assert_uint_eq(field_of(event, "config1"), 0);
}

TEST(explain_takes_such_a_plan)
{
	struct evc_target *target = SKYLAKE;
	const struct evc_plan *plan =
		plan_again(target, plan_of(target, "{r1,r2,r3,r4,r5,r6,r7,r8,r9},r1"));
	struct evc_explanation *explanation;

	assert_ok(evc_explain_with(target, plan, NULL, diags, &explanation));
	ck_assert_int_eq(evc_explanation_group(explanation, 0)->fit, EVC_DOES_NOT_FIT);
	ck_assert_int_eq(evc_explanation_group(explanation, 1)->fit, EVC_FITS);
	evc_explanation_free(explanation);
}

TEST(emit_takes_such_a_plan_and_tells_its_inputs)
{
	struct evc_target *target =
		target_named(file_with("/sys/bus/event_source/devices/tracepoint/type:2\n"
				       "/sys/kernel/tracing/events/sched/switch/id:7\n"));
	struct evc_attr_input inputs[] = { input_with("type=2,config=7"),
					   input_with("type=2,config=8") };
	char *code;

	assert_ok(evc_emit(target, plan_from(target, inputs, 1), NULL, diags, &code));
	assert_contains(code, "sched/switch");
	free(code);
	assert_refused(evc_emit(target, plan_from(target, inputs, 2), NULL, diags, &code),
		       EVC_INVALID, "changes between boots");
	ck_assert_uint_eq(last_diag()->input, 1);
}
