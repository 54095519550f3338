// SPDX-License-Identifier: MIT
#include "arch.h"

#define MIDR_FILE "regs/identification/midr_el1"

static const char *identify(const struct reader *machine, int cpu)
{
	return machine->read(
		machine->context,
		arena_printf(machine->arena, "/sys/devices/system/cpu/cpu%d/" MIDR_FILE, cpu));
}

static const struct known_pmu pmus[] = {
	{ "armv[89]_* apple_*_pmu", "the core PMU of an Arm CPU", COUNTING_PMU, NULL },
	{ "arm_spe arm_spe_*", "Arm's Statistical Profiling Extension", AUX_PMU, NULL },
	{ "cs_etm", "Arm's CoreSight trace", AUX_PMU, NULL },
	{ "hisi_ptt*", "HiSilicon's PCIe trace", AUX_PMU, NULL },
	{ "arm_cmn arm_cmn_* ccn CCI_*", "an Arm interconnect", COUNTING_PMU, NULL },
	{ "arm_dsu arm_dsu_*", "Arm's DynamIQ Shared Unit", COUNTING_PMU, NULL },
	{ "arm_dmc620* arm_cspmu_* smmuv3_pmcg*", "a system PMU of Arm", COUNTING_PMU, NULL },
	{ "hisi_* hns3_pmu_*", "an uncore PMU of HiSilicon", COUNTING_PMU, NULL },
	{ "imx[89]_ddr* ali_drw*", "the memory controller of an Arm SoC", COUNTING_PMU, NULL },
	{ "nvidia_*_pmu*", "a system PMU of NVIDIA Grace", COUNTING_PMU, NULL },
	{ 0 },
};

#define SPE(name, accesses, filters)                                                    \
	{                                                                               \
		name, "Arm's SPE", accesses, "arm_spe_*", NULL,                         \
			"PMU/ts_enable=1,pa_enable=1," filters "/", "caps/min_interval" \
	}

static const struct memory_recipe memory_recipes[] = {
	SPE("spe-load", LOADS, "load_filter=1,min_latency=LATENCY"),
	SPE("spe-store", STORES, "store_filter=1"),
	SPE("spe-ldst", LOADS | STORES, "load_filter=1,store_filter=1,min_latency=LATENCY"),
	{ 0 },
};

const struct arch arch_arm64 = {
	.name = "arm64",
	.machines = "aarch64* arm64 armv8*",
	.identify = identify,
	.cpu_identity_file = MIDR_FILE,
	.pmus = pmus,
	.memory_recipes = memory_recipes,
	.counters = arm64_counters,
	.watchdog_counts = true,
	.watchdog_needs = "irqchip.gicv3_pseudo_nmi=[1yt]* irqchip.gicv3_pseudo_nmi=on",
	.exec_breakpoint_length = 4,
	.user_registers = 0x1ffffffff,
};
