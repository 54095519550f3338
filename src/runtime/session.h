/* SPDX-License-Identifier: MIT */
/*
 * A session is built in two steps. layout.c decides which events go together and at which sites,
 * and open.c opens each such batch at each of its sites, as one group of the kernel's.
 */
#ifndef SESSION_H
#define SESSION_H

#include "command.h"
#include "kernel.h"
#include "plan.h"
#include "tally.h"
#include "target.h"

/* One of the plan's events, at all of its sites. */
struct counter {
	const struct evc_event *event;
	struct evc_attr attr; /* with the fallbacks that it needed */
	bool opened;	      /* at some site, after which `attr` stays as it is */
	struct tally start;   /* what was known before any reading */
};

typedef VEC(struct site) site_list;

/* Events of one typed group that can be counted together. */
struct batch {
	VEC(struct counter *) counters;
	site_list sites;
	bool pinned, exclusive;
};

struct member {
	size_t event;
	int fd;
};

struct group {
	struct site site;
	bool awaits_exec;	    /* the kernel will start it */
	VEC(struct member) members; /* the leader is first */
};

struct evc_session {
	struct arena arena;
	const struct evc_plan *plan;
	const struct evc_command *command;
	struct counter *counters; /* by event */
	VEC(struct group *) groups;
	size_t core_types, place_count;
	struct tally *events, *outputs; /* by place, then by index */
	struct reading *reading;	/* room for the largest group */
	bool running;
	struct evc_times started; /* the clocks at the last start */
	struct evc_times spent;	  /* up to the last stop */
	struct evc_times times;	  /* up to the last read */
};

/* What is needed only while a session opens. */
struct opener {
	struct job *job;
	struct evc_target *target;
	struct evc_session *session;
	VEC(struct batch *) batches;
	struct map notes;
	bool knows_paranoia;
	int64_t paranoia;
};

void lay_out(struct opener *opener);
void open_batch(struct opener *opener, const struct batch *batch);

/* The session's one copy of a note. What follows a newline is the hint. */
const struct evc_note *note_printf(struct opener *opener, const char *format, ...) PRINTF(2, 3);

/* An attempt to open a counter. */
struct attempt {
	struct opener *opener;
	struct counter *counter;
	const struct site *site;
	struct evc_attr attr;
	int leader;
	int error;
	bool dropped_kernel; /* it fell back to :u */
};

/* Notes how a counter that opened differs from what was typed, or from what its name suggests. */
void note_caveats(const struct attempt *attempt);

/* Marks the counter with the cause of the attempt's error, and its cure. */
void note_refusal(const struct attempt *attempt);

/* The values of kernel.perf_event_paranoid that let any user count... */
enum paranoia {
	ALLOWS_MACHINE = 0,
	ALLOWS_KERNEL = 1,
	ALLOWS_USER = 2,
};

/* Says that `what` needs that level, and how to set it. */
const struct evc_note *note_paranoia(struct opener *opener, const char *what, enum paranoia needed);

/* The time spent so far between starts and stops. */
struct evc_times session_times(const struct evc_session *session);

/* Before and after the readings are added. */
void session_clear_counts(struct evc_session *session);
void session_sum_counts(struct evc_session *session);

/* Starting, stopping and reading disturb what they measure, so they are jobs only if they fail. */
int session_fail(struct evc_diags *diags, const struct evc_session *session,
		 const struct group *group, const char *verb, int error);

#endif
