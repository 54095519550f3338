/* SPDX-License-Identifier: MIT */
/*
 * PMUs that perf_event_open() does not serve: evc reads their events by itself, and they have no
 * attr. A new kind is a file in this folder, and a row of tool_pmus[].
 */
#ifndef TOOL_PMU_H
#define TOOL_PMU_H

#include "target.h"

#include <evc/count.h>

/* perf's name for the PMU of duration_time. Its events have no `pmu`, but take tool/NAME/. */
#define TOOL_PMU "tool"

struct tool_event {
	const char *pmu;	 /* NULL for TOOL_PMU */
	const char *name, *unit; /* the unit is "" for plain numbers */
	const char *description; /* or NULL */
	double scale;
	enum evc_tool tool;
	uint64_t config; /* which of its PMU's events it is */
	uint32_t flags;	 /* enum evc_event_flag */
};

typedef VEC(struct tool_event) tool_event_list;

/* What a session measures. */
struct tool_scope {
	struct evc_target *target;
	struct arena *arena; /* the session's */
	bool is_own_task;    /* the calling thread or its command, and not others or the machine */
};

struct tool_counter {
	const struct tool_pmu *pmu; /* NULL unless it is open */
	const struct evc_event *event;
	void *state;	      /* its PMU's, in the session's arena */
	bool needs_cpu_times; /* the session is to keep user and system time */
};

/* The session's clocks, for the interval that is being read. */
struct tool_clocks {
	const struct evc_times *times;
	bool has_cpu_times;
};

struct tool_pmu {
	const char *names; /* globs */
	/* Appends its events, in the job's scratch memory. */
	void (*list)(struct evc_target *target, tool_event_list *events);
	/* Each gives NULL, or why the event is not supported or was not counted. */
	const struct evc_note *(*open)(const struct tool_scope *scope,
				       struct tool_counter *counter);
	/* This runs in no job, so it allocates nothing and its note is static. */
	const struct evc_note *(*read)(struct tool_counter *counter,
				       const struct tool_clocks *clocks, uint64_t *value);
};

extern const struct tool_pmu clocks_pmu;

/* The events of every tool PMU. */
tool_event_list tool_events(struct evc_target *target);

/* The events called `name`, ignoring case, of the first kind that has one. `pmu` may be NULL. */
tool_event_list tool_events_named(struct evc_target *target, const char *pmu, const char *name);

/* `event` is a tool event of a plan. */
const struct evc_note *tool_counter_open(const struct tool_scope *scope,
					 const struct evc_event *event,
					 struct tool_counter *counter);

#endif
