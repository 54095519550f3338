// SPDX-License-Identifier: MIT
/* Describes IBM Z: how to identify a CPU, and the PMUs and events that need special rules. */
#include "arch.h"
#include "text.h"

#define COUNTER_FACILITY "CPU-MF: Counter facility"

static const char *setting(struct arena *arena, const char *line, const char *key)
{
	const char *value = line ? strstr(line, key) : NULL;

	if (!value)
		return NULL;
	value += strlen(key);
	return arena_strndup(arena, value, strcspn(value, " "));
}

/* As in IBM,8561,704,T01,3.6,002f; a machine with no counter facility lacks the last two. */
static const char *identify(const struct machine_reader *machine, int cpu)
{
	static const char *const keys[] = { "Manufacturer", "Type", "Model" };
	const char *info = machine->read(machine->context, "/proc/sysinfo");
	const char *levels = machine->read(machine->context, "/proc/service_levels");
	const char *facility = arch_field(machine, levels, COUNTER_FACILITY);
	const char *version = setting(machine->arena, facility, "version=");
	const char *authorization = setting(machine->arena, facility, "authorization=");
	struct text id = { .arena = machine->arena };

	(void)cpu;
	FOR_ARRAY(key, keys) {
		strings words = text_split(id.arena, arch_field(machine, info, *key), " ");

		FOR_EACH(word, words) {
			text_separate(&id, ",");
			text_add(&id, *word);
		}
	}
	if (id.length && version && authorization)
		text_printf(&id, ",%s,%s", version, authorization);
	return id.data;
}

static const char *identity_lines(struct arena *arena, const char *const *words, int cpu)
{
	if (cpu)
		return "";
	return arena_printf(
		arena,
		"/proc/sysinfo:Manufacturer: %s\n/proc/sysinfo:Type: %s\n"
		"/proc/sysinfo:Model: %s %s\n"
		"/proc/service_levels:" COUNTER_FACILITY ": version=%s authorization=%s\n",
		words[0], words[1], words[2] ?: "", words[3] ?: "", words[4] ?: "", words[5] ?: "");
}

static void find_facts(const struct cpu_id_query *query)
{
	query->add_fact(query, "/proc/sysinfo", "Type", query->words.at[1]);
}

static const struct known_pmu pmus[] = {
	{ "cpum_cf", "the counter facility of IBM Z", CORE_PMU, NULL },
	{ "cpum_cf_diag", "the counter sets of IBM Z", COUNTING_PMU, NULL },
	{ "cpum_sf", "the sampling facility of IBM Z", COUNTING_PMU, NULL },
	{ "pai_crypto pai_ext", "the activity counters of IBM Z", COUNTING_PMU, NULL },
	{ 0 },
};

#define COMMITS "TX_C_TEND+TX_NC_TEND"
#define ABORTS "TX_NC_TABORT+TX_C_TABORT_SPECIAL+TX_C_TABORT_NO_SPECIAL"
#define STARTS (COMMITS "+" ABORTS)
#define NO_REASONS "!IBM Z counts aborts, but not their reasons; tx-abort counts them all"
#define NO_ELISION "!IBM Z has no lock elision in hardware"

static const struct transactions transactional_execution = {
	.pmu = "cpum_cf",
	.recipes = {
		STARTS, COMMITS, ABORTS, NO_REASONS, NO_REASONS,
		NO_ELISION, NO_ELISION, NO_ELISION, NO_ELISION, NO_ELISION,
	},
	.set = "cpum_cf/TX_C_TEND/,cpum_cf/TX_NC_TEND/,cpum_cf/TX_NC_TABORT/,"
	       "cpum_cf/TX_C_TABORT_SPECIAL/,cpum_cf/TX_C_TABORT_NO_SPECIAL/",
	.what = "IBM Z since zEC12",
};

const struct arch arch_s390 = {
	.name = "s390",
	.machines = "s390*",
	.identify = identify,
	.identity_lines = identity_lines,
	.cpus = s390_cpus,
	.identity_files = { { "/proc/sysinfo", "Manufacturer:|Type:|Model:" },
			    { "/proc/service_levels", COUNTER_FACILITY } },
	.cpu_id = { "IBM,*", 2, find_facts },
	.pmus = pmus,
	.own_events_refuse_exclusions = true,
	.transactions = &transactional_execution,
	.counters = s390_counters,
	.exec_breakpoint_length = 8,
	.user_registers = 0x3ffffffff,
};
