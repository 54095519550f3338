// SPDX-License-Identifier: MIT
#include "run_times.h"

#include <stdlib.h>
#include <sys/param.h>

#define WIDTH 17
#define MARKS_PER_WHOLE 20 /* a mark for each 5% of its own time that a run is off the mean */
#define MOST_MARKS 200

bool shows_run_times;

static double *seconds;
static size_t count;

void run_times_add(uint64_t nanoseconds)
{
	if (!shows_run_times)
		return;
	if (!(count & (count - 1)))
		seconds = must(reallocarray(seconds, 2 * count + 1, sizeof(*seconds)));
	seconds[count++] = (double)nanoseconds / 1e9;
}

static void print_run(FILE *out, double run, double mean, int decimals)
{
	double off = run > 0 ? (MAX(run, mean) - MIN(run, mean)) / run : 0;

	fprintf(out, " %*.*f (%+.*f) ", WIDTH, decimals, run, decimals, run - mean);
	for (int marks = (int)MIN(1 + off * MARKS_PER_WHOLE, MOST_MARKS); marks; marks--)
		fputc('#', out);
	fputc('\n', out);
}

void run_times_print(FILE *out, const struct report *report, int decimals)
{
	double mean = (double)report->times.elapsed / 1e9;
	int indent;

	if (!count || report->interval)
		return;
	indent = 1 + MAX(WIDTH - snprintf(NULL, 0, "%.*f", decimals, mean), 0);
	fprintf(out, "%*s# Table of individual measurements:\n", indent, "");
	for (size_t i = 0; i < count; i++)
		print_run(out, seconds[i], mean, decimals);
	fprintf(out, "\n%*s# Final result:\n", indent, "");
}
