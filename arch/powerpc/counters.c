// SPDX-License-Identifier: MIT
/* The counter constraints of Linux 6.12 for a task's events, as in arch/powerpc/perf. */
#include "counters.h"

#define PMC(n) ((n) <= 4 ? BIT((n)-1) : FIXED(((n) + 1) % 2))

/* clang-format off */
#define CODE(code) { UINT64_MAX, code }
#define FIELD_SAYS(n) { { 0xf0000, (n) << 16 }, MAY_USE, PMC(n) }
#define UNITS(first, last) { 0xf000, (first) << 12, (last) << 12 }

/* Two codes of one event, of which the kernel takes whichever has a free counter. */
#define EITHER(a, b, models)                                           \
	{ CODE(a), MAY_USE, PMC((a) >> 16) | PMC((b) >> 16), models }, \
	{ CODE(b), MAY_USE, PMC((a) >> 16) | PMC((b) >> 16), models }
/* clang-format on */

static const struct counter_rule rules[] = {
	FIELD_SAYS(1),
	FIELD_SAYS(2),
	FIELD_SAYS(3),
	FIELD_SAYS(4),
	FIELD_SAYS(5),
	FIELD_SAYS(6),
	/* A task runs only with the run latch set, so its cycles are run cycles. */
	{ CODE(0x0001e), MAY_USE, ANY_GENERAL | PMC(6) },
	{ CODE(0x600f4), MAY_USE, ANY_GENERAL | PMC(6) },
	{ CODE(0x200f4), MAY_USE, ANY_GENERAL | PMC(6), "power[89]" },
	{ CODE(0x00002), MAY_USE, ANY_GENERAL | PMC(5) },
	{ CODE(0x500fa), MAY_USE, ANY_GENERAL | PMC(5) },
	{ CODE(0x400fa), MAY_USE, ANY_GENERAL | PMC(5), "power[89]" },
	EITHER(0x20036, 0x40036, "power[89]"),
	EITHER(0x200f2, 0x300f2, "power[89]"),
	EITHER(0x3e054, 0x400f0, "power[89]"),
	EITHER(0x10134, 0x301e2, "power8"),
	EITHER(0x10138, 0x40138, "power8"),
	EITHER(0x18082, 0x3e05e, "power8"),
	EITHER(0x1d14e, 0x401e8, "power8"),
	EITHER(0x1e054, 0x4000a, "power8"),
	EITHER(0x2013c, 0x3012e, "power8"),
	{ { 0 } },
};

static const struct shared_register sampling = { "sampling mode", 1 },
				    threshold = { "threshold", 1 },
				    qualifier = { "L1 qualifier", 1 }, bus = { "L2 and L3 bus", 1 },
				    scope = { "radix scope", 1 };

static const struct register_claim claims[] = {
	{ { 0x100, 0x100 }, &sampling, CONFIG, 0x1f000000 }, /* marked events */
	{ { 0xe0000000, 0x20000000, 0xe0000000 },
	  &threshold,
	  CONFIG,
	  0x3ffffe0000000,
	  false,
	  "power[89]" },
	{ { 0xe0000000, 0x20000000, 0xe0000000 }, &threshold, CONFIG, 0xffe0000000 },
	{ UNITS(6, 9), &bus, CONFIG, 0xff, false, "power9" },
	{ UNITS(6, 6), &bus, CONFIG, 0x1f0000000000, false, "power10" },
	{ UNITS(0, 5), &qualifier, CONFIG, 0x300000, false, "power9 power10" },
	{ UNITS(10, 15), &qualifier, CONFIG, 0x300000, false, "power9 power10" },
	{ { 0, 0 }, &scope, CONFIG, 0x200, false, "power10" },
	{ { 0 } },
};

const struct counter_design powerpc_counters[] = {
	{ "core", "power8 power9 power10", "the Power ISA, Book III", 4, 2, .cycles = 0x1e,
	  .numbers = "PMC", .rules = rules, .claims = claims },
	{ "core_imc thread_imc nest_*_imc hv_24x7 hv_gpci", NULL, "counters in memory",
	  .unlimited = true },
	{ 0 },
};
