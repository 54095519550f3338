/* SPDX-License-Identifier: MIT */
/* The arithmetic of counts: scaling readings, and summing events into outputs. */
#ifndef TALLY_H
#define TALLY_H

#include <evc/count.h>

#define MOST_NOTES 9

/* A count with room for its notes, so that reading allocates nothing. */
struct tally {
	struct evc_count count;
	const struct evc_note *notes[MOST_NOTES + 1];
	const struct evc_note
		*missing_part_note; /* names its PMU, for a sum over several; or NULL */
	bool on_listed_cpus;	    /* confined by a list of CPUs, and not only by its core type */
	bool never_scaled;
	bool takes_turns; /* its PMU has too few counters for all of the session's events */
	bool is_negative; /* a level below 0, of which the count has the size */
	bool may_be_idle; /* it was on, so no enabled time means that its task did not run */
};

/* `raw` times `enabled` over `running`, rounded. It saturates. */
uint64_t scale_up(uint64_t raw, uint64_t enabled, uint64_t running);

/* Makes `tally` a copy of `start`, or empty if that is NULL. */
void tally_reset(struct tally *tally, const struct tally *start);

void tally_note(struct tally *tally, const struct evc_note *note);

/* Records that a part of the count is missing. `note` may be NULL, and comes before any caveat. */
void tally_miss(struct tally *tally, enum evc_count_state state, const struct evc_note *note);

/* The same, for a part that the kernel failed with `errnum`, which may be 0. */
void tally_fail(struct tally *tally, enum evc_count_state state, const struct evc_note *note,
		int errnum);

/* Adds what was read of an event for one (pid, cpu). */
void tally_add(struct tally *tally, uint64_t raw, uint64_t enabled, uint64_t running);

/* Completes an event's tally, once all of its readings have been added. */
void tally_finish(struct tally *tally, double scale);

/* Sums an output. `events` has a finished tally for each of the plan's events. */
void tally_output(struct tally *sum, const struct evc_plan *plan, const struct evc_output *output,
		  const struct tally *events, size_t core_types);

#endif
