// SPDX-License-Identifier: MIT
/* The counters of IBM Z's PMUs. */
#include "counters.h"

/* An event's number is that of its counter, and all counter sets can run at once. */
const struct counter_design s390_counters[] = {
	{ "cpum_cf", NULL, "the counter sets of IBM's CPU-Measurement Facilities, SA23-2260",
	  .unlimited = true },
	{ "pai_crypto pai_ext", NULL, "counters in memory", .unlimited = true },
	{ 0 },
};
