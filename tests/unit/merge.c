// SPDX-License-Identifier: MIT
/* <evc/merge.h>, with counts whose totals and means are known. */
#include "merge_sums.h"
#include "suite.h"

#include <errno.h>
#include <math.h>

#define SECOND UINT64_C(1000000000)

static const struct evc_place everywhere = { -1, -1, -1, -1, -1, .thread_name = NULL };
static struct evc_plan *plan;

/* The plan's outputs are faults and cs. Its metrics are their ratio, and the faults in a second. */
static struct evc_merge *new_merge(void)
{
	const struct evc_target_options options = { sizeof(options), .name = "intel-skylakex" };
	const struct evc_input inputs[] = {
		{ EVC_INPUT_EVENTS, "faults,cs" },
		{ EVC_INPUT_METRICS, "ratio=faults/cs,rate=faults/duration_time" },
	};
	struct evc_target *target;
	struct evc_merge *merge;

	if (!plan) {
		assert_ok(evc_target_open(&options, diags, &target));
		assert_ok(evc_compile_inputs(target, inputs, ARRAY_SIZE(inputs), 0, diags, &plan));
		evc_target_close(target);
	}
	ck_assert_uint_eq(evc_plan_output_count(plan), 2);
	assert_ok(evc_merge_new(plan, diags, &merge));
	return merge;
}

#define COUNT(n, more_flags)                                                             \
	(&(struct evc_count){ "name", EVC_COUNTED, EVC_COUNT_WHOLE | (more_flags), n, n, \
			      (double)(n), SECOND, SECOND, .notes = NULL })

static const struct evc_note no_counter = {
	"it had no counter",
	"free one",
	EVC_CODE_NO_COUNTER,
};
static const struct evc_note *const notes[] = { &no_counter, NULL };
static const struct evc_count missed = { "name", EVC_NOT_COUNTED, .enabled = SECOND,
					 .notes = notes };

static void add_at(struct evc_merge *merge, const struct evc_place *place, uint64_t seconds,
		   const struct evc_count *faults, const struct evc_count *switches)
{
	const struct evc_count *outputs[] = { faults, switches };
	const struct evc_times times = { .elapsed = seconds * SECOND };
	const struct evc_counts counts = { sizeof(counts), &place, 1, outputs, NULL, &times, 0 };

	assert_ok(evc_merge_add_counts(merge, &counts, diags));
}

static void add(struct evc_merge *merge, const struct evc_count *faults,
		const struct evc_count *switches)
{
	add_at(merge, &everywhere, 1, faults, switches);
}

static double metric(const struct evc_merge *merge, size_t index, double *spread)
{
	struct evc_metric_value value = { .size = sizeof(value) };

	assert_ok(evc_merge_metric(merge, 0, index, &value, spread));
	return value.value;
}

TEST(a_mean_keeps_its_fraction_and_spread)
{
	struct evc_merge *merge = new_merge();
	const struct evc_merged_count *mean;
	double spread;

	add(merge, COUNT(10, 0), COUNT(1, 0));
	add(merge, COUNT(15, 0), COUNT(3, 0));
	assert_ok(evc_merge_mean(merge, diags));
	mean = evc_merge_output(merge, 0, 0);
	ck_assert_uint_eq(mean->count->scaled, 13);
	ck_assert(mean->fraction == -0.5 && mean->count->value == 12.5 && mean->spread == 0.2);
	ck_assert(!(mean->count->flags & EVC_COUNT_WHOLE));
	ck_assert(metric(merge, 0, &spread) == 6.25 && spread == 2.5 / 7.5);
	ck_assert_uint_eq(evc_merge_times(merge)->count, 2);
	ck_assert(evc_merge_event(merge, 0, 0)->count->flags & EVC_COUNT_NO_ROW);
	ck_assert_ptr_null(evc_merge_output(merge, 0, 2));
	ck_assert_ptr_null(evc_merge_output(merge, 1, 0));
	evc_merge_free(merge);
}

/* A report compares this time with those of the counts beside it. */
TEST(what_was_never_counted_has_the_enabled_time_of_all_additions)
{
	struct evc_merge *merge = new_merge();
	struct evc_count longer = missed;

	longer.enabled = 3 * SECOND;
	add(merge, &missed, &missed);
	add(merge, &longer, &longer);
	assert_ok(evc_merge_mean(merge, diags));
	ck_assert_uint_eq(evc_merge_output(merge, 0, 0)->count->enabled, 2 * SECOND);
	assert_ok(evc_merge_total(merge, NULL, false, diags));
	ck_assert_uint_eq(evc_merge_output(merge, 0, 0)->count->enabled, 4 * SECOND);
	evc_merge_free(merge);
}

TEST(a_missed_count_is_not_a_zero)
{
	struct evc_merge *merge = new_merge();
	const struct evc_count *count;

	add(merge, &missed, &missed);
	add(merge, COUNT(8, 0), &missed);
	assert_ok(evc_merge_mean(merge, diags));
	count = evc_merge_output(merge, 0, 0)->count;
	ck_assert_uint_eq(count->scaled, 8);
	ck_assert_str_eq(count->notes[0]->hint, "free one");
	ck_assert_str_eq(count->notes[1]->message,
			 "it was counted in only 1 of the 2 runs, and the mean is of those");
	ck_assert_int_eq(evc_merge_output(merge, 0, 1)->count->state, EVC_NOT_COUNTED);
	ck_assert(isnan(metric(merge, 0, NULL)));
	assert_ok(evc_merge_total(merge, NULL, false, diags));
	count = evc_merge_output(merge, 0, 0)->count;
	ck_assert(count->flags & EVC_COUNT_PARTIAL);
	ck_assert_ptr_null(count->notes[1]);
	evc_merge_free(merge);
}

TEST(intervals_add_up_in_constant_memory)
{
	struct evc_merge *merge = new_merge();
	const char *used = NULL;

	for (uint64_t n = 1; n <= 1000; n++) {
		add(merge, COUNT(n, 0), n == 1 ? &missed : COUNT(n, EVC_COUNT_GAUGE));
		assert_ok(evc_merge_mean(merge, diags));
		if (n == 2)
			used = merge->arena.next;
	}
	assert_ok(evc_merge_total(merge, NULL, false, diags));
	ck_assert_ptr_eq(merge->arena.next, used);
	ck_assert_uint_eq(evc_merge_output(merge, 0, 0)->count->scaled, 500500);
	ck_assert_uint_eq(evc_merge_output(merge, 0, 1)->count->scaled, 1000);
	ck_assert(metric(merge, 1, NULL) == 500.5);
	evc_merge_free(merge);
}

TEST(each_count_has_the_time_of_its_pass)
{
	struct evc_merge *passes = new_merge(), *runs = new_merge();

	add_at(passes, &everywhere, 2, COUNT(100, 0), NULL);
	add_at(passes, &everywhere, 6, NULL, COUNT(4, 0));
	ck_assert_int_eq(evc_merge_add_merge(runs, passes, NULL), EVC_INVALID);
	assert_ok(evc_merge_passes(passes, diags));
	ck_assert_int_eq(evc_merge_add_merge(passes, passes, NULL), EVC_INVALID);
	assert_ok(evc_merge_add_merge(runs, passes, diags));
	evc_merge_free(passes);
	assert_ok(evc_merge_mean(runs, diags));
	ck_assert_uint_eq(evc_merge_output(runs, 0, 1)->pass, 2);
	ck_assert_ptr_null(*evc_merge_output(runs, 0, 1)->count->notes);
	ck_assert_uint_eq(evc_merge_times(runs)->times->elapsed, 4 * SECOND);
	ck_assert(metric(runs, 0, NULL) == 25 && metric(runs, 1, NULL) == 50);
	evc_merge_free(runs);
}

TEST(an_errno_outlasts_the_runs_that_had_none)
{
	struct evc_merge *merge = new_merge();

	add(merge, &(struct evc_count){ .state = EVC_NOT_COUNTED, .errnum = EBUSY }, COUNT(1, 0));
	add(merge, COUNT(5, 0), COUNT(1, 0));
	assert_ok(evc_merge_mean(merge, diags));
	ck_assert_int_eq(evc_merge_output(merge, 0, 0)->count->errnum, EBUSY);
	ck_assert_int_eq(evc_merge_output(merge, 0, 1)->count->errnum, 0);
	evc_merge_free(merge);
}

TEST(places_are_matched_and_sorted)
{
	static const int cpus[] = { 7, 2, 7, 4 };
	struct evc_merge *merge = new_merge();

	FOR_ARRAY(cpu, cpus)
		add_at(merge, &(struct evc_place){ -1, -1, -1, *cpu, -1, .thread_name = NULL }, 1,
		       COUNT(5, 0), NULL);
	assert_ok(evc_merge_total(merge, NULL, false, diags));
	ck_assert_int_eq(evc_merge_place(merge, 0)->cpu, 2);
	ck_assert_int_eq(evc_merge_place(merge, 1)->cpu, 4);
	ck_assert_uint_eq(evc_merge_output(merge, 2, 0)->count->scaled, 10);
	ck_assert_ptr_null(evc_merge_place(merge, 3));
	evc_merge_free(merge);
}
