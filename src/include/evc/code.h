/* SPDX-License-Identifier: MIT */
/*
 * What a diagnostic or a note says, for a program to act on. Messages are reworded from release to
 * release, but a code keeps its number, its name and its meaning. New ones come at the end.
 */
#ifndef EVC_CODE_H
#define EVC_CODE_H

enum evc_code {
	EVC_CODE_OTHER, /* a message of the caller's own, from evc_diags_add() */

	/* What was typed */
	EVC_CODE_SYNTAX,	/* it does not parse */
	EVC_CODE_UNKNOWN_EVENT, /* no machine has this name, which is likely a typo */
	EVC_CODE_UNKNOWN_PMU,
	EVC_CODE_UNKNOWN_TERM, /* or field, of a PMU or a tracepoint */
	EVC_CODE_UNKNOWN_MODIFIER,
	EVC_CODE_UNKNOWN_METRIC,   /* or group of metrics, or literal */
	EVC_CODE_UNKNOWN_FUNCTION, /* to set a probe in */
	EVC_CODE_UNKNOWN_TARGET,   /* or model of CPU */
	EVC_CODE_BAD_VALUE,	   /* out of range, too wide, or of the wrong kind */
	EVC_CODE_CONFLICT,	 /* parts of the input do not go together, or one is given twice */
	EVC_CODE_AMBIGUOUS,	 /* the name stands for several different things */
	EVC_CODE_SUSPICIOUS,	 /* it is legal, but may not count what was meant */
	EVC_CODE_IGNORED,	 /* a part of the input has no effect */
	EVC_CODE_SEVERAL_EVENTS, /* it is more than the one event that an attr holds */
	EVC_CODE_NOT_AN_ATTR,	 /* an attr, or emitted code, cannot say all of it */
	EVC_CODE_TOO_BIG,	 /* it is over a limit */

	/* The target, and files */
	EVC_CODE_UNAVAILABLE, /* it is real on some machine, but not on this target */
	EVC_CODE_UNKNOWN_CPU, /* evc has no table for the CPU, or cannot tell which it is */
	EVC_CODE_NO_LIBRARY,  /* a library does not load, or this build left something out */
	EVC_CODE_NO_FILE,     /* a file or cgroup cannot be found, read or written */
	EVC_CODE_BAD_FILE,    /* it is damaged, or of another kind */
	EVC_CODE_CUT_SHORT,   /* a file ends early */
	EVC_CODE_NO_DETAIL,   /* a result lacks names, lines or fields, or was not checked */
	EVC_CODE_NO_MATCH,    /* nothing, or nothing exact, is there to give */

	/* The call */
	EVC_CODE_BAD_CALL,     /* the program broke a rule of the API */
	EVC_CODE_WRONG_THREAD, /* the meter belongs to another thread or process */
	EVC_CODE_COMMAND,      /* the command cannot be run */
	EVC_CODE_SYSTEM,       /* a system call failed for another cause */

	/* Why the kernel refused an event */
	EVC_CODE_PARANOID,	    /* kernel.perf_event_paranoid forbids it */
	EVC_CODE_NOT_PERMITTED,	    /* it needs root or a capability */
	EVC_CODE_SECCOMP,	    /* a filter blocks perf_event_open() */
	EVC_CODE_NO_PMU,	    /* the kernel has no perf events, or no core PMU */
	EVC_CODE_NOT_SUPPORTED,	    /* the driver has no such event */
	EVC_CODE_BAD_SETTINGS,	    /* the driver has it, but not with these settings */
	EVC_CODE_BAD_GROUP,	    /* it needs another leader, or cannot be in this group */
	EVC_CODE_CANNOT_SAMPLE,	    /* it can only be counted */
	EVC_CODE_NEEDS_SYSTEM_WIDE, /* its PMU cannot follow a task */
	EVC_CODE_DOES_NOT_FIT,	    /* its group needs more counters than there are */
	EVC_CODE_NO_COUNTER,	    /* the PMU had none free */
	EVC_CODE_NO_RESOURCE,	    /* descriptors or locked memory ran out */
	EVC_CODE_NO_TASK,	    /* the process or thread is not there */
	EVC_CODE_OFFLINE,	    /* a CPU is offline, or went off or on */
	EVC_CODE_OTHER_CPUS, /* the event's CPUs are not those that were measured or run on */

	/* What to know of a count */
	EVC_CODE_USER_ONLY,	/* it fell back to :u */
	EVC_CODE_FALLBACK,	/* it fell back otherwise, as to less precision */
	EVC_CODE_REGROUPED,	/* it was counted apart from its group */
	EVC_CODE_PARTIAL,	/* some tasks, PMUs or runs are missing from it */
	EVC_CODE_SWITCHED_OFF,	/* it was off, or left out, for some or all of the time */
	EVC_CODE_LOST,		/* the kernel dropped counters or samples */
	EVC_CODE_NO_READING,	/* its value could not be read */
	EVC_CODE_ESTIMATE,	/* it was not measured as it stands */
	EVC_CODE_WIDER_SCOPE,	/* it covers more than the task or CPU of its row */
	EVC_CODE_NEEDS_SYSCALL, /* a meter cannot read it from user space */
};

#endif
