// SPDX-License-Identifier: MIT
#include "profile.h"

#include <stdlib.h>

#define FIRST_SLOT_BITS 10

static void grow(struct arena *arena, struct table *table)
{
	unsigned int bits = MAX(table->slot_bits + 1, FIRST_SLOT_BITS);

	table->slots = NEW_ARRAY(arena, struct row *, BIT(bits));
	table->slot_bits = bits;
	FOR_EACH(row, table->rows)
		*table_slot(table, (*row)->key) = *row;
}

struct row *table_add(struct arena *arena, struct table *table, struct row_key key)
{
	struct row *row = NEW(arena, struct row);

	if (table->rows.count >= BIT(table->slot_bits) / 4)
		grow(arena, table);
	row->key = key;
	row->number = table->rows.count;
	row->view.address = key.address;
	row->view.object = key.object ? key.object->name : NULL;
	PUSH(arena, table->rows, row);
	return *table_slot(table, key) = row;
}

static int hottest_first(const void *a, const void *b)
{
	const struct row *x = *(struct row *const *)a, *y = *(struct row *const *)b;

	return COMPARE(y->view.weight, x->view.weight) ?: COMPARE(y->view.samples, x->view.samples) ?:
	       COMPARE(x->view.address, y->view.address) ?: COMPARE(x->number, y->number);
}

void table_sort(struct table *table)
{
	SORT(table->rows, hottest_first);
}
