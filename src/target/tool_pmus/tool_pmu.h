/* SPDX-License-Identifier: MIT */
/*
 * PMUs that perf_event_open() does not serve: evc reads their events by itself, and they have no
 * attr. A new kind is a file in this folder, and a row of tool_pmus[].
 */
#ifndef TOOL_PMU_H
#define TOOL_PMU_H

#include "tasks.h"
#include "text.h"

#include <evc/count.h>

/* perf's name for the PMU of duration_time. Its events have no `pmu`, but take tool/NAME/. */
#define TOOL_PMU "tool"

struct tool_event {
	const struct tool_pmu *kind;
	const char *pmu;	       /* NULL for TOOL_PMU */
	const char *name, *unit;       /* the unit is "" for plain numbers */
	const char *pmu_alias, *alias; /* other names, or NULL */
	const char *description;       /* or NULL */
	double scale;
	enum evc_tool tool;
	uint64_t config; /* which of its PMU's events it is */
	uint32_t flags;	 /* enum evc_event_flag */
	bool needs_pmu;	 /* its bare name means another event */
};

typedef VEC(struct tool_event) tool_event_list;

/* What a session measures. */
struct tool_scope {
	struct evc_target *target;
	struct arena *arena; /* the session's */
	bool is_own_task;    /* the calling thread or its command, and not others or the machine */
	bool has_children;   /* the descendants of `tasks` are measured too */
	const task_list *tasks; /* NULL for the machine */
	const cpu_list *cpus;	/* empty unless some were given */
};

struct tool_counter {
	const struct tool_pmu *pmu; /* NULL unless it is open */
	const struct evc_event *event;
	void *state;		       /* its PMU's, in the session's arena */
	const struct evc_note *caveat; /* for each of its counts, or NULL */
	bool needs_cpu_times;	       /* the session is to keep user and system time */
	bool is_system_wide;	       /* it measures the machine, whatever the scope */
};

/* The session's clocks, for the interval that is being read. */
struct tool_clocks {
	const struct evc_times *times;
	bool has_cpu_times;
};

/* A clock's time in the interval, a gauge's level, or else a running total from any origin. */
struct tool_reading {
	int64_t value;
	bool has_value;
	const struct evc_note *gap; /* why the value is missing or lacks a part; it is static */
};

/* `lacks`, `close` and `capture` may be NULL. */
struct tool_pmu {
	const char *names; /* globs */
	/*
	 * For a kind whose events must be searched for: globs that match all their names, globs of
	 * the names that can be nothing else, and where such events come from.
	 */
	const char *possible_events, *certain_events, *origin;
	/* Appends its events, in the job's scratch memory. */
	void (*list)(struct evc_target *target, tool_event_list *events);
	/* Why one of those is unavailable on the target, or NULL. */
	const char *(*lacks)(struct evc_target *target, const struct tool_event *event);
	/* Gives NULL, or why the event is not supported. */
	const struct evc_note *(*open)(const struct tool_scope *scope,
				       struct tool_counter *counter);
	/* This runs in no job. Only the clocks are given `clocks`. */
	struct tool_reading (*read)(struct tool_counter *counter, const struct tool_clocks *clocks);
	void (*close)(struct tool_counter *counter);
	/* Appends the lines of a snapshot that `list` needs. */
	void (*capture)(struct evc_target *target, struct text *snapshot);
};

extern const struct tool_pmu clocks_pmu, machine_pmu, hwmon_pmu, drm_pmu;

/* The events that are known with no search. */
tool_event_list tool_events(struct evc_target *target);

/* The events of the PMUs that `pmu` means, or of all if it is NULL. */
tool_event_list tool_events_on(struct evc_target *target, const char *pmu);

/* The events called `name`, ignoring case, of the first kind that has one. `pmu` may be NULL. */
tool_event_list tool_events_named(struct evc_target *target, const char *pmu, const char *name);

/* The first kind that could have such a PMU, and the one to search for such an event; or NULL. */
const struct tool_pmu *tool_kind_of_pmu(const char *pmu);
const struct tool_pmu *tool_kind_of_event(const char *name);

void tool_pmus_capture(struct evc_target *target, struct text *snapshot);

/* `event` is a tool event of a plan. */
const struct evc_note *tool_counter_open(const struct tool_scope *scope,
					 const struct evc_event *event,
					 struct tool_counter *counter);
void tool_counter_close(struct tool_counter *counter);

#endif
