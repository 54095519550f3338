// SPDX-License-Identifier: MIT
/*
 * From the rings to the caller. Rings are emptied early and often, into the backlog. A record
 * leaves that once it has settled: it was seen so long ago that no CPU can still be writing an
 * earlier one. A round is the records that the caller gets between one NULL and the next.
 */
#include "sampler.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define SETTLING_MILLISECONDS 50
#define MOST_BACKLOG (64 << 20)
#define RECORDS_BETWEEN_DRAINS 256

/* These are called too often to be jobs, unless they fail. */
static int fail(struct evc_diags *diags, const char *verb, int error)
{
	struct job job;

	JOB_TRY(&job, diags) {
		if (error == ENOMEM)
			job_abort(&job, EVC_NO_MEMORY);
		job_fail_with(&job, EVC_SYSTEM, NOWHERE, "cannot %s samples: %s", verb,
			      error == EBADMSG ? "the kernel wrote a record that evc cannot decode"
					       : strerror(error));
	}
	return job_end(&job);
}

/*
 * The kernel's own record of a loss lumps all of a ring's events together, and comes only if some
 * later record does. Each event's count has neither fault.
 */
static int read_losses(struct evc_sampler *sampler, const struct cpu_ring *ring, uint64_t time)
{
	FOR_EACH(each, ring->streams) {
		struct stream *stream = *each;
		const struct evc_attr *attr = sampler->sources[stream->source].view.attr;
		size_t place = attr_get(attr, ATTR_READ_FORMAT) & PERF_FORMAT_GROUP ? 3 : 2;
		ssize_t size = read(stream->fd, sampler->counts, sampler->counts_size);
		uint64_t lost = size > 0 ? sampler->counts[place] : stream->lost;

		if (size < 0 && errno != ECHILD)
			return errno;
		if (lost > stream->lost &&
		    !describe_loss(sampler, stream, lost - stream->lost, time))
			return ENOMEM;
		stream->lost = lost;
	}
	return 0;
}

/* Returns an errno or 0. If the record is of a loss that is better read, it sets `loss_time`. */
static int take_record(struct evc_sampler *sampler, struct cpu_ring *ring, size_t size,
		       uint64_t *loss_time)
{
	static const struct word_offsets offsets_of_identifier = { RECORD_HEADER_BYTES,
								   sizeof(uint64_t) };
	struct waiting record = { .bytes = malloc(size), .size = size };
	struct cursor cursor = { record.bytes, size, HOST_IS_BIG_ENDIAN, false };
	const struct stream *stream;
	uint32_t type;

	/* A record that has left its ring must not be lost for want of memory. */
	if (!record.bytes || !backlog_make_room(&sampler->backlog)) {
		free(record.bytes);
		return ENOMEM;
	}
	ring_take(&ring->ring, record.bytes, size);
	memcpy(&type, record.bytes, sizeof(type));
	stream = stream_with_id(sampler, record_word(cursor, type, offsets_of_identifier));
	if (!stream) {
		free(record.bytes);
		return EBADMSG;
	}
	record.source = stream->source;
	record.time = record_word(cursor, type, sampler->sources[record.source].time);
	if (type != EVC_RECORD_LOST || !sampler->reads_losses)
		return backlog_push(&sampler->backlog, record) ? 0 : ENOMEM;
	*loss_time = record.time;
	free(record.bytes);
	return 0;
}

static int drain_ring(struct evc_sampler *sampler, struct cpu_ring *ring)
{
	uint64_t loss_time = 0;
	int error = 0, size;

	ring_begin(&ring->ring);
	while (!error && (size = ring_peek(&ring->ring)))
		error = size < 0 ? EBADMSG : take_record(sampler, ring, size, &loss_time);
	ring_end(&ring->ring);
	return error || !loss_time ? error : read_losses(sampler, ring, loss_time);
}

static int drain(struct evc_sampler *sampler)
{
	int error = 0;

	FOR_EACH(ring, sampler->rings)
		error = error ?: drain_ring(sampler, ring);
	return error;
}

static bool is_full(const struct evc_sampler *sampler)
{
	return sampler->backlog.bytes >= MOST_BACKLOG;
}

static uint64_t milliseconds_now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (uint64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

static int begin_round(struct evc_sampler *sampler)
{
	uint64_t now = milliseconds_now();
	int error = drain(sampler);

	if (now >= sampler->settles_at || is_full(sampler)) {
		sampler->settled = sampler->settling;
		sampler->settling = sampler->backlog.newest;
		sampler->settles_at = milliseconds_now() + SETTLING_MILLISECONDS;
	}
	return error;
}

/* A caller that falls far behind leaves the rings to fill, where the kernel counts what is lost. */
static int refill(struct evc_sampler *sampler)
{
	if (sampler->stopped)
		return 0;
	if (!sampler->in_round)
		return begin_round(sampler);
	return ++sampler->given % RECORDS_BETWEEN_DRAINS || is_full(sampler) ? 0 : drain(sampler);
}

static void add_to_totals(struct evc_sampler *sampler, const struct evc_record *record)
{
	struct evc_sample_totals *totals = &sampler->totals;

	totals->samples += record->type == EVC_RECORD_SAMPLE;
	totals->throttled += record->type == EVC_RECORD_THROTTLE;
	if (record->event == sampler->tracker && sampler->reads_losses)
		totals->lost_changes += record->lost;
	else
		totals->lost += record->lost;
}

int evc_sampler_next(struct evc_sampler *sampler, struct evc_diags *diags,
		     const struct evc_record **record)
{
	struct backlog *backlog = &sampler->backlog;
	int error = refill(sampler);
	struct waiting first;

	*record = NULL;
	if (error)
		return fail(diags, "read", error);
	sampler->in_round =
		backlog->count && (sampler->stopped || backlog->heap->time <= sampler->settled);
	if (!sampler->in_round)
		return EVC_OK;
	first = backlog_pop(backlog);
	free(sampler->bytes);
	sampler->bytes = first.bytes;
	if (!record_decode(sampler->sources[first.source].view.attr, HOST_IS_BIG_ENDIAN,
			   first.bytes, first.size, &sampler->record))
		return fail(diags, "read", EBADMSG);
	sampler->record.event = first.source;
	add_to_totals(sampler, &sampler->record);
	*record = &sampler->record;
	return EVC_OK;
}

int evc_sampler_wait(struct evc_sampler *sampler, int milliseconds, struct evc_diags *diags)
{
	/* Nothing wakes us when records settle, nor once the tasks have ended. */
	if ((sampler->backlog.count || !sampler->live_trackers) &&
	    (milliseconds < 0 || milliseconds > SETTLING_MILLISECONDS))
		milliseconds = SETTLING_MILLISECONDS;
	if (poll(sampler->polled.at, sampler->polled.count, milliseconds) < 0)
		return errno == EINTR ? EVC_OK : fail(diags, "wait for", errno);
	for (size_t i = 1; i < sampler->polled.count; i++) {
		if (sampler->polled.at[i].revents & POLLHUP) {
			sampler->polled.at[i].fd = -1;
			sampler->live_trackers--;
		}
	}
	return EVC_OK;
}

bool evc_sampler_has_ended(const struct evc_sampler *sampler)
{
	return !sampler->live_trackers;
}

int evc_sampler_start(struct evc_sampler *sampler, struct evc_diags *diags)
{
	sampler->stopped = false;
	return evc_session_start(&sampler->session, diags);
}

static int warn_of_drop(struct evc_session *session, struct evc_diags *diags)
{
	struct job job;

	if (session->dropped)
		return EVC_OK;
	execs_read(session);
	if (!session->dropped)
		return EVC_OK;
	JOB_TRY(&job, diags)
		job_warn(&job, NOWHERE, "%s\n%s", session->dropped->message,
			 session->dropped->hint);
	return job_end(&job);
}

int evc_sampler_stop(struct evc_sampler *sampler, struct evc_diags *diags)
{
	int status = evc_session_stop(&sampler->session, diags), error = drain(sampler);

	sampler->stopped = true;
	if (sampler->reads_losses)
		FOR_EACH(ring, sampler->rings)
			error = error ?: read_losses(sampler, ring, sampler->backlog.newest);
	if (error)
		return fail(diags, "read", error);
	return status ?: warn_of_drop(&sampler->session, diags);
}
