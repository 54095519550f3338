// SPDX-License-Identifier: MIT
/* Ten times the events, PMUs or CPUs, beside evc itself. */
#include "bench.h"

#define SCALE(what, count, unit) \
	((const char *const[]){ (PROGRAMS "/scale"), what, count, unit, 0 })

/* clang-format off */
#define TENFOLD(name, what, count, unit, samples) \
	{ name, unit, samples, { 0, command_says, SCALE(what, (count "0"), unit) }, { "a tenth", command_says, SCALE(what, count, unit) }, 12, 0 }

const struct row scaling_rows[] = {
	TENFOLD("scale to 10,000 events", "events", "1000", "ms", 31),
	TENFOLD("scale to 10,000 events", "events", "1000", "MiB", 3),
	TENFOLD("scale to 2,000 PMUs", "pmus", "200", "ms", 31),
	TENFOLD("scale to 2,000 PMUs", "pmus", "200", "MiB", 3),
	TENFOLD("scale to 4,000 CPUs", "cpus", "400", "ms", 31),
	TENFOLD("scale to 4,000 CPUs", "cpus", "400", "MiB", 3),
	{ 0 },
};
/* clang-format on */
