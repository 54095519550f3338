// SPDX-License-Identifier: MIT
#include "raw_record.h"

#define AFTER_PIECE_BYTES (8 << 10)

/* Another piece often follows soon, and a full read would copy that only to skip it. */
static void read_little(struct perfdata_input *in)
{
	uint64_t end = in->end;

	in->end = MIN(end, in->position + AFTER_PIECE_BYTES);
	input_peek(in, 1);
	in->end = end;
}

bool skip_piece(struct perfdata_input *in, struct raw_record *raw)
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
