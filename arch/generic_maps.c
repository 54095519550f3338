// SPDX-License-Identifier: MIT
/* The generic events that the drivers of Linux 6.12 map. */
#include "generic_maps.h"

#define HARDWARE .covers_hardware = true
#define CACHES .covers_caches = true

/* Every x86 core has these. */
#define X86(pmus, models, names)                                                               \
	{                                                                                      \
		&arch_x86, pmus, models, CACHES,                                               \
			.events = "branch-load* iTLB-load-misses L1-icache-load-misses " names \
	}

#define HYBRIDS "alderlake meteorlake lunarlake arrowlake pantherlake novalake"
#define GOLDEN_COVE \
	"L1-dcache-load* L1-dcache-stores LLC-load* LLC-store* dTLB-load* dTLB-store* node-load*"
#define TREMONT                                                                             \
	"L1-dcache-loads L1-dcache-stores L1-icache-loads LLC-load* LLC-store* dTLB-load* " \
	"dTLB-store*"
#define ICE_LAKE GOLDEN_COVE " node-store*"
#define SANDY_BRIDGE                                                                               \
	"L1-dcache-load* L1-dcache-store* L1-dcache-prefetch-misses LLC-* dTLB-load* dTLB-store* " \
	"iTLB-loads node-*"

const struct generic_alias pmuv3_aliases[] = {
	{ "cycles", "cpu_cycles" },
	{ "instructions", "inst_retired" },
	{ "cache-references", "l1d_cache" },
	{ "cache-misses", "l1d_cache_refill" },
	{ "branches", "br_retired" },
	{ "branches", "pc_write_retired" },
	{ "branch-misses", "br_mis_pred" },
	{ "bus-cycles", "bus_cycles" },
	{ "stalled-cycles-frontend", "stall_frontend" },
	{ "stalled-cycles-backend", "stall_backend" },
	{ "L1-dcache-loads", "l1d_cache" },
	{ "L1-dcache-load-misses", "l1d_cache_refill" },
	{ "L1-icache-loads", "l1i_cache" },
	{ "L1-icache-load-misses", "l1i_cache_refill" },
	{ "LLC-loads", "ll_cache_rd" },
	{ "LLC-load-misses", "ll_cache_miss_rd" },
	{ "dTLB-loads", "l1d_tlb" },
	{ "dTLB-load-misses", "l1d_tlb_refill" },
	{ "iTLB-loads", "l1i_tlb" },
	{ "iTLB-load-misses", "l1i_tlb_refill" },
	{ "branch-loads", "br_pred" },
	{ "branch-load-misses", "br_mis_pred" },
	{ "", "" },
};

const struct generic_map generic_maps[] = {
	{ &arch_x86, HARDWARE, .sysfs_has = "cpu-cycles" },
	X86("cpu cpu_core", HYBRIDS " sapphirerapids emeraldrapids graniterapids", GOLDEN_COVE),
	X86("cpu_atom cpu_lowpower", HYBRIDS, TREMONT),
	X86(NULL, "alderlaken sierraforest grandridge clearwaterforest elkhartlake snowridgex",
	    TREMONT),
	X86(NULL, "icelake* tigerlake rocketlake", ICE_LAKE),
	X86(NULL, "haswell* broadwell* skylake* cascadelakex", ICE_LAKE " iTLB-loads"),
	X86(NULL, "sandybridge jaketown ivybridge ivytown", SANDY_BRIDGE),
	X86(NULL, "nehalem* westmere*", SANDY_BRIDGE " L1-dcache-prefetches L1-icache-loads"),
	X86(NULL, "goldmontplus bonnell", TREMONT " iTLB-loads"),
	X86(NULL, "goldmont",
	    "L1-dcache-loads L1-dcache-stores L1-icache-loads LLC-* dTLB-loads dTLB-stores "
	    "iTLB-loads"),
	X86(NULL, "silvermont knightslanding",
	    "L1-dcache-load-misses L1-icache-loads LLC-loads LLC-store* LLC-prefetch* "
	    "dTLB-load-misses iTLB-loads"),
	X86(NULL, "amdzen*",
	    "L1-dcache-load* L1-dcache-prefetches L1-icache-loads dTLB-load* iTLB-loads"),

	{ &arch_arm64, "armv[89]_*", HARDWARE, CACHES, .sysfs_has = "cpu_cycles",
	  .aliases = pmuv3_aliases },
	/* A device tree names the core, and the driver then adds events of that core's own. */
	{ &arch_arm64, "armv8_cortex_a35 armv8_cortex_a53",
	  .events = "L1-dcache-prefetch-misses node-loads node-stores" },
	{ &arch_arm64, "armv8_cortex_a57 armv8_cortex_a72",
	  .events = "L1-dcache-load* L1-dcache-store* dTLB-load-misses dTLB-store-misses "
		    "node-loads node-stores" },
	{ &arch_arm64, "armv8_cortex_a73", .events = "L1-dcache-loads L1-dcache-stores" },
	{ &arch_arm64, "armv8_cavium_thunder",
	  .events = "L1-dcache-* L1-icache-prefetch* dTLB-load* dTLB-store*" },
	{ &arch_arm64, "armv8_brcm_vulcan",
	  .events = "L1-dcache-load* L1-dcache-store* dTLB-load* dTLB-store* node-loads "
		    "node-stores" },

	{ &arch_powerpc, NULL, "power8 power9 power10", HARDWARE, CACHES,
	  .sysfs_has = "cpu-cycles" },
	{ &arch_s390, "cpum_cf", HARDWARE, CACHES, .events = "cycles instructions" },
	{ 0 },
};
