/* SPDX-License-Identifier: MIT */
/* Which counter each of a plan's events would get, for how long, and what cannot fit. */
#ifndef EVC_EXPLAIN_H
#define EVC_EXPLAIN_H

#include <evc/plan.h>

EVC_BEGIN_DECLS

/* It never changes, and needs neither its target nor its plan. */
struct evc_explanation;

enum evc_explain_flag {
	/* If the target is this machine, also open each hardware group, and read it once. */
	EVC_EXPLAIN_TRIAL = 1 << 0,
};

/* `plan` was compiled for `target`. A group that cannot fit is no failure: its verdict says so. */
EVC_API int evc_explain(struct evc_target *target, const struct evc_plan *plan, uint32_t flags,
			struct evc_diags *diags, struct evc_explanation **explanation);

struct evc_explain_options {
	size_t size;
	uint64_t flags; /* enum evc_explain_flag */
};

/* The same, with `options`, which may be NULL. */
EVC_API int evc_explain_with(struct evc_target *target, const struct evc_plan *plan,
			     const struct evc_explain_options *options, struct evc_diags *diags,
			     struct evc_explanation **explanation);
EVC_API void evc_explanation_free(struct evc_explanation *explanation);

enum evc_fit {
	EVC_FITS,
	EVC_DOES_NOT_FIT,
	EVC_FIT_UNKNOWN,
};

/* What a PMU has. A string that does not apply is NULL. */
struct evc_counters {
	const char *pmu;
	int general, fixed;   /* both -1 if they are not known, and 0 if events never compete */
	const char *source;   /* of those numbers */
	const char *remark;   /* what else decides them, such as SMT */
	bool has_watchdog;    /* the NMI watchdog holds a counter */
	const char *watchdog; /* which counter, before any rotation */
};

/* What becomes of one of the plan's groups. A lone event is a group too. */
struct evc_verdict {
	size_t leader, size;
	enum evc_fit fit;	  /* on a PMU that has nothing else to count but the watchdog */
	const char *reason;	  /* why it may not or does not fit, or never runs; or NULL */
	bool is_weak;		  /* if it does not fit, its events are counted apart */
	size_t part_count;	  /* the fewest groups that would do; 0 if an event fits nowhere */
	enum evc_fit trial;	  /* the kernel's answer; EVC_FIT_UNKNOWN if it gave none */
	const char *trial_reason; /* why it was asked and did not count the group, or NULL */
};

/* What becomes of one of the plan's events. */
struct evc_assignment {
	const struct evc_verdict *group;
	/* NULL if it competes for nothing, as a software, tool or unavailable event. */
	const struct evc_counters *counters;
	const char *counter; /* the first it gets, as in "general 2" or "fixed 0"; or NULL */
	const char *allowed; /* as in "general 0-3, fixed 1"; NULL if that is not known */
	double share;	     /* of the time, from 0 to 1; NaN if that is not known */
	bool collides;	     /* it is of a set that cannot fit, and would without any one of them */
	size_t part;	     /* which of its group's fewest parts it goes in; 0 if implied */
	size_t pass;	     /* see below; EVC_NONE if `counters` is NULL, since any pass will do */
	/*
	 * The pass to count it in, which is `pass` if it has one. Otherwise it is the pass of its
	 * output's other parts, or else of their groups' other members, or else 0.
	 */
	size_t effective_pass;
};

/*
 * The events of one pass can all be counted at once, each with a counter to itself. The parts of an
 * output stay in one pass, and so do a group that fits and an event with the leader that it needs.
 * Where a PMU's counters are not known, each of its groups has a pass to itself.
 */
struct evc_passes {
	size_t count; /* at least 1 */
	/*
	 * No fewer passes or parts would do. False if a search gave up, or counters are not known.
	 */
	EVC_RENAMED(bool, is_minimal, are_fewest);
	/* Events that must stay in one pass cannot all have counters in it. */
	EVC_RENAMED(bool, some_do_not_fit, are_lacking);
};

EVC_API const struct evc_passes *evc_explanation_passes(const struct evc_explanation *explanation);

/* An event by its index in the plan; the others in the plan's order. NULL past the last. */
EVC_API const struct evc_assignment *
evc_explanation_event(const struct evc_explanation *explanation, size_t index);
EVC_API const struct evc_verdict *evc_explanation_group(const struct evc_explanation *explanation,
							size_t index);
EVC_API const struct evc_counters *evc_explanation_pmu(const struct evc_explanation *explanation,
						       size_t index);

EVC_END_DECLS

#endif
