// SPDX-License-Identifier: MIT
/* What must be known of a file's later records before its earlier ones can be put in order. */
#include "recording.h"

#define CHUNK_BYTES (256 << 10)

/* A second reader from the same place, which lasts for this job. */
static struct perfdata_input look_ahead(struct evc_recording *r)
{
	struct perfdata_input ahead = r->in;

	ahead.next = ahead.buffer = arena_take(&r->arena.job->scratch, INPUT_BUFFER_BYTES);
	input_seek(&ahead, ahead.position);
	return ahead;
}

/* A sample without a timestamp goes with the last PERF_RECORD_AUX before it, or at the end. */
void recording_find_pieces(struct evc_recording *r)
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

void recording_prescan(struct evc_recording *r)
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
