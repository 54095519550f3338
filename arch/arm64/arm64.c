// SPDX-License-Identifier: MIT
/* Describes arm64: how to identify a CPU, and the PMUs and events that need special rules. */
#include "arch.h"
#include "text.h"

#define MIDR_FILE "regs/identification/midr_el1"
#define MIDR_VERSION 0x00f0000f /* the variant and the revision */

static const char *midr_path(struct arena *arena, int cpu)
{
	return arena_printf(arena, "/sys/devices/system/cpu/cpu%d/" MIDR_FILE, cpu);
}

static const char *identify(const struct machine_reader *machine, int cpu)
{
	return machine->read(machine->context, midr_path(machine->arena, cpu));
}

static const char *identity_lines(struct arena *arena, const char *const *words, int cpu)
{
	return arena_printf(arena, "%s:%s\n", midr_path(arena, cpu), words[0]);
}

/* Accepts any variant and revision of the part number. */
static void find_facts(const struct cpu_id_query *query)
{
	const char *midr = text_lower(query->arena, query->id);

	query->add_fact(query, midr_path(query->arena, query->cpu), "",
			arena_printf(query->arena, "%.12s?%.4s?", midr, midr + 13));
}

/* Matches the same part number, in that version or a later one. */
static bool id_matches(const char *id, const char *asked)
{
	uint64_t midr, least;

	if (!is_number(id, &midr) || !is_number(asked, &least))
		return strncasecmp(id, asked, strlen(asked)) == 0;
	return !((midr ^ least) & ~(uint64_t)MIDR_VERSION) && midr >= least;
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

#define SPE(name, accesses, filters)                                                          \
	{                                                                                     \
		name, "Arm's SPE", accesses, "arm_spe_*", NULL,                               \
			"PMU/ts_enable=1,pa_enable=1," filters "/", "caps/min_interval", 0, 0 \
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
	.identity_lines = identity_lines,
	.cpus = arm64_cpus,
	.cpu_identity_file = MIDR_FILE,
	.cpu_id = { "0x????????????????", 1, find_facts, .matches = id_matches },
	.pmus = pmus,
	.core_pmus = "armv[89]_*",
	.builtin_core_pmu = "armv8_pmuv3_0",
	.device_tree_machines = "*",
	.memory_recipes = memory_recipes,
	.counters = arm64_counters,
	.watchdog_counts = true,
	.watchdog_needs = "irqchip.gicv3_pseudo_nmi=[1yt]* irqchip.gicv3_pseudo_nmi=on",
	.exec_breakpoint_length = 4,
	.user_registers = 0x1ffffffff,
	.link_register = 1 << 30,
};
