/* SPDX-License-Identifier: MIT */
/* Facts about PMUs' counters that the catalogs lack. Each list ends with an empty row. */
#ifndef COUNTERS_H
#define COUNTERS_H

#include "util.h"

/* A bit for each counter. A metric is a field of Intel's PERF_METRICS register. */
typedef uint64_t counter_mask;

#define FIRST_FIXED 32
#define FIRST_METRIC 48
#define ANY_GENERAL (BIT(FIRST_FIXED) - 1)
#define FIXED(n) BIT(FIRST_FIXED + (n))
#define METRIC(n) BIT(FIRST_METRIC + (n))
#define ANY_METRIC (~(METRIC(0) - 1))

enum code_word {
	CONFIG,
	CONFIG1,
	CACHE_CODE, /* the config of a generic cache event that sysfs does not spell out */
	CODE_WORDS
};

/* The events whose `word`, masked, is `first`, or lies from there to `last`. */
struct code_range {
	uint64_t mask, first, last;
	enum code_word word;
};

enum rule_effect {
	MAY_USE = 1,   /* these counters, whatever the catalog and the rows above say */
	LIMITED_TO,    /* only these, of the counters that it could use so far */
	TAKES_PAIR,    /* an even counter and the next; only where general counters are all alike */
	HALF_WITH_SMT, /* with SMT on, its thread may use only half of the general counters */
};

/* `models` are globs for the catalog's name of the CPU, or empty for all. */
struct counter_rule {
	struct code_range events;
	enum rule_effect effect;
	counter_mask counters;
	char models[176]; /* a pointer would have every start relocate these long tables */
};

/* Events that count at the same time can use only as many different values as it has copies. */
struct shared_register {
	const char *name;
	unsigned int copies;
};

/* The value that some events need in a register. For each register, the first matching row wins. */
struct register_claim {
	struct code_range events;
	const struct shared_register *on;
	enum code_word word;
	uint64_t mask; /* of the value */
	bool unless_zero;
	const char *models;
};

/* A PMU has the first design that matches. */
struct counter_design {
	const char *pmus, *models; /* globs; the PMU "core" is any of the CPU's own */
	const char *source;	   /* of the numbers; NULL if it gives none */
	unsigned int general, fixed;
	counter_mask gaps; /* numbers that the fixed counters skip */
	bool corrects_catalog;
	bool unlimited;	     /* each event has a counter of its own */
	bool halved_by_smt;  /* a core's general counters are split between its two threads */
	uint64_t cycles;     /* the config of that generic event */
	const char *numbers; /* "PMC", if the vendor calls them PMC1 and so on, fixed ones last */
	const struct counter_rule *rules;
	const struct register_claim *claims;
};

extern const struct counter_design x86_counters[], arm64_counters[], powerpc_counters[],
	s390_counters[];

#endif
