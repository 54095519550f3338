// SPDX-License-Identifier: MIT
#include "ordered_events.h"

#define BLOCK_BYTES (128 << 10)

/* Records share a block, which is used again once all of them have been popped. */
struct event_block {
	struct event_block *next_spare;
	size_t used, records;
	uint64_t words[BLOCK_BYTES / 8];
};

static void recycle_if_empty(struct ordered_events *queue, struct event_block *block)
{
	if (block->records)
		return;
	if (block == queue->filling)
		queue->filling = NULL;
	block->next_spare = queue->spare;
	queue->spare = block;
	queue->used_bytes -= BLOCK_BYTES;
}

static inline struct ordered_event *make_room(struct ordered_events *queue, size_t size)
{
	size_t words = (sizeof(struct ordered_event) + size + 7) / 8;
	struct event_block *block = queue->filling;
	struct ordered_event *record;

	if (!block || block->used + words > ARRAY_SIZE(block->words)) {
		block = queue->spare;
		if (block)
			queue->spare = block->next_spare;
		else
			block = arena_take(queue->arena, sizeof(*block));
		block->used = block->records = 0;
		queue->filling = block;
		queue->used_bytes += BLOCK_BYTES;
	}
	record = (struct ordered_event *)&block->words[block->used];
	*record = (struct ordered_event){ .block = block, .size = size };
	block->used += words;
	block->records++;
	return record;
}

static bool is_before(const struct sorted_run *a, const struct sorted_run *b)
{
	return a->time != b->time ? a->time < b->time : a->number < b->number;
}

static __attribute__((noinline)) void begin_run(struct ordered_events *queue,
						struct ordered_event *first)
{
	struct sorted_run run = { first->time, queue->runs++, first };
	size_t i = queue->heap.count;

	PUSH(queue->arena, queue->heap, run);
	for (; i && is_before(&run, &queue->heap.at[(i - 1) / 2]); i = (i - 1) / 2)
		queue->heap.at[i] = queue->heap.at[(i - 1) / 2];
	queue->heap.at[i] = run;
}

struct ordered_event *ordered_events_push(struct ordered_events *queue, uint64_t time,
					  const void *bytes, size_t size)
{
	struct ordered_event *record = make_room(queue, size);

	record->time = time;
	memcpy(record->bytes, bytes, size);
	if (queue->last && queue->last->time <= time)
		queue->last->next = record;
	else
		begin_run(queue, record);
	queue->last = record;
	queue->max_timestamp = MAX(queue->max_timestamp, time);
	return record;
}

static inline void replace_top(struct ordered_events *queue, struct sorted_run run)
{
	struct sorted_run *heap = queue->heap.at;
	size_t i = 0;

	for (size_t child = 1; child < queue->heap.count; i = child, child = 2 * i + 1) {
		if (child + 1 < queue->heap.count && is_before(&heap[child + 1], &heap[child]))
			child++;
		if (!is_before(&heap[child], &run))
			break;
		heap[i] = heap[child];
	}
	heap[i] = run;
}

const struct ordered_event *ordered_events_pop(struct ordered_events *queue)
{
	struct sorted_run *heap = queue->heap.at;
	struct ordered_event *record;

	if (!queue->heap.count)
		return NULL;
	record = heap->first;
	if (!record->next)
		replace_top(queue, heap[--queue->heap.count]);
	else if (queue->heap.count > 1)
		replace_top(queue,
			    (struct sorted_run){ record->next->time, heap->number, record->next });
	else
		*heap = (struct sorted_run){ record->next->time, heap->number, record->next };
	if (record == queue->last)
		queue->last = NULL;
	record->block->records--;
	recycle_if_empty(queue, record->block);
	return record;
}
