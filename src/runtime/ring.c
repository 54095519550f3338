// SPDX-License-Identifier: MIT
#include "ring.h"
#include "record_header.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#define IOC_SET_OUTPUT _IO('$', 5)
#define IOC_ID _IOR('$', 7, uint64_t *)

int ring_map(struct ring *ring, int fd, size_t pages)
{
	size_t page = getpagesize();
	/* Without PROT_WRITE the kernel would ignore the tail, and overwrite what is unread. */
	uint8_t *memory = mmap(NULL, (pages + 1) * page, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);

	if (memory == MAP_FAILED)
		return -errno;
	*ring = (struct ring){ .control = (void *)memory,
			       .data = memory + page,
			       .size = pages * page };
	return 0;
}

int ring_share(int owner, int fd)
{
	return ioctl(fd, IOC_SET_OUTPUT, owner) ? -errno : 0;
}

int ring_stream_id(int fd, uint64_t *id)
{
	return ioctl(fd, IOC_ID, id) ? -errno : 0;
}

void ring_unmap(struct ring *ring)
{
	if (ring->control)
		munmap(ring->control, ring->size + getpagesize());
	ring->control = NULL;
}

/* Acquire, so that no record is read before the head that announces it. */
void ring_begin(struct ring *ring)
{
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
}
