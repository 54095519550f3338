// SPDX-License-Identifier: MIT
/* Describes x86: how to identify a CPU, and the PMUs and events that need special rules. */
#include "arch.h"
#include "text.h"

#include <inttypes.h>
#include <stdlib.h>

#define STEPPINGS 16

static const char *identify(const struct machine_reader *machine, int cpu)
{
	const char *info = machine->read(machine->context, CPUINFO);
	const char *vendor = arch_field(machine, info, "vendor_id");
	uint64_t family, model, stepping;

	(void)cpu;
	if (!vendor || !is_number(arch_field(machine, info, "cpu family"), &family) ||
	    !is_number(arch_field(machine, info, "model"), &model))
		return NULL;
	if (!is_number(arch_field(machine, info, "stepping"), &stepping))
		stepping = 0;
	return arena_printf(machine->arena, "%s-%" PRIu64 "-%" PRIX64 "-%" PRIX64, vendor, family,
			    model, stepping);
}

static const char *identity_lines(struct arena *arena, const char *const *words, int cpu)
{
	if (cpu)
		return "";
	return arena_printf(arena,
			    CPUINFO ":vendor_id\t: %s\n" CPUINFO ":cpu family\t: %s\n" CPUINFO
				    ":model\t\t: %lu\n" CPUINFO ":stepping\t: %lu\n",
			    words[0], words[1], strtoul(words[2], NULL, 16),
			    strtoul(words[3] ?: "0", NULL, 16));
}

/* The stepping matters only where it tells two models apart, as Skylake from Cascade Lake. */
static void find_facts(const struct cpu_id_query *query)
{
	const char **word = query->words.at;
	struct text steppings = { .arena = query->arena };
	int alike = 0;

	query->add_fact(query, CPUINFO, "vendor_id", word[0]);
	query->add_fact(query, CPUINFO, "cpu family", word[1]);
	query->add_fact(query, CPUINFO, "model",
			arena_printf(query->arena, "%lu", strtoul(word[2], NULL, 16)));
	for (int i = 0; i < STEPPINGS; i++) {
		const char *id =
			arena_printf(query->arena, "%s-%s-%s-%X", word[0], word[1], word[2], i);

		if (!query->has_same_tables(query, id))
			continue;
		text_separate(&steppings, "|");
		text_printf(&steppings, "%d", i);
		alike++;
	}
	if (alike < STEPPINGS)
		query->add_fact(query, CPUINFO, "stepping", text_string(&steppings));
}

/* A perf.data header has the model and the stepping in decimal. */
static const char *id_from_header(struct arena *arena, const strings *words)
{
	uint64_t n[4] = { 0 };

	if (words->count != ARRAY_SIZE(n))
		return NULL;
	for (size_t i = 1; i < ARRAY_SIZE(n); i++)
		is_number(words->at[i], &n[i]);
	return arena_printf(arena, "%s-%" PRIu64 "-%" PRIX64 "-%" PRIX64, words->at[0], n[1], n[2],
			    n[3]);
}

static const char *vendor_of(struct arena *arena, const char *model, const char *id)
{
	if (model)
		return after(model, "amd") ? "AuthenticAMD" : "GenuineIntel";
	return id ? arena_strndup(arena, id, strcspn(id, "-")) : "";
}

static uint64_t capability(const struct machine_reader *pmu, const char *file, uint64_t otherwise)
{
	const char *text = pmu->read(pmu->context, file);
	uint64_t value;

	return text && text_number(text, 16, &value, NULL) == NUMBER_OK ? value : otherwise;
}

/* Picks from a bitmap of valid periods the highest up to 3, or else the lowest. */
static int usual_period(uint64_t offered)
{
	return offered & 0xf ? 63 - __builtin_clzll(offered & 0xf) : __builtin_ctzll(offered);
}

/* Time stamps as fine as the CPU can give, and branch tracing. */
static const char *processor_trace_defaults(const struct machine_reader *pmu)
{
	uint64_t mtc = capability(pmu, "caps/mtc", 1) ? capability(pmu, "caps/mtc_periods", 0) : 0;
	uint64_t psb =
		capability(pmu, "caps/psb_cyc", 1) ? capability(pmu, "caps/psb_periods", 0) : 0;
	struct text terms = { .arena = pmu->arena };

	text_add(&terms, "tsc");
	if (mtc)
		text_printf(&terms, ",mtc,mtc_period=%d", usual_period(mtc));
	if (mtc && psb)
		text_printf(&terms, ",psb_period=%d", usual_period(psb));
	if (pmu->read(pmu->context, "format/pt") && pmu->read(pmu->context, "format/branch"))
		text_add(&terms, ",pt,branch");
	return terms.data;
}

static const struct known_pmu pmus[] = {
	{ "cpu_core", "the P-cores of a hybrid Intel CPU", CORE_PMU, NULL },
	{ "cpu_atom cpu_lowpower", "the E-cores of a hybrid Intel CPU", CORE_PMU, NULL },
	{ "msr", "the free-running registers of an x86 CPU", SOFTWARE_PMU, NULL },
	{ "intel_pt", "Intel Processor Trace", AUX_PMU, processor_trace_defaults },
	{ "intel_bts", "Intel's Branch Trace Store", AUX_PMU, NULL },
	{ "power power_core", "the RAPL energy meter of an x86 CPU", COUNTING_PMU, NULL },
	{ "cstate_core cstate_module cstate_pkg", "Intel's idle-state counters", COUNTING_PMU,
	  NULL },
	{ "ibs_op ibs_fetch", "AMD's instruction-based sampling", COUNTING_PMU, NULL },
	{ "amd_l2 amd_l3 amd_nb amd_df amd_umc amd_umc_* amd_iommu amd_iommu_*",
	  "an uncore PMU of AMD", COUNTING_PMU, NULL },
	{ "hw_transaction", "a PMU for transactions that Linux never merged", COUNTING_PMU, NULL },
	{ 0 },
};

static const struct transactions tsx = {
	.pmu = "cpu cpu_core",
	.recipes = {
		"tx-start", "tx-commit", "tx-abort", "tx-conflict",
		"tx-capacity|tx-capacity-read+tx-capacity-write",
		"el-start", "el-commit", "el-abort", "el-conflict",
		"el-capacity|el-capacity-read+el-capacity-write",
	},
	.set = "cycles-t,cycles-ct,tx-start,el-start",
	.what = "Intel CPUs with TSX enabled",
};

#define INTEL_CORES "cpu cpu_core cpu_atom cpu_lowpower"
#define IBS(files, terms, least, most)                                                            \
	{                                                                                         \
		"mem-ldst", "AMD's IBS", LOADS | STORES, "ibs_op", files, "PMU/" terms "/", NULL, \
			least, most                                                               \
	}

static const struct memory_recipe memory_recipes[] = {
	{ "ldlat-loads", "Intel's PEBS", LOADS, INTEL_CORES, "mem-loads-aux",
	  "{PMU/mem-loads-aux/,PMU/mem-loads,ldlat=LATENCY/}:P", NULL, 0, 0 },
	{ "ldlat-loads", "Intel's PEBS", LOADS, INTEL_CORES, "mem-loads",
	  "PMU/mem-loads,ldlat=LATENCY/P", NULL, 0, 0 },
	{ "ldlat-stores", "Intel's PEBS", STORES, INTEL_CORES, "mem-stores", "PMU/mem-stores/P",
	  NULL, 0, 0 },
	/* Without swfilt IBS cannot leave out the kernel, which a user has to. */
	IBS("format/swfilt format/ldlat caps/ldlat", "swfilt=1,ldlat=LATENCY", 128, 2048),
	IBS("format/ldlat caps/ldlat", "ldlat=LATENCY", 128, 2048),
	IBS("format/swfilt", "swfilt=1", 0, 0),
	IBS(NULL, "", 0, 0),
	{ 0 },
};

const struct arch arch_x86 = {
	.name = "x86",
	.machines = "x86_64 i?86",
	.identify = identify,
	.identity_lines = identity_lines,
	.cpus = x86_cpus,
	.identity_files = { { CPUINFO, "vendor_id|cpu family|model|model name|stepping" } },
	.cpu_id = { "[!0]*-[0-9]*-*", 3, find_facts, id_from_header, .vendor = vendor_of },
	.pmus = pmus,
	.leader_rules = {
		/* TopDown's metrics are fractions of slots, read from the same register. */
		{ .leader = "slots", .leader_config = 0x0400, .mask = 0xf8ff, .config = 0x8000, .gathers = true },
		/* Since Sapphire Rapids, a load has a data source only with this leader. */
		{ .leader = "mem-loads-aux", .leader_config = 0x8203, .mask = 0xffff, .config = 0x01cd, .only_if_precise = true },
	},
	.transactions = &tsx,
	.memory_recipes = memory_recipes,
	.counters = x86_counters,
	.watchdog_counts = true,
	.exec_breakpoint_length = 8,
	.user_registers = 0xff0fff,
};
