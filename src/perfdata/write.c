// SPDX-License-Identifier: MIT
/* Writes a sampler's records to a perf.data. */
#include "build_ids.h"
#include "compose.h"
#include "output.h"

#include <evc/recording.h>

#define ROUND_BYTES (256 << 10)

struct evc_recorder {
	struct arena arena;
	struct perfdata_output out;
	struct file_metadata metadata;
	struct map mapped_files;
	const struct evc_record *mapping; /* that is being added */
	uint64_t end;			  /* of the file so far */
	bool has_samples, worth_keeping, finished;
	int failure;
	size_t buffered;
	uint8_t buffer[ROUND_BYTES + UINT16_MAX + RECORD_HEADER_BYTES];
};

static void append(struct job *job, struct evc_recorder *r, const void *bytes, size_t size)
{
	output_write(job, &r->out, r->end, bytes, size);
	r->end += size;
}

static void buffer(struct evc_recorder *r, const void *bytes, size_t size)
{
	memcpy(r->buffer + r->buffered, bytes, size);
	r->buffered += size;
}

/* The records are in order already, so a round may end anywhere. It spares readers memory. */
static void write_round(struct job *job, struct evc_recorder *r)
{
	static const struct perf_event_header mark = { PERF_RECORD_FINISHED_ROUND, 0,
						       sizeof(mark) };
	size_t size = r->buffered + sizeof(mark);

	buffer(r, &mark, sizeof(mark));
	r->buffered = 0;
	append(job, r, r->buffer, size);
}

/* A new file gets its name once it has samples. An older one is replaced only at the end. */
static void write_full_round(struct job *job, struct evc_recorder *r)
{
	write_round(job, r);
	r->worth_keeping = r->has_samples;
	if (r->worth_keeping && !r->out.replaces)
		output_take_name(job, &r->out);
}

static void leave_cut_short(struct job *job, struct evc_recorder *r)
{
	write_round(job, r);
	output_finish(job, &r->out);
}

static void finish(struct job *job, struct evc_recorder *r)
{
	struct text features = { .arena = &job->scratch };
	struct perf_file_header header = r->metadata.header;

	write_round(job, r);
	header.data.size = r->end - header.data.offset;
	compose_features(&features, &r->metadata, r->end);
	append(job, r, features.data, features.length);
	output_write(job, &r->out, 0, &header, sizeof(header));
	output_finish(job, &r->out);
	r->finished = true;
}

static void add_build_id(struct job *job, struct evc_recorder *r)
{
	struct text *entries = &r->metadata.features[HEADER_BUILD_ID];

	job_attach(job, &r->arena);
	entries->arena = &r->arena;
	build_ids_write(entries, &r->mapped_files, r->mapping);
	if (entries->length)
		r->metadata.header.features[0] |= BIT(HEADER_BUILD_ID);
}

static void refuse(struct job *job, struct evc_recorder *r)
{
	job_fail(job, EVC_CODE_NO_FILE, NOWHERE, "cannot add to '%s': %s", r->out.name,
		 r->finished ? "it is finished" : "the record is not from a sampler");
}

static int run(void (*step)(struct job *job, struct evc_recorder *r), struct evc_recorder *r,
	       struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags)
		step(&job, r);
	return job_end(&job);
}

int evc_recorder_add(struct evc_recorder *r, const struct evc_record *record,
		     struct evc_diags *diags)
{
	if (r->failure)
		return r->failure;
	if (r->finished || record->bytes.size < RECORD_HEADER_BYTES ||
	    record->bytes.size > UINT16_MAX ||
	    is_big_endian(record->order) != is_big_endian(EVC_HOST_ORDER))
		return run(refuse, r, diags);
	if (is_mmap_record(record)) {
		int status;

		r->mapping = record;
		status = run(add_build_id, r, diags);
		if (status != EVC_OK)
			return status;
	}
	buffer(r, record->bytes.at, record->bytes.size);
	r->has_samples |= record->type == EVC_RECORD_SAMPLE;
	if (r->buffered >= ROUND_BYTES)
		r->failure = run(write_full_round, r, diags);
	return r->failure;
}

int evc_recorder_finish(struct evc_recorder *r, struct evc_diags *diags)
{
	int status = r->failure || r->finished ? r->failure : run(finish, r, diags);

	/* Memory runs out only before the features are written, so there may be another try. */
	return status == EVC_NO_MEMORY ? status : (r->failure = status);
}

void evc_recorder_close(struct evc_recorder *r)
{
	if (!r)
		return;
	if (!r->finished && !r->failure && r->out.fd >= 0 &&
	    (r->worth_keeping || !r->out.temporary))
		run(leave_cut_short, r, NULL);
	output_close(&r->out);
	arena_free(&r->arena);
}

static void discard(void *recorder)
{
	evc_recorder_close(recorder);
}

static struct evc_recorder *open_recorder(struct job *job, const char *path,
					  struct evc_target *target,
					  const struct evc_sampler *sampler, char *const *argv)
{
	struct evc_recorder *r = NEW(&job->result, struct evc_recorder);
	const struct file_metadata *e = &r->metadata;

	compose_metadata(&r->metadata, &job->result, target, sampler, argv);
	job_hand_over(job, &r->arena);
	r->out.fd = -1;
	job_hold(job, discard, r);
	output_open(&r->out, &r->arena, path);
	append(job, r, &e->header, sizeof(e->header));
	append(job, r, e->events.data, e->events.length);
	job_keep(job);
	return r;
}

int evc_recorder_open(const char *path, struct evc_target *target,
		      const struct evc_sampler *sampler, char *const *argv, struct evc_diags *diags,
		      struct evc_recorder **recorder)
{
	struct job job;

	JOB_TRY(&job, diags)
		*recorder = open_recorder(&job, path, target, sampler, argv);
	return job_end(&job);
}
