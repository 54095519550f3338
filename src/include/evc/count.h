/* SPDX-License-Identifier: MIT */
/*
 * Counting a plan's events on this machine. For a command, the calls come in this order:
 *
 *	evc_command_fork, evc_session_open, evc_session_start, evc_command_release,
 *	evc_command_wait, evc_session_stop, evc_session_read, evc_session_output
 *
 * One thread at a time may use a session and its command.
 */
#ifndef EVC_COUNT_H
#define EVC_COUNT_H

#include <evc/plan.h>

EVC_BEGIN_DECLS

/* A child process that waits to become a program, so that counters can be set on it first. */
struct evc_command;

/*
 * `argv` ends with NULL, and its first word is looked up in PATH. The program gets the descriptors,
 * limits and signal settings that the caller has now. SIGCHLD must not be ignored from
 * evc_command_release() on, or the kernel discards the exit status.
 */
EVC_API int evc_command_fork(char *const *argv, struct evc_diags *diags,
			     struct evc_command **command);

/* Kills the process, unless it has been waited for. */
EVC_API void evc_command_free(struct evc_command *command);

EVC_API int evc_command_pid(const struct evc_command *command);

/* Returns once the program has begun. If it cannot, this fails, and the process ends. */
EVC_API int evc_command_release(struct evc_command *command, struct evc_diags *diags);

struct evc_exit {
	int status; /* as in a shell: 128+N after signal N, 127 not found, 126 not executable */
	int signal; /* that ended it, or 0 */
	/*
	 * The largest resident size, in bytes, of it or of a descendant that was waited for. It is
	 * at least what the child had of the caller's memory before its exec.
	 */
	uint64_t peak_memory;
};

/* Tells at once whether a released command has ended, after which waiting for it takes no time. */
EVC_API bool evc_command_has_ended(const struct evc_command *command);

/* Waits for a released command to end, through any signals. `*end` is a view of the command. */
EVC_API int evc_command_wait(struct evc_command *command, struct evc_diags *diags,
			     const struct evc_exit **end);

/*
 * Tells at once whether all of these have ended, as the `processes` and `threads` of a session's
 * options may. A zombie has ended, but a process lasts as long as any of its threads. Each list
 * ends with 0, or is NULL. If both are NULL, the answer is false.
 */
EVC_API bool evc_tasks_have_ended(const int *processes, const int *threads);

/* A plan's open counters. */
struct evc_session;

enum evc_session_flag {
	EVC_SYSTEM_WIDE = 1 << 0, /* every task, on `cpus` */
	EVC_NO_INHERIT = 1 << 1,  /* leave out the threads and children that a task starts */
	EVC_NO_SCALING = 1 << 2,  /* do not make up for time without a counter */
	EVC_START_LATER = 1 << 3, /* the command's exec does not start the counters */
	/* With EVC_PER_CPU, every CPU of a core has a percore event's sum, and not only the first.
	 */
	EVC_PERCORE_SHOW_THREAD = 1 << 4,
	/*
	 * An event keeps its period or frequency, and its sample fields, so that each overflow runs
	 * an attached BPF program. It has no ring. While the kernel throttles it, it misses counts.
	 */
	EVC_KEEP_SAMPLING = 1 << 5,
};

/* What has sums of its own. All but EVC_ALL_IN_ONE and EVC_PER_THREAD need EVC_SYSTEM_WIDE. */
enum evc_aggregation {
	EVC_ALL_IN_ONE,
	EVC_PER_SOCKET,
	EVC_PER_DIE,
	EVC_PER_CORE,
	EVC_PER_CPU,
	EVC_PER_THREAD, /* of the tasks; with EVC_SYSTEM_WIDE, of all that exist at the opening */
	EVC_PER_NODE,	/* NUMA */
	EVC_PER_CLUSTER,
	EVC_PER_CACHE, /* of `cache_level` */
};

/*
 * What is counted is the first of these that is given: the machine, `processes` and `threads`, the
 * command, the calling thread alone. An uncore event, or one in a cgroup, always counts on the
 * machine; a plan that has only such events may be summed by CPU without EVC_SYSTEM_WIDE.
 */
struct evc_session_options {
	size_t size;
	const struct evc_command *command; /* not yet released; it is counted from its exec on */
	uint32_t flags;			   /* enum evc_session_flag */
	enum evc_aggregation aggregation;
	const char *cpus;     /* count only there, as in "0-3,8"; NULL for all that are online */
	const int *processes; /* with all of their threads; both lists end with 0 */
	const int *threads;
	/*
	 * For each of the plan's events, whether to leave it closed, as for one of the passes of
	 * <evc/explain.h>. Such an event is EVC_NOT_COUNTED. NULL opens them all.
	 */
	const bool *left_out;
	uint64_t cache_level; /* for EVC_PER_CACHE; 0 for the last level of each CPU */
	/* `cpus` as numbers, in any order. Give at most one of the two. */
	const int *cpu_numbers;
	size_t cpu_count;
};

/*
 * Opens the counters, stopped. An event that the kernel refuses is no failure: its count says why.
 * `target` is this machine, or NULL. The plan and the command must outlive the session, but the
 * target need not. `options` may be NULL.
 */
EVC_API int evc_session_open(struct evc_target *target, const struct evc_plan *plan,
			     const struct evc_session_options *options, struct evc_diags *diags,
			     struct evc_session **session);
EVC_API void evc_session_close(struct evc_session *session);

/* An open counter. */
struct evc_fd {
	int fd;
	int task;     /* the ID of the thread, or -1 for every task on the CPU */
	int cpu;      /* or -1 for any that the task runs on */
	size_t event; /* its index in the plan */
};

/*
 * The session's descriptors, in a list that ends with NULL. An event that did not open has none.
 * They are for PERF_EVENT_IOC_SET_BPF, and for a BPF_MAP_TYPE_PERF_EVENT_ARRAY, which takes none
 * that children inherit. Leave it to the session to enable, disable, reset and close them.
 */
EVC_API const struct evc_fd *const *evc_session_fds(const struct evc_session *session);

/* Counts add up over all the stretches from a start to a stop. */
EVC_API int evc_session_start(struct evc_session *session, struct evc_diags *diags);
EVC_API int evc_session_stop(struct evc_session *session, struct evc_diags *diags);

/*
 * Switches one of the plan's outputs on or off, until the next start or stop. Those that share a
 * group with it go along, each with a warning. Switching one on starts a stopped session, with the
 * others off. Switching off never stops the session. An output that misses some of the session's
 * elapsed time has EVC_COUNT_PART_TIME. A tool event runs whenever the session does, and is
 * EVC_INVALID here.
 */
EVC_API int evc_session_switch(struct evc_session *session, size_t output, bool on,
			       struct evc_diags *diags);

/* Brings the views below up to date, with one system call a group. The counters may be running. */
EVC_API int evc_session_read(struct evc_session *session, struct evc_diags *diags);

/* Makes later reads count from the last read on, as for intervals. A gauge stays a level. */
EVC_API void evc_session_next_interval(struct evc_session *session);

/*
 * A part of what is measured, which perf calls an aggregation id. A number that the aggregation
 * does not tell apart is -1.
 */
struct evc_place {
	int socket, die, core, cpu;
	int thread;
	const char *thread_name; /* or NULL */
	int node, cluster;
	int cache_level, cache; /* a cache is numbered by the first CPU that shares it */
};

/* There is at least one, and they are in ascending order. Returns NULL past the last. */
EVC_API const struct evc_place *evc_session_place(const struct evc_session *session, size_t place);

enum evc_count_state {
	EVC_COUNTED,
	EVC_NOT_COUNTED, /* it never had a counter; that is not a count of 0 */
	EVC_NOT_SUPPORTED,
	EVC_NOT_PERMITTED,
};

enum evc_count_flag {
	EVC_COUNT_SCALED = 1 << 0,	/* an estimate, as it had to share its counter */
	EVC_COUNT_PARTIAL = 1 << 1,	/* a sum with a part missing */
	EVC_COUNT_SOME_CPUS = 1 << 2,	/* of the time on certain CPUs only, and not scaled */
	EVC_COUNT_SYSTEM_WIDE = 1 << 3, /* of the machine, and not only of the task */
	EVC_COUNT_USER_ONLY = 1 << 4,	/* fell back to :u */
	EVC_COUNT_GAUGE = 1 << 5,	/* a level, which has no rate */
	EVC_COUNT_WHOLE = 1 << 6,	/* no scale applies: `scaled` is `value`, and exact */
	EVC_COUNT_NO_ROW = 1 << 7,	/* not counted at this place: a report has no such row */
	EVC_COUNT_UNSCALED = 1 << 8,	/* it shared its counter: EVC_NO_SCALING, or SOME_CPUS */
	EVC_COUNT_IDLE = 1 << 9,	/* its task never ran, so it is an exact 0 */
	EVC_COUNT_PART_TIME = 1 << 10,	/* switched off for some of the time: it has no rate */
	EVC_COUNT_ELSEWHERE = EVC_COUNT_NO_ROW, /* an older name */
};

/* Counts that have the same thing to say share one note. It holds no control character. */
struct evc_note {
	const char *message;
	const char *hint; /* the cure, or NULL */
	enum evc_code code;
};

struct evc_count {
	const char *name; /* its output's, with any fallback to :u; NULL if it has no output */
	enum evc_count_state state;
	uint32_t flags; /* enum evc_count_flag */
	uint64_t raw;
	uint64_t scaled;	   /* `raw`, made up for time without a counter; it saturates */
	double value;		   /* `scaled`, in the event's unit; only this has a gauge's sign */
	uint64_t enabled, running; /* in nanoseconds; their ratio is the share that was measured */
	/* First why it was not counted, then how it differs from what was typed. NULL is last. */
	const struct evc_note *const *notes;
	size_t cpu_count; /* of the CPUs that it was opened on; 0 if it follows a task */
	int errnum;	  /* with which the kernel refused to open or read it, or a part; or 0 */
};

/*
 * The count of one of the plan's outputs or events, by its index there; NULL past the last. The
 * next read changes it, and its notes.
 */
EVC_API const struct evc_count *evc_session_output(const struct evc_session *session, size_t place,
						   size_t index);
EVC_API const struct evc_count *evc_session_event(const struct evc_session *session, size_t place,
						  size_t index);

/* In nanoseconds. A command's CPU times are known only once it has been waited for. */
struct evc_times {
	uint64_t elapsed, user, system;
};

EVC_API const struct evc_times *evc_session_times(const struct evc_session *session);

/* A perf_event_open() of the caller's own that failed. Set each member: 0 is a CPU too. */
struct evc_refusal {
	size_t size;
	size_t event; /* its index in the plan */
	/* The struct perf_event_attr that was tried, and its sizeof; or NULL for the event's. */
	const void *attr;
	size_t attr_size;
	int pid, cpu, group_fd;
	int errnum;
	uint64_t flags; /* PERF_FLAG_* */
};

/*
 * Adds an error with the cause and the cure, as a session would give them. To find those, it may
 * open and close variants of the event, disabled. It returns EVC_UNAVAILABLE if the machine cannot
 * count the event, or else EVC_SYSTEM; never EVC_OK. `target` is this machine, or NULL.
 */
EVC_API int evc_refusal_explain(struct evc_target *target, const struct evc_plan *plan,
				const struct evc_refusal *refusal, struct evc_diags *diags);

EVC_END_DECLS

#endif
