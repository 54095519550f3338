/* SPDX-License-Identifier: MIT */
/*
 * A queue that gives records back in order of time, and those of one time as they came. They come
 * in ascending runs, a ring at a time, so it merges runs and sorts nothing.
 */
#ifndef ORDERED_EVENTS_H
#define ORDERED_EVENTS_H

#include "arena.h"

struct queued {
	struct queued *next; /* in its run */
	struct block *block;
	uint64_t time;
	uint64_t position; /* the caller's, as is `event` */
	uint32_t event, size;
	uint8_t bytes[];
};

struct run {
	uint64_t time, number;
	struct queued *first;
};

/* Set `arena` and leave the rest zero. */
struct order {
	struct arena *arena;
	VEC(struct run) heap;
	uint64_t runs;
	struct queued *last; /* of the newest run, while that is queued */
	struct block *filling, *spare;
	size_t held; /* bytes of the blocks in use */
};

/* Copies a record, which has at most UINT16_MAX bytes. */
struct queued *order_push(struct order *order, uint64_t time, const void *bytes, size_t size);

/* The earliest record unless it is after `horizon`. It lasts until the next push. Needs no job. */
const struct queued *order_pop(struct order *order, uint64_t horizon);

static inline bool order_has(const struct order *order, uint64_t horizon)
{
	return order->heap.count && order->heap.at[0].time <= horizon;
}

#endif
