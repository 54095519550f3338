// SPDX-License-Identifier: MIT
/* Describes the hottest rows of each table, as <evc/profile.h> shows them. */
#include "names.h"

static struct evc_hotspot *new_view(struct evc_profile *profile, struct hotspot_row *row)
{
	struct evc_hotspot *view = NEW(&profile->arena, struct evc_hotspot);

	view->samples = row->sums.samples;
	view->weight = row->sums.weight;
	view->period = row->sums.period;
	view->scaled_weight = row->sums.scaled_weight;
	view->remote = row->sums.remote;
	return row->view = view;
}

static void describe_code(struct evc_hotspot *view, const struct hotspot_row *code)
{
	const struct code_place *place = code->key.owner;

	view->address = code->key.address;
	view->object = code->key.object ? code->key.object->name : NULL;
	if (!place)
		return;
	view->function = place->function;
	view->file = place->file;
	view->inlined = place->inlined;
	view->line = place->line;
}

static void name_variable(struct evc_profile *profile, struct evc_hotspot *view,
			  const struct sampled_mapping *mapping, uint64_t lowest, uint64_t highest)
{
	const struct variable *variable;
	uint64_t offset;

	if (!mapping->image)
		return;
	variable = dso_variable(profile, mapping->image, lowest + mapping->bias, &offset);
	if (!variable || highest - lowest >= variable->size - offset)
		return;
	view->variable = evc_text_clean(arena_strdup(&profile->arena, variable->name));
	view->variable_offset = offset;
}

static void describe_data(struct evc_hotspot *view, const struct hotspot_row *row)
{
	const struct sampled_mapping *mapping = row->mapping;

	view->address = row->key.address;
	view->length = row->length;
	view->physical = row->physical;
	view->object = row->key.object ? row->key.object->name : NULL;
	view->pid = mapping->space->pid;
	view->task = mapping->space->task;
	if (row == mapping->row && mapping->end) {
		view->address = mapping->begin;
		view->length = mapping->end - mapping->begin;
	}
}

static void describe_thread(const struct evc_profile *profile, struct evc_hotspot *view, int pid,
			    int tid)
{
	view->pid = pid;
	view->tid = tid;
	view->task = thread_name(profile, tid);
}

static struct evc_hotspot *view_of(struct evc_profile *profile, enum evc_hotspot_kind kind,
				   struct hotspot_row *row, bool by_name)
{
	struct evc_hotspot *view = kind == EVC_HOT_STACKS ? row->view : new_view(profile, row);

	switch (kind) {
	case EVC_HOT_CODE:
	case EVC_HOT_SOURCE_LINES:
		describe_code(view, row);
		break;
	case EVC_HOT_MAPPINGS:
	case EVC_HOT_PAGES:
	case EVC_HOT_LINES:
		describe_data(view, row);
		if (by_name)
			name_variable(profile, view, row->mapping, row->lowest, row->highest);
		break;
	case EVC_HOT_THREADS:
		describe_thread(profile, view, (int)(row->key.address >> 32),
				(int)row->key.address);
		break;
	case EVC_HOT_CPUS:
		view->cpu = (int)row->key.address;
		break;
	case EVC_HOT_STACKS:
		break;
	}
	return view;
}

/* Even a stack without samples needs a view, since it is the caller in others. */
static void describe_stacks(struct evc_profile *profile)
{
	const struct hotspot_table *stacks = &profile->tables[EVC_HOT_STACKS];

	for (size_t i = 0; i < stacks->count; i++) {
		struct hotspot_row *row = table_at(stacks, i);
		const struct hotspot_row *caller = row->key.owner;

		describe_code(new_view(profile, row), row->key.code);
		row->view->caller = caller ? caller->view : NULL;
	}
}

static void prepend_part(struct evc_hotspot *whole, struct evc_hotspot *part)
{
	part->next_part = whole->first_part;
	whole->first_part = part;
}

static void attach_stacks(row_list stacks)
{
	while (stacks.count) {
		const struct hotspot_row *stack = stacks.at[--stacks.count];

		if (stack->key.code->view)
			prepend_part(stack->key.code->view, stack->view);
	}
}

static void attach_accesses(struct evc_profile *profile, bool by_name)
{
	size_t count;
	row_list accesses = table_hottest(&profile->arena.job->scratch, &profile->named_accesses,
					  SIZE_MAX, &count);

	while (count) {
		struct hotspot_row *row = accesses.at[--count];
		const struct hotspot_row *line = row->key.owner;
		struct evc_hotspot *view;
		uint64_t address;

		view = new_view(profile, row);
		if (row->key.code)
			describe_code(view, row->key.code);
		describe_thread(profile, view, line->view->pid, (int)row->key.address);
		view->access = row->key.address >> ACCESS_FLAGS_SHIFT & ACCESS_FLAGS;
		view->offset = row->key.address >> ACCESS_OFFSET_SHIFT;
		address = line->key.address + view->offset;
		if (by_name)
			name_variable(profile, view, line->mapping, address, address);
		prepend_part(line->view, view);
	}
}

void rank_rows(struct evc_profile *profile, size_t most, bool by_name)
{
	struct arena *arena = &profile->arena;

	describe_stacks(profile);
	for (enum evc_hotspot_kind kind = 0; kind < HOTSPOT_KINDS; kind++) {
		struct ranking *ranking = &profile->rankings[kind];
		row_list rows =
			table_hottest(&arena->job->scratch, &profile->tables[kind],
				      kind == EVC_HOT_STACKS ? SIZE_MAX : most, &ranking->count);

		ranking->views = NEW_ARRAY(arena, struct evc_hotspot *, rows.count);
		ranking->kept = rows.count;
		for (size_t i = 0; i < rows.count; i++)
			ranking->views[i] = view_of(profile, kind, rows.at[i], by_name);
		if (kind == EVC_HOT_STACKS)
			attach_stacks(rows);
	}
	merge_accesses(profile);
	attach_accesses(profile, by_name);
}
