// SPDX-License-Identifier: MIT
#include "ordered_events.h"

#define BLOCK_BYTES (128 << 10)

/* Records share a block, which is used again when the last of them has left. */
struct block {
	struct block *next_spare;
	size_t used, records;
	uint64_t words[BLOCK_BYTES / 8];
};

static void retire_if_empty(struct order *order, struct block *block)
{
	if (block->records)
		return;
	if (block == order->filling)
		order->filling = NULL;
	block->next_spare = order->spare;
	order->spare = block;
	order->held -= BLOCK_BYTES;
}

static inline struct queued *make_room(struct order *order, size_t size)
{
	size_t words = (sizeof(struct queued) + size + 7) / 8;
	struct block *block = order->filling;
	struct queued *record;

	if (!block || block->used + words > ARRAY_SIZE(block->words)) {
		block = order->spare;
		if (block)
			order->spare = block->next_spare;
		else
			block = arena_take(order->arena, sizeof(*block));
		block->used = block->records = 0;
		order->filling = block;
		order->held += BLOCK_BYTES;
	}
	record = (struct queued *)&block->words[block->used];
	*record = (struct queued){ .block = block, .size = size };
	block->used += words;
	block->records++;
	return record;
}

static bool is_before(const struct run *a, const struct run *b)
{
	return a->time != b->time ? a->time < b->time : a->number < b->number;
}

static __attribute__((noinline)) void begin_run(struct order *order, struct queued *first)
{
	struct run run = { first->time, order->runs++, first };
	size_t i = order->heap.count;

	PUSH(order->arena, order->heap, run);
	for (; i && is_before(&run, &order->heap.at[(i - 1) / 2]); i = (i - 1) / 2)
		order->heap.at[i] = order->heap.at[(i - 1) / 2];
	order->heap.at[i] = run;
}

struct queued *order_push(struct order *order, uint64_t time, const void *bytes, size_t size)
{
	struct queued *record = make_room(order, size);

	record->time = time;
	memcpy(record->bytes, bytes, size);
	if (order->last && order->last->time <= time)
		order->last->next = record;
	else
		begin_run(order, record);
	order->last = record;
	return record;
}

static inline void replace_top(struct order *order, struct run run)
{
	struct run *heap = order->heap.at;
	size_t i = 0;

	for (size_t child = 1; child < order->heap.count; i = child, child = 2 * i + 1) {
		if (child + 1 < order->heap.count && is_before(&heap[child + 1], &heap[child]))
			child++;
		if (!is_before(&heap[child], &run))
			break;
		heap[i] = heap[child];
	}
	heap[i] = run;
}

const struct queued *order_pop(struct order *order, uint64_t horizon)
{
	struct run *heap = order->heap.at;
	struct queued *record;

	if (!order_has(order, horizon))
		return NULL;
	record = heap->first;
	if (!record->next)
		replace_top(order, heap[--order->heap.count]);
	else if (order->heap.count > 1)
		replace_top(order, (struct run){ record->next->time, heap->number, record->next });
	else
		*heap = (struct run){ record->next->time, heap->number, record->next };
	if (record == order->last)
		order->last = NULL;
	record->block->records--;
	retire_if_empty(order, record->block);
	return record;
}
