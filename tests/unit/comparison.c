// SPDX-License-Identifier: MIT
/* The statistics of evc compare: against SciPy's answers, and in seeded simulations. */
#include "dice.h"
#include "statistics.h"
#include "suite.h"

#include <math.h>
#include <stdio.h>

#define SAMPLE(...) \
	((struct sample){ (double[]){ __VA_ARGS__ }, ARRAY_SIZE(((double[]){ __VA_ARGS__ })) })
#define BEFORE SAMPLE(10.2, 9.8, 11.5, 10.1, 9.9, 10.4, 14, 10.0)
#define ROWS 6
#define MOST_ROUNDS 40
#define TABLES 2000

static const struct test_design paired = { ROWS, true, 0 }, counts = { ROWS, true, 1 };

/* scipy.stats.t.isf(alpha / 2, degrees) */
static const struct {
	double alpha;
	size_t degrees;
	double t;
} criticals[] = {
	{ 0.05, 1, 12.70620474 },	 { 0.05, 2, 4.30265273 },
	{ 0.05, 9, 2.262157163 },	 { 0.05 / 6, 4, 4.851008443 },
	{ 0.05 / 8, 9, 3.546508498 },	 { 0.05 / 40, 29, 3.575285712 },
	{ 0.05 / 1000, 3, 35.29791937 }, { 0.05 / 6, 1500, 2.641761898 },
};

TEST_EACH(has_students_critical_values, criticals)
{
	ck_assert_double_eq_tol(student_critical(criticals[i].alpha, criticals[i].degrees),
				criticals[i].t, 1e-6);
}

TEST(summarizes_as_numpy_does)
{
	struct summary summary = summarize(BEFORE, (double[8]){ 0 });

	ck_assert_double_eq_tol(summary.mean, 10.7375, 1e-9);
	ck_assert_double_eq_tol(summary.stddev, 1.422209046, 1e-9);
	ck_assert_double_eq_tol(summary.median, 10.15, 1e-9);
	ck_assert(summary.min == 9.8 && summary.max == 14 && summary.outliers == 1);
}

static void assert_change(struct change change, double estimate, double low, double high,
			  enum verdict verdict)
{
	ck_assert_double_eq_tol(change.estimate, estimate, 1e-7);
	ck_assert_double_eq_tol(change.low, low, 1e-7);
	ck_assert_double_eq_tol(change.high, high, 1e-7);
	ck_assert_int_eq(change.verdict, verdict);
}

/* The ends are the x at which scipy.stats.ttest_rel(after, (1 + x) * before) has p = 0.05 / 6. */
TEST(pairs_rounds_as_scipy_does)
{
	assert_change(estimate_change(BEFORE, SAMPLE(11.1, 10.9, 12.9, 11, 10.6, 11.8, 15.2, 11.3),
				      paired),
		      0.103608847, 0.074398625, 0.135310199, VERDICT_MORE);
}

/* The same with the statistic of ttest_ind(equal_var=False), and 5 degrees of freedom. */
TEST(compares_with_a_baseline_as_scipy_does)
{
	assert_change(estimate_change(BEFORE, SAMPLE(11.1, 10.9, 12.9, 11, 10.6, 11.8),
				      (struct test_design){ .rows = ROWS }),
		      0.060147458, -0.154698853, 0.361133661, VERDICT_UNCLEAR);
}

TEST(handles_counts_that_never_vary)
{
	struct sample fifty = SAMPLE(50, 50, 50, 50, 50, 50, 50, 50, 50, 50);
	struct sample none = SAMPLE(0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

	assert_change(estimate_change(fifty, fifty, counts), 0, 0, 0, VERDICT_UNCLEAR);
	assert_change(estimate_change(none, none, counts), 0, 0, 0, VERDICT_UNCLEAR);
	assert_change(estimate_change(fifty, none, counts), -1, -1, -1, VERDICT_LESS);
	assert_change(
		estimate_change(fifty, SAMPLE(51, 51, 51, 51, 51, 51, 51, 51, 51, 51), counts),
		0.02, 0.02, 0.02, VERDICT_MORE);
	ck_assert(estimate_change(none, fifty, counts).low == INFINITY);
}

TEST(a_few_runs_may_agree_by_luck)
{
	struct sample fifty = SAMPLE(50, 50, 50);

	ck_assert_int_eq(estimate_change(fifty, SAMPLE(51, 51, 51), counts).verdict,
			 VERDICT_UNCLEAR);
	ck_assert_int_eq(estimate_change(fifty, SAMPLE(60, 60, 60), counts).verdict, VERDICT_MORE);
	ck_assert_int_eq(estimate_change(SAMPLE(1), SAMPLE(99), counts).verdict, VERDICT_UNCLEAR);
}

TEST(a_mean_that_may_be_zero_leaves_the_interval_open)
{
	struct change change =
		estimate_change(SAMPLE(0, 0, 1, 0, 0), SAMPLE(100, 101, 99, 100, 100), counts);

	ck_assert(change.verdict == VERDICT_MORE && change.high == INFINITY);
	ck_assert(change.low > 0 && change.low < change.estimate);
	change = estimate_change(SAMPLE(0, 4, 4, 0, 4), SAMPLE(0, 0, 0, 4, 0), paired);
	ck_assert(change.low == -1 && change.high == INFINITY);
}

static double uniform(uint64_t *dice)
{
	return ((double)(roll(dice) >> 11) + 0.5) / 0x1p53;
}

/* Each row has noise of its own kind: exponential, a heavy tail, or rare stalls. */
static double noise(uint64_t *dice, int row)
{
	double u = uniform(dice);

	if (row % 3 == 0)
		return -0.02 * log(u);
	return row % 3 == 1 ? 0.02 / sqrt(u) : 0.02 * uniform(dice) + (u < 0.05);
}

/* The machine slows by 1% with each run, and wanders too. The first row is scaled by `factor`. */
static bool table_has_verdict(uint64_t *dice, size_t rounds, double factor)
{
	double values[ROWS][2][MOST_ROUNDS], drift = 1;
	bool has_verdict = false;

	for (size_t run = 0, first = 0; run < 2 * rounds; run++) {
		size_t command = run % 2 ? !first : (first = roll_below(dice, 2));

		drift *= 1 + 0.02 * uniform(dice);
		for (int row = 0; row < ROWS; row++)
			values[row][command][run / 2] =
				drift * (1 + noise(dice, row)) * (command && !row ? factor : 1);
	}
	for (int row = 0; row < ROWS; row++)
		has_verdict |= estimate_change((struct sample){ values[row][0], rounds },
					       (struct sample){ values[row][1], rounds }, paired)
				       .verdict != VERDICT_UNCLEAR;
	return has_verdict;
}

static double share_with_verdict(size_t rounds, double factor)
{
	uint64_t dice = rounds;
	double found = 0;

	for (int table = 0; table < TABLES; table++)
		found += table_has_verdict(&dice, rounds, factor);
	printf("%zu rounds, factor %g: %.1f%% have a verdict\n", rounds, factor,
	       100 * found / TABLES);
	return found / TABLES;
}

static const size_t round_counts[] = { 2, 3, 5, 10, MOST_ROUNDS };

TEST_EACH(equal_commands_seldom_get_a_verdict, round_counts)
{
	ck_assert_double_le(share_with_verdict(round_counts[i], 1), TABLE_ALPHA);
}

TEST(a_real_change_is_found)
{
	ck_assert_double_ge(share_with_verdict(20, 1.05), 0.95);
}
