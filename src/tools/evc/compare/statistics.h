/* SPDX-License-Identifier: MIT */
/* The arithmetic of a comparison. It needs no libm, which would slow every start of evc. */
#ifndef COMPARE_STATISTICS_H
#define COMPARE_STATISTICS_H

#include <stdbool.h>
#include <stddef.h>

#define TABLE_ALPHA 0.05 /* the chance of any false verdict in a table */

struct sample {
	double *values;
	size_t count;
};

struct summary {
	double mean, stddev, median, min, max;
	size_t outliers; /* beyond Tukey's outer fences, and over 1% from the median */
};

/* `sample` is not empty. `scratch` has room for as many values. */
struct summary summarize(struct sample sample, double *scratch);

/* The t that Student's distribution exceeds, either way, with probability `alpha`, up to 0.3. */
double student_critical(double alpha, size_t degrees);

enum verdict {
	VERDICT_UNCLEAR,
	VERDICT_MORE,
	VERDICT_LESS,
};

/* Fractions of the first mean. They are infinite where that mean may be 0. */
struct change {
	double estimate, low, high;
	enum verdict verdict;
};

struct test_design {
	size_t rows;	/* that share TABLE_ALPHA */
	bool is_paired; /* values of one index are of one round */
	double step;	/* the least by which two values can differ, or 0 */
};

struct change estimate_change(struct sample before, struct sample after, struct test_design design);

#endif
