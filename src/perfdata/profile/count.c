// SPDX-License-Identifier: MIT
/* Adds a sample to its row in each table. */
#include "names.h"

#define PREFETCH_DISTANCE 8

/* The kernel's PERF_CONTEXT_ marks, which say whose addresses follow in a call chain. */
#define CHAIN_KERNEL ((uint64_t)-128)
#define CHAIN_USER ((uint64_t)-512)
#define LEAST_CHAIN_MARK ((uint64_t)-4095)

static struct hotspot_row *instruction_row(struct evc_profile *profile,
					   const struct address_space *space, unsigned int mode,
					   uint64_t ip)
{
	struct hotspot_key key = { .address = ip };
	const struct mapped_range *mapping;

	if (mode == PERF_RECORD_MISC_KERNEL) {
		key.object = &profile->kernel;
	} else if (mode > PERF_RECORD_MISC_USER) {
		key.object = &profile->guest;
	} else if ((mapping = space_mapping_at(space, ip))) {
		key.object = mapping->object;
		if (*key.object->path == '/')
			key.address += mapping->offset - mapping->begin;
	}
	return table_row(&profile->arena, &profile->instructions, key);
}

/* 0 past the chain's end. */
static uint64_t chain_entry(const struct evc_record *record, size_t index)
{
	size_t offset = index * sizeof(uint64_t);

	return offset < record->callchain.size ? word_at(record, record->callchain, offset) : 0;
}

/*
 * The call that is missing after the user's first entry, at `index`, or NULL. The kernel may have
 * found it already, as it does at a uprobe. A signed pointer lies in no mapping, and is left out.
 */
static struct hotspot_row *missing_call(struct evc_profile *profile,
					const struct address_space *space,
					struct hotspot_row *sampled,
					const struct evc_record *record, size_t index)
{
	struct hotspot_row *interrupted =
		instruction_row(profile, space, PERF_RECORD_MISC_USER, chain_entry(record, index));
	uint64_t address = frameless_return_address(profile, sampled, interrupted, record);

	if (!address || !space_mapping_at(space, address) ||
	    address == chain_entry(record, index + 1))
		return NULL;
	return instruction_row(profile, space, PERF_RECORD_MISC_USER, address - 1);
}

static struct hotspot_row *call_row(struct evc_profile *profile, const struct hotspot_row *caller,
				    struct hotspot_row *instruction)
{
	return table_row(&profile->arena, &profile->calls,
			 (struct hotspot_key){ .owner = caller, .code = instruction });
}

static unsigned int mode_after(uint64_t mark)
{
	if (mark == CHAIN_KERNEL)
		return PERF_RECORD_MISC_KERNEL;
	return mark == CHAIN_USER ? PERF_RECORD_MISC_USER : PERF_RECORD_MISC_USER + 1;
}

/*
 * The call that led to the sampled function, or NULL. A chain begins with the sample's own address.
 * After the first of each context come return addresses, which may lie past the end of the caller.
 */
static struct hotspot_row *caller_row(struct evc_profile *profile,
				      const struct address_space *space, unsigned int mode,
				      struct hotspot_row *sampled, const struct evc_record *record)
{
	VEC(struct hotspot_row *) frames = { 0 };
	bool is_own = true, is_return = false;
	struct hotspot_row *caller = NULL, *missing;

	for (size_t i = 0; record && i < record->callchain.size / sizeof(uint64_t); i++) {
		uint64_t entry = chain_entry(record, i);

		if (entry >= LEAST_CHAIN_MARK) {
			mode = mode_after(entry);
			is_return = false;
			continue;
		}
		if (!is_own && entry)
			PUSH(&profile->arena.job->scratch, frames,
			     instruction_row(profile, space, mode, entry - is_return));
		if (!is_return && mode == PERF_RECORD_MISC_USER &&
		    (record->user_stack.size || record->user_regs.size) &&
		    (missing = missing_call(profile, space, sampled, record, i)))
			PUSH(&profile->arena.job->scratch, frames, missing);
		is_own = false;
		is_return = true;
	}
	while (frames.count)
		caller = call_row(profile, caller, frames.at[--frames.count]);
	return caller;
}

static struct sampled_mapping *
sample_mapping(struct evc_profile *profile, struct address_space *space, struct mapped_range *range)
{
	struct hotspot_key key = { space,
				   { range ? range->object : NULL },
				   range && !range->object->grows ? range->begin : 0 };
	struct hotspot_row *row =
		table_row(&profile->arena, &profile->tables[EVC_HOT_MAPPINGS], key);
	struct sampled_mapping *sampled = row->mapping;

	if (!sampled) {
		sampled = NEW(&profile->arena, struct sampled_mapping);
		*sampled = (struct sampled_mapping){ space, row, .begin = UINT64_MAX };
		row->mapping = sampled;
	}
	if (!range)
		return sampled;
	sampled->begin = MIN(sampled->begin, range->begin);
	sampled->end = MAX(sampled->end, range->end);
	sampled->image = space_image_at(space, range->begin, &sampled->bias);
	sampled->bias -= range->begin;
	return range->sampled = sampled;
}

static struct sampled_mapping *mapping_of(struct evc_profile *profile, struct address_space *space,
					  const struct memory_sample *sample)
{
	struct mapped_range *range = sample->mode <= PERF_RECORD_MISC_USER
					     ? space_mapping_at(space, sample->addr)
					     : NULL;

	if (range && range->sampled && range->sampled->space == space)
		return range->sampled;
	return sample_mapping(profile, space, range);
}

static inline struct hotspot_key block_key(const struct sampled_mapping *mapping, uint64_t size,
					   uint64_t address)
{
	return (struct hotspot_key){ mapping->space,
				     { mapping->row->key.object },
				     address & -size };
}

static inline void note_address(struct hotspot_row *row, uint64_t address)
{
	row->lowest = row->lowest ? MIN(row->lowest, address) : address;
	row->highest = MAX(row->highest, address);
}

static inline struct hotspot_row *block_row(struct evc_profile *profile, enum evc_hotspot_kind kind,
					    uint64_t size, struct sampled_mapping *mapping,
					    const struct memory_sample *sample)
{
	struct hotspot_row *row = table_row(&profile->arena, &profile->tables[kind],
					    block_key(mapping, size, sample->addr));

	row->mapping = mapping;
	row->length = MAX((uint64_t)row->length, size);
	if (sample->phys_addr)
		row->physical = sample->phys_addr & -size;
	note_address(row, sample->addr);
	return row;
}

/* Stores never tell of HitM, so once a line is known to be contended, all of its samples count. */
static struct hotspot_row *access_row(struct evc_profile *profile,
				      const struct sampled_mapping *mapping,
				      struct hotspot_row *instruction, uint32_t flags,
				      const struct memory_sample *sample)
{
	uint64_t size = profile->options.line_size;
	struct hotspot_row *line =
		table_find(&profile->tables[EVC_HOT_LINES], block_key(mapping, size, sample->addr));
	struct hotspot_key key = { line,
				   { .code = instruction },
				   access_word(sample->addr & (size - 1), flags, sample->tid) };
	struct hotspot_row *row = line ? table_row(&profile->arena, &profile->accesses, key) : NULL;

	if (line)
		note_address(line, sample->addr);
	return row;
}

static struct hotspot_row *numbered_row(struct evc_profile *profile, enum evc_hotspot_kind kind,
					uint64_t number)
{
	return table_row(&profile->arena, &profile->tables[kind],
			 (struct hotspot_key){ .address = number });
}

/* All that can run out of memory comes before any sum changes. */
void count_sample(struct evc_profile *profile, struct memory_sample *sample,
		  const struct evc_record *record)
{
	const struct decoded_data_src *source = levels_source(profile, sample->data_src);
	struct address_space *space = space_of(profile, sample->pid);
	struct hotspot_row *rows[HOTSPOT_KINDS + 1], **next = rows, *instruction = NULL;
	uint64_t flags = profile->options.flags;

	if (sample->has_ip)
		*next++ = instruction = instruction_row(profile, space, sample->mode, sample->ip);
	if (sample->addr) {
		struct sampled_mapping *mapping = mapping_of(profile, space, sample);
		struct hotspot_row *page =
			block_row(profile, EVC_HOT_PAGES, sample->page_size, mapping, sample);

		note_address(*next++ = mapping->row, sample->addr);
		*next++ = page;
		page->has_hitm |= !!(source->flags & EVC_DATA_HITM);
		if (source->flags & EVC_DATA_HITM)
			*next++ = block_row(profile, EVC_HOT_LINES, profile->options.line_size,
					    mapping, sample);
		if (page->has_hitm &&
		    (*next = access_row(profile, mapping, instruction, source->flags, sample)))
			next++;
	}
	if (sample->has_transaction)
		*next++ = table_row(&profile->arena, &profile->aborts,
				    (struct hotspot_key){ .code = instruction,
							  .address = sample->transaction });
	if (flags & EVC_PROFILE_THREADS)
		*next++ = numbered_row(profile, EVC_HOT_THREADS,
				       (uint64_t)sample->pid << 32 | (uint32_t)sample->tid);
	if (flags & EVC_PROFILE_CPUS)
		*next++ = numbered_row(profile, EVC_HOT_CPUS, (uint32_t)sample->cpu);
	if (flags & EVC_PROFILE_STACKS && instruction)
		*next++ = call_row(profile,
				   caller_row(profile, space, sample->mode, instruction, record),
				   instruction);
	sample->sums.remote = !!(source->flags & EVC_DATA_REMOTE);
	levels_add(&profile->arena, source, &sample->sums);
	while (next > rows)
		add_sums(&(*--next)->sums, &sample->sums);
}

/*
 * Among many pages, the look-up misses the cache. This guesses that the process stays the same.
 * Unless it is inlined, gcc finds that it has no effect, and drops the call.
 */
static inline __attribute__((always_inline)) void prefetch_page(const struct evc_profile *profile,
								const struct memory_sample *sample)
{
	const struct hotspot_table *pages = &profile->tables[EVC_HOT_PAGES];
	const struct hotspot_table *lines = &profile->tables[EVC_HOT_LINES];
	const struct address_space *space = profile->recent_space;
	const size_t cached_rows = 1 << 14;
	const struct mapped_range *range;
	struct hotspot_key key;

	if (pages->count < cached_rows || !space)
		return;
	range = space_mapping_at(space, sample->addr);
	key = (struct hotspot_key){ space,
				    { range ? range->object : NULL },
				    sample->addr & -sample->page_size };
	__builtin_prefetch(table_home(pages, hash_hotspot_key(key)));
	if (lines->count < cached_rows)
		return;
	key.address = sample->addr & -(uint64_t)profile->options.line_size;
	__builtin_prefetch(table_home(lines, hash_hotspot_key(key)));
}

void count_batch(struct evc_profile *profile)
{
	for (size_t i = profile->counted, end = profile->batched; i < end; profile->counted = ++i) {
		if (i + PREFETCH_DISTANCE < end)
			prefetch_page(profile, &profile->batch[i + PREFETCH_DISTANCE]);
		count_sample(profile, &profile->batch[i], NULL);
	}
	profile->counted = profile->batched = 0;
}
