// SPDX-License-Identifier: MIT
#include "profile.h"

#define USUAL_PAGE 4096
#define USUAL_LINE 64

static struct evc_profile *new_profile(struct job *job, const struct evc_profile_options *theirs)
{
	struct evc_profile *profile = NEW(&job->result, struct evc_profile);
	struct evc_profile_options *options = &profile->options;
	struct evc_data_source trial = { .size = sizeof(trial) };

	job_import(job, options, sizeof(*options), theirs);
	if (evc_data_source_decode(0, options->layout, &trial) != EVC_OK)
		job_fail(job, NOWHERE, "libevc %s does not know the layout %u", evc_version(),
			 options->layout);
	options->page_size = options->page_size ?: USUAL_PAGE;
	options->line_size = options->line_size ?: USUAL_LINE;
	if (options->page_size & (options->page_size - 1) ||
	    options->line_size & (options->line_size - 1))
		job_fail(job, NOWHERE, "the sizes of pages and lines are powers of two");
	profile->kernel.name = "[kernel]";
	profile->guest.name = "[guest or hypervisor]";
	job_hand_over(job, &profile->arena);
	return profile;
}

int evc_profile_new(const struct evc_profile_options *options, struct evc_diags *diags,
		    struct evc_profile **profile)
{
	struct job job;

	JOB_TRY(&job, diags)
		*profile = new_profile(&job, options);
	return job_end(&job);
}

void evc_profile_free(struct evc_profile *profile)
{
	if (profile)
		arena_free(&profile->arena);
}

static inline void count_in(struct hotspot_row *row, const struct memory_sample *sample)
{
	if (!row)
		return;
	row->view.samples++;
	if (sample->is_remote)
		row->view.remote++;
	add_weight(&row->view.weight, sample->weight);
}

static struct hotspot_key instruction_key(struct evc_profile *profile,
					  const struct memory_sample *sample)
{
	unsigned int mode = sample->mode;
	struct hotspot_key key = { .address = sample->ip };
	const struct mapped_range *mapping;

	if (mode == PERF_RECORD_MISC_KERNEL) {
		key.object = &profile->kernel;
	} else if (mode > PERF_RECORD_MISC_USER) {
		key.object = &profile->guest;
	} else if ((mapping = space_mapping_at(sample->space, key.address))) {
		key.object = mapping->object;
		if (*key.object->path == '/')
			key.address += mapping->offset - mapping->begin;
	}
	return key;
}

static struct hotspot_row *row_of_mapping(struct evc_profile *profile, struct address_space *space,
					  struct mapped_range *mapping)
{
	struct hotspot_table *table = &profile->tables[EVC_HOT_MAPPINGS];
	struct hotspot_key key = { space, mapping ? mapping->object : NULL, 0 };
	struct evc_hotspot *view;
	uint64_t end;

	if (!mapping)
		return table_row(&profile->arena, table, key);
	key.address = key.object->grows ? 0 : mapping->begin;
	mapping->row = table_row(&profile->arena, table, key);
	view = &mapping->row->view;
	end = MAX(view->address + view->length, mapping->end);
	view->address = view->length ? MIN(view->address, mapping->begin) : mapping->begin;
	view->length = end - view->address;
	return mapping->row;
}

static struct hotspot_row *mapping_row(struct evc_profile *profile,
				       const struct memory_sample *sample)
{
	struct address_space *space = sample->space;
	struct mapped_range *mapping = sample->mode <= PERF_RECORD_MISC_USER
					       ? space_mapping_at(space, sample->addr)
					       : NULL;
	struct hotspot_row *row = mapping ? mapping->row : NULL;

	return row && row->key.owner == space ? row : row_of_mapping(profile, space, mapping);
}

static inline struct hotspot_row *block_row(struct evc_profile *profile, enum evc_hotspot_kind kind,
					    uint64_t size, struct dso *object,
					    const struct memory_sample *sample)
{
	struct hotspot_key key = { sample->space, object, sample->addr & -size };
	struct hotspot_row *row = table_row(&profile->arena, &profile->tables[kind], key);

	if (row->view.length < size)
		row->view.length = size;
	if (sample->phys_addr)
		row->view.physical = sample->phys_addr & -size;
	return row;
}

/* All that can run out of memory comes before any sum changes. */
static void count_sample(struct evc_profile *profile, struct memory_sample *sample)
{
	const struct decoded_data_src *source = levels_source(profile, sample->data_src);
	struct hotspot_row *instruction = NULL, *mapping = NULL, *page = NULL, *line = NULL;

	sample->space = space_of(profile, sample->pid);
	sample->is_remote = source->flags & EVC_DATA_REMOTE;
	if (sample->has_ip)
		instruction = table_row(&profile->arena, &profile->instructions,
					instruction_key(profile, sample));
	if (sample->addr) {
		mapping = mapping_row(profile, sample);
		page = block_row(profile, EVC_HOT_PAGES, sample->page_size, mapping->key.object,
				 sample);
		if (source->flags & EVC_DATA_HITM)
			line = block_row(profile, EVC_HOT_LINES, profile->options.line_size,
					 mapping->key.object, sample);
	}
	levels_add(&profile->arena, source, sample->weight);
	count_in(instruction, sample);
	count_in(mapping, sample);
	count_in(page, sample);
	count_in(line, sample);
}

/* Each job counts the batched samples first, since they are older than its own record. */
static void flush_batch(struct job *job, struct evc_profile *profile)
{
	if (profile->is_finished)
		job_fail(job, NOWHERE, "the profile is finished already");
	job_attach(job, &profile->arena);
	for (size_t i = profile->counted, end = profile->batched; i < end; profile->counted = ++i)
		count_sample(profile, &profile->batch[i]);
	profile->counted = profile->batched = 0;
}

static void take_sample(struct evc_profile *profile, const struct evc_record *record)
{
	struct memory_sample *sample = &profile->batch[profile->batched++];

	sample->ip = record->ip;
	sample->addr = record->addr;
	sample->phys_addr = record->phys_addr;
	sample->page_size = record->data_page_size ?: profile->options.page_size;
	sample->weight = record->weight;
	sample->data_src = record->data_src;
	sample->pid = record->pid;
	sample->mode = record->misc & PERF_RECORD_MISC_CPUMODE_MASK;
	sample->has_ip = record->fields & EVC_SAMPLE_IP;
	profile->totals.samples++;
	profile->totals.addressed += record->addr != 0;
	add_weight(&profile->totals.weight, record->weight);
}

/* Not inlined, or each sample would pay for the frame of a job. */
static __attribute__((noinline)) int
flush_and_add(struct evc_profile *profile, const struct evc_record *record, struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags) {
		flush_batch(&job, profile);
		if (record->type == EVC_RECORD_SAMPLE)
			take_sample(profile, record);
		else
			spaces_follow(profile, record);
	}
	return job_end(&job);
}

int evc_profile_add(struct evc_profile *profile, const struct evc_record *record,
		    struct evc_diags *diags)
{
	if (record->type != EVC_RECORD_SAMPLE || profile->is_finished ||
	    profile->batched == ARRAY_SIZE(profile->batch))
		return flush_and_add(profile, record, diags);
	take_sample(profile, record);
	return EVC_OK;
}

static void add_to_function(struct evc_profile *profile, const struct hotspot_row *instruction,
			    bool by_name)
{
	struct hotspot_key key = instruction->key;
	const struct function *function =
		by_name && key.object ? dso_function(profile, key.object, key.address) : NULL;
	struct arena *arena = &profile->arena;
	struct evc_hotspot *view;

	if (function)
		key = (struct hotspot_key){ function, key.object, 0 };
	view = &table_row(arena, &profile->tables[EVC_HOT_CODE], key)->view;
	if (function && !view->function)
		view->function = evc_text_clean(arena_strdup(arena, function->name));
	view->samples += instruction->view.samples;
	view->remote += instruction->view.remote;
	add_weight(&view->weight, instruction->view.weight);
}

static void name_tasks(struct hotspot_table *data)
{
	FOR_EACH(row, data->rows) {
		const struct address_space *space = (*row)->key.owner;

		(*row)->view.pid = space->pid;
		(*row)->view.task = space->task;
	}
}

/* This starts afresh, since the symbols of an earlier, failed call were freed with its job. */
static void sum_functions(struct evc_profile *profile, bool by_name)
{
	profile->tables[EVC_HOT_CODE] = (struct hotspot_table){ 0 };
	FOR_EACH(instruction, profile->instructions.rows)
		if ((*instruction)->key.object)
			(*instruction)->key.object->is_read = false;
	FOR_EACH(instruction, profile->instructions.rows)
		add_to_function(profile, *instruction, by_name);
}

static void finish(struct evc_profile *profile, bool by_name)
{
	sum_functions(profile, by_name);
	profile->is_finished = true;
	levels_finish(&profile->levels);
	FOR_ARRAY(table, profile->tables) {
		if (table != &profile->tables[EVC_HOT_CODE])
			name_tasks(table);
		table_sort(table);
	}
}

int evc_profile_finish(struct evc_profile *profile, struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags) {
		flush_batch(&job, profile);
		finish(profile, true);
	}
	return job_end(&job);
}

static void drop_batch(struct evc_profile *profile)
{
	while (profile->batched > profile->counted) {
		const struct memory_sample *sample = &profile->batch[--profile->batched];

		profile->totals.samples--;
		profile->totals.addressed -= sample->addr != 0;
		if (profile->totals.weight != UINT64_MAX)
			profile->totals.weight -= sample->weight;
	}
}

int evc_profile_salvage(struct evc_profile *profile, struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags) {
		drop_batch(profile);
		flush_batch(&job, profile);
		job_warn(&job, NOWHERE, "memory has run out, so no function is named");
		finish(profile, false);
	}
	return job_end(&job);
}

const struct evc_access_totals *evc_profile_totals(const struct evc_profile *profile)
{
	return &profile->totals;
}

const struct evc_hotspot *evc_profile_hotspot(const struct evc_profile *profile,
					      enum evc_hotspot_kind kind, size_t index)
{
	if (!profile->is_finished || (size_t)kind >= HOTSPOT_KINDS ||
	    index >= profile->tables[kind].rows.count)
		return NULL;
	return &profile->tables[kind].rows.at[index]->view;
}
