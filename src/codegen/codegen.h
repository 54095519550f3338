/* SPDX-License-Identifier: MIT */
/* A plan, restated so that it holds after a reboot; and the languages that it is written in. */
#ifndef CODEGEN_H
#define CODEGEN_H

#include "plan.h"
#include "pmu.h"
#include "text.h"

/* Which field of the attr may change at a reboot. It is left 0, and emitted code looks it up. */
enum lookup {
	NO_LOOKUP,
	PMU_IN_TYPE,
	PMU_IN_CONFIG,
	TRACEPOINT_IN_CONFIG,
};

struct portable_event {
	const struct evc_event *event;
	const char *name;
	struct evc_attr attr;
	enum lookup lookup;
	const char *source;    /* the PMU, or the tracepoint's "system/name" */
	const char *cpu;       /* the identifier of the CPU that it is for, or NULL for any */
	bool on_one_core_type; /* true for a whole group if it is for one member */
};

/*
 * A check of the CPU: in the file at `path`, the value on the line "key: value" must match one of
 * `globs`. With no key, the first line must.
 */
struct cpu_fact {
	const char *cpu, *path, *key, *globs;
};

struct program {
	struct job *job;
	struct evc_target *target;
	const struct evc_plan *plan;
	struct portable_event *events;
	VEC(struct cpu_fact) facts;
};

/* Fills `events` and `facts`, or fails with the event that cannot be restated. */
void make_portable(struct program *program);

/* Warns of each typed term or modifier that has no effect on the code. */
void warn_of_omissions(const struct program *program);

/* Returns the identifier of the event's CPU, and adds the facts by which to know that CPU. */
const char *require_cpu(struct program *program, const struct portable_event *event);

struct language {
	const char *name, *template;
	const char *indent;
	const char *event, *list, *list_end; /* how these literals open or end */
	const char *output; /* a format for its name, unit and number of core types */
	const char *fact;   /* and for a struct cpu_fact */
	const char *lookups[TRACEPOINT_IN_CONFIG + 1];
	const char *reserved; /* words that cannot be the prefix */
	enum {
		POSITIONAL,
		SNAKE_CASE,
		CAMEL_CASE
	} members;
	enum {
		OCTAL_BYTES,
		HEX_BYTES,
		CODE_POINTS
	} escapes;
};

/* `text` as a literal of printable ASCII, which is as safe in a line comment. NULL is empty. */
const char *quote(struct job *job, const struct language *language, const char *text);

/* Each returns the rows of a table. */
const char *event_rows(const struct program *program, const struct language *language);
const char *output_rows(const struct program *program, const struct language *language);
const char *fact_rows(const struct program *program, const struct language *language);

#endif
