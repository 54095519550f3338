// SPDX-License-Identifier: MIT
/* resolve: what the library promises of a plan. The encodings are in tests/golden. */
#include "plans.h"

#include <linux/perf_event.h>
#include <pthread.h>

static const char *const mixtures[] = {
	"cycles,{instructions,faults,LLC-loads}:u,duration_time",
	"{tx-start,tx-abort},tx-capacity,cs",
	"{task-clock,branches},r1a8,{cpum_cf/TX_C_TEND/,cycles}",
};

static void assert_well_formed(const struct evc_plan *plan)
{
	const struct evc_output *output;
	const struct evc_event *event;
	size_t parts = 0, typed = 0;

	for (size_t n = 0; (event = evc_plan_event(plan, n)); n++) {
		ck_assert(event->leader == n ||
			  (n && event->leader == evc_plan_event(plan, n - 1)->leader));
		ck_assert_int_eq(!!event->attr + !!event->unavailable + !!event->tool, 1);
		typed += event->output != EVC_NONE;
	}
	for (size_t n = 0; (output = evc_plan_output(plan, n)); n++) {
		ck_assert_uint_gt(output->part_count, 0);
		ck_assert(!n || evc_plan_output(plan, n - 1)->span.begin < output->span.begin);
		for (size_t part = 0; part < output->part_count; part++, parts++)
			ck_assert_uint_eq(evc_plan_event(plan, output->parts[part])->output, n);
	}
	ck_assert_uint_eq(parts, typed);
}

TEST_EACH(groups_are_neighbours_and_outputs_keep_their_order, mixtures)
{
	for (size_t n = 0; evc_target_builtin(n); n++)
		assert_well_formed(plan_of(target_named(evc_target_builtin(n)), mixtures[i]));
}

TEST(a_plan_outlives_its_target_and_its_text)
{
	char text[] = "uncore_imc/cas_count_read/,cycles:u";
	const char *expected = plan_text(plan_of(target_named("intel-skylakex"), text));
	struct evc_target *target;
	struct evc_plan *plan;

	assert_ok(open_target("intel-skylakex", &target));
	assert_ok(evc_compile(target, text, NULL, &plan));
	evc_target_close(target);
	memset(text, 0, sizeof(text));
	ck_assert_str_eq(plan_text(plan), expected);
	ck_assert_str_eq(evc_plan_output(plan, 1)->name, "cycles:u");
	evc_plan_free(plan);
}

TEST(encodes_one_event_into_the_callers_attr)
{
	struct evc_target *target = target_named("intel-alderlake");
	struct perf_event_attr attr;

	assert_ok(evc_encode(target, "major-faults:u", &attr, sizeof(attr), diags));
	ck_assert(attr.type == PERF_TYPE_SOFTWARE && attr.size == sizeof(attr));
	ck_assert(attr.config == PERF_COUNT_SW_PAGE_FAULTS_MAJ);
	ck_assert(attr.exclude_kernel && !attr.exclude_user && !attr.exclude_guest);

	ck_assert_int_eq(evc_encode(target, "cycles", &attr, sizeof(attr), NULL), EVC_INVALID);
	ck_assert_int_eq(evc_encode(target, "duration_time", &attr, sizeof(attr), NULL),
			 EVC_INVALID);
	ck_assert_int_eq(evc_encode(target, "cpum_cf/TX_C_TEND/", &attr, sizeof(attr), NULL),
			 EVC_UNAVAILABLE);
}

static const struct {
	const char *option, *event;
	uint64_t period;
} periods[] = {
	{ NULL, "box/hits/", 1 },
	{ "period=2", "box/hits/", 2 },
	{ "period=2", "box/hits,period=3/", 3 },
	{ "period=2", "box/period=3,hits/", 3 },
};

TEST_EACH(a_typed_term_beats_an_option_which_beats_an_alias, periods)
{
	struct evc_target *target = target_named(
		file_with("/sys/bus/event_source/devices/box/type:42\n"
			  "/sys/bus/event_source/devices/box/events/hits:config=1,period=1"));
	struct evc_input inputs[] = { { EVC_INPUT_TERMS, periods[i].option },
				      { EVC_INPUT_EVENTS, periods[i].event } };
	size_t first = !periods[i].option;
	struct evc_plan *plan;

	assert_ok(evc_compile_inputs(target, inputs + first, 2 - first, 0, diags, &plan));
	ck_assert_uint_eq(field_of(evc_plan_event(plan, 0), "sample_period"), periods[i].period);
	evc_plan_free(plan);
}

TEST(strict_refuses_an_unavailable_event)
{
	struct evc_input input = { EVC_INPUT_EVENTS, "cycles,tx-conflict" };
	struct evc_plan *plan = NULL;

	ck_assert_int_eq(
		evc_compile_inputs(target_named("s390-z15"), &input, 1, EVC_STRICT, diags, &plan),
		EVC_UNAVAILABLE);
	ck_assert_uint_eq(last_diag()->begin, strlen("cycles,"));
	ck_assert_ptr_null(plan);
}

static void *compile_mixture(void *target)
{
	struct evc_plan *plan = NULL;

	evc_compile(target, mixtures[0], NULL, &plan);
	return plan;
}

TEST(threads_may_share_a_target)
{
	const char *expected = plan_text(plan_of(target_named("intel-alderlake"), mixtures[0]));
	struct evc_target *unread = target_named("intel-alderlake");
	pthread_t threads[8];
	void *plan;

	FOR_ARRAY(thread, threads)
		ck_assert_int_eq(pthread_create(thread, NULL, compile_mixture, unread), 0);
	FOR_ARRAY(thread, threads) {
		ck_assert(pthread_join(*thread, &plan) == 0 && plan);
		ck_assert_str_eq(plan_text(plan), expected);
		evc_plan_free(plan);
	}
}
