/* SPDX-License-Identifier: MIT */
/*
 * A meter is a session on the calling thread whose counters never stop. take.c adds up differences
 * of readings, and does no more, since what it runs is counted too. sums.c hands those to the
 * session's tallies when a count is asked for. access.c decides what user space may read.
 * hybrid.c and intel.c read the groups of a hybrid and of TopDown.
 */
#ifndef METER_H
#define METER_H

#include "page.h"
#include "session.h"

#include <evc/meter.h>
#include <pthread.h>
#include <time.h>

/* The readings of one member of a group. */
struct meter_counter {
	const struct perf_event_mmap_page *page; /* or NULL */
	uint64_t now, mark;			 /* the reading being taken, and the one before */
	uint64_t sum;
	uint64_t base;	      /* what the last read() gave, in a group with TopDown metrics */
	bool is_topdown;      /* it is a fraction of the slots, in PERF_METRICS */
	uint8_t metric_shift; /* where in that register */
};

/* The readings of one group. */
struct meter_group {
	struct meter_counter *counters, *end;
	const struct evc_note *obstacle; /* why it is always read by the kernel, or NULL */
	struct group_times mark, sum;
	bool failed;	 /* since the last reset, so its sums have a hole */
	ssize_t failure; /* what that reading gave instead of its size */
	const struct group *opened;

	bool by_intel;	  /* read_intel() reads it, for one of the next three reasons */
	bool may_migrate; /* the thread may run on another kind of core */
	bool has_topdown, timed_by_dummy;

	/* If it has TopDown metrics: each `base` holds while the leader's page has this lock. */
	bool has_base;
	uint32_t base_lock;

	/* If it is timed by the dummy. */
	struct group_times now; /* of the reading being taken */
	uint64_t own_waiting, last_own_waiting, drift;
};

struct evc_meter {
	clockid_t thread;
	bool running;
	bool summed;			  /* the session's tallies are up to date */
	bool timed;			  /* something needs the session's clocks */
	struct meter_group *groups, *end; /* those with no obstacle first */
	struct evc_times mark, spent;	  /* if it is timed */
	pid_t process;
	const struct evc_note *no_index;	  /* why a page may name no register */
	const struct perf_event_mmap_page *dummy; /* or NULL; its time is the thread's */
	struct evc_session session;
};

/*
 * The ID of a thread's clock is made of the kernel's ID for the thread, and costs no system call.
 * A pthread_t would be the same in a forked child, and again in a later thread.
 */
static inline clockid_t this_thread(void)
{
	clockid_t clock;

	/* It fails only for a thread that has ended. */
	pthread_getcpuclockid(pthread_self(), &clock);
	return clock;
}

static inline void mark_failed(struct meter_group *group, ssize_t failure)
{
	group->failed = true;
	group->failure = failure;
}

/* take.c */

/* Fills each `now`, and returns the times. */
struct group_times read_by_kernel(struct meter_group *group, struct reading *reading);

/* hybrid.c */

/* Makes a mapped group of one core type take its times from the dummy event, if it can. */
void time_by_dummy(struct evc_meter *meter, struct meter_group *group);
void take_hybrid_times(struct evc_meter *meter);

/* The group's times from the last take_hybrid_times(). Call it once for each reading. */
struct group_times hybrid_times(struct meter_group *group);
void unmap_dummy(struct evc_meter *meter);

/* intel.c */

bool is_on_every_core(uint32_t number);

/* As read_by_kernel(), which it calls only if it must. */
struct group_times read_intel(struct meter_group *group, struct reading *reading,
			      bool ends_stretch);

/* access.c */

/* Before a batch opens, this sets the rdpmc bit in its attrs, if the PMU has such a format. */
void ask_for_access(struct opener *opener, const struct batch *batch);

/* Maps the group's pages, or gives it an obstacle. */
void map_group(struct opener *opener, struct evc_meter *meter, struct meter_group *group);
void unmap_group(struct meter_group *group);

#endif
