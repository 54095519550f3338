// SPDX-License-Identifier: MIT
/* The rows of one kind of hotspot: found by key while counting, and sorted at the end. */
#include "profile.h"

#include <stdlib.h>

struct hotspot_row *table_add(struct arena *arena, struct hotspot_table *table,
			      struct hotspot_key key)
{
	struct hotspot_row *row = NEW(arena, struct hotspot_row);
	void **slot;

	row->key = key;
	row->number = table->rows.count;
	row->view.address = key.address;
	row->view.object = key.object ? key.object->name : NULL;
	slot = map_insert_hashed(arena, &table->by_key, &row->key, sizeof(key),
				 hash_hotspot_key(key));
	PUSH(arena, table->rows, row);
	return *slot = row;
}

static int hottest_first(const void *a, const void *b)
{
	const struct hotspot_row *x = *(struct hotspot_row *const *)a,
				 *y = *(struct hotspot_row *const *)b;

	return COMPARE(y->view.weight, x->view.weight) ?: COMPARE(y->view.samples, x->view.samples) ?:
	       COMPARE(x->view.address, y->view.address) ?: COMPARE(x->number, y->number);
}

void table_sort(struct hotspot_table *table)
{
	SORT(table->rows, hottest_first);
}
