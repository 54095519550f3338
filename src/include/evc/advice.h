/* SPDX-License-Identifier: MIT */
/*
 * A hint often tells the user to do something that only the program offers, by a flag or a command.
 * The library says that in neutral words, unless the program gives it its own.
 */
#ifndef EVC_ADVICE_H
#define EVC_ADVICE_H

#include <evc/base.h>

EVC_BEGIN_DECLS

enum evc_advice {
	/* Nouns: what in the program does this. */
	EVC_ADVICE_LIST,		 /* lists events */
	EVC_ADVICE_LIST_KIND,		 /* lists the kinds %s, such as "vendor" */
	EVC_ADVICE_LIST_GLOB,		 /* lists the events that match a glob */
	EVC_ADVICE_LIST_PMU,		 /* lists the events of the PMU %s */
	EVC_ADVICE_SNAPSHOT,		 /* writes a snapshot */
	EVC_ADVICE_SNAPSHOT_TRACEPOINTS, /* writes one with tracepoints */
	EVC_ADVICE_ATTRS,		 /* shows a plan's attrs */
	EVC_ADVICE_METRIC_EVENTS,	 /* shows a metric's events */
	EVC_ADVICE_RECIPES,		 /* shows the recipes for sampling memory */
	EVC_ADVICE_RECORDER,		 /* writes a perf.data */
	EVC_ADVICE_EVENT,		 /* chooses the event or recipe %s */
	EVC_ADVICE_CPUS,		 /* chooses the CPUs to measure */
	EVC_ADVICE_CATALOG,		 /* adds a catalog */

	/* Whole hints: how to do this. */
	EVC_ADVICE_USE_METRIC,	    /* ask for the metric %s */
	EVC_ADVICE_ADD_SYSTEM_WIDE, /* count system-wide, for a PMU that cannot follow a task */
	EVC_ADVICE_COUNT_CPUS,	    /* count CPUs, to have sums for each */
	EVC_ADVICE_COUNT_CHILDREN,  /* count a task's children without inheritance */
	EVC_ADVICE_SAMPLE,	    /* sample an event that cannot be counted */
	EVC_ADVICE_FILTER_AN_EVENT, /* give a filter an event */
	EVC_ADVICE_MOVE_FILTER,	    /* put a filter behind its events */
	EVC_ADVICE_GIVE_CPU_ID,	    /* give a CPU's identifier */
	EVC_ADVICE_GIVE_BYTE_ORDER, /* give a byte order */

	/* A noun. */
	EVC_ADVICE_LIST_SEARCH, /* searches a listing for the words %s */
};

/*
 * `texts` has the program's words by enum evc_advice, or NULL for the library's. "%s" in one stands
 * for its subject. The array must outlive `diags`. It applies to all that a call with these
 * diagnostics says, so also to the notes of a session that it opens.
 */
EVC_API void evc_diags_set_advice(struct evc_diags *diags, const char *const *texts, size_t count);

EVC_END_DECLS

#endif
