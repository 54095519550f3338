// SPDX-License-Identifier: MIT
#include "profile.h"

#define USUAL_PAGE 4096
#define USUAL_LINE 64
#define SALVAGED_ROWS 1000
#define KNOWN_FLAGS \
	(EVC_PROFILE_SOURCE_LINES | EVC_PROFILE_THREADS | EVC_PROFILE_CPUS | EVC_PROFILE_STACKS)

static struct evc_profile *new_profile(struct job *job, const struct evc_profile_options *theirs)
{
	struct evc_profile *profile = NEW(&job->result, struct evc_profile);
	struct evc_profile_options *options = &profile->options;
	struct evc_data_source trial = { .size = sizeof(trial) };

	job_import(job, options, sizeof(*options), theirs);
	if (evc_data_source_decode(0, options->layout, &trial) != EVC_OK)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE, "libevc %s does not know the layout %u",
			 evc_version(), options->layout);
	if (options->flags & ~(uint64_t)KNOWN_FLAGS)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE, "libevc %s does not know these flags",
			 evc_version());
	options->most_rows = options->most_rows ?: SIZE_MAX;
	options->page_size = options->page_size ?: USUAL_PAGE;
	options->line_size = options->line_size ?: USUAL_LINE;
	if (options->page_size & (options->page_size - 1) ||
	    options->line_size & (options->line_size - 1))
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "the sizes of pages and lines are powers of two");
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
	if (!profile)
		return;
	frameless_close(profile);
	arena_free(&profile->arena);
}

/* Each job counts the batched samples first, since they are older than its own record. */
static void flush_batch(struct job *job, struct evc_profile *profile)
{
	if (profile->is_finished)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE, "the profile is finished already");
	job_attach(job, &profile->arena);
	count_batch(profile);
}

static void read_sample(const struct evc_profile *profile, const struct evc_record *record,
			struct memory_sample *sample)
{
	struct sample_sums *sums = &sample->sums;

	sample->ip = record->ip;
	sample->addr = record->addr;
	sample->phys_addr = record->phys_addr;
	sample->page_size = record->data_page_size ?: profile->options.page_size;
	sample->data_src = record->data_src;
	sample->pid = record->pid;
	sample->tid = record->tid;
	sample->cpu = record->fields & EVC_SAMPLE_CPU ? (int)record->cpu : -1;
	sample->mode = record->misc & PERF_RECORD_MISC_CPUMODE_MASK;
	sample->has_ip = record->fields & EVC_SAMPLE_IP;
	sample->has_transaction = record->fields & EVC_SAMPLE_TRANSACTION;
	sample->transaction = record->transaction;
	sums->samples = 1;
	sums->weight = record->weight;
	sums->period = record->period ?: 1;
	if (__builtin_mul_overflow(sums->weight, sums->period, &sums->scaled_weight))
		sums->scaled_weight = UINT64_MAX;
}

static void add_to_totals(struct evc_access_totals *totals, const struct memory_sample *sample)
{
	totals->samples++;
	totals->addressed += sample->addr != 0;
	add_weight(&totals->weight, sample->sums.weight);
	add_weight(&totals->period, sample->sums.period);
	add_weight(&totals->scaled_weight, sample->sums.scaled_weight);
}

/* A call chain does not outlast its record, so its sample cannot wait in a batch. */
static bool can_wait(const struct evc_profile *profile, const struct evc_record *record)
{
	return record->type == EVC_RECORD_SAMPLE &&
	       !(profile->options.flags & EVC_PROFILE_STACKS && record->callchain.size);
}

/* Not inlined, or each sample would pay for the frame of a job. */
static __attribute__((noinline)) int
flush_and_add(struct evc_profile *profile, const struct evc_record *record, struct evc_diags *diags)
{
	struct memory_sample sample;
	struct job job;

	JOB_TRY(&job, diags) {
		flush_batch(&job, profile);
		if (record->type == EVC_RECORD_SAMPLE) {
			read_sample(profile, record, &sample);
			count_sample(profile, &sample, record);
			add_to_totals(&profile->totals, &sample);
		} else {
			spaces_follow(profile, record);
		}
	}
	return job_end(&job);
}

int evc_profile_add(struct evc_profile *profile, const struct evc_record *record,
		    struct evc_diags *diags)
{
	struct memory_sample *sample = profile->batch + profile->batched;

	if (!can_wait(profile, record) || profile->is_finished ||
	    profile->batched == ARRAY_SIZE(profile->batch))
		return flush_and_add(profile, record, diags);
	read_sample(profile, record, sample);
	add_to_totals(&profile->totals, sample);
	profile->batched++;
	return EVC_OK;
}

static void finish(struct evc_profile *profile, size_t most_rows, bool by_name)
{
	merge_by_place(profile, by_name);
	rank_rows(profile, most_rows, by_name);
	rank_aborts(profile);
	profile->is_finished = true;
	levels_finish(&profile->levels);
}

int evc_profile_finish(struct evc_profile *profile, struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags) {
		flush_batch(&job, profile);
		finish(profile, profile->options.most_rows, true);
	}
	return job_end(&job);
}

static void take_back(uint64_t *sum, uint64_t part)
{
	if (*sum != UINT64_MAX)
		*sum -= part;
}

static void drop_batch(struct evc_profile *profile)
{
	while (profile->batched > profile->counted) {
		const struct memory_sample *sample = &profile->batch[--profile->batched];

		profile->totals.samples--;
		profile->totals.addressed -= sample->addr != 0;
		take_back(&profile->totals.weight, sample->sums.weight);
		take_back(&profile->totals.period, sample->sums.period);
		take_back(&profile->totals.scaled_weight, sample->sums.scaled_weight);
	}
}

int evc_profile_salvage(struct evc_profile *profile, struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags) {
		drop_batch(profile);
		flush_batch(&job, profile);
		job_warn(&job, EVC_CODE_NO_DETAIL, NOWHERE,
			 "memory has run out, so no function is named");
		finish(profile, MIN(profile->options.most_rows, SALVAGED_ROWS), false);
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
	    index >= profile->rankings[kind].kept)
		return NULL;
	return profile->rankings[kind].views[index];
}

size_t evc_profile_hotspot_count(const struct evc_profile *profile, enum evc_hotspot_kind kind)
{
	if (!profile->is_finished || (size_t)kind >= HOTSPOT_KINDS)
		return 0;
	return profile->rankings[kind].count;
}
