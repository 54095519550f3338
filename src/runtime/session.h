/* SPDX-License-Identifier: MIT */
/*
 * A session is built in steps. scope.c finds the tasks and CPUs to measure, and aggregation.c how
 * their counts are summed. layout.c puts the events into batches, and gives each its (pid, cpu)
 * pairs. open.c opens a batch for each of its pairs, as one group of the kernel's.
 */
#ifndef SESSION_H
#define SESSION_H

#include "command.h"
#include "counter_group.h"
#include "plan.h"
#include "ring.h"
#include "tally.h"
#include "tasks.h"
#include "tool_pmu.h"

#include <errno.h>

/* What is kept of a tool event that must be polled. */
struct tool_total {
	struct tool_reading mark; /* the latest */
	uint64_t sum, read;	  /* of the interval: so far, and as of the last read */
	const struct evc_note *gap;
	bool has_whole_stretch;
};

/* The elapsed time for which an event was switched off while its session ran. */
struct time_off {
	bool is_off;
	uint64_t since;		     /* if it is */
	uint64_t spent, total, base; /* as the session's times of those names */
};

/* One of the plan's events, for all of its (pid, cpu) pairs. */
struct counter {
	const struct evc_event *event;
	struct evc_attr attr;		/* with the fallbacks that it needed */
	bool should_open;		/* it has an attr, and can be counted in this scope */
	bool is_left_out;		/* by the options */
	bool on_machine;		/* it counts on CPUs, and follows no task */
	bool opened;			/* at least once, after which `attr` stays as it is */
	bool makes_group_unschedulable; /* with it, a trial of its group got no counters */
	struct tally start;		/* what is known before any reading */
	struct tool_counter tool;
	struct tool_total total;
	struct time_off off;
};

typedef VEC(struct pid_cpu) pid_cpu_list;

/* Events of one typed group that can be counted together. */
struct batch {
	VEC(struct counter *) counters;
	const pid_cpu_list *pid_cpus;
	bool pinned, exclusive;
};

enum subject {
	THE_CALLER,
	THE_COMMAND,
	GIVEN_TASKS,
	EVERY_THREAD,
	THE_MACHINE,
};

struct evc_session {
	struct arena arena;
	enum subject subject;
	const struct evc_plan *plan;
	const struct evc_command *command;
	struct counter *counters; /* by event */
	VEC(struct group *) groups;
	VEC(const struct evc_fd *) fds; /* NULL is the last */
	VEC(struct evc_place) aggr_ids;
	size_t *core_aggr_idx; /* by aggr_idx, where percore events are summed; NULL unless shown */
	size_t core_types;
	const struct evc_note *watchdog; /* NULL unless it holds a counter that might be needed */
	struct tally *initial_tallies, *events, *outputs; /* by aggr_idx, then by index */
	struct reading *reading;			  /* room for the largest group */
	struct exec_watch *execs;			  /* or NULL */
	const struct evc_note *exec_loss_note; /* an exec has cost some task its counters */
	bool lost_at_first_exec;	       /* and that was the command's own */
	long online_count;	    /* of CPUs at the opening, if a new one would be missed; or 0 */
	uint64_t next_online_check; /* in elapsed time */
	bool has_new_cpus;
	bool running;
	bool has_switched; /* some event has been switched apart from the rest */
	bool polls_tools;
	bool keeps_usage;	  /* the clocks include the calling thread's user and system time */
	struct evc_times started; /* the clocks at the last start */
	struct evc_times spent;	  /* up to the last stop */
	struct evc_times total;	  /* up to the last read */
	struct evc_times base;	  /* up to the start of the interval */
	struct evc_times times;	  /* between those two */
	uint64_t switching;	  /* of the elapsed time, how much went into starts and stops */
};

/* A (pid, cpu) for which a counter did not open. */
struct miss {
	size_t event, aggr_idx;
	int task, errnum;
	enum evc_count_state state;
	const struct evc_note *note;
};

/* What is needed only while a session opens. */
struct opener {
	struct job *job;
	struct evc_target *target;
	struct evc_session *session;
	struct evc_session_options options;
	const struct evc_attr *sampling_attrs; /* by event; NULL to count */
	void (*before_batch)(struct opener *opener, const struct batch *batch); /* or NULL */
	const struct evc_event *tracker; /* of a sampler: on all CPUs, whichever are given */
	cpu_list cpus;			 /* empty unless some were given */
	task_list tasks;		 /* ascending */
	size_t *aggr_idx_by_cpu, *first_cpus[EVC_PER_CPU]; /* by CPU */
	const char *cgroup_root;
	VEC(struct batch *) batches;
	VEC(struct miss) misses;
	struct map notes, pid_cpu_lists, domains;
	bool lost_a_task; /* one ended before its counters were open */
	bool knows_paranoia, knows_watchdog;
	int64_t paranoia;
};

static inline bool takes_samples(const struct opener *opener)
{
	return opener->sampling_attrs || opener->options.flags & EVC_KEEP_SAMPLING;
}

/* For messages. */
static inline const char *activity(const struct opener *opener)
{
	return takes_samples(opener) ? "sampling" : "counting";
}

static inline bool is_machine_wide(const struct evc_event *event)
{
	return event->flags & EVC_EVENT_UNCORE || event->cgroup;
}

static inline bool is_on_pmu(const struct evc_event *event, const char *name)
{
	return event->pmu && equal(event->pmu, name);
}

/* One that is given by its address has no `probe` string. */
static inline bool is_probe(const struct evc_event *event)
{
	return is_on_pmu(event, "kprobe") || is_on_pmu(event, "uprobe");
}

/* scope.c */

void find_scope(struct opener *opener);
const cpu_list *scope_cpus(struct opener *opener);
int compare_tasks(const void *a, const void *b);
void sort_tasks(task_list *tasks);

/* The threads that the given processes and threads, or the machine, have by now. */
task_list list_tasks(struct opener *opener);

int open_cgroup(struct opener *opener, const struct evc_event *event);

/* aggregation.c */

void find_aggr_ids(struct opener *opener);
void renew_thread_aggr_ids(struct opener *opener); /* after a change to its tasks */

/* The index of the aggregation id that the event's count for this (pid, cpu) adds to. */
size_t aggr_idx_of(struct opener *opener, const struct pid_cpu *pid_cpu,
		   const struct evc_event *event);
bool sums_by_core(const struct opener *opener, const struct evc_event *event);

/* The lowest measured CPU of the same die or core. */
int first_cpu_of(struct opener *opener, enum evc_aggregation level, int cpu);

/* layout.c and open.c */

void lay_out(struct opener *opener);
void open_batch(struct opener *opener, const struct batch *batch);

/* Once the batches are open, these add and remove all of a task's groups. */
void open_task(struct opener *opener, int task);
void close_task(struct opener *opener, int task);
#define EACH_TASK (-2)

/* tool_counters.c */

void open_tool_counters(struct opener *opener);
void close_tool_counters(const struct evc_session *session);

/* At each start, and at each stop or read that ends a stretch of counting. */
void poll_tool_counters(struct evc_session *session, bool ends_stretch);

/* Begins an interval: from the last read if it `keeps_unread`, and else from now. */
void restart_tool_counters(struct evc_session *session, bool keeps_unread);
void read_tool_counter(const struct evc_session *session, struct counter *counter,
		       struct tally *tally);

/* attach.c */

/* Opens counters for the threads that have begun since the tasks were listed. */
void attach_new_threads(struct opener *opener);

/* execs.c */

void execs_watch(struct opener *opener);
void execs_close(struct exec_watch *watch);

/* Brings the session's `exec_loss_note` up to date. */
void execs_read(struct evc_session *session);

/* dummy.c */

void open_cpu_dummies(struct opener *opener);

/* multiplexing.c */

/* Sets `takes_turns` of the open counters for which it may matter. */
void find_multiplexing(struct opener *opener);

/* notes.c and refusal.c; attempt.h has more */

/* The session's one copy of a note. What follows a newline is the hint. */
const struct evc_note *note_printf(struct opener *opener, enum evc_code code, const char *format,
				   ...) PRINTF(3, 4);

/* Fails the job with a refusal's note, for a call that cannot go on without the event. */
_Noreturn void fail_with_refusal(struct job *job, const struct evc_event *event,
				 enum evc_count_state state, const struct evc_note *note);

void find_watchdog(struct opener *opener);

/* The values of kernel.perf_event_paranoid that let any user count... */
enum paranoia {
	ALLOWS_MACHINE = 0,
	ALLOWS_KERNEL = 1,
	ALLOWS_USER = 2,
};

/* Says that `what` needs that level, and how to set it. */
const struct evc_note *note_paranoia(struct opener *opener, enum evc_code code, const char *what,
				     enum paranoia needed);

/* clocks.c */

struct evc_times session_clocks(const struct evc_session *session);

/* The time spent so far between starts and stops. */
struct evc_times session_times(const struct evc_session *session);
struct evc_times times_since(struct evc_times times, struct evc_times start);
struct evc_times times_plus(struct evc_times times, struct evc_times more);

/* `chosen` is by event, and has whole groups. Returns 0 or a negative errno. */
int session_switch_events(struct evc_session *session, const bool *chosen, bool on);

/* Brings `total` up to date, for the session and for each event's time off. */
void session_read_clocks(struct evc_session *session);

/* counts.c, read.c and session.c */

extern const struct evc_note counting_was_off;

/* The steps of opening that samplers and meters share. The last can be given to job_hold(). */
void session_begin(struct opener *opener, const struct evc_session_options *options);
void session_open_groups(struct opener *opener, const struct evc_plan *plan);
void session_close_groups(void *resource);

/* Initializes the public counts, before any reading. */
void session_begin_counts(struct opener *opener);

/* Given instead of a reading's size: its CPU went offline, and the kernel broke the group up. */
#define BROKEN_UP (-ENODEV)

void session_add_reading(struct evc_session *session, const struct group *group,
			 struct member *member, struct totals now);

/* Notes why a read failed, from its result. Returns 0, or a negative errno to report. */
int session_add_failure(struct evc_session *session, const struct member *member, ssize_t size);

/* Before and after the readings are added to the tallies. */
void session_clear_counts(struct evc_session *session);
void session_sum_counts(struct evc_session *session);
struct tally *session_tally(const struct evc_session *session, size_t aggr_idx, size_t event);

/* Starting, stopping and reading disturb what they measure, so they are jobs only if they fail. */
int session_fail(struct evc_diags *diags, const struct evc_session *session,
		 const struct group *group, const char *verb, int error);

#endif
