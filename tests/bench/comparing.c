// SPDX-License-Identifier: MIT
/* What a run costs evc compare. Both tools run `true` as often, so the rest of the time is theirs.
 */
#include "bench.h"

#define RUNS "500"

static const char *const evc[] = { EVC, "compare", "-r", RUNS, "true", 0 };
static const char *const hyperfine[] = {
	"hyperfine", "-N", "--style", "none", "-r", RUNS, "true", 0
};

/* clang-format off */
const struct row comparing_rows[] = {
	{ "compare, " RUNS " runs", "ms", 11, { 0, command_ms, evc }, { "hyperfine -N", command_ms, hyperfine }, 1, 0 },
	{ 0 },
};
/* clang-format on */
