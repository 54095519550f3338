// SPDX-License-Identifier: MIT
/*
 * The rows of one kind of hotspot: found by key while counting, and ranked at the end. A struct map
 * would take three times the memory for its slots, and a report on many pages twice the time.
 */
#include "profile.h"

#include <stdlib.h>
#include <sys/mman.h>

#define FIRST_BITS 5
#define GROWTH_BITS 2
#define MOST_BITS 31
#define ROWS_AHEAD 32
#define HUGE_PAGE ((size_t)2 << 20)
#define SLAB (8 * HUGE_PAGE)
#define BLOCK (ROWS_IN_A_BLOCK * sizeof(struct hotspot_row))

/* Not zeroed. On small pages, a large table spends half of its time on faults and TLB misses. */
static void *take_huge_pages(struct arena *arena, size_t size)
{
	char *start = arena_take(arena, size + HUGE_PAGE);

	start += -(uintptr_t)start % HUGE_PAGE;
	madvise(start, size, MADV_HUGEPAGE);
	return start;
}

static struct row_slot *new_slots(struct arena *arena, unsigned int bits)
{
	size_t size = BIT(bits) * sizeof(struct row_slot);

	if (BIT(bits) > SIZE_MAX / 2 / sizeof(struct row_slot))
		job_abort(arena->job, EVC_NO_MEMORY);
	return memset(size < HUGE_PAGE ? arena_take(arena, size) : take_huge_pages(arena, size), 0,
		      size);
}

static void add_blocks(struct arena *arena, struct hotspot_table *table)
{
	bool is_large = table->blocks.count * BLOCK >= HUGE_PAGE;
	size_t count = is_large ? SLAB / BLOCK : 1;
	struct hotspot_row *rows =
		is_large ? take_huge_pages(arena, SLAB) : arena_take(arena, BLOCK);

	for (size_t i = 0; i < count; i++)
		PUSH(arena, table->blocks, rows + i * ROWS_IN_A_BLOCK);
}

static void put_slot(struct hotspot_table *table, struct row_slot added)
{
	struct row_slot *slot = table_home(table, added.hash);

	while (slot->number)
		slot = table_next(table, slot);
	*slot = added;
}

static void grow(struct arena *arena, struct hotspot_table *table)
{
	struct hotspot_table larger = *table;

	if (table->bits + GROWTH_BITS > MOST_BITS)
		job_abort(arena->job, EVC_NO_MEMORY);
	larger.bits = table->bits ? table->bits + GROWTH_BITS : FIRST_BITS;
	larger.slots = new_slots(arena, larger.bits);
	for (size_t i = 0; table->bits && i < BIT(table->bits); i++)
		if (table->slots[i].number)
			put_slot(&larger, table->slots[i]);
	*table = larger;
}

struct hotspot_row *table_add(struct arena *arena, struct hotspot_table *table,
			      struct hotspot_key key)
{
	static const struct hotspot_row empty;
	struct hotspot_row *row;

	if (table->count >= BIT(table->bits) / 2)
		grow(arena, table);
	if (table->count == table->blocks.count * ROWS_IN_A_BLOCK)
		add_blocks(arena, table);
	row = table_at(table, table->count++);
	*row = empty;
	row->key = key;
	put_slot(table, (struct row_slot){ hash_hotspot_key(key), (uint32_t)table->count });
	return row;
}

struct ranked_row {
	struct hotspot_row *row;
	size_t number;
};

static inline int hottest_first(const void *a, const void *b)
{
	const struct ranked_row *x = a, *y = b;
	const struct sample_sums *p = &x->row->sums, *q = &y->row->sums;

	return COMPARE(q->scaled_weight, p->scaled_weight) ?: COMPARE(q->period, p->period) ?:
	       COMPARE(x->row->key.address, y->row->key.address) ?: COMPARE(x->number, y->number);
}

row_list table_hottest(struct arena *scratch, const struct hotspot_table *table, size_t most,
		       size_t *count)
{
	VEC(struct ranked_row) best = { 0 };
	bool has_been_cut = false;
	row_list rows = { 0 };

	*count = 0;
	for (size_t i = 0; i < table->count; i++) {
		struct ranked_row next = { table_at(table, i), i };

		if (i + ROWS_AHEAD < table->count)
			__builtin_prefetch(&table_at(table, i + ROWS_AHEAD)->sums);
		if (!next.row->sums.samples)
			continue;
		++*count;
		if (has_been_cut && hottest_first(&next, &best.at[most - 1]) > 0)
			continue;
		PUSH(scratch, best, next);
		if (best.count / 2 >= most) {
			SORT(best, hottest_first);
			best.count = most;
			has_been_cut = true;
		}
	}
	SORT(best, hottest_first);
	rows.count = MIN(best.count, most);
	rows.at = NEW_ARRAY(scratch, struct hotspot_row *, rows.count);
	for (size_t i = 0; i < rows.count; i++)
		rows.at[i] = best.at[i].row;
	return rows;
}
