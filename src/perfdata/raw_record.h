/* SPDX-License-Identifier: MIT */
/* A record of a perf.data before it is decoded: its bounds, its event and its time. */
#ifndef RAW_RECORD_H
#define RAW_RECORD_H

#include "auxtrace.h"

#include <inttypes.h>

struct raw_record {
	uint32_t type;
	bool was_compressed;
	uint64_t position;
	struct cursor whole;
	struct auxtrace_piece piece; /* of a PERF_RECORD_AUXTRACE */
};

/* Skips the data that follows a PERF_RECORD_AUXTRACE. False if that is cut short. */
bool skip_piece(struct perfdata_input *in, struct raw_record *raw);

INLINE struct cursor body_of(const struct raw_record *raw)
{
	struct cursor body = raw->whole;

	take_bytes(&body, RECORD_HEADER_BYTES);
	return body;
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

#endif
