// SPDX-License-Identifier: MIT
/* Reporting on a million records of Arm's SPE, of 1,000 instructions and 1,000 pages. */
#include "bench.h"

#include <stdlib.h>
#include <unistd.h>

static const char data[] = PROGRAMS "/bench-spe.data", maker[] = PROGRAMS "/spe-recording";

static void remove_data(void)
{
	unlink(data);
}

static double on_recording(const void *argv)
{
	static const char *const make[] = { maker, "0x410fd0c0", "1000000", data, 0 };
	static bool recorded;

	if (!recorded) {
		atexit(remove_data);
		command_ms(make);
	}
	recorded = true;
	return command_ms(argv);
}

/* By default perf makes a sample for each of a record's events, and takes several times longer. */
static const char *const evc[] = { EVC, "mem", "-i", data, 0 };
static const char *const perf[] = { "perf", "report", "--stdio", "--itrace=M", "-i", data, 0 };

/* clang-format off */
const struct row spe_rows[] = {
	{ "mem -i, a million SPE records", "ms", 5, { 0, on_recording, evc }, { "perf report", on_recording, perf }, 0.2, 0 },
	{ 0 },
};
/* clang-format on */
