// SPDX-License-Identifier: MIT
#include "ring.h"
#include "kernel.h"
#include "record_header.h"

#include <sys/mman.h>
#include <unistd.h>

int ring_map(struct ring *ring, int fd, size_t pages)
{
	size_t page = getpagesize();
	void *memory;
	int error = kernel_map_ring(fd, 0, (pages + 1) * page, &memory);

	if (error)
		return error;
	*ring = (struct ring){ .control = memory,
			       .data = (uint8_t *)memory + page,
			       .size = pages * page };
	return 0;
}

int ring_map_aux(struct ring *ring, int fd, size_t pages)
{
	size_t page = getpagesize();
	void *memory;
	int error;

	ring->control->aux_offset = page + ring->size;
	ring->control->aux_size = pages * page;
	error = kernel_map_ring(fd, page + ring->size, pages * page, &memory);
	if (error)
		return error;
	ring->aux = memory;
	ring->aux_size = pages * page;
	return 0;
}

void ring_unmap(struct ring *ring)
{
	if (ring->aux)
		munmap((void *)ring->aux, ring->aux_size);
	ring->aux = NULL;
	if (ring->control)
		munmap(ring->control, ring->size + getpagesize());
	ring->control = NULL;
}

/* Acquire, so that no record is read before the head that announces it. */
void ring_begin(struct ring *ring)
{
	if (ring->aux) {
		/* This head comes first, so that the records for all before it are in sight. */
		ring->aux_head = __atomic_load_n(&ring->control->aux_head, __ATOMIC_ACQUIRE);
		ring->aux_was_full = ring->aux_head + 1 >= ring->aux_tail + ring->aux_size;
	}
	ring->head = __atomic_load_n(&ring->control->head, __ATOMIC_ACQUIRE);
}

int ring_peek(const struct ring *ring)
{
	struct perf_event_header header;

	if (ring->head == ring->tail)
		return 0;
	/* Records are whole words, so a header never wraps. */
	memcpy(&header, ring->data + (ring->tail & (ring->size - 1)), sizeof(header));
	if (!header.size || header.size % sizeof(header) ||
	    header.size > MIN(ring->head - ring->tail, ring->size))
		return -1;
	return header.size;
}

void ring_copy(const struct ring *ring, void *record, size_t size)
{
	size_t offset = ring->tail & (ring->size - 1), first = MIN(size, ring->size - offset);

	memcpy(record, ring->data + offset, first);
	memcpy((uint8_t *)record + first, ring->data, size - first);
}

void ring_take(struct ring *ring, void *record, size_t size)
{
	ring_copy(ring, record, size);
	ring->tail += size;
}

/* Release, so that every record has been read before the kernel sees that its room is free. */
void ring_end(struct ring *ring)
{
	__atomic_store_n(&ring->control->tail, ring->tail, __ATOMIC_RELEASE);
	if (!ring->aux)
		return;
	/* No record announces padding, and some records may have been lost. */
	if (ring->tail == ring->head)
		ring->aux_tail = MAX(ring->aux_tail, ring->aux_head);
	__atomic_store_n(&ring->control->aux_tail, ring->aux_tail, __ATOMIC_RELEASE);
}
