/* SPDX-License-Identifier: MIT */
/* Sets of CPUs, and the kernel's way of writing them: 0-3,8. */
#ifndef CPUS_H
#define CPUS_H

#include "arena.h"

#define MAX_CPUS 16384

typedef VEC(int) cpu_list; /* ascending */

bool cpus_parse(struct arena *arena, const char *text, cpu_list *cpus);
const char *cpus_print(struct arena *arena, const cpu_list *cpus);
cpu_list cpus_intersect(struct arena *arena, const cpu_list *a, const cpu_list *b);

/* Parses a list that the user gave, in scratch memory. Fails the job if it names no CPU. */
cpu_list cpus_parse_given(struct job *job, const char *text);

#endif
