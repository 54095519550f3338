/* SPDX-License-Identifier: MIT */
/* What differs between architectures. All are in every build, and the target picks one. */
#ifndef ARCH_H
#define ARCH_H

#include "arena.h"
#include "counters.h"

#define TRANSACTION_EVENTS 10
#define CPUINFO "/proc/cpuinfo"

/* Reads the files of a machine or of a PMU. `read` returns NULL for a file that is not there. */
struct machine_reader {
	struct arena *arena;
	const char *(*read)(void *context, const char *path);
	void *context;
};

enum pmu_role {
	COUNTING_PMU,
	CORE_PMU,     /* even though it has no `cpus` file */
	SOFTWARE_PMU, /* its events may join any group */
	AUX_PMU, /* traces into an AUX buffer, and keeps the members of a group that it leads */
};

/* Each list of these ends with an empty row. */
struct known_pmu {
	const char *names; /* globs */
	const char *what;
	enum pmu_role role;
	const char *(*default_terms)(const struct machine_reader *pmu);
};

/* The kernel opens core events with (config & mask) == config only in a group led by `leader`. */
struct leader_rule {
	const char *leader; /* a sysfs alias; the rule holds on the PMUs that have it */
	uint64_t leader_config, mask, config;
	bool only_if_precise;
	bool gathers; /* lone events share one leader */
};

#define FOR_EACH_LEADER_RULE(rule, arch) \
	for (const struct leader_rule *rule = (arch)->leader_rules; rule->leader; rule++)

/*
 * A recipe names events of `pmu`: "a+b" is a sum, and "a|b" takes the first that the PMU has.
 * One that begins with '!' gives the reason why there can be none.
 */
struct transactions {
	const char *pmu;			 /* globs */
	const char *recipes[TRANSACTION_EVENTS]; /* in the order of generic_events[] */
	const char *set;			 /* what -T adds */
	const char *what;			 /* the machines that have these */
};

enum {
	LOADS = 1,
	STORES = 2,
};

/*
 * How to sample memory accesses. Of the rows with one name, a PMU uses the first whose `needs` it
 * has. In `events`, PMU stands for the PMU's name and LATENCY for the minimum load latency.
 */
struct memory_recipe {
	const char *name, *hardware;
	unsigned int accesses;
	const char *pmus;  /* globs */
	const char *needs; /* an event of the PMU, or some of its files; or NULL */
	const char *events;
	const char *period_file; /* of a PMU that cannot sample at a frequency */
	/* If these are set, the row is used only when a latency is asked for. */
	uint16_t least_latency, most_latency;
};

/* The lines of a file that identify the CPU model. The rest may identify the machine's owner. */
struct identity_file {
	const char *path;
	const char *keys; /* how they begin, separated by '|' */
};

/* Turns a CPU identifier into checks of procfs and sysfs that pass on CPUs with the same events. */
struct cpu_id_query {
	struct arena *arena;
	const char *id;
	strings words; /* of `id`, between dashes and commas */
	int cpu;
	/* Adds a check: the value of `key` in the file, or the whole file, must match `globs`. */
	void (*add_fact)(const struct cpu_id_query *query, const char *path, const char *key,
			 const char *globs);
	bool (*has_same_tables)(const struct cpu_id_query *query, const char *other_id);
	void *context;
};

/* What can be done with perf's identifier of a CPU. Each function may be NULL. */
struct cpu_id_rules {
	const char *form; /* a glob that matches only this architecture's identifiers */
	size_t least_words;
	void (*find_facts)(const struct cpu_id_query *query);
	/* Converts the identifier in a perf.data header. Returns NULL if it needs no change. */
	const char *(*from_header)(struct arena *arena, const strings *words);
	/* perf's strcmp_cpuid_str(), where that does not just compare beginnings. */
	bool (*matches)(const char *id, const char *asked);
	/* The vendor of `model`, or else of `id`. Set where vendors' PMU formats differ. */
	const char *(*vendor)(struct arena *arena, const char *model, const char *id);
};

struct arch {
	const char *name;
	const char *machines; /* globs for `uname -m` */
	/* perf's identifier of `cpu`, or NULL if the machine does not tell. */
	const char *(*identify)(const struct machine_reader *machine, int cpu);
	struct identity_file identity_files[3];
	/* The reverse: a snapshot's lines for `cpu`. Past the identifier's words are NULLs. */
	const char *(*identity_lines)(struct arena *arena, const char *const *words, int cpu);
	const char *cpus;	       /* the text of cpus.txt, or NULL */
	const char *cpu_identity_file; /* under each CPU's sysfs folder, where CPUs can differ */
	struct cpu_id_rules cpu_id;
	const struct known_pmu *pmus;
	/*
	 * Globs for core PMUs that are named after their cores, and the name that a built-in
	 * machine uses.
	 */
	const char *core_pmus, *builtin_core_pmu;
	/* Globs for `uname -m` on machines whose device tree describes the PMU. */
	const char *device_tree_machines;
	bool own_events_refuse_exclusions;  /* with EOPNOTSUPP, though generic ones take :u */
	struct leader_rule leader_rules[3]; /* ends with an empty row */
	const struct transactions *transactions;
	const struct memory_recipe *memory_recipes; /* or NULL; ends with an empty row */
	const struct counter_design *counters;	    /* or NULL */
	bool watchdog_counts;			    /* the NMI watchdog is a pinned event */
	const char *watchdog_needs; /* but only with a boot option that matches these globs */
	unsigned int exec_breakpoint_length;
	uint64_t user_registers; /* what call-graph=dwarf samples */
	uint64_t link_register;	 /* its bit among those, where callers are taken from it */
};

extern const struct arch arch_x86, arch_arm64, arch_s390, arch_powerpc, arch_riscv, arch_other;

/* Ends with NULL. */
extern const struct arch *const architectures[];

const struct arch *arch_of_machine(const char *uname_machine);

/* Looks up a PMU's name in `*arch`, then in the others. Sets `*arch` to the one that has it. */
const struct known_pmu *arch_known_pmu(const char *name, const struct arch **arch);

/* Whether some architecture's core PMU has that name. */
bool arch_is_core_pmu(const char *name);

/* The value on the first line of the file that reads `key`, blanks and a colon; or NULL. */
const char *arch_field(const struct machine_reader *machine, const char *text, const char *key);

struct machine {
	const char *name, *snapshot;
};

/* Ends with an empty row. */
extern const struct machine builtin_machines[];

extern const char x86_cpus[], arm64_cpus[], s390_cpus[], powerpc_cpus[], riscv_cpus[];

/* The tables that the build chose: see choice.h. */
extern const char builtin_tables[];

/* The catalogs under arch/, packed. Only their models can be read in place: see compressed.h. */
extern const char builtin_events[],
	builtin_metrics[] __attribute__((visibility("hidden"), aligned(8)));

#endif
