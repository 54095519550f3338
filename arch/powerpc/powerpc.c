// SPDX-License-Identifier: MIT
#include "arch.h"

/* From "2.2 (pvr 004e 1202)" to 0x004e1202. */
static const char *identify(const struct reader *machine, int cpu)
{
	const char *info = machine->read(machine->context, "/proc/cpuinfo");
	const char *pvr = strstr(arch_field(machine, info, "revision") ?: "", "(pvr ");

	(void)cpu;
	if (!pvr || strlen(pvr) < strlen("(pvr 004e 1202"))
		return NULL;
	return arena_printf(machine->arena, "0x%.4s%.4s", pvr + 5, pvr + 10);
}

static const struct known_pmu pmus[] = {
	{ "hv_24x7 hv_gpci vpa_pmu vpa_dtl", "a PMU of POWER's hypervisor", COUNTING_PMU, NULL },
	{ "core_imc thread_imc trace_imc nest_*_imc", "the in-memory counters of POWER",
	  COUNTING_PMU, NULL },
	{ 0 },
};

const struct arch arch_powerpc = {
	.name = "powerpc",
	.machines = "ppc*",
	.identify = identify,
	.identity_files = { { "/proc/cpuinfo", "cpu|revision" } },
	.pmus = pmus,
	.exec_breakpoint_length = 8,
	.user_registers = 0x1fffffffffff,
};
