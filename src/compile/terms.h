/* SPDX-License-Identifier: MIT */
/* The terms that every event takes, whatever its PMU. */
#ifndef TERMS_H
#define TERMS_H

#include "compiler.h"

/* What the built-in terms of one event add up to. Some depend on others, so they apply last. */
struct term_settings {
	struct compiler *c;
	struct draft *draft;
	struct word call_graph;
	uint64_t stack_size;
	struct text cpus;
	struct evc_span cpus_span;
};

#define LEGACY_HARDWARE_TERM "legacy-hardware-config"
#define LEGACY_CACHE_TERM "legacy-cache-config"

struct builtin_term {
	const char *name;
	/* NULL for the two terms above, which name the event. */
	void (*apply)(struct term_settings *settings, const struct builtin_term *self,
		      const struct term *term);
	enum field field;
	bool pmu_field_wins; /* newer than perf 6.12, so a PMU's field of that name comes first */
};

/* Ends with an empty row. */
extern const struct builtin_term builtin_terms[];

const struct builtin_term *builtin_term(const char *name);

/* False if cpu= leaves the event no CPU. */
bool settings_finish(struct term_settings *settings, struct pmu_mismatch *mismatch);

/* Ends the job if a term is typed twice. */
void check_terms(struct job *job, const struct term *terms);

/* ratio_to_prev.c */

void term_ratio_to_prev(struct term_settings *settings, const struct builtin_term *self,
			const struct term *term);

/* sampling.c */

void term_branch_type(struct term_settings *settings, const struct builtin_term *self,
		      const struct term *term);
void term_aux_action(struct term_settings *settings, const struct builtin_term *self,
		     const struct term *term);
void finish_call_graph(struct term_settings *settings);

/* The term's value, which must be there. */
struct word term_text(struct job *job, const struct term *term);

#endif
