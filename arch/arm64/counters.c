// SPDX-License-Identifier: MIT
/* The counters of Arm's PMUs, and their constraints. */
#include "counters.h"

#define CPU_CYCLES 0x11
#define TRM "Arm's Technical Reference Manual for the core"

/* Before PMUv3p5, a general counter has 32 bits. */
#define NARROW                                                                                 \
	"cortex-a3[45] cortex-a5[35] cortex-a57-a72 cortex-a65-e1 cortex-a7[35678] cortex-x1 " \
	"neoverse-n1 neoverse-v1"

static const struct counter_rule rules[] = {
	{ { 0xffff, CPU_CYCLES }, MAY_USE, ANY_GENERAL | FIXED(0) },
	{ { 1, 1, .word = CONFIG1 }, TAKES_PAIR, .models = NARROW }, /* the term `long` */
	{ { 0 } },
};

/* Later cores are built with 6 general counters or with 20, and sysfs does not tell which. */
const struct counter_design arm64_counters[] = {
	{ "core", NARROW " cortex-a510 neoverse-n2-v2", TRM, 6, 1, .cycles = CPU_CYCLES,
	  .rules = rules },
	{ "core", "a64fx", "Fujitsu's A64FX Microarchitecture Manual", 8, 1, .cycles = CPU_CYCLES,
	  .rules = rules },
	{ "core", NULL, .cycles = CPU_CYCLES, .rules = rules },
	{ "arm_dsu_*", "neoverse-n1 cortex-a55 cortex-a7[5678]",
	  "Arm's Technical Reference Manual for the DynamIQ Shared Unit", 6, 1, .rules = rules },
	{ 0 },
};
