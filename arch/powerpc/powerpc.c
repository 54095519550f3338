// SPDX-License-Identifier: MIT
/* Describes POWER: how to identify a CPU, and the PMUs and events that need special rules. */
#include "arch.h"
#include "text.h"

#include <inttypes.h>

/* From "2.2 (pvr 004e 1202)" to 0x004e1202. */
static const char *identify(const struct machine_reader *machine, int cpu)
{
	const char *info = machine->read(machine->context, CPUINFO);
	const char *pvr = strstr(arch_field(machine, info, "revision") ?: "", "(pvr ");

	(void)cpu;
	if (!pvr || strlen(pvr) < strlen("(pvr 004e 1202"))
		return NULL;
	return arena_printf(machine->arena, "0x%.4s%.4s", pvr + 5, pvr + 10);
}

static const char *identity_lines(struct arena *arena, const char *const *words, int cpu)
{
	if (cpu)
		return "";
	return arena_printf(arena, CPUINFO ":revision\t: (pvr %.4s %.4s)\n", words[0] + 2,
			    words[0] + 6);
}

static void find_facts(const struct cpu_id_query *query)
{
	const char *pvr = text_lower(query->arena, query->id) + strlen("0x");

	query->add_fact(query, CPUINFO, "revision",
			arena_printf(query->arena, "*(pvr %.4s *", pvr));
}

/* A perf.data header has the two halves of the PVR in decimal. */
static const char *id_from_header(struct arena *arena, const strings *words)
{
	uint64_t version = 0, revision = 0;

	if (words->count != 2)
		return NULL;
	is_number(words->at[0], &version);
	is_number(words->at[1], &revision);
	return arena_printf(arena, "0x%04" PRIx64 "%04" PRIx64, version, revision);
}

static const struct known_pmu pmus[] = {
	{ "hv_24x7 hv_gpci vpa_pmu vpa_dtl", "a PMU of POWER's hypervisor", COUNTING_PMU, NULL },
	{ "core_imc thread_imc trace_imc nest_*_imc", "the in-memory counters of POWER",
	  COUNTING_PMU, NULL },
	{ 0 },
};

#define STARTS "PM_TM_OUTER_TBEGIN|PM_OUTER_TBEGIN"
#define CONFLICTS \
	"PM_TM_FAIL_CONF_TM+PM_TM_FAIL_CONF_NON_TM|PM_TM_FAIL_CON_TM+PM_TM_FAIL_CONF_NON_TM"
#define NO_ELISION "!POWER has no lock elision in hardware"

/* POWER9's names, then POWER8's, which has no total of aborts. Only outer transactions count. */
static const struct transactions transactional_memory = {
	.pmu = "cpu",
	.recipes = {
		STARTS, "PM_TM_PASSED|PM_OUTER_TEND", "PM_TM_ABORTS",
		CONFLICTS, "PM_TM_FAIL_FOOTPRINT_OVERFLOW",
		NO_ELISION, NO_ELISION, NO_ELISION, NO_ELISION, NO_ELISION,
	},
	.set = "PM_TM_TRANS_RUN_CYC,PM_TM_TX_PASS_RUN_CYC,tx-start,tx-commit",
	.what = "POWER8 and POWER9",
};

static const struct memory_recipe memory_recipes[] = {
	{ "ldlat-loads", "POWER's marked events", LOADS, "cpu", "mem-loads", "PMU/mem-loads/", NULL,
	  0, 0 },
	{ "ldlat-stores", "POWER's marked events", STORES, "cpu", "mem-stores", "PMU/mem-stores/",
	  NULL, 0, 0 },
	{ 0 },
};

const struct arch arch_powerpc = {
	.name = "powerpc",
	.machines = "ppc*",
	.identify = identify,
	.identity_lines = identity_lines,
	.cpus = powerpc_cpus,
	.identity_files = { { CPUINFO, "cpu|revision" } },
	.cpu_id = { "0x????????", 1, find_facts, id_from_header },
	.pmus = pmus,
	.transactions = &transactional_memory,
	.memory_recipes = memory_recipes,
	.counters = powerpc_counters,
	.exec_breakpoint_length = 8,
	.user_registers = 0x1fffffffffff,
};
