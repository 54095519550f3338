// SPDX-License-Identifier: MIT
/* A heap, since sorting a batch at a time would leave the rings unread for too long. */
#include "backlog.h"

#include <stdlib.h>

static bool precedes(const struct waiting *a, const struct waiting *b)
{
	return a->time != b->time ? a->time < b->time : a->arrival < b->arrival;
}

bool backlog_make_room(struct backlog *backlog)
{
	size_t room = MAX(2 * backlog->room, 64);
	struct waiting *heap;

	if (backlog->count < backlog->room)
		return true;
	heap = reallocarray(backlog->heap, room, sizeof(*heap));
	if (!heap)
		return false;
	backlog->heap = heap;
	backlog->room = room;
	return true;
}

bool backlog_push(struct backlog *backlog, struct waiting record)
{
	size_t hole = backlog->count;

	if (!backlog_make_room(backlog)) {
		free(record.bytes);
		return false;
	}
	record.arrival = backlog->arrivals++;
	for (; hole && precedes(&record, &backlog->heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
		backlog->heap[hole] = backlog->heap[(hole - 1) / 2];
	backlog->heap[hole] = record;
	backlog->count++;
	backlog->bytes += sizeof(record) + record.size;
	backlog->newest = MAX(backlog->newest, record.time);
	return true;
}

struct waiting backlog_pop(struct backlog *backlog)
{
	struct waiting *heap = backlog->heap, first = heap[0], last = heap[--backlog->count];
	size_t hole = 0;

	for (size_t child = 1; child < backlog->count; hole = child, child = 2 * hole + 1) {
		child += child + 1 < backlog->count && precedes(&heap[child + 1], &heap[child]);
		if (precedes(&last, &heap[child]))
			break;
		heap[hole] = heap[child];
	}
	heap[hole] = last;
	backlog->bytes -= sizeof(first) + first.size;
	return first;
}

void backlog_free(struct backlog *backlog)
{
	for (size_t i = 0; i < backlog->count; i++)
		free(backlog->heap[i].bytes);
	free(backlog->heap);
}
