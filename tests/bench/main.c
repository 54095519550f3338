// SPDX-License-Identifier: MIT
/* usage: bench [WORD]. Exits with 1 if a row misses its target. */
#include "bench.h"

#include <err.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/wait.h>
#include <unistd.h>

static const struct row *const tables[] = { encoding_rows,  startup_rows, scaling_rows,
					    counting_rows,  name_rows,	  decoding_rows,
					    memory_rows,    spe_rows,	  metric_rows,
					    comparing_rows, NULL };

static int ascending(const void *a, const void *b)
{
	double x = *(const double *)a, y = *(const double *)b;

	return (x > y) - (x < y);
}

static double median(double *samples, int count)
{
	qsort(samples, count, sizeof(*samples), ascending);
	return samples[count / 2];
}

static double sample(const struct side *side)
{
	return side->measure(side->input);
}

static bool report(const struct row *row, double evc, double peer)
{
	bool met = (!row->most_ratio || evc <= row->most_ratio * peer) &&
		   (!row->most || evc <= row->most);

	printf("%-30s %10.2f %10.2f %-4s %-12s %6.2f", row->name, evc, peer, row->unit,
	       row->peer.name, evc / peer);
	if (row->most_ratio)
		printf("  ratio <= %.3g", row->most_ratio);
	if (row->most)
		printf("  <= %g %s", row->most, row->unit);
	puts(!row->most_ratio && !row->most ? "" : met ? ": met" : ": MISSED");
	return met;
}

/* Processes that take turns tend to get a CPU each, and a virtual machine's CPUs differ in speed.
 */
static void stay_on_this_cpu(void)
{
	cpu_set_t one;

	CPU_ZERO(&one);
	CPU_SET(sched_getcpu(), &one);
	if (sched_setaffinity(0, sizeof(one), &one) != 0)
		err(1, "sched_setaffinity");
}

/* The two take turns, so that whatever else the machine does falls on both alike. */
static bool measure(const struct row *row)
{
	double *evc = calloc(2 * (size_t)row->samples, sizeof(*evc)), *peer;
	bool met;

	if (!evc)
		err(1, "calloc");
	peer = evc + row->samples;
	if (!row->on_any_cpu)
		stay_on_this_cpu();
	for (int i = 0; i < row->samples; i++) {
		evc[i] = sample(&row->evc);
		peer[i] = sample(&row->peer);
	}
	met = report(row, median(evc, row->samples), median(peer, row->samples));
	free(evc);
	return met;
}

/* As root, perf mounts tracefs wherever it finds none. */
static void keep_mounts_private(void)
{
	if (geteuid() == 0 &&
	    (unshare(CLONE_NEWNS) || mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL)))
		err(1, "cannot make a mount namespace");
}

/* In a process of its own, so that no row inherits another's heap or caches. */
static bool measure_apart(const struct row *row)
{
	pid_t child;
	int status;

	fflush(stdout);
	child = fork();
	if (child == 0)
		exit(!measure(row));
	return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

int main(int argc, char **argv)
{
	const char *word = argc > 1 ? argv[1] : "";
	int rows = 0, missed = 0;

	keep_mounts_private();
	printf("%-30s %10s %10s %-4s %-12s %6s  %s\n", "median", "evc", "peer", "", "", "ratio",
	       "target");
	for (const struct row *const *table = tables; *table; table++) {
		for (const struct row *row = *table; row->name; row++) {
			if (!strstr(row->name, word))
				continue;
			rows++;
			missed += !measure_apart(row);
		}
	}
	if (!rows)
		errx(2, "no row has '%s' in its name", word);
	return missed != 0;
}
