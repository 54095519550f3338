// SPDX-License-Identifier: MIT
/* Describes RISC-V: how to identify a CPU. */
#include "arch.h"

static const char *identify(const struct machine_reader *machine, int cpu)
{
	const char *info = machine->read(machine->context, CPUINFO);
	const char *vendor = arch_field(machine, info, "mvendorid");
	const char *design = arch_field(machine, info, "marchid");
	const char *revision = arch_field(machine, info, "mimpid");

	(void)cpu;
	if (!vendor || !design || !revision)
		return NULL;
	return arena_printf(machine->arena, "%s-%s-%s", vendor, design, revision);
}

static const char *identity_lines(struct arena *arena, const char *const *words, int cpu)
{
	if (cpu)
		return "";
	return arena_printf(arena,
			    CPUINFO ":mvendorid\t: %s\n" CPUINFO ":marchid\t\t: %s\n" CPUINFO
				    ":mimpid\t\t: %s\n",
			    words[0], words[1], words[2]);
}

static void find_facts(const struct cpu_id_query *query)
{
	query->add_fact(query, CPUINFO, "mvendorid", query->words.at[0]);
	query->add_fact(query, CPUINFO, "marchid", query->words.at[1]);
	query->add_fact(query, CPUINFO, "mimpid", query->words.at[2]);
}

const struct arch arch_riscv = {
	.name = "riscv",
	.machines = "riscv*",
	.identify = identify,
	.identity_lines = identity_lines,
	.cpus = riscv_cpus,
	.identity_files = { { CPUINFO, "mvendorid|marchid|mimpid|uarch" } },
	.cpu_id = { "0x*-*", 3, find_facts },
	.pmus = (const struct known_pmu[]){ { 0 } },
	.exec_breakpoint_length = 8,
	.user_registers = 0xffffffff,
};
