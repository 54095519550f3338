// SPDX-License-Identifier: MIT
/*
 * Records wait in a queue until the horizon passes them: the time before which no more can come.
 * perf marks each round of its rings, and nothing after a round is older than the round before.
 * A file without marks is surveyed instead. A pipe without them has only the queue's limit.
 */
#include "header.h"
#include "ordered_events.h"
#include "sample_totals.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#define BATCH_BYTES (16 << 10) /* read in one job */
#define SURVEY_AFTER_BYTES (1 << 20)
#define STRETCH_BYTES (256 << 10)
#define MOST_HELD_BLIND (32 << 20) /* with neither marks nor a survey */
#define MOST_HELD (512 << 20)

struct stretch {
	uint64_t position;
	uint64_t earliest; /* from there to the end of the file */
};

typedef VEC(struct stretch) stretch_list;

struct raw_record {
	uint32_t type;
	bool was_compressed;
	uint64_t position;
	struct cursor whole;
};

struct evc_recording {
	struct arena arena;
	struct input in;
	struct header header;
	struct unpacker *unpacker;
	struct raw_record last; /* that was read */
	bool last_is_untaken;	/* as memory ran out */
	struct ordered_events queue;
	uint64_t horizon, latest_of_last_round;
	stretch_list survey;
	size_t stretch;
	bool has_rounds, has_samples, ended, cut_short, warned;
	int failure;
	uint64_t last_given, late, strays;
	struct sample_totals totals;
	struct evc_record record;
};

INLINE struct cursor body_of(const struct raw_record *raw)
{
	struct cursor body = raw->whole;

	take_bytes(&body, RECORD_HEADER_BYTES);
	return body;
}

/* False at the end. Of a record with data behind it, which is skipped, only the type is left. */
INLINE bool read_record(struct input *in, struct raw_record *raw)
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
	if (header.type != RECORD_AUXTRACE && header.type != RECORD_TRACING_DATA)
		return true;
	c = body_of(raw);
	return input_skip(in, header.type == RECORD_AUXTRACE ? take64(&c) : take32(&c));
}

/* NULL if its id is unknown. What perf makes up itself has the id 0, and the first event's form. */
INLINE const struct recorded_event *event_of(const struct header *h, const struct raw_record *raw)
{
	uint64_t id = h->events.count > 1 ? record_word(raw->whole, raw->type, h->id) : 0;

	if (!h->events.count)
		input_damaged(h->in, "it has a record before any event");
	return id ? header_event_with(h, id) : h->events.at[0];
}

/* 0 if it has none. */
INLINE uint64_t time_of(const struct recorded_event *event, const struct raw_record *raw)
{
	uint64_t time = event ? record_word(raw->whole, raw->type, event->time) : 0;

	return time == UINT64_MAX ? 0 : time;
}

static void survey(struct evc_recording *r)
{
	struct input ahead = r->in;
	struct stretch stretch = { ahead.position, UINT64_MAX };
	stretch_list stretches = { 0 };
	struct raw_record raw;

	ahead.next = ahead.buffer = arena_take(&r->arena.job->scratch, INPUT_BUFFER_BYTES);
	input_seek(&ahead, ahead.position);
	while (read_record(&ahead, &raw)) {
		uint64_t time;

		if (raw.type == RECORD_FINISHED_ROUND || raw.type == RECORD_ATTR) {
			r->has_rounds = true;
			return;
		}
		time = raw.type < FIRST_TOOL_RECORD ? time_of(event_of(&r->header, &raw), &raw) : 0;
		if (time)
			stretch.earliest = MIN(stretch.earliest, time);
		if (ahead.position - stretch.position >= STRETCH_BYTES) {
			PUSH(&r->arena, stretches, stretch);
			stretch = (struct stretch){ ahead.position, UINT64_MAX };
		}
	}
	PUSH(&r->arena, stretches, stretch);
	r->survey = stretches;
	for (struct stretch *s = &r->survey.at[r->survey.count - 1]; s > r->survey.at; s--)
		s[-1].earliest = MIN(s[-1].earliest, s->earliest);
}

INLINE void enqueue(struct evc_recording *r, const struct raw_record *raw)
{
	const struct recorded_event *event = event_of(&r->header, raw);
	uint64_t time = time_of(event, raw);
	struct ordered_event *queued;

	if (!event) {
		r->strays++;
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
	uint64_t size = raw->type == RECORD_COMPRESSED2 ? take64(&body) : body.left;

	if (!r->unpacker)
		r->unpacker = unpacker_new(&r->in);
	unpacker_feed(r->unpacker, take_bytes(&body, size));
	if (body.overrun)
		input_damaged(&r->in, "the compressed record at byte %" PRIu64 " is too short",
			      raw->position);
}

INLINE bool read_next(struct evc_recording *r, struct raw_record *raw)
{
	struct cursor c;

	raw->was_compressed = r->unpacker && unpacker_next(r->unpacker, &raw->whole);
	if (!raw->was_compressed)
		return read_record(&r->in, raw);
	c = raw->whole;
	raw->type = take32(&c);
	raw->position = r->in.position;
	return true;
}

/* Takes one record, and gives its size. */
INLINE size_t step(struct evc_recording *r)
{
	struct raw_record *raw = &r->last;

	if (!r->last_is_untaken && !read_next(r, raw)) {
		r->ended = true;
		r->cut_short = raw->position != r->in.position || r->in.buffered ||
			       unpacker_is_midway(r->unpacker);
		r->horizon = UINT64_MAX;
		return 0;
	}
	r->last_is_untaken = true;
	if (raw->type < FIRST_TOOL_RECORD) {
		enqueue(r, raw);
	} else if (raw->type == RECORD_FINISHED_ROUND) {
		r->has_rounds = true;
		r->horizon = r->latest_of_last_round;
		r->latest_of_last_round = r->queue.max_timestamp;
	} else if (raw->type == RECORD_COMPRESSED || raw->type == RECORD_COMPRESSED2) {
		if (raw->was_compressed)
			input_damaged(&r->in, "it has a compressed record within another");
		take_compressed(r, raw);
	} else {
		header_take_record(&r->header, raw->type, body_of(raw));
	}
	r->last_is_untaken = false;
	return raw->whole.left;
}

static bool is_full(const struct evc_recording *r)
{
	return r->queue.used_bytes >
	       (r->has_rounds || r->survey.count ? MOST_HELD : MOST_HELD_BLIND);
}

static void read_batch(struct evc_recording *r)
{
	for (size_t bytes = 0; bytes < BATCH_BYTES && !r->ended;)
		bytes += step(r);
	if (r->ended)
		return;
	if (r->queue.used_bytes > SURVEY_AFTER_BYTES && r->in.seekable && !r->has_rounds &&
	    !r->unpacker && !r->survey.count)
		survey(r);
	while (r->stretch < r->survey.count && r->survey.at[r->stretch].position <= r->in.position)
		r->horizon = r->survey.at[r->stretch++].earliest;
}

static void warn_at_end(struct evc_recording *r, struct job *job)
{
	const struct header *h = &r->header;
	const char *name = r->in.name;

	r->warned = true;
	if (h->unfinished)
		job_warn(job, NOWHERE,
			 "%s is cut short: its writer did not finish it\n"
			 "the records that it holds were read",
			 name);
	else if (r->cut_short || (!h->piped && r->in.position < r->in.end))
		job_warn(job, NOWHERE,
			 "%s is cut short: its records break off at byte %" PRIu64 "\n"
			 "those before were read",
			 name, r->in.position);
	else if (h->lacks_features)
		job_warn(job, NOWHERE,
			 "%s is cut short behind its records\n"
			 "all were read, but the names of events and of the machine may be missing",
			 name);
	if (r->strays)
		job_warn(job, NOWHERE,
			 "left out %" PRIu64 " record%s of no event that %s describes", r->strays,
			 plural(r->strays), name);
	if (r->late)
		job_warn(job, NOWHERE,
			 "%" PRIu64 " record%s of %s came too late to be put in order of time",
			 r->late, plural(r->late), name);
}

static bool has_next(const struct evc_recording *r)
{
	return ordered_events_has(&r->queue, r->horizon) || is_full(r);
}

static __attribute__((noinline)) int read_on(struct evc_recording *r, struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags) {
		job_attach(&job, &r->arena);
		while (!has_next(r) && !r->ended)
			read_batch(r);
		if (!has_next(r) && !r->warned)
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

int evc_recording_next(struct evc_recording *r, struct evc_diags *diags,
		       const struct evc_record **record)
{
	const struct ordered_event *queued;
	const struct evc_attr *attr;

	if (r->failure)
		return r->failure;
	if (!has_next(r)) {
		int status = read_on(r, diags);

		if (status != EVC_OK)
			return status == EVC_NO_MEMORY ? status : (r->failure = status);
	}
	queued = ordered_events_pop(&r->queue);
	if (!queued) {
		*record = NULL;
		return EVC_OK;
	}
	attr = &r->header.events.at[queued->event]->attr;
	if (!record_decode_over(attr, r->in.big_endian, queued->bytes, queued->size, &r->record))
		return r->failure = refuse(r, queued, diags);
	r->record.event = queued->event;
	r->late += queued->time && queued->time < r->last_given;
	r->last_given = MAX(r->last_given, queued->time);
	sample_totals_add(&r->totals, attr, &r->record);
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
	job_hold(job, discard, r);
	input_open(&r->in, &r->arena, path);
	r->in.temporary_folder = arena_strdup(&r->arena, options.temporary_folder ?: P_tmpdir);
	header_read(&r->header, &r->in);
	while (r->header.piped && !r->has_samples && !r->ended && !is_full(r))
		step(r);
	if (!r->header.events.count)
		job_fail(job, NOWHERE, "%s is cut short before its first event", r->in.name);
	header_describe(&r->header);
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
	unpacker_free(r->unpacker);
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
