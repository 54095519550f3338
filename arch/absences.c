// SPDX-License-Identifier: MIT
#include "absences.h"

#define HIDDEN ", and most hypervisors hide it"
#define RAPL "the CPU does not meter that domain; "

const struct optional_name optional_events[] = {
	{ &arch_x86, "msr", "aperf mperf",
	  "the CPU does not offer that register, as is usual in a virtual machine" },
	{ &arch_x86, "msr", "pperf", "only Intel has that register, since Skylake" HIDDEN },
	{ &arch_x86, "msr", "smi cpu_thermal_margin", "only Intel has that register" HIDDEN },
	{ &arch_x86, "msr", "irperf", "only AMD has that register, since Zen" HIDDEN },
	{ &arch_x86, "msr", "ptsc", "only AMD's families 15h and 16h have that register" },
	{ &arch_x86, "power", "energy-pkg", RAPL "a hypervisor may hide it" },
	{ &arch_x86, "power", "energy-cores energy-gpu", RAPL "Intel's client CPUs do" },
	{ &arch_x86, "power", "energy-ram", RAPL "most of Intel's do" },
	{ &arch_x86, "power", "energy-psys",
	  RAPL "Intel's can since Skylake, if the board is wired for it" },
	{ &arch_x86, "power_core", "energy-core",
	  "only AMD meters each core, and Linux shows that since 6.14" },
	{ &arch_x86, "cstate_core", "c[1367]-residency",
	  "each Intel model counts only some idle states" },
	{ &arch_x86, "cstate_pkg", "c[236789]-residency c10-residency",
	  "each Intel model counts only some idle states" },
	{ &arch_x86, "cstate_module", "c6-residency",
	  "only Intel's servers with E-cores count it" },
	{ 0 },
};

const struct optional_name optional_terms[] = {
	{ &arch_x86, "cpu cpu_*", "any", "which went out with Ice Lake" },
	{ &arch_x86, "cpu cpu_*", "in_tx in_tx_cp", "for CPUs with TSX turned on" },
	{ &arch_x86, "cpu cpu_*", "ldlat", "for CPUs with PEBS" },
	{ &arch_x86, "cpu cpu_*", "frontend", "for P-cores since Skylake" },
	{ 0 },
};

const struct equivalent_pmus equivalent_pmus[] = {
	{ "memory controllers", "uncore_imc uncore_imc_free_running amd_umc" },
	{ "last-level cache", "uncore_cha uncore_cbox amd_l3" },
	{ 0 },
};

const struct term_owner term_owners[] = {
	{ "intel-*", "an Intel term" },
	{ "amd-*", "an AMD term" },
	{ "arm64-*", "an Arm term" },
	{ "power*", "a POWER term" },
	{ "s390-*", "an IBM Z term" },
	{ "riscv-*", "a RISC-V term" },
	{ 0 },
};
