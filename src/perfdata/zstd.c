// SPDX-License-Identifier: MIT
/* Decompresses the records that perf record -z writes. This is the only user of libzstd. */
#include "input.h"
#include "library.h"

static const struct library libzstd = { "libzstd.so.1", "libzstd1", "EVC_ZSTD" };

static _Noreturn void refuse(struct job *job, const char *problem)
{
	job_fail_with(job, EVC_SYSTEM, EVC_CODE_NO_LIBRARY, NOWHERE,
		      "the recording is compressed with zstd, but %s", problem);
}

#ifdef LIBRARY_LEFT_OUT

struct decompressor *decompressor_new(struct perfdata_input *in)
{
	refuse(in->arena->job, library_left_out(in->arena->job, &libzstd));
}

void decompressor_free(struct decompressor *u)
{
	(void)u;
}

void decompressor_feed(struct decompressor *u, struct evc_bytes piece)
{
	(void)u, (void)piece;
}

bool decompressor_next(struct decompressor *u, struct cursor *record)
{
	(void)u, (void)record;
	return false;
}

bool decompressor_has_partial_record(const struct decompressor *u)
{
	(void)u;
	return false;
}

#else

#include <zstd.h>

/* clang-format off */
#define LIBZSTD(X) \
	X(ZSTD_createDStream) X(ZSTD_freeDStream) X(ZSTD_decompressStream) X(ZSTD_isError) \
	X(ZSTD_getErrorName)
/* clang-format on */

struct libzstd {
	LIBZSTD(LIBRARY_MEMBER)
};

struct decompressor {
	struct libzstd lib;
	const struct perfdata_input *in;
	ZSTD_DStream *stream;
	ZSTD_inBuffer compressed;
	ZSTD_outBuffer plain;
	size_t taken; /* of `plain` */
	uint8_t bytes[INPUT_BUFFER_BYTES];
};

struct decompressor *decompressor_new(struct perfdata_input *in)
{
	struct job *job = in->arena->job;
	struct decompressor *u = NEW(in->arena, struct decompressor);
	const char *problem = LIBRARY_LOAD(job, &libzstd, LIBZSTD, &u->lib);

	if (problem)
		refuse(job, problem);
	u->in = in;
	u->plain = (ZSTD_outBuffer){ u->bytes, sizeof(u->bytes), 0 };
	u->stream = u->lib.ZSTD_createDStream();
	if (!u->stream)
		job_abort(job, EVC_NO_MEMORY);
	return u;
}

void decompressor_free(struct decompressor *u)
{
	if (u)
		u->lib.ZSTD_freeDStream(u->stream);
}

void decompressor_feed(struct decompressor *u, struct evc_bytes piece)
{
	u->compressed = (ZSTD_inBuffer){ piece.at, piece.size, 0 };
}

/* Returns whether it made progress. */
static bool decompress_more(struct decompressor *u)
{
	size_t kept = u->plain.pos - u->taken, before = u->compressed.pos, result;

	/* Only a full buffer can have left something inside the library. */
	if (before == u->compressed.size && u->plain.pos < u->plain.size)
		return false;
	memmove(u->bytes, u->bytes + u->taken, kept);
	u->plain.pos = kept;
	u->taken = 0;
	result = u->lib.ZSTD_decompressStream(u->stream, &u->plain, &u->compressed);
	if (u->lib.ZSTD_isError(result))
		input_damaged(u->in, "zstd cannot unpack its records: %s",
			      u->lib.ZSTD_getErrorName(result));
	return u->plain.pos > kept || u->compressed.pos > before;
}

bool decompressor_next(struct decompressor *u, struct cursor *record)
{
	do {
		struct cursor rest = { u->bytes + u->taken, u->plain.pos - u->taken,
				       u->in->big_endian, false };
		struct cursor c = rest;
		size_t size = take_header(&c).size;

		if (!c.overrun && size < RECORD_HEADER_BYTES)
			input_damaged(u->in, "a compressed record has a size of %zu", size);
		if (!c.overrun && size <= rest.left) {
			*record = rest;
			record->left = size;
			u->taken += size;
			return true;
		}
	} while (decompress_more(u));
	return false;
}

bool decompressor_has_partial_record(const struct decompressor *u)
{
	return u && u->taken < u->plain.pos;
}

#endif
