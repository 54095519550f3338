// SPDX-License-Identifier: MIT
/* Reporting on a million samples, of 1,000 instructions and 1,000 or a million pages. */
#include "bench.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define DATA PROGRAMS "/bench.data"
#define KEYS 1000

/* Each instruction has a page and a latency of its own, and one of four levels. */
static void record(int samples, int pages)
{
	static const char *const sources[] = { "0x268100142", "0x668800842", "0x1a68101042",
					       "0x3c68080042" };
	FILE *lines = popen("'" PROGRAMS "/recording' '" DATA "'", "w"); /* NOLINT(cert-env33-c) */

	if (!lines)
		err(1, "popen");
	fputs("code 1 0x400000 0x10000 0 " PROGRAMS "/workload\n"
	      "data 1 0x10000000 0x100000000 0 [heap]\n",
	      lines);
	for (int i = 0; i < samples; i++) {
		int key = i % KEYS * 389 % KEYS;
		long long page = i * 389LL % pages;

		fprintf(lines, "sample 1 1 %d %lld %d %s\n", 0x401000 + key,
			0x10000000 + page * 4096, 30 + key, sources[key % 4]);
	}
	if (pclose(lines))
		errx(1, "cannot make %s", DATA);
}

struct run {
	int samples, pages;
	double (*measure)(const void *argv);
	const char *const *argv;
};

static void remove_data(void)
{
	unlink(DATA);
}

static double on_recording(const void *input)
{
	static const struct run *recorded;
	const struct run *run = input;

	if (!recorded)
		atexit(remove_data);
	if (!recorded || recorded->samples != run->samples || recorded->pages != run->pages)
		record(run->samples, run->pages);
	recorded = run;
	return run->measure(run->argv);
}

static const char data[] = DATA;
static const char *const evc[] = { EVC, "mem", "-i", data, 0 };
static const char *const perf[] = { "perf", "report", "--stdio", "-i", data, 0 };
static const struct run evc_time = { 1000000, KEYS, command_ms, evc },
			perf_time = { 1000000, KEYS, command_ms, perf },
			evc_pages = { 1000000, 1000000, command_ms, evc },
			perf_pages = { 1000000, 1000000, command_ms, perf },
			evc_many = { 1000000, KEYS, command_mib, evc },
			evc_fewer = { 100000, KEYS, command_mib, evc };

/* clang-format off */
const struct row memory_rows[] = {
	{ "mem -i, a million samples", "ms", 21, { 0, on_recording, &evc_time }, { "perf report", on_recording, &perf_time }, 0.2, 0 },
	{ "mem -i, a million pages", "ms", 11, { 0, on_recording, &evc_pages }, { "perf report", on_recording, &perf_pages }, 0.33, 0 },
	{ "mem -i, memory", "MiB", 3, { 0, on_recording, &evc_many }, { "a tenth", on_recording, &evc_fewer }, 1.1, 0 },
	{ 0 },
};
/* clang-format on */
