/* SPDX-License-Identifier: MIT */
/* The CPUs of each architecture's cpus.txt, by the names that people say. */
#ifndef CPU_NAMES_H
#define CPU_NAMES_H

#include "arch.h"
#include "suggest.h"

struct named_cpu {
	const struct arch *arch;
	const char *machine; /* as `uname -m` prints it */
	const char *id;
	strings names, vendors;
	const char *description;     /* see arch/README.md */
	const char *builtin_machine; /* that is this CPU; NULL if it needs a sketch */
};

typedef VEC(struct named_cpu) named_cpu_list;

named_cpu_list named_cpus(struct arena *arena);

/* Case, dashes, underscores, blanks and the vendor's name before it make no difference. */
bool cpu_by_name(struct arena *arena, const char *name, struct named_cpu *cpu);

/* A CPU with that identifier, and the PMUs of the listed CPU that is nearest to it. */
bool cpu_by_id(struct arena *arena, const char *id, struct named_cpu *cpu);

void suggest_cpus(struct suggestions *suggestions);

#endif
