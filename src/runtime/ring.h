/* SPDX-License-Identifier: MIT */
/* The reader's side of a ring that the kernel writes records to. */
#ifndef RING_H
#define RING_H

#include "util.h"

/* The kernel's first page. Both positions count bytes from the beginning, and never wrap. */
struct ring_control {
	uint8_t for_counting[1024];
	uint64_t head, tail, data_offset, data_size;
	uint64_t aux_head, aux_tail, aux_offset, aux_size;
};

struct ring {
	struct ring_control *control; /* NULL unless it is mapped */
	const uint8_t *data;
	size_t size;	     /* a power of two */
	uint64_t head, tail; /* ours, between ring_begin() and ring_end() */

	const uint8_t *aux; /* or NULL */
	size_t aux_size;    /* a power of two */
	uint64_t aux_head, aux_tail;
	bool aux_was_full; /* at the last ring_begin() */
};

/* Returns a negative errno or 0. */
int ring_map(struct ring *ring, int fd, size_t pages);

/* Adds an AUX buffer to a mapped ring. `fd` is an event of the PMU that will write there. */
int ring_map_aux(struct ring *ring, int fd, size_t pages);

void ring_unmap(struct ring *ring);

void ring_begin(struct ring *ring);

/* Whether the kernel had so little room left at `position` that it may have lost a record. */
static inline bool ring_is_full(const struct ring *ring, uint64_t position)
{
	return position - ring->control->tail + 512 > ring->size;
}

/* The size of the next record: 0 if there is none, and negative if the ring holds nonsense. */
int ring_peek(const struct ring *ring);

/* Both copy the next record out, in one piece even if it wraps. The second moves past it. */
void ring_copy(const struct ring *ring, void *record, size_t size);
void ring_take(struct ring *ring, void *record, size_t size);

/* Lets the kernel write over what was taken. */
void ring_end(struct ring *ring);

#endif
