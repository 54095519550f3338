// SPDX-License-Identifier: MIT
/* Sums samples by why their transaction aborted: in all, and for each row of code. */
#include "profile.h"
#include "text.h"

#include <evc/aborts.h>
#include <inttypes.h>

#define PERF_TXN_ABORT_SHIFT 32

/* In the order of a reason's name. The kind comes before a colon. */
static const struct {
	uint32_t flag;
	const char *name;
} flag_names[] = {
	{ EVC_ABORT_CONFLICT, "conflict" },
	{ EVC_ABORT_CAPACITY_READ, "capacity on read" },
	{ EVC_ABORT_CAPACITY_WRITE, "capacity on write" },
	{ EVC_ABORT_SYNC, "sync" },
	{ EVC_ABORT_ASYNC, "async" },
	{ EVC_ABORT_RETRY, "retry possible" },
};

static const char *const kind_names[] = {
	[0] = "unknown kind",
	[EVC_ABORT_ELISION] = "elision",
	[EVC_ABORT_TRANSACTION] = "transaction",
	[EVC_ABORT_ELISION | EVC_ABORT_TRANSACTION] = "transaction and elision",
};

static const char *name_reason(struct arena *arena, const struct evc_abort *row)
{
	uint32_t kind = row->flags & (EVC_ABORT_ELISION | EVC_ABORT_TRANSACTION),
		 unknown = row->flags & ~kind;
	struct text causes = { .arena = arena };

	if (!row->flags && !row->code)
		return "N/A";
	if (row->code)
		text_printf(&causes, "explicit %#" PRIx32, row->code);
	FOR_ARRAY(known, flag_names) {
		if (!(row->flags & known->flag))
			continue;
		text_separate(&causes, ", ");
		text_add(&causes, known->name);
		unknown &= ~known->flag;
	}
	if (unknown) {
		text_separate(&causes, ", ");
		text_printf(&causes, "unknown bits %#" PRIx32, unknown);
	}
	return arena_printf(arena, "%s: %s", kind_names[kind], causes.data ?: "no reason given");
}

static struct evc_abort *describe_abort(struct arena *arena, const struct hotspot_row *row)
{
	struct evc_abort *view = NEW(arena, struct evc_abort);

	view->flags = (uint32_t)row->key.address;
	view->code = row->key.address >> PERF_TXN_ABORT_SHIFT;
	view->reason = name_reason(arena, view);
	view->samples = row->sums.samples;
	view->weight = row->sums.weight;
	view->period = row->sums.period;
	view->scaled_weight = row->sums.scaled_weight;
	return view;
}

static void merge_abort(struct arena *arena, struct hotspot_table *merged,
			const struct evc_hotspot *code, const struct hotspot_row *part)
{
	struct hotspot_key key = { .owner = code, .address = part->key.address };

	add_sums(&table_row(arena, merged, key)->sums, &part->sums);
}

void rank_aborts(struct evc_profile *profile)
{
	struct arena *arena = &profile->arena;
	struct hotspot_table merged = { 0 };
	bool any_has_reason = false;
	row_list rows;
	size_t count;

	profile->abort_lists = (struct map){ 0 };
	for (size_t i = 0; i < profile->aborts.count; i++) {
		const struct hotspot_row *row = table_at(&profile->aborts, i),
					 *instruction = row->key.code;

		any_has_reason |= row->key.address && row->sums.samples;
		merge_abort(arena, &merged, NULL, row);
		if (instruction && instruction->function->view)
			merge_abort(arena, &merged, instruction->function->view, row);
	}
	if (!any_has_reason)
		return;
	rows = table_hottest(&arena->job->scratch, &merged, SIZE_MAX, &count);
	while (rows.count) {
		const struct hotspot_row *row = rows.at[--rows.count];
		struct evc_abort *view = describe_abort(arena, row);
		void **first = map_insert(arena, &profile->abort_lists, &row->key.owner,
					  sizeof(row->key.owner));

		view->next = *first;
		*first = view;
	}
}

const struct evc_abort *evc_profile_aborts(const struct evc_profile *profile,
					   const struct evc_hotspot *code)
{
	const void *owner = code;

	return profile->is_finished ? map_find(&profile->abort_lists, &owner, sizeof(owner)) : NULL;
}
