// SPDX-License-Identifier: MIT
/* Fieller's interval for a ratio of means, with Student's t and Bonferroni's correction. */
#include "statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* More would narrow an interval by about a thousandth, and take longer to work out. */
#define MOST_DEGREES 2000

/* Summing distances from the first value keeps the mean of a constant exact. */
static double mean_of(struct sample sample)
{
	double sum = 0;

	for (size_t i = 0; i < sample.count; i++)
		sum += sample.values[i] - sample.values[0];
	return sample.values[0] + sum / (double)sample.count;
}

static double variance_of(struct sample sample)
{
	double mean = mean_of(sample), sum = 0;

	for (size_t i = 0; i < sample.count; i++)
		sum += (sample.values[i] - mean) * (sample.values[i] - mean);
	return sum / (double)(sample.count - 1);
}

static int ascending(const void *a, const void *b)
{
	double x = *(const double *)a, y = *(const double *)b;

	return (x > y) - (x < y);
}

static double quantile(const double *sorted, size_t count, double share)
{
	double position = share * (double)(count - 1);
	size_t below = (size_t)position, above = MIN(below + 1, count - 1);

	return sorted[below] + (position - (double)below) * (sorted[above] - sorted[below]);
}

struct summary summarize(struct sample sample, double *scratch)
{
	struct summary summary = { .mean = mean_of(sample), .stddev = sqrt(variance_of(sample)) };
	double lower, upper, reach;

	memcpy(scratch, sample.values, sample.count * sizeof(*scratch));
	qsort(scratch, sample.count, sizeof(*scratch), ascending);
	summary.min = scratch[0];
	summary.max = scratch[sample.count - 1];
	summary.median = quantile(scratch, sample.count, 0.5);
	lower = quantile(scratch, sample.count, 0.25);
	upper = quantile(scratch, sample.count, 0.75);
	reach = MAX(3 * (upper - lower), fabs(summary.median) / 100);
	for (size_t i = 0; reach > 0 && i < sample.count; i++)
		summary.outliers += scratch[i] < lower - reach || scratch[i] > upper + reach;
	return summary;
}

/* Both tails: the terms that the finite sums of Abramowitz and Stegun 26.7.3 and 4 leave out. */
static double student_tails(double t, size_t degrees)
{
	double cos2 = (double)degrees / ((double)degrees + t * t), sum = 0;
	double term = degrees % 2 ? M_2_PI * sqrt(cos2) : 1;

	for (size_t k = degrees % 2; term > sum * 1e-14; k += 2) {
		if (k >= degrees)
			sum += term;
		term *= cos2 * (double)(k + 1) / (double)(k + 2);
	}
	return sqrt(1 - cos2) * sum;
}

double student_critical(double alpha, size_t degrees)
{
	double low = 1, high = 2;

	degrees = MIN(degrees, MOST_DEGREES);
	while (student_tails(high, degrees) > alpha) {
		low = high;
		high *= 2;
	}
	while (high - low > 1e-9 * high) {
		double middle = (low + high) / 2;

		*(student_tails(middle, degrees) > alpha ? &low : &high) = middle;
	}
	return high;
}

/* The first mean and the difference of the means, with the variances and covariance of the two. */
struct run_moments {
	double base, difference;
	double base_variance, difference_variance, covariance;
};

static struct run_moments moments_of(struct sample before, struct sample after, bool is_paired)
{
	struct run_moments m = { .base = mean_of(before) };
	double count = (double)before.count;

	m.difference = mean_of(after) - m.base;
	m.base_variance = variance_of(before) / count;
	if (!is_paired) {
		m.difference_variance = m.base_variance + variance_of(after) / (double)after.count;
		m.covariance = -m.base_variance;
		return m;
	}
	for (size_t i = 0; i < before.count; i++) {
		double residual = after.values[i] - before.values[i] - m.difference;

		m.difference_variance += residual * residual / (count * (count - 1));
		m.covariance += residual * (before.values[i] - m.base) / (count * (count - 1));
	}
	return m;
}

/* Whether chance could give so many differences the same sign, more often than `alpha`. */
static bool signs_prove_nothing(size_t count, double alpha)
{
	return count < 64 && alpha * (double)(1ULL << (count - 1)) < 1;
}

/* The changes x for which (difference - x |base|)^2 is within t^2 times its variance. */
static void solve_fieller(const struct run_moments *m, double t, struct change *change)
{
	double x = change->estimate, covariance = m->base < 0 ? -m->covariance : m->covariance;
	/* About the estimate, the condition is a y^2 - 2 b y - c <= 0, and loses no precision. */
	double a = m->base * m->base - t * t * m->base_variance;
	double b = t * t * (x * m->base_variance - covariance);
	double c = t * t * (m->difference_variance - 2 * x * covariance + x * x * m->base_variance);
	double root = sqrt(b * b + a * MAX(c, 0));

	if (a > 0) {
		change->low = x + (b - root) / a;
		change->high = x + (b + root) / a;
	} else if (m->base > 0 && x + (b + root) / a < -1) {
		/* The solutions are two rays, and the lower needs a negative count. */
		change->low = x + (b - root) / a;
	}
}

static bool has_negative(struct sample sample)
{
	for (size_t i = 0; i < sample.count; i++)
		if (sample.values[i] < 0)
			return true;
	return false;
}

struct change estimate_change(struct sample before, struct sample after, struct test_design design)
{
	size_t count = MIN(before.count, after.count);
	struct run_moments m = moments_of(before, after, design.is_paired);
	struct change change = { m.difference ? m.difference / fabs(m.base) : 0, -INFINITY,
				 INFINITY, VERDICT_UNCLEAR };
	double alpha = TABLE_ALPHA / (double)design.rows, t;

	if (count < 2)
		return change;
	if (!m.difference && !m.difference_variance && !m.base_variance)
		return (struct change){ 0 };
	t = student_critical(alpha, count - 1);
	/* A few runs may agree by luck, so they vary at least as two rounded numbers would. */
	if (signs_prove_nothing(count, alpha))
		m.difference_variance =
			MAX(m.difference_variance, design.step * design.step / 6 / (double)count);
	if (m.base)
		solve_fieller(&m, t, &change);
	else if (m.difference * m.difference > t * t * m.difference_variance)
		change.low = change.high = change.estimate;
	if (!has_negative(before) && !has_negative(after))
		change.low = MAX(change.low, -1);
	if (change.low > 0 || change.high < 0)
		change.verdict = change.low > 0 ? VERDICT_MORE : VERDICT_LESS;
	return change;
}
