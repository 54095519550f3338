// SPDX-License-Identifier: MIT
/* Standing in for perf. */
#include "cli.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool acts_as_perf(void)
{
	const char *asked = getenv("EVC_PERF");

	return strcmp(program_invocation_short_name, "perf") == 0 ||
	       (asked && strcmp(asked, "1") == 0);
}
