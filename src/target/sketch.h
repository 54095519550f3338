/* SPDX-License-Identifier: MIT */
/* A sketch is a machine made up for a CPU: its core PMUs are true, and others may be missing. */
#ifndef SKETCH_H
#define SKETCH_H

#include "cpu_names.h"

/* The snapshot of the CPU's built-in machine, or else of a sketch. */
const char *sketch_snapshot(struct arena *arena, const struct named_cpu *cpu);

/* What the target of that CPU has and lacks, in a sentence. */
const char *sketch_summary(struct arena *arena, const struct named_cpu *cpu);

#endif
