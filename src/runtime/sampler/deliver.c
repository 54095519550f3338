// SPDX-License-Identifier: MIT
/*
 * Delivers records from the rings to the caller. The rings are drained early and often, into the
 * ordered events. A record is flushed from those once it was read so long ago that no CPU can still
 * be writing an earlier one. A round is the records that the caller gets between two NULLs.
 */
#include "sampler.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

#define SPE_FLUSH_DELAY_MS 250 /* longer, as each flush interrupts the sampled CPUs */
#define MAX_QUEUED_BYTES (64 << 20)
#define RECORDS_BETWEEN_DRAINS 256

static _Noreturn void cannot(struct job *job, const char *verb, int error)
{
	if (error == ENOMEM)
		job_abort(job, EVC_NO_MEMORY);
	job_fail_with(job, EVC_SYSTEM, EVC_CODE_SYSTEM, NOWHERE, "cannot %s samples: %s", verb,
		      error == EBADMSG ? "the kernel wrote a record that evc cannot decode"
				       : strerror(error));
}

int sampler_fail(struct evc_diags *diags, const char *verb, int error)
{
	struct job job;

	JOB_TRY(&job, diags)
		cannot(&job, verb, error);
	return job_end(&job);
}

/*
 * PERF_RECORD_LOST covers all the events of a ring, and is written only if a later record is.
 * Each event's own lost count has neither fault.
 */
static void read_lost_counts(struct job *job, struct evc_sampler *sampler,
			     const struct cpu_ring *ring, uint64_t time)
{
	FOR_EACH(each, ring->streams) {
		struct stream *stream = *each;
		const struct evc_attr *attr = sampler->sources[stream->source].view.attr;
		size_t index = attr_get(attr, ATTR_READ_FORMAT) & PERF_FORMAT_GROUP ? 3 : 2;
		ssize_t size = read(stream->fd, sampler->counts, sampler->counts_size);
		uint64_t lost = size > 0 ? sampler->counts[index] : stream->lost;

		if (size < 0 && errno != ECHILD)
			cannot(job, "read", errno);
		if (lost > stream->lost)
			synthesize_lost(sampler, stream, lost - stream->lost, time);
		stream->lost = lost;
	}
}

/* Where lost counts can be read, a PERF_RECORD_LOST is not queued, and only sets `lost_time`. */
static void queue_record(struct job *job, struct evc_sampler *sampler, struct cpu_ring *ring,
			 const void *bytes, size_t size, uint64_t *lost_time)
{
	static const struct word_offsets identifier = { RECORD_HEADER_BYTES, sizeof(uint64_t) };
	struct cursor record = { bytes, size, HOST_IS_BIG_ENDIAN, false }, header = record;
	uint32_t type = take32(&header);
	const struct stream *stream =
		stream_with_id(sampler, record_word(record, type, identifier));
	uint64_t time;

	if (!stream)
		cannot(job, "read", EBADMSG);
	time = record_word(record, type, sampler->sources[stream->source].time);
	if (type == EVC_RECORD_LOST && sampler->has_lost_counts)
		*lost_time = time;
	else if (!is_for_spe(sampler, type))
		ordered_events_push(&sampler->queue, time, bytes, size)->event = stream->source;
	else if (!spe_take_record(sampler, ring, stream, record, time))
		cannot(job, "read", EBADMSG);
}

static void end_reading(void *ring)
{
	ring_end(ring);
}

static void drain_ring(struct job *job, struct evc_sampler *sampler, struct cpu_ring *each)
{
	struct ring *ring = &each->ring;
	uint64_t lost_time = 0;

	ring_begin(ring);
	job_hold(job, end_reading, ring);
	/* The tail moves last, so that a record stays in its ring if memory runs out. */
	for (int size; (size = ring_peek(ring)); ring->tail += size) {
		if (size < 0)
			cannot(job, "read", EBADMSG);
		ring_copy(ring, sampler->incoming, size);
		queue_record(job, sampler, each, sampler->incoming, size, &lost_time);
	}
	job_release(job);
	spe_end_drain(sampler, each);
	if (lost_time)
		read_lost_counts(job, sampler, each, lost_time);
}

static void drain_rings(struct job *job, struct evc_sampler *sampler)
{
	job_attach(job, &sampler->arena);
	FOR_EACH(ring, sampler->rings)
		drain_ring(job, sampler, ring);
	if (sampler->stopped && sampler->has_lost_counts)
		FOR_EACH(ring, sampler->rings)
			read_lost_counts(job, sampler, ring, sampler->queue.max_timestamp);
}

static int drain(struct evc_sampler *sampler, struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags)
		drain_rings(&job, sampler);
	return job_end(&job);
}

static bool is_full(const struct evc_sampler *sampler)
{
	return sampler->queue.used_bytes >= MAX_QUEUED_BYTES;
}

static uint64_t milliseconds_now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (uint64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

static int begin_round(struct evc_sampler *sampler, struct evc_diags *diags)
{
	bool is_due = milliseconds_now() >= sampler->next_flush_due;
	int status = drain(sampler, diags);

	if (is_due || is_full(sampler)) {
		if (sampler->has_spe && status == EVC_OK) {
			spe_flush(sampler);
			status = drain(sampler, diags);
		}
		sampler->flush_limit = sampler->next_flush;
		sampler->next_flush = sampler->queue.max_timestamp;
		sampler->next_flush_due = milliseconds_now() +
					  (sampler->has_spe ? SPE_FLUSH_DELAY_MS : FLUSH_DELAY_MS);
	}
	return status;
}

/* If the caller falls far behind, the rings are left to fill, and the kernel counts what is lost.
 */
static int refill(struct evc_sampler *sampler, struct evc_diags *diags)
{
	if (sampler->stopped)
		return sampler->in_round ? EVC_OK : epoll_begin_round(sampler, diags);
	if (!sampler->in_round)
		return epoll_begin_round(sampler, diags) ?: begin_round(sampler, diags);
	if (++sampler->given % RECORDS_BETWEEN_DRAINS || is_full(sampler))
		return EVC_OK;
	return drain(sampler, diags);
}

int evc_sampler_next(struct evc_sampler *sampler, struct evc_diags *diags,
		     const struct evc_record **record)
{
	int status = refill(sampler, diags);
	const struct ordered_event *first;
	const struct evc_attr *attr;

	*record = NULL;
	if (status != EVC_OK)
		return status;
	sampler->in_round = ordered_events_has(
		&sampler->queue, sampler->stopped ? UINT64_MAX : sampler->flush_limit);
	if (!sampler->in_round) {
		epoll_end_round(sampler);
		return EVC_OK;
	}
	first = ordered_events_pop(&sampler->queue);
	attr = sampler->sources[first->event].view.attr;
	/* The caller's record has to outlast evc_sampler_stop(), which pushes more. */
	memcpy(sampler->outgoing, first->bytes, first->size);
	if (!record_decode(attr, HOST_IS_BIG_ENDIAN, sampler->outgoing, first->size,
			   &sampler->record))
		return sampler_fail(diags, "read", EBADMSG);
	sampler->record.event = first->event;
	sample_totals_add(&sampler->totals, attr, &sampler->record);
	*record = &sampler->record;
	return EVC_OK;
}

int evc_sampler_start(struct evc_sampler *sampler, struct evc_diags *diags)
{
	sampler->stopped = false;
	epoll_wake(sampler);
	return evc_session_start(&sampler->session, diags);
}

static int warn_of_drop(struct evc_session *session, struct evc_diags *diags)
{
	struct job job;

	if (session->exec_loss_note)
		return EVC_OK;
	execs_read(session);
	if (!session->exec_loss_note)
		return EVC_OK;
	JOB_TRY(&job, diags)
		job_warn(&job, EVC_CODE_LOST, NOWHERE, "%s\n%s", session->exec_loss_note->message,
			 session->exec_loss_note->hint);
	return job_end(&job);
}

int evc_sampler_stop(struct evc_sampler *sampler, struct evc_diags *diags)
{
	int status = evc_session_stop(&sampler->session, diags);

	sampler->stopped = true;
	epoll_wake(sampler);
	return drain(sampler, diags) ?: status ?: warn_of_drop(&sampler->session, diags);
}
