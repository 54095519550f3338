// SPDX-License-Identifier: MIT
/* The counter constraints of Linux 7.3, as in arch/x86/events. */
#include "counters.h"

#define NEHALEM "nehalem*"
#define SANDY_BRIDGE_TO_SKYLAKE \
	"sandybridge jaketown ivybridge ivytown haswell* broadwell* skylake* cascadelakex"
#define SANDY_BRIDGE_TO_HASWELL "sandybridge jaketown ivybridge ivytown haswell*"
#define ICE_LAKE "icelake* tigerlake rocketlake"
#define GOLDEN_COVE_SERVERS "sapphirerapids emeraldrapids graniterapids"
#define NEWER_ATOMS "alderlaken sierraforest grandridge clearwaterforest"
#define HYBRIDS "alderlake meteorlake novalake " LION_COVE
#define LION_COVE "lunarlake arrowlake pantherlake"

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
	{ PLAIN(0x0200), MAY_USE, FIXED(1) },                                                \
	{ PLAIN(0x0300), MAY_USE, FIXED(2) },                                                \
	{ PLAIN(0x0400), MAY_USE, FIXED(3) },                                                \
	TOPDOWN(0), TOPDOWN(1), TOPDOWN(2), TOPDOWN(3),                                      \
	TOPDOWN(4), TOPDOWN(5), TOPDOWN(6), TOPDOWN(7),                                      \
	{ { BIT(33), BIT(33) }, LIMITED_TO, BIT(2) } /* in_tx_cp */

/* All generic cache events but those of the branch predictor, which is cache 5. */
#define CACHE_RULES { CACHES(0, 4), LIMITED_TO, 0xf }, { CACHES(6, 6), LIMITED_TO, 0xf }
/* clang-format on */

static const struct counter_rule intel_rules[] = { INTEL_RULES, { { 0 } } };

static const struct counter_rule nehalem_rules[] = {
	INTEL_RULES,
	{ CODE(0x01b7), MAY_USE, ANY_GENERAL },
	{ EVENTS(0x4e, 0x4e), MAY_USE, ANY_GENERAL, "westmere*" },
	{ { 0 } },
};

static const struct counter_rule sandy_bridge_rules[] = {
	INTEL_RULES,
	{ CODE(0x01c0), MAY_USE, BIT(1) },
	{ EVENTS(0x48, 0x48), MAY_USE, BIT(2), "sandybridge jaketown" },
	/* An erratum: these leak counts into the same counter of the core's other thread. */
	{ EVENTS(0xd0, 0xd3), HALF_WITH_SMT, .models = SANDY_BRIDGE_TO_HASWELL },
	/* These stay on the first four counters when SMT is off and there are eight. */
	{ EVENTS(0xd0, 0xd2), LIMITED_TO, 0xf },
	{ EVENTS(0xd3, 0xd3), LIMITED_TO, 0xf, SANDY_BRIDGE_TO_HASWELL },
	{ EVENTS(0xcd, 0xcd), LIMITED_TO, 0xf },
	{ EVENTS(0xc6, 0xc6), LIMITED_TO, 0xf, "skylake* cascadelakex" },
	{ CODE(0x04a3), LIMITED_TO, 0xf, SANDY_BRIDGE_TO_HASWELL },
	{ { 0 } },
};

static const struct counter_rule ice_lake_rules[] = {
	INTEL_RULES,
	CACHE_RULES,
	{ PLAIN(0x01c0), MAY_USE, ANY_GENERAL | FIXED(0) },
	{ EVENTS(0x03, 0x0a), LIMITED_TO, 0xf },
	{ EVENTS(0x1f, 0x28), LIMITED_TO, 0xf },
	{ EVENTS(0x32, 0x32), LIMITED_TO, 0xf },
	{ EVENTS(0x48, 0x56), LIMITED_TO, 0xf },
	{ EVENTS(0x60, 0x8b), LIMITED_TO, 0xf },
	{ EVENTS(0xa8, 0xb0), LIMITED_TO, 0xf },
	{ EVENTS(0xb7, 0xbd), LIMITED_TO, 0xf },
	{ EVENTS(0xd0, 0xe6), LIMITED_TO, 0xf },
	{ EVENTS(0xef, 0xf4), LIMITED_TO, 0xf },
	{ { 0 } },
};

static const struct counter_rule golden_cove_rules[] = {
	INTEL_RULES,
	CACHE_RULES,
	{ EVENTS(0x01, 0x2d), LIMITED_TO, 0xf },
	{ EVENTS(0x2f, 0x3b), LIMITED_TO, 0xf },
	{ EVENTS(0x3d, 0x8f), LIMITED_TO, 0xf },
	{ EVENTS(0xd0, 0xdf), LIMITED_TO, 0xf },
	{ CODE(0x05a3), MAY_USE, ANY_GENERAL },
	{ CODE(0x06a3), MAY_USE, ANY_GENERAL },
	{ CODE(0x0ca3), MAY_USE, ANY_GENERAL },
	{ { 0 } },
};

static const struct counter_rule skymont_rules[] = {
	INTEL_RULES,
	{ PLAIN(0x0073), MAY_USE, ANY_GENERAL | FIXED(4) },
	{ PLAIN(0x019c), MAY_USE, ANY_GENERAL | FIXED(5) },
	{ PLAIN(0x02c2), MAY_USE, ANY_GENERAL | FIXED(6) },
	{ PLAIN(0x0500), MAY_USE, FIXED(4) },
	{ PLAIN(0x0600), MAY_USE, FIXED(5) },
	{ PLAIN(0x0700), MAY_USE, FIXED(6) },
	/* Arctic Wolf's. */
	{ CODE(0x01b7), MAY_USE, BIT(0), "novalake" },
	{ CODE(0x02b7), MAY_USE, BIT(1), "novalake" },
	{ CODE(0x04b7), MAY_USE, BIT(2), "novalake" },
	{ CODE(0x08b7), MAY_USE, BIT(3), "novalake" },
	{ CODE(0x0175), MAY_USE, BIT(0), "novalake" },
	{ CODE(0x0275), MAY_USE, BIT(1), "novalake" },
	{ CODE(0x21d3), MAY_USE, BIT(0), "novalake" },
	{ CODE(0x22d3), MAY_USE, BIT(0), "novalake" },
	{ { 0 } },
};

static const struct counter_rule lion_cove_rules[] = {
	INTEL_RULES,
	{ EVENTS(0x20, 0x20), LIMITED_TO, 0xf },
	{ EVENTS(0xd0, 0xdf), LIMITED_TO, 0xf },
	{ CODE(0x87d0), MAY_USE, ANY_GENERAL },
	{ CODE(0x04a4), MAY_USE, BIT(0) },
	{ CODE(0x08a4), MAY_USE, BIT(0) },
	{ CODE(0x0148), MAY_USE, BIT(2) },
	{ CODE(0x0175), MAY_USE, BIT(2) },
	{ CODE(0x08a3), MAY_USE, BIT(2) },
	{ CODE(0x0ca3), MAY_USE, BIT(2) },
	{ CODE(0x10a4), MAY_USE, BIT(3) },
	{ CODE(0x01b1), MAY_USE, BIT(3) },
	{ CODE(0x01cd), MAY_USE, 0x3fc },
	{ CODE(0x02cd), MAY_USE, 0x3 },
	{ { 0 } },
};

static const struct counter_rule coyote_cove_rules[] = {
	INTEL_RULES,
	{ EVENTS(0x20, 0x20), LIMITED_TO, 0xf },
	{ EVENTS(0x79, 0x79), LIMITED_TO, 0xf },
	{ EVENTS(0xce, 0xce), LIMITED_TO, BIT(0) },
	{ EVENTS(0xd0, 0xd1), LIMITED_TO, 0xf },
	{ EVENTS(0xd4, 0xd4), LIMITED_TO, 0xf },
	{ EVENTS(0xd6, 0xd6), LIMITED_TO, 0xf },
	{ EVENTS(0xdf, 0xdf), LIMITED_TO, 0xf },
	{ CODE(0x0148), MAY_USE, 0xf },
	{ CODE(0x0176), MAY_USE, 0xf },
	{ CODE(0x0275), MAY_USE, 0xf },
	{ CODE(0x0446), MAY_USE, 0xf },
	{ CODE(0x0846), MAY_USE, 0xf },
	{ CODE(0x0847), MAY_USE, 0xf },
	{ CODE(0x01b2), MAY_USE, 0xf },
	{ CODE(0x02b2), MAY_USE, 0xf },
	{ CODE(0x04a4), MAY_USE, BIT(0) },
	{ CODE(0x08a4), MAY_USE, BIT(0) },
	{ CODE(0x01b1), MAY_USE, BIT(3) },
	{ CODE(0x01cd), MAY_USE, 0xfc },
	{ CODE(0x02cd), MAY_USE, 0x3 },
	{ { 0 } },
};

static const struct shared_register one_offcore = { "offcore response", 1 },
				    offcore = { "offcore response", 2 },
				    offmodule = { "off-module response", 4 },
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

static const struct register_claim nova_lake_claims[] = {
	IN_CONFIG1(EVENTS(0x2a, 0x2a), offmodule),
	IN_CONFIG1(EVENTS(0x4f, 0x4f), offmodule),
	IN_CONFIG1(EVENTS(0xb7, 0xb7), offmodule),
	IN_CONFIG1(EVENTS(0xd6, 0xd6), offmodule),
	BY_CACHE_CODE(2, offmodule),
	IN_CONFIG1(EVENTS(0xc6, 0xc6), frontend),
	IN_CONFIG1(CODE(0x40ad), frontend),
	IN_CONFIG1(CODE(0x04c2), frontend),
	IN_CONFIG1(CODE(0x01cd), latency),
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

/* A cache box has one filter, with a field for each kind of event. */
static const struct shared_register line_state = { "line state filter", 1 },
				    opcode = { "opcode filter", 1 };

static const struct register_claim cbox_claims[] = {
	{ EVENTS(0x34, 0x34), &line_state, CONFIG1, 0x7f << 17 },
	{ { 0x1ff, 0x135, 0x136 }, &opcode, CONFIG1, UINT64_C(0xfff) << 52 },
	{ { 0 } },
};

static const struct register_claim cha_claims[] = {
	{ EVENTS(0x34, 0x34), &line_state, CONFIG1, 0x3ff << 17 },
	{ EVENTS(0x35, 0x36), &opcode, CONFIG1, UINT64_C(0xffffffff) << 32 },
	{ { 0 } },
};

#define SDM "Intel's Software Developer's Manual, volume 3B"
#define PPR "AMD's Processor Programming Reference"
#define INTEL(its_rules) .cycles = 0x3c, .rules = (its_rules), .claims = intel_claims
#define NOVA_LAKE(its_rules) .cycles = 0x3c, .rules = (its_rules), .claims = nova_lake_claims

const struct counter_design x86_counters[] = {
	{ "core", "amdzen[1-6]", PPR, 6, 0, .cycles = 0x76, .rules = zen_rules },
	{ "core", "amd*", .cycles = 0x76 },
	{ "amd_l3", "amdzen[1-6]", PPR, 6, 0 },
	{ "amd_df", "amdzen[1-3]", PPR, 4, 0 },
	{ "amd_df", "amdzen[45]", PPR, 16, 0 },
	{ "amd_umc_*", "amdzen[4-6]", PPR, 4, 0 },

	{ "cpu_atom", "alderlake", SDM, 6, 3, INTEL(intel_rules) },
	{ "cpu_atom", "meteorlake", SDM, 8, 3, INTEL(intel_rules) },
	{ "cpu_lowpower", "arrowlake", SDM, 8, 3, INTEL(intel_rules) },
	/* perf's tables count the fixed counter that these skip. */
	{ "cpu_atom", LION_COVE, SDM, 8, 6, .gaps = FIXED(3), .corrects_catalog = true,
	  INTEL(skymont_rules) },
	{ "cpu_atom", "novalake", SDM, 8, 6, .gaps = FIXED(3), .corrects_catalog = true,
	  NOVA_LAKE(skymont_rules) },
	{ "core", "clearwaterforest", SDM, 8, 6, .gaps = FIXED(3), .corrects_catalog = true,
	  INTEL(skymont_rules) },
	{ "cpu_atom cpu_lowpower", NULL, INTEL(intel_rules) },
	{ "core", "alderlaken", SDM, 6, 3, INTEL(intel_rules) },
	{ "core", "alderlake meteorlake", SDM, 8, 4, INTEL(golden_cove_rules) },
	{ "core", "sierraforest grandridge", SDM, 8, 3, INTEL(intel_rules) },
	{ "core", LION_COVE, SDM, 10, 4, INTEL(lion_cove_rules) },
	{ "core", "novalake", NOVA_LAKE(coyote_cove_rules) },
	{ "core", GOLDEN_COVE_SERVERS, INTEL(golden_cove_rules) },
	{ "core", ICE_LAKE, INTEL(ice_lake_rules) },
	{ "core", SANDY_BRIDGE_TO_SKYLAKE, .halved_by_smt = true, INTEL(sandy_bridge_rules) },
	/* perf's tables give these a fourth fixed counter, which came only with Ice Lake. */
	{ "core", NEHALEM, SDM, 4, 3, .corrects_catalog = true, .cycles = 0x3c,
	  .rules = nehalem_rules, .claims = nehalem_claims },
	{ "core", "westmere*", SDM, 4, 3, .corrects_catalog = true, INTEL(nehalem_rules) },
	{ "core", "bonnell silvermont", SDM, 2, 3, .corrects_catalog = true, INTEL(intel_rules) },
	{ "core", NULL, INTEL(intel_rules) },

	{ "uncore_*free_running* power power_core cstate_*", NULL, "free-running registers",
	  .unlimited = true },
	{ "uncore_cbox_*", "haswellx broadwellx broadwellde", .rules = box_rules,
	  .claims = cbox_claims },
	{ "uncore_cha_*", "skylakex cascadelakex", .rules = box_rules, .claims = cha_claims },
	{ "uncore_*", NULL, .rules = box_rules },
	{ 0 },
};
