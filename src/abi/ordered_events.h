/* SPDX-License-Identifier: MIT */
/*
 * A queue that returns records in order of time, and those of equal time in order of arrival.
 * Records arrive one ring at a time, in ascending runs, so it merges the runs with a heap.
 */
#ifndef ORDERED_EVENTS_H
#define ORDERED_EVENTS_H

#include "arena.h"

struct ordered_event {
	struct ordered_event *next; /* in its run */
	struct event_block *block;
	uint64_t time;
	uint64_t file_offset; /* The caller may set this and `event`. */
	uint32_t event, size;
	uint8_t bytes[];
};

struct sorted_run {
	uint64_t time, number;
	struct ordered_event *first;
};

/* Set `arena` and leave the rest zero. */
struct ordered_events {
	struct arena *arena;
	VEC(struct sorted_run) heap;
	uint64_t runs;
	uint64_t max_timestamp;	    /* of all the records ever pushed */
	struct ordered_event *last; /* of the newest run, while that is queued */
	struct event_block *filling, *spare;
	size_t used_bytes; /* of the blocks that hold records */
};

/* Copies a record, which has at most UINT16_MAX bytes. */
struct ordered_event *ordered_events_push(struct ordered_events *queue, uint64_t time,
					  const void *bytes, size_t size);

/* Removes the earliest record, which lasts until the next push. NULL if there is none. */
const struct ordered_event *ordered_events_pop(struct ordered_events *queue);

/* Whether there is a record from the time `limit` or before. */
static inline bool ordered_events_has(const struct ordered_events *queue, uint64_t limit)
{
	return queue->heap.count && queue->heap.at[0].time <= limit;
}

#endif
