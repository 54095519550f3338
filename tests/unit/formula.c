// SPDX-License-Identifier: MIT
/* Formulas against arithmetic done by hand, and what they cost in events. */
#include "plans.h"
#include "text.h"

#include <math.h>

static int compile_on(const char *machine, const char *events, const char *metrics,
		      unsigned int flags, struct evc_plan **plan)
{
	struct evc_input inputs[] = { { EVC_INPUT_METRICS, metrics },
				      { EVC_INPUT_EVENTS, events } };

	return evc_compile_inputs(target_named(machine), inputs, events ? 2 : 1, flags, diags,
				  plan);
}

static void free_plan(void *plan)
{
	evc_plan_free(plan);
}

static const struct evc_plan *plan_with(const char *machine, const char *events,
					const char *metrics)
{
	struct evc_plan *plan = NULL;

	assert_ok(compile_on(machine, events, metrics, 0, &plan));
	at_test_end(free_plan, plan);
	return plan;
}

static const struct {
	const char *name;
	struct evc_count count;
} counts[] = {
	{ "cycles", { .scaled = 2000 } },
	{ "instructions", { .scaled = 3000 } },
	{ "page-faults", { .scaled = 7 } },
	{ "cs", { .scaled = 0 } },
	{ "task-clock", { .scaled = 500000000 } },
	{ "user_time", { .scaled = 250000000 } },
	{ "cpu/event=0xc4,umask=1/u", { .scaled = 11 } },
	{ "branches", { .state = EVC_NOT_COUNTED } },
	{ "branch-misses", { .scaled = 5, .flags = EVC_COUNT_PARTIAL } },
	{ "cpu_core/cycles/", { .scaled = 100, .running = 10, .flags = EVC_COUNT_SOME_CPUS } },
	{ "cpu_core/instructions/", { .scaled = 100, .running = 5, .flags = EVC_COUNT_SOME_CPUS } },
};

/* Of the first metric, over two seconds. */
static struct evc_metric_value value_of(const struct evc_plan *plan)
{
	const struct evc_metric *metric = evc_plan_metric(plan, 0);
	const struct evc_count **inputs =
		NEW_ARRAY(arena, const struct evc_count *, metric->input_count);
	struct evc_metric_value value = { .size = sizeof(value) };

	for (size_t i = 0; i < metric->input_count; i++) {
		FOR_ARRAY(row, counts)
			if (equal(row->name, evc_plan_output(plan, metric->inputs[i])->name))
				inputs[i] = &row->count;
		ck_assert_ptr_nonnull(inputs[i]);
	}
	assert_ok(evc_metric_evaluate(plan, 0, inputs, 2000000000, &value));
	return value;
}

static const struct {
	const char *metrics;
	double value;
	size_t events;
} sums[] = {
	{ "x=1+2*3-4/8", 6.5, 0 },
	{ "x=10-4-3", 3, 0 },
	{ "x=-2*-3 % 4", 2, 0 },
	{ "x=1e3+.5+0x10+2E-1", 1016.7, 0 },
	{ "x=(1<2)+(2>3)*2+(2<=2)*4+(1==1)*8+(1!=1)*16+(3>=4)*32", 13, 0 },
	{ "x=(2&1)+(0|0)*2+(1^5)*4+(0^5)*8+!0*16", 25, 0 },
	{ "x=1|0&0", 1, 0 },
	{ "x=min(3,max(1,2))", 2, 0 },
	{ "x=1 if 0 else 2 if 0 else 3", 3, 0 },
	{ " x = instructions / cycles ", 1.5, 2 },
	{ "x=cycles+cycles+cpu\\-cycles", 6000, 1 },
	{ "x=page-faults-1", 6, 1 },
	{ "x=page\\-faults/duration_time", 3.5, 1 },
	{ "x=task-clock/1e9+user_time", 0.75, 2 },
	{ "x=cpu@event\\=0xc4\\,umask\\=1@u*2", 22, 1 },
	{ "x=d_ratio(cycles,cs)", 0, 2 },
	{ "x=cycles/cs if cs>0 else 9", 9, 2 },
	{ "x=y*2,y=instructions/z,z=cycles", 3, 2 },
	{ "x=cycles if #SMT_on else instructions", 2000, 1 },
	{ "x=no_such_event if !#smt_on else 4", 4, 0 },
	{ "x=cycles if #core_wide else 1", 1, 0 },
	{ "x=0 & cycles", 0, 0 },
	{ "x=slots if has_event(slots) else cycles*has_event(mem_load_retired.l1_hit)", 2000, 1 },
	{ "x=#num_cpus_online*100+#num_packages*10+source_count(cycles)", 821, 0 },
};

TEST_EACH(a_formula_has_its_value_and_no_needless_event, sums)
{
	const struct evc_plan *plan = plan_with("intel-skylakex", NULL, sums[i].metrics);
	struct evc_metric_value value = value_of(plan);

	ck_assert_pstr_eq(value.reason, NULL);
	ck_assert_double_eq_tol(value.value, sums[i].value, 1e-9);
	ck_assert_uint_eq(evc_plan_event_count(plan), sums[i].events);
}

static const struct {
	const char *metrics, *reason, *culprit;
} gaps[] = {
	{ "x=cycles/cs", "divides by zero", NULL },
	{ "x=cycles%cs", "divides by zero", NULL },
	{ "x=1/0", "divides by zero", NULL },
	{ "x=1e308*cycles", "too large", NULL },
	{ "x=NaN", "NaN", NULL },
	{ "x=0*branches", "was not counted", "branches" },
	{ "x=d_ratio(cycles,branches)", "was not counted", "branches" },
	{ "x=1 if branches else 2", "was not counted", "branches" },
	{ "x=branch-misses", "lacks a part", "branch-misses" },
	{ "x=cycles/cpum_cf@TX_C_TEND@", "IBM Z", NULL },
	{ "x=cycles/#slots", "does not tell #slots", NULL },
	{ "x=mem_load_retired.l3_hit:R", "retire latency", NULL },
};

TEST_EACH(a_gap_is_never_a_zero, gaps)
{
	const struct evc_plan *plan = plan_with("intel-skylakex", NULL, gaps[i].metrics);
	struct evc_metric_value value = value_of(plan);
	const struct evc_output *culprit = evc_plan_output(plan, value.culprit);

	ck_assert(isnan(value.value));
	assert_contains(value.reason, gaps[i].reason);
	ck_assert_pstr_eq(culprit ? culprit->name : NULL, gaps[i].culprit);
	if (evc_plan_metric(plan, 0)->unavailable)
		ck_assert_uint_eq(evc_plan_event_count(plan), 0);
}

TEST(counts_of_one_core_type_are_brought_to_one_time)
{
	struct evc_metric_value value = value_of(
		plan_with("intel-alderlake", NULL, "x=cpu_core@instructions@/cpu_core@cycles@"));

	ck_assert_double_eq(value.value, 2);
	ck_assert(value.flags & EVC_COUNT_SCALED);
}

TEST(a_typed_event_is_shared_and_joins_the_group)
{
	const struct evc_plan *plan =
		plan_with("intel-skylakex", "cs,cycles", "x=instructions/cycles+cs");
	const struct evc_metric *metric = evc_plan_metric(plan, 0);

	ck_assert_uint_eq(evc_plan_event_count(plan), 3);
	ck_assert_uint_eq(metric->inputs[1], 1);
	ck_assert_uint_eq(evc_plan_event(plan, evc_plan_output(plan, 1)->parts[0])->leader,
			  evc_plan_event(plan, evc_plan_output(plan, 2)->parts[0])->leader);
}

TEST(an_arm_cpu_answers_to_earlier_revisions)
{
	const char *formula = "x=strcmp_cpuid_str(0x410fd0c0)+2*strcmp_cpuid_str(0x414fd0c0)+4*"
			      "strcmp_cpuid_str(0x410fd490)";

	ck_assert_double_eq(value_of(plan_with("arm64-neoverse-n1", NULL, formula)).value, 1);
}

static const struct {
	const char *metrics, *message;
	uint32_t begin;
} mistakes[] = {
	{ "x=", "is missing here", 2 },
	{ "x=1+", "is missing here", 4 },
	{ "x=(1", "a ')' is missing", 4 },
	{ "x=1)", "closes nothing", 3 },
	{ "x=1 2", "an operator is missing", 4 },
	{ "x=1 if 2", "a part is missing", 8 },
	{ "x=sqrt(2)", "no such function", 6 },
	{ "x=1 $ 2", "unexpected '$'", 4 },
	{ "x=1e999", "too large", 2 },
	{ "x=2*cylces", "cylces", 4 },
	{ "x=#smt_of", "no literal", 2 },
	{ "instructions/cycles", "not the name", 0 },
	{ "x=1,,y=2", "not the name", 4 },
	{ "x=1,x=2", "has a formula already", 4 },
	{ "x=x+1", "in terms of itself", 2 },
	{ "a=b,b=c,c=1+a", "in terms of itself, through 'c'", 12 },
	{ "no_such_metric", "no metric or group", 0 },
};

TEST_EACH(a_mistake_is_pointed_at, mistakes)
{
	struct evc_plan *plan;

	assert_refused(compile_on("intel-skylakex", NULL, mistakes[i].metrics, 0, &plan),
		       EVC_INVALID, mistakes[i].message);
	ck_assert_uint_eq(last_diag()->begin, mistakes[i].begin);
}

static const char *repeated(const char *before, const char *after, int times)
{
	struct text text = { .arena = arena };

	text_add(&text, "x=");
	for (int i = 0; i < times; i++)
		text_add(&text, before);
	text_add(&text, "1");
	for (int i = 0; i < times; i++)
		text_add(&text, after);
	return text.data;
}

static const char *const nestings[][2] = { { "(", ")" },
					   { "-", "" },
					   { "min(1,", ")" },
					   { "1 if 0 else ", "" },
					   { "1|1^1&1<1+1*(", ")" } };

TEST_EACH(nesting_ends_at_256, nestings)
{
	const char *before = nestings[i][0], *after = nestings[i][1];
	struct evc_plan *plan;

	ck_assert_double_eq(
		value_of(plan_with("intel-skylakex", NULL, repeated(before, after, 256))).value, 1);
	for (int times = 257; times < 70000; times *= 200)
		assert_refused(compile_on("intel-skylakex", NULL, repeated(before, after, times), 0,
					  &plan),
			       EVC_TOO_BIG, "more than 256 deep");
}

TEST(a_long_sum_is_not_nested)
{
	ck_assert_double_eq(
		value_of(plan_with("intel-skylakex", NULL, repeated("cs+1+", "", 100000))).value,
		100001);
}

/* Each refers to the next twice, which a copy for each reference would make 2^256 steps. */
static const char *chain(int length, bool last_first)
{
	struct text text = { .arena = arena };

	for (int n = 0; n <= length; n++) {
		int i = last_first ? length - n : n;

		text_separate(&text, ",");
		text_printf(&text, i < length ? "m%d=(m%d+m%d)/2" : "m%d=cycles", i, i + 1, i + 1);
	}
	return text.data;
}

TEST_TIMES(references_end_at_256, 2)
{
	struct evc_plan *plan;

	ck_assert_double_eq(value_of(plan_with("intel-skylakex", NULL, chain(256, i))).value, 2000);
	assert_refused(compile_on("intel-skylakex", NULL, chain(257, i), 0, &plan), EVC_TOO_BIG,
		       "more than 256 deep");
}

TEST(strict_refuses_an_unavailable_metric)
{
	struct evc_plan *plan;

	assert_refused(compile_on("power9", NULL, "x=slots", EVC_STRICT, &plan), EVC_UNAVAILABLE,
		       "slots");
}
