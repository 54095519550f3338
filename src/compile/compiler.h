/* SPDX-License-Identifier: MIT */
/*
 * From a tree to a plan, one typed event or group at a time:
 *
 *	select		which PMUs have the event; one draft for each
 *	configure	terms and modifiers, into each draft's attr
 *	group		which drafts open together, and behind which leader
 */
#ifndef COMPILER_H
#define COMPILER_H

#include "alias.h"
#include "ast.h"
#include "kallsyms.h"
#include "plan.h"

/* An event of the plan, with what only the compiler needs. */
struct draft {
	struct evc_event event;
	struct evc_attr attr;
	struct pmu *pmu;  /* NULL for the kernel's own events, which need no look at sysfs */
	const char *name; /* of its output, if that is not the typed text */
	unsigned int modifiers;
	double ratio_to_prev; /* or 0 */
	bool has_own_rate;    /* period= or freq= is among its typed terms */
	size_t index;	      /* in the plan */
	struct draft_group *group;
	struct draft *next;	/* in its group */
	struct draft *original; /* if set, the output reuses that event, and this adds none */
};

struct draft_group {
	struct draft *first, *last;
	unsigned int leader_modifiers; /* those that only a leader may have */
};

/* The drafts of one EVC_INPUT_EVENTS, and the filters that followed it. */
struct typed_events {
	size_t first, end;
	const char *filter, *ranges; /* as joined for tracepoints, and for a trace PMU */
};

struct compiler {
	struct job *job;
	struct evc_target *target;
	unsigned int flags;
	bool inputs_are_ours; /* and not the caller's */
	const struct term *option_terms;
	cpu_list cpus;		    /* that will be measured; empty if that was not said */
	pmu_list pmu_filter;	    /* empty if there is none */
	struct modifiers modifiers; /* of the event being selected */
	VEC(struct draft *) drafts; /* in typed order */
	VEC(struct draft_group *) groups;
	struct draft_group
		*shared_group; /* the latest group of ungrouped events that need a leader */
	VEC(struct evc_output *) outputs;
	strings cgroups;      /* NULL for an event that has none */
	bool for_each_cgroup; /* every event is repeated in each of `cgroups` */
	size_t cgroups_input; /* the index of the last input that gave some */
	strings metric_requests;
	bool wants_default_metrics;
	VEC(struct metric *) metrics;
	size_t spellings_checked;
	struct typed_events last_events;
	struct map binaries;		       /* that probes have named, by path */
	kernel_function_list kernel_functions; /* once one has been named */
};

/* Why one PMU cannot take an event. Another PMU may still take it. */
struct pmu_mismatch {
	enum {
		NO_MISMATCH,
		UNKNOWN_TERM,
		BAD_TERM,
		BAD_ALIAS, /* the event's own definition does not fit */
		OTHER_CPUS
	} kind;
	struct pmu *pmu;
	const struct term *term;
	struct evc_span span;
	const char *message;
};

/* item.c */

void compile_item(struct compiler *c, const struct node *node);
void compile_event(struct compiler *c, const struct node *node); /* and leaves it in no group */

/* select.c */

void select_event(struct compiler *c, const struct node *node);

/* Selects `node` instead of the node being selected, and uses its modifiers. */
void select_rewritten(struct compiler *c, const struct node *node);

struct draft new_draft(const struct node *node, struct pmu *pmu);
struct draft *keep_draft(struct compiler *c, const struct draft *draft);
void add_unavailable(struct compiler *c, const struct node *node, const char *reason);

/* Adds the event on each PMU that takes it. If none does, returns false and sets `mismatch`. */
bool select_aliases(struct compiler *c, const struct node *node, const alias_list *aliases,
		    struct pmu_mismatch *mismatch);

/* Adds an event that no PMU defines, and so has only built-in terms. False if cpu= rules it out. */
bool add_plain(struct compiler *c, const struct node *node, struct draft *draft);

/* plain.c, named.c, tracepoint.c, probe.c, transaction.c, tool.c: one kind of node each. */

void select_generic(struct compiler *c, const struct node *node);
void select_numeric(struct compiler *c, const struct node *node);
void select_breakpoint(struct compiler *c, const struct node *node);
void select_named(struct compiler *c, const struct node *node);
void select_tracepoint(struct compiler *c, const struct node *node);
void select_only_tracepoint(struct compiler *c, const struct node *node); /* tries nothing else */
void select_probe(struct compiler *c, const struct node *node);
void select_transaction(struct compiler *c, const struct node *node);
void select_clock(struct compiler *c, const struct node *node);
bool select_tool_event(struct compiler *c, const struct node *node); /* false if it is none */

bool is_generic_in_any_case(const char *name);

/*
 * Returns the aliases that a name with no PMU before it selects. A generic name such as CYCLES
 * never selects an uncore PMU's alias. It selects the cores' aliases if every core type has one.
 * Otherwise the list is empty, and the generic event applies.
 */
alias_list aliases_meant_by(struct evc_target *target, const char *name);

/* The config of a generic event that is to be counted by `pmu`. */
uint64_t generic_config(const struct pmu *pmu, uint64_t config);

/* Whether the kernel might give the raw type to an offline PMU, and not to this one. */
bool raw_type_may_be_offline(const struct pmu *pmu);

/* The PMU that the kernel would give such an attr to; NULL for its own events, or if none. */
struct pmu *pmu_of_encoding(struct evc_target *target, uint32_t type, uint64_t config);

/* The name of the PMU of a type that the kernel itself counts, or NULL. */
const char *kernel_pmu_name(uint32_t type);

/* absent.c */

/* These add an unavailable event, or end the job on a typo. */
void explain_absent_name(struct compiler *c, const struct node *node);
void explain_mismatch(struct compiler *c, const struct node *node,
		      const struct pmu_mismatch *mismatch);

/* offline.c */

/* Why a name that no PMU has would need a core type that is offline; or NULL. */
const char *offline_name(struct compiler *c, const struct node *node);

/* The same for an event whose cpu= terms name only such core types. */
const char *offline_cpus(struct compiler *c, const struct node *node);

/* terms.c */

/* Why cpu=NAME has no CPUs, if NAME is a core PMU that is offline or of another machine. */
const char *why_no_cpus_of(struct compiler *c, const char *name);

/* configure.c */

/* `alias` is the event, if it was named outside the slashes. */
bool configure_on_pmu(struct compiler *c, const struct node *node, const struct alias *alias,
		      struct draft *draft, struct pmu_mismatch *mismatch);
bool configure_plain(struct compiler *c, const struct node *node, struct draft *draft,
		     struct pmu_mismatch *mismatch);

/* modifiers.c */

/* Pairs each modifier that says where to count with its exclude_* bit. */
extern const struct exclusion {
	unsigned int modifier;
	enum field field;
} exclusions[5];

void apply_modifiers(struct compiler *c, const struct modifiers *modifiers, struct draft *draft);
void apply_leader_modifiers(unsigned int set, struct draft *leader);
void apply_default_levels(struct compiler *c, struct draft *draft);

/* filter.c */

void take_filter(struct compiler *c, const char *text);

/* group.c */

/* Groups the drafts from `first` on, which were compiled from `node`. */
void group_drafts(struct compiler *c, const struct node *node, size_t first);

/* The PMU whose counters the event needs, or NULL if it may join any group. */
struct pmu *hardware_pmu_of(const struct draft *draft);

struct draft_group *new_group(struct compiler *c, unsigned int leader_modifiers);
void group_append(struct draft_group *group, struct draft *draft);

/* leaders.c */

struct draft_group *group_for_lone(struct compiler *c, const struct draft *draft);

/* Moves the leader that the kernel requires to the front, or adds it if it is missing. */
void ensure_leader(struct compiler *c, struct draft_group *group);

/* ratio_to_prev.c */

/* The order of the group must be final. */
void apply_ratios_to_prev(struct compiler *c, struct draft_group *group);

/* cgroup.c */

void take_cgroups(struct compiler *c, const char *list);
void take_each_cgroup(struct compiler *c, const char *list);

/* Pairs the outputs with c->cgroups by position. */
void assign_cgroups(struct compiler *c);

/* Puts the drafts from `first` on in one cgroup. */
void assign_cgroup_from(struct compiler *c, size_t first, const char *cgroup);

/* pmu_filter.c */

void take_pmu_filter(struct compiler *c, const char *name);
bool is_other_core_type(const struct compiler *c, const struct pmu *pmu);

/* Drops from the drafts of `node`, which begin at `first`, those that the filter rules out. */
void apply_pmu_filter(struct compiler *c, const struct node *node, size_t first);

/* sets.c */

const char *event_set(struct compiler *c, const char *name);

#endif
