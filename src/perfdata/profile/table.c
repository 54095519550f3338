// SPDX-License-Identifier: MIT
#include "profile.h"

#include <stdlib.h>

struct row *table_add(struct arena *arena, struct table *table, struct row_key key)
{
	struct row *row = NEW(arena, struct row);
	void **slot;

	row->key = key;
	row->number = table->rows.count;
	row->view.address = key.address;
	row->view.object = key.object ? key.object->name : NULL;
	slot = map_insert_hashed(arena, &table->by_key, &row->key, sizeof(key), hash_row_key(key));
	PUSH(arena, table->rows, row);
	return *slot = row;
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
