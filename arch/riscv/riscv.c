// SPDX-License-Identifier: MIT
#include "arch.h"

static const char *identify(const struct reader *machine, int cpu)
{
	const char *info = machine->read(machine->context, "/proc/cpuinfo");
	const char *vendor = arch_field(machine, info, "mvendorid");
	const char *design = arch_field(machine, info, "marchid");
	const char *revision = arch_field(machine, info, "mimpid");

	(void)cpu;
	if (!vendor || !design || !revision)
		return NULL;
	return arena_printf(machine->arena, "%s-%s-%s", vendor, design, revision);
}

const struct arch arch_riscv = {
	.name = "riscv",
	.machines = "riscv*",
	.identify = identify,
	.identity_files = { { "/proc/cpuinfo", "mvendorid|marchid|mimpid|uarch" } },
	.pmus = (const struct known_pmu[]){ { 0 } },
	.exec_breakpoint_length = 8,
	.user_registers = 0xffffffff,
};
