// SPDX-License-Identifier: MIT
/*
 * Reads a perf.data in order of time. Records are queued until the flush limit passes them: no
 * record older than that can still come. perf marks each round over its rings, and no record after
 * a round is older than the round before it. A file without rounds is scanned ahead for its times
 * instead. A pipe without them is flushed only when the queue is full.
 */
#include "build_ids.h"
#include "recording.h"

#define BATCH_BYTES (16 << 10) /* read in one job */
#define PRESCAN_AFTER_BYTES (1 << 20)
#define MAX_QUEUED_WITHOUT_ROUNDS (32 << 20) /* and without a prescan */
#define MAX_QUEUED_BYTES (512 << 20)

INLINE void enqueue(struct evc_recording *r, const struct raw_record *raw)
{
	const struct recorded_event *event = event_of(&r->header, raw);
	uint64_t time = time_of(event, raw);
	struct ordered_event *queued;

	if (!event) {
		r->unknown_ids++;
		return;
	}
	r->has_samples |= raw->type == EVC_RECORD_SAMPLE;
	queued = ordered_events_push(&r->queue, time, raw->whole.at, raw->whole.left);
	queued->event = event->index;
	queued->file_offset = raw->position;
}

static void take_compressed(struct evc_recording *r, const struct raw_record *raw)
{
	struct cursor body = body_of(raw);
	uint64_t size = raw->type == PERF_RECORD_COMPRESSED2 ? take64(&body) : body.left;

	if (!r->decompressor)
		r->decompressor = decompressor_new(&r->in);
	decompressor_feed(r->decompressor, take_bytes(&body, size));
	if (body.overrun)
		input_damaged(&r->in, "the compressed record at byte %" PRIu64 " is too short",
			      raw->position);
}

INLINE bool read_next(struct evc_recording *r, struct raw_record *raw)
{
	struct cursor c;

	raw->was_compressed = r->decompressor && decompressor_next(r->decompressor, &raw->whole);
	if (!raw->was_compressed)
		return read_record(&r->in, raw);
	c = raw->whole;
	raw->type = take32(&c);
	raw->position = r->in.position;
	return true;
}

static void take_tool_record(struct evc_recording *r, const struct raw_record *raw)
{
	if (raw->type == PERF_RECORD_AUXTRACE) {
		if (raw->was_compressed)
			input_damaged(&r->in, "it has AUX data within a compressed record");
		r->aux.bytes += raw->piece.size;
		r->has_samples |= r->aux.is_spe;
		return;
	}
	header_take_record(&r->header, raw->type, body_of(raw));
	if (r->has_found_pieces || raw->was_compressed)
		return;
	auxtrace_take_record(&r->aux, raw->type, body_of(raw));
	if (r->aux.is_spe)
		recording_find_pieces(r);
}

/* Processes one record, and returns its size. */
INLINE size_t step(struct evc_recording *r)
{
	struct raw_record *raw = &r->last;

	if (!r->retry_last && !read_next(r, raw)) {
		r->ended = true;
		r->cut_short = raw->position != r->in.position || r->in.buffered ||
			       decompressor_has_partial_record(r->decompressor);
		r->flush_limit = UINT64_MAX;
		return 0;
	}
	r->retry_last = true;
	if (raw->type < FIRST_TOOL_RECORD) {
		enqueue(r, raw);
	} else if (raw->type == PERF_RECORD_FINISHED_ROUND) {
		r->has_rounds = true;
		r->flush_limit = r->next_flush;
		r->next_flush = r->queue.max_timestamp;
	} else if (raw->type == PERF_RECORD_COMPRESSED || raw->type == PERF_RECORD_COMPRESSED2) {
		if (raw->was_compressed)
			input_damaged(&r->in, "it has a compressed record within another");
		take_compressed(r, raw);
	} else {
		take_tool_record(r, raw);
	}
	r->retry_last = false;
	return raw->whole.left;
}

static bool is_full(const struct evc_recording *r)
{
	return r->queue.used_bytes >
	       (r->has_rounds || r->prescan.count ? MAX_QUEUED_BYTES : MAX_QUEUED_WITHOUT_ROUNDS);
}

void recording_read_pipe_header(struct evc_recording *r)
{
	while (!r->header.has_counts && !r->has_samples && !r->ended && !is_full(r))
		step(r);
}

static void read_batch(struct evc_recording *r)
{
	for (size_t bytes = 0; bytes < BATCH_BYTES && !r->ended;)
		bytes += step(r);
	if (r->ended)
		return;
	if (r->queue.used_bytes > PRESCAN_AFTER_BYTES && r->in.seekable && !r->has_rounds &&
	    !r->decompressor && !r->prescan.count)
		recording_prescan(r);
	while (r->chunk < r->prescan.count && r->prescan.at[r->chunk].position <= r->in.position)
		r->flush_limit = r->prescan.at[r->chunk++].earliest;
}

static void warn_at_end(struct evc_recording *r, struct job *job)
{
	const struct perf_header *h = &r->header;
	const char *name = r->in.name;

	r->warned = true;
	if (h->unfinished)
		job_warn(job, EVC_CODE_CUT_SHORT, NOWHERE,
			 "%s is cut short: its writer did not finish it\n"
			 "the records that it holds were read",
			 name);
	else if (r->cut_short || (!h->piped && r->in.position < r->in.end))
		job_warn(job, EVC_CODE_CUT_SHORT, NOWHERE,
			 "%s is cut short: its records break off at byte %" PRIu64 "\n"
			 "those before were read",
			 name, r->in.position);
	else if (h->lacks_features)
		job_warn(job, EVC_CODE_CUT_SHORT, NOWHERE,
			 "%s is cut short behind its records\n"
			 "all were read, but the names of events and of the machine may be missing",
			 name);
	if (r->unknown_ids)
		job_warn(job, EVC_CODE_BAD_FILE, NOWHERE,
			 "left out %" PRIu64 " record%s of no event that %s describes",
			 r->unknown_ids, plural(r->unknown_ids), name);
	if (r->unordered)
		job_warn(job, EVC_CODE_NO_DETAIL, NOWHERE,
			 "%" PRIu64 " record%s of %s came too late to be put in order of time",
			 r->unordered, plural(r->unordered), name);
	auxtrace_warn(&r->aux, job);
}

static bool has_next(const struct evc_recording *r)
{
	return ordered_events_has(&r->queue, r->flush_limit) || is_full(r);
}

static __attribute__((noinline)) int fill_queue(struct evc_recording *r, struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags) {
		job_attach(&job, &r->arena);
		while (!has_next(r) && !r->ended)
			read_batch(r);
		if (auxtrace_needs_decoding(&r->aux))
			auxtrace_decode(&r->aux);
		else if (!has_next(r) && !r->aux.samples.heap.count && !r->warned)
			warn_at_end(r, &job);
	}
	return job_end(&job);
}

static __attribute__((noinline)) int
refuse(struct evc_recording *r, const struct ordered_event *queued, struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags) {
		job_attach(&job, &r->arena);
		input_damaged(&r->in, "the record at byte %" PRIu64 " is too short for its fields",
			      queued->file_offset);
	}
	return job_end(&job);
}

static __attribute__((noinline)) int follow(struct evc_recording *r, struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags) {
		job_attach(&job, &r->arena);
		auxtrace_follow(&r->aux, &r->record);
	}
	return job_end(&job);
}

/* Whether the next record, or the end, is known. */
static inline bool is_ready(const struct evc_recording *r)
{
	if (auxtrace_needs_decoding(&r->aux))
		return false;
	return has_next(r) || r->warned || (r->ended && r->aux.samples.heap.count);
}

static inline bool spe_is_next(const struct evc_recording *r)
{
	return r->aux.samples.heap.count &&
	       !ordered_events_has(&r->queue, r->aux.samples.heap.at[0].time);
}

int evc_recording_next(struct evc_recording *r, struct evc_diags *diags,
		       const struct evc_record **record)
{
	const struct ordered_event *queued;
	const struct evc_attr *attr;

	if (r->failure)
		return r->failure;
	while (!is_ready(r)) {
		int status = fill_queue(r, diags);

		/* The decoding of SPE cannot go on from where memory ran out. */
		if (status != EVC_OK)
			return status == EVC_NO_MEMORY && !r->aux.is_spe ? status
									 : (r->failure = status);
	}
	if (spe_is_next(r)) {
		auxtrace_pop(&r->aux, &r->record);
		*record = &r->record;
		return EVC_OK;
	}
	queued = ordered_events_pop(&r->queue);
	if (!queued) {
		*record = NULL;
		return EVC_OK;
	}
	attr = &r->header.events.at[queued->event]->attr;
	if (r->aux.is_spe)
		r->record.type = 0; /* so that nothing of an SPE sample stays */
	if (!record_decode_over(attr, r->in.big_endian, queued->bytes, queued->size, &r->record))
		return r->failure = refuse(r, queued, diags);
	r->record.event = queued->event;
	if (is_mmap_record(&r->record))
		build_ids_apply(&r->header.build_ids, &r->record);
	r->unordered += queued->time && queued->time < r->last_delivered;
	r->last_delivered = MAX(r->last_delivered, queued->time);
	sample_totals_add(&r->totals, attr, &r->record);
	if (r->aux.is_spe && r->record.type != EVC_RECORD_SAMPLE && (r->failure = follow(r, diags)))
		return r->failure;
	*record = &r->record;
	return EVC_OK;
}
