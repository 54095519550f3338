// SPDX-License-Identifier: MIT
/*
 * Reads a perf.data in order of time. Records are queued until the flush limit passes them: no
 * record older than that can still come. perf marks each round over its rings, and no record after
 * a round is older than the round before it. A file without rounds is scanned ahead for its times
 * instead. A pipe without them is flushed only when the queue is full.
 */
#include "auxtrace.h"
#include "build_ids.h"
#include "folder.h"
#include "ordered_events.h"
#include "sample_totals.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#define BATCH_BYTES (16 << 10) /* read in one job */
#define PRESCAN_AFTER_BYTES (1 << 20)
#define AFTER_PIECE_BYTES (8 << 10)
#define CHUNK_BYTES (256 << 10)
#define MAX_QUEUED_WITHOUT_ROUNDS (32 << 20) /* and without a prescan */
#define MAX_QUEUED_BYTES (512 << 20)

struct file_chunk {
	uint64_t position;
	uint64_t earliest; /* from there to the end of the file */
};

typedef VEC(struct file_chunk) file_chunk_list;

struct raw_record {
	uint32_t type;
	bool was_compressed;
	uint64_t position;
	struct cursor whole;
	struct auxtrace_piece piece; /* of a PERF_RECORD_AUXTRACE */
};

struct evc_recording {
	struct arena arena;
	struct perfdata_input in;
	struct perf_header header;
	struct decompressor *decompressor;
	struct raw_record last; /* that was read */
	bool retry_last;	/* Memory ran out while it was processed. */
	struct ordered_events queue;
	uint64_t flush_limit, next_flush;
	file_chunk_list prescan;
	size_t chunk;
	bool has_rounds, has_samples, ended, cut_short, warned;
	int failure;
	uint64_t last_delivered, unordered, unknown_ids;
	struct sample_totals totals;
	struct auxtrace aux;
	bool has_found_pieces;
	struct evc_record record;
};

INLINE struct cursor body_of(const struct raw_record *raw)
{
	struct cursor body = raw->whole;

	take_bytes(&body, RECORD_HEADER_BYTES);
	return body;
}

/* Another piece often follows soon, and a full read would copy that only to skip it. */
static void read_little(struct perfdata_input *in)
{
	uint64_t end = in->end;

	in->end = MIN(end, in->position + AFTER_PIECE_BYTES);
	input_peek(in, 1);
	in->end = end;
}

static bool skip_piece(struct perfdata_input *in, struct raw_record *raw)
{
	uint64_t size, end = MIN(in->end, in->file_size);

	raw->piece = auxtrace_piece_of(body_of(raw), in->position);
	size = raw->piece.size;
	if (!in->seekable || size <= in->buffered)
		return input_skip(in, size);
	raw->piece.size = MIN(size, end - MIN(end, in->position));
	input_seek(in, in->position + raw->piece.size);
	read_little(in);
	return raw->piece.size == size;
}

/* False at the end. Data that follows a record is skipped, and then `whole` is not valid. */
INLINE bool read_record(struct perfdata_input *in, struct raw_record *raw)
{
	struct cursor c = input_peek(in, RECORD_HEADER_BYTES);
	struct perf_event_header header = take_header(&c);

	raw->position = in->position;
	raw->type = header.type;
	if (c.overrun)
		return false;
	if (header.size < RECORD_HEADER_BYTES)
		input_damaged(in, "the record at byte %" PRIu64 " has a size of %u", in->position,
			      header.size);
	raw->whole = input_peek(in, header.size);
	if (raw->whole.left < header.size)
		return false;
	input_consume(in, header.size);
	if (header.type == PERF_RECORD_AUXTRACE)
		return skip_piece(in, raw);
	if (header.type != PERF_RECORD_HEADER_TRACING_DATA)
		return true;
	c = body_of(raw);
	return input_skip(in, take32(&c));
}

/* NULL if the id is unknown. perf synthesizes records with id 0 and the first event's layout. */
INLINE const struct recorded_event *event_of(const struct perf_header *h,
					     const struct raw_record *raw)
{
	uint64_t id = h->events.count > 1 ? record_word(raw->whole, raw->type, h->id) : 0;

	if (!h->events.count)
		input_damaged(h->in, "it has a record before any event");
	return id ? header_event_with(h, id) : h->events.at[0];
}

/* 0 if the record has no time. */
INLINE uint64_t time_of(const struct recorded_event *event, const struct raw_record *raw)
{
	uint64_t time = event ? record_word(raw->whole, raw->type, event->time) : 0;

	return time == UINT64_MAX ? 0 : time;
}

/* A second reader from the same place, which lasts for this job. */
static struct perfdata_input look_ahead(struct evc_recording *r)
{
	struct perfdata_input ahead = r->in;

	ahead.next = ahead.buffer = arena_take(&r->arena.job->scratch, INPUT_BUFFER_BYTES);
	input_seek(&ahead, ahead.position);
	return ahead;
}

/* A sample without a timestamp goes with the last PERF_RECORD_AUX before it, or at the end. */
static void find_pieces(struct evc_recording *r)
{
	struct perfdata_input ahead;
	uint64_t time = 0;

	r->has_found_pieces = true;
	if (r->in.folder)
		input_damaged(&r->in, "it has SPE, which perf record --threads cannot record");
	if (!r->in.seekable)
		input_make_seekable(&r->in);
	ahead = look_ahead(r);
	for (bool is_whole = true; is_whole;) {
		struct raw_record raw = { 0 };

		is_whole = read_record(&ahead, &raw);
		raw.piece.time = time ?: UINT64_MAX;
		if (raw.piece.size)
			auxtrace_add_piece(&r->aux, &raw.piece);
		else if (is_whole && raw.type == PERF_RECORD_AUX)
			time = time_of(event_of(&r->header, &raw), &raw);
		else if (is_whole)
			auxtrace_take_record(&r->aux, raw.type, body_of(&raw));
	}
}

static void prescan(struct evc_recording *r)
{
	struct perfdata_input ahead = look_ahead(r);
	struct file_chunk chunk = { ahead.position, UINT64_MAX };
	file_chunk_list chunks = { 0 };
	struct raw_record raw;

	while (read_record(&ahead, &raw)) {
		uint64_t time;

		if (raw.type == PERF_RECORD_FINISHED_ROUND || raw.type == PERF_RECORD_HEADER_ATTR) {
			r->has_rounds = true;
			return;
		}
		time = raw.type < FIRST_TOOL_RECORD ? time_of(event_of(&r->header, &raw), &raw) : 0;
		if (time)
			chunk.earliest = MIN(chunk.earliest, time);
		if (ahead.position - chunk.position >= CHUNK_BYTES) {
			PUSH(&r->arena, chunks, chunk);
			chunk = (struct file_chunk){ ahead.position, UINT64_MAX };
		}
	}
	PUSH(&r->arena, chunks, chunk);
	r->prescan = chunks;
	for (struct file_chunk *s = &r->prescan.at[r->prescan.count - 1]; s > r->prescan.at; s--)
		s[-1].earliest = MIN(s[-1].earliest, s->earliest);
}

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
		find_pieces(r);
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

static void read_batch(struct evc_recording *r)
{
	for (size_t bytes = 0; bytes < BATCH_BYTES && !r->ended;)
		bytes += step(r);
	if (r->ended)
		return;
	if (r->queue.used_bytes > PRESCAN_AFTER_BYTES && r->in.seekable && !r->has_rounds &&
	    !r->decompressor && !r->prescan.count)
		prescan(r);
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

static void discard(void *recording)
{
	evc_recording_close(recording);
}

static struct evc_recording *open_recording(struct job *job, const char *path,
					    const struct evc_recording_options *given)
{
	struct evc_recording *r = NEW(&job->result, struct evc_recording);
	struct evc_recording_options options = { 0 };

	job_import(job, &options, sizeof(options), given);
	job_hand_over(job, &r->arena);
	r->in.fd = -1;
	r->queue.arena = &r->arena;
	r->aux.header = &r->header;
	r->aux.totals = &r->totals;
	job_hold(job, discard, r);
	input_open(&r->in, &r->arena, path);
	r->in.temporary_folder = arena_strdup(&r->arena, options.temporary_folder ?: P_tmpdir);
	header_read(&r->header, &r->in);
	folder_open(&r->header);
	while (r->header.piped && !r->header.has_counts && !r->has_samples && !r->ended &&
	       !is_full(r))
		step(r);
	if (r->header.has_counts)
		job_fail(job, EVC_CODE_BAD_FILE, NOWHERE,
			 "%s is a recording of counts, and has no samples\n"
			 "read it with `stat report`",
			 r->in.name);
	if (!r->header.events.count)
		job_fail(job, EVC_CODE_CUT_SHORT, NOWHERE, "%s is cut short before its first event",
			 r->in.name);
	header_describe(&r->header);
	if (!r->header.piped) {
		auxtrace_find_spe_event(&r->aux);
		if (r->aux.is_spe)
			find_pieces(r);
	}
	r->totals.from_our_sampler = after(r->header.writer ?: "", OUR_WRITER);
	job_keep(job);
	return r;
}

int evc_recording_open_with(const char *path, const struct evc_recording_options *options,
			    struct evc_diags *diags, struct evc_recording **recording)
{
	struct job job;

	JOB_TRY(&job, diags)
		*recording = open_recording(&job, path, options);
	return job_end(&job);
}

int evc_recording_open(const char *path, struct evc_diags *diags, struct evc_recording **recording)
{
	return evc_recording_open_with(path, NULL, diags, recording);
}

void evc_recording_close(struct evc_recording *r)
{
	if (!r)
		return;
	decompressor_free(r->decompressor);
	folder_close(r->in.folder);
	if (r->in.fd >= 0)
		close(r->in.fd);
	arena_free(&r->arena);
}

const struct evc_origin *evc_recording_origin(const struct evc_recording *r)
{
	return &r->header.origin;
}

const struct evc_source *evc_recording_source(const struct evc_recording *r, size_t index)
{
	return index < r->header.events.count ? &r->header.events.at[index]->source : NULL;
}

const struct evc_bytes *evc_recording_attr_bytes(const struct evc_recording *r, size_t index)
{
	return index < r->header.events.count ? &r->header.events.at[index]->attr_bytes : NULL;
}

const struct evc_sample_totals *evc_recording_totals(const struct evc_recording *r)
{
	return &r->totals.view;
}
