// SPDX-License-Identifier: MIT
/* Samples are counted by instruction. This merges their rows by function and by source line. */
#include "names.h"

struct namer {
	struct evc_profile *profile;
	struct map places;
};

static const char *clean_copy(struct arena *arena, const char *name)
{
	return name ? evc_text_clean(arena_strdup(arena, name)) : NULL;
}

/* Two functions may have one name, so `function` tells them apart. */
static const struct code_place *place_of(struct namer *namer, const struct function *function,
					 struct code_place place)
{
	struct arena *arena = &namer->profile->arena, *scratch = &arena->job->scratch;
	void **slot = map_put(scratch, &namer->places,
			      arena_printf(scratch, "%p %u %s %s", (const void *)function,
					   place.line, place.file ?: "", place.inlined ?: ""));

	if (!*slot) {
		place.function = clean_copy(arena, place.function);
		place.file = clean_copy(arena, place.file);
		place.inlined = clean_copy(arena, place.inlined);
		*slot = arena_copy(arena, &place, sizeof(place));
	}
	return *slot;
}

static struct hotspot_row *merge(struct evc_profile *profile, struct hotspot_table *table,
				 struct hotspot_key key, const struct hotspot_row *part)
{
	struct hotspot_row *row = table_row(&profile->arena, table, key);

	add_sums(&row->sums, &part->sums);
	return row;
}

static void merge_instruction(struct namer *namer, struct hotspot_row *row, bool by_name)
{
	struct evc_profile *profile = namer->profile;
	struct hotspot_key key = row->key;
	struct dso *object = by_name ? key.object : NULL;
	const struct function *function =
		object ? dso_function(profile, object, row->key.address) : NULL;
	struct code_place place = { .function = function ? function->name : NULL };
	struct source_line line;

	if (function)
		key = (struct hotspot_key){ place_of(namer, function, place), { object }, 0 };
	row->function = merge(profile, &profile->tables[EVC_HOT_CODE], key, row);
	if (!(profile->options.flags & EVC_PROFILE_SOURCE_LINES) || !row->sums.samples)
		return;
	if (object && dso_line(profile, object, row->key.address, &line)) {
		place.file = line.file;
		place.line = line.number;
		place.inlined = line.inlined;
		key = (struct hotspot_key){ place_of(namer, function, place), { object }, 0 };
	}
	row->source_line = merge(profile, &profile->tables[EVC_HOT_SOURCE_LINES], key, row);
}

/* A caller has its row before its callees do. */
static void merge_call(struct evc_profile *profile, struct hotspot_row *call)
{
	const struct hotspot_row *caller = call->key.owner;
	struct hotspot_key key = { .owner = caller ? caller->stack : NULL,
				   .code = call->key.code->function };

	call->stack = merge(profile, &profile->tables[EVC_HOT_STACKS], key, call);
}

void merge_accesses(struct evc_profile *profile)
{
	for (size_t i = 0; i < profile->accesses.count; i++) {
		const struct hotspot_row *access = table_at(&profile->accesses, i);
		const struct hotspot_row *line = access->key.owner;
		struct hotspot_key key = access->key;

		if (!line->view)
			continue;
		if (key.code)
			key.code = key.code->source_line ?: key.code->function;
		merge(profile, &profile->named_accesses, key, access);
	}
}

/* This starts afresh, since an earlier call may have failed halfway. */
void merge_by_place(struct evc_profile *profile, bool by_name)
{
	struct namer namer = { .profile = profile };

	profile->tables[EVC_HOT_CODE] = profile->tables[EVC_HOT_SOURCE_LINES] =
		profile->tables[EVC_HOT_STACKS] = profile->named_accesses =
			(struct hotspot_table){ 0 };
	for (size_t i = 0; i < profile->instructions.count; i++)
		merge_instruction(&namer, table_at(&profile->instructions, i), by_name);
	for (size_t i = 0; i < profile->calls.count; i++)
		merge_call(profile, table_at(&profile->calls, i));
}
