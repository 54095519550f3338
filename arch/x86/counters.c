// SPDX-License-Identifier: MIT
/* Which events may go where is as Linux 6.12 decides it, in arch/x86/events. */
#include "counters.h"

#define NEHALEM "nehalem*"
#define SANDY_BRIDGE_TO_SKYLAKE \
	"sandybridge jaketown ivybridge ivytown haswell* broadwell* skylake* cascadelakex"
#define ICE_LAKE "icelake* tigerlake rocketlake"
#define GOLDEN_COVE_SERVERS "sapphirerapids emeraldrapids graniterapids"
#define NEWER_ATOMS "alderlaken sierraforest grandridge"
#define HYBRIDS "alderlake meteorlake lunarlake"

/* clang-format off */
/* A fixed counter has no edge, inv, cmask, in_tx or in_tx_cp. */
#define PLAIN(code) { 0x3ff84ffff, code }
#define CODE(code) { 0xffff, code }
#define EVENTS(first, last) { 0xff, first, last }
#define CACHES(first, last) { 0xff, first, last, CACHE_CODE }
#define TOPDOWN(n) { CODE(0x8000 + ((n) << 8)), MAY_USE, METRIC(n) }

#define INTEL_RULES                                                                          \
	{ PLAIN(0x00c0), MAY_USE, ANY_GENERAL | FIXED(0) },                                  \
	{ PLAIN(0x003c), MAY_USE, ANY_GENERAL | FIXED(1) },                                  \
	{ PLAIN(0x013c), MAY_USE, ANY_GENERAL | FIXED(2),                                    \
	  GOLDEN_COVE_SERVERS " " NEWER_ATOMS " " HYBRIDS },                                 \
	{ PLAIN(0x0100), MAY_USE, FIXED(0) },                                                \
	{ PLAIN(0x0300), MAY_USE, FIXED(2) },                                                \
	{ PLAIN(0x0400), MAY_USE, FIXED(3) },                                                \
	TOPDOWN(0), TOPDOWN(1), TOPDOWN(2), TOPDOWN(3),                                      \
	TOPDOWN(4), TOPDOWN(5), TOPDOWN(6), TOPDOWN(7),                                      \
	{ { BIT(33), BIT(33) }, KEEPS_TO, BIT(2) } /* in_tx_cp */

/* All generic cache events but those of the branch predictor, which is cache 5. */
#define CACHE_RULES { CACHES(0, 4), KEEPS_TO, 0xf }, { CACHES(6, 6), KEEPS_TO, 0xf }
/* clang-format on */

static const struct counter_rule intel_rules[] = { INTEL_RULES, { { 0 } } };

/* These stay on the first four counters when SMT is off and there are eight. */
static const struct counter_rule sandy_bridge_rules[] = {
	INTEL_RULES,
	{ EVENTS(0xd0, 0xd2), KEEPS_TO, 0xf },
	{ EVENTS(0xd3, 0xd3), KEEPS_TO, 0xf, "sandybridge jaketown ivy* haswell*" },
	{ EVENTS(0xcd, 0xcd), KEEPS_TO, 0xf },
	{ EVENTS(0xc6, 0xc6), KEEPS_TO, 0xf, "skylake* cascadelakex" },
	{ CODE(0x04a3), KEEPS_TO, 0xf, "sandybridge jaketown ivy* haswell*" },
	{ { 0 } },
};

static const struct counter_rule ice_lake_rules[] = {
	INTEL_RULES,
	CACHE_RULES,
	{ PLAIN(0x01c0), MAY_USE, ANY_GENERAL | FIXED(0) },
	{ EVENTS(0x03, 0x0a), KEEPS_TO, 0xf },
	{ EVENTS(0x1f, 0x28), KEEPS_TO, 0xf },
	{ EVENTS(0x48, 0x56), KEEPS_TO, 0xf },
	{ EVENTS(0x60, 0x8b), KEEPS_TO, 0xf },
	{ EVENTS(0xa8, 0xb0), KEEPS_TO, 0xf },
	{ EVENTS(0xb7, 0xbd), KEEPS_TO, 0xf },
	{ EVENTS(0xd0, 0xe6), KEEPS_TO, 0xf },
	{ EVENTS(0xef, 0xf4), KEEPS_TO, 0xf },
	{ { 0 } },
};

static const struct counter_rule golden_cove_rules[] = {
	INTEL_RULES,
	CACHE_RULES,
	{ EVENTS(0x01, 0x2d), KEEPS_TO, 0xf },
	{ EVENTS(0x2f, 0x3b), KEEPS_TO, 0xf },
	{ EVENTS(0x3d, 0x8f), KEEPS_TO, 0xf },
	{ EVENTS(0xd0, 0xdf), KEEPS_TO, 0xf },
	{ { 0 } },
};

static const struct counter_rule lion_cove_rules[] = {
	INTEL_RULES,
	{ EVENTS(0x2a, 0x2b), KEEPS_TO, 0xf },
	{ { 0 } },
};

static const struct shared_register one_offcore = { "offcore response", 1 },
				    offcore = { "offcore response", 2 },
				    frontend = { "frontend", 1 }, latency = { "load latency", 1 };

/* clang-format off */
#define IN_CONFIG1(events, on) { events, &(on), CONFIG1, UINT64_MAX, true }
#define BY_CACHE_CODE(cache, on) { CACHES(cache, cache), &(on), CACHE_CODE, UINT64_MAX }
/* clang-format on */

static const struct register_claim nehalem_claims[] = {
	IN_CONFIG1(CODE(0x01b7), one_offcore),
	IN_CONFIG1(CODE(0x100b), latency),
	BY_CACHE_CODE(2, one_offcore),
	BY_CACHE_CODE(6, one_offcore),
	{ { 0 } },
};

/* The generic events of the last-level cache and of the node are offcore responses too. */
static const struct register_claim intel_claims[] = {
	IN_CONFIG1(EVENTS(0xb7, 0xb7), offcore),
	IN_CONFIG1(EVENTS(0xbb, 0xbb), offcore),
	IN_CONFIG1(EVENTS(0x2a, 0x2b), offcore),
	BY_CACHE_CODE(2, offcore),
	BY_CACHE_CODE(6, offcore),
	IN_CONFIG1(EVENTS(0xc6, 0xc6), frontend),
	IN_CONFIG1(CODE(0x40ad), frontend),
	IN_CONFIG1(CODE(0x04c2), frontend),
	IN_CONFIG1(CODE(0x01cd), latency),
	IN_CONFIG1(CODE(0x100b), latency),
	IN_CONFIG1(CODE(0x05d0), latency),
	{ { 0 } },
};

/* Retired SSE and AVX operations can rise by more than 15 a cycle. */
static const struct counter_rule zen_rules[] = {
	{ { 0xf000000ff, 0x003 }, TAKES_PAIR },
	{ { 0 } },
};

static const struct counter_rule box_rules[] = {
	{ { UINT64_MAX, 0xff }, MAY_USE, FIXED(0) },
	{ { 0 } },
};

#define SDM "Intel's Software Developer's Manual, volume 3B"
#define PPR "AMD's Processor Programming Reference"
#define INTEL(its_rules) .cycles = 0x3c, .rules = (its_rules), .claims = intel_claims

const struct counter_design x86_counters[] = {
	{ "core", "amdzen[1-5]", PPR, 6, 0, .cycles = 0x76, .rules = zen_rules },
	{ "core", "amd*", .cycles = 0x76 },
	{ "amd_l3", "amdzen[1-5]", PPR, 6, 0 },
	{ "amd_df", "amdzen[1-3]", PPR, 4, 0 },
	{ "amd_df", "amdzen[45]", PPR, 16, 0 },
	{ "amd_umc_*", "amdzen[45]", PPR, 4, 0 },

	{ "cpu_atom", "alderlake", SDM, 6, 3, INTEL(intel_rules) },
	{ "cpu_atom", "meteorlake lunarlake", SDM, 8, 3, INTEL(intel_rules) },
	{ "cpu_atom cpu_lowpower", NULL, INTEL(intel_rules) },
	{ "core", "alderlaken", SDM, 6, 3, INTEL(intel_rules) },
	{ "core", "alderlake meteorlake", SDM, 8, 4, INTEL(golden_cove_rules) },
	{ "core", "lunarlake", SDM, 10, 4, INTEL(lion_cove_rules) },
	{ "core", GOLDEN_COVE_SERVERS, INTEL(golden_cove_rules) },
	{ "core", ICE_LAKE, INTEL(ice_lake_rules) },
	{ "core", SANDY_BRIDGE_TO_SKYLAKE, .halved_by_smt = true, INTEL(sandy_bridge_rules) },
	/* perf's tables give these a fourth fixed counter, which came only with Ice Lake. */
	{ "core", NEHALEM, SDM, 4, 3, true, .cycles = 0x3c, .rules = intel_rules,
	  .claims = nehalem_claims },
	{ "core", "westmere*", SDM, 4, 3, true, INTEL(intel_rules) },
	{ "core", "bonnell silvermont", SDM, 2, 3, true, INTEL(intel_rules) },
	{ "core", NULL, INTEL(intel_rules) },

	{ "uncore_*free_running* power power_core cstate_*", NULL, "free-running registers",
	  .unlimited = true },
	{ "uncore_*", NULL, .rules = box_rules },
	{ 0 },
};
