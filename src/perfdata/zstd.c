// SPDX-License-Identifier: MIT
#include "input.h"
#include "library.h"

/* The little that we use of libzstd's stable ABI, so that a build needs nothing of it. */
struct zstd_buffer {
	const void *bytes;
	size_t size, done;
};

struct unpacker {
	const struct input *in;
	void *(*create)(void);
	size_t (*destroy)(void *stream);
	size_t (*decompress)(void *stream, struct zstd_buffer *to, struct zstd_buffer *from);
	unsigned int (*is_error)(size_t result);
	const char *(*error_name)(size_t result);
	void *stream;
	struct zstd_buffer packed, plain;
	size_t taken; /* of `plain` */
	uint8_t bytes[INPUT_BUFFER_BYTES];
};

struct unpacker *unpacker_new(struct input *in)
{
	static const struct library zstd = { "libzstd.so.1", "libzstd1",
					     "a recording compressed with zstd" };
	struct job *job = in->arena->job;
	void *handle = library_open(job, &zstd);
	struct unpacker *u = NEW(in->arena, struct unpacker);

	u->in = in;
	u->create = library_function(job, handle, "ZSTD_createDStream");
	u->destroy = library_function(job, handle, "ZSTD_freeDStream");
	u->decompress = library_function(job, handle, "ZSTD_decompressStream");
	u->is_error = library_function(job, handle, "ZSTD_isError");
	u->error_name = library_function(job, handle, "ZSTD_getErrorName");
	u->plain = (struct zstd_buffer){ u->bytes, sizeof(u->bytes), 0 };
	u->stream = u->create();
	if (!u->stream)
		job_abort(job, EVC_NO_MEMORY);
	return u;
}

void unpacker_free(struct unpacker *u)
{
	if (u)
		u->destroy(u->stream);
}

void unpacker_feed(struct unpacker *u, struct evc_bytes piece)
{
	u->packed = (struct zstd_buffer){ piece.at, piece.size, 0 };
}

/* Tells whether it got any further. */
static bool unpack_more(struct unpacker *u)
{
	size_t kept = u->plain.done - u->taken, before = u->packed.done, result;

	/* Only a full buffer can have left something inside the library. */
	if (before == u->packed.size && u->plain.done < u->plain.size)
		return false;
	memmove(u->bytes, u->bytes + u->taken, kept);
	u->plain.done = kept;
	u->taken = 0;
	result = u->decompress(u->stream, &u->plain, &u->packed);
	if (u->is_error(result))
		input_damaged(u->in, "zstd cannot unpack its records: %s", u->error_name(result));
	return u->plain.done > kept || u->packed.done > before;
}

bool unpacker_next(struct unpacker *u, struct cursor *record)
{
	do {
		struct cursor rest = { u->bytes + u->taken, u->plain.done - u->taken,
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
	} while (unpack_more(u));
	return false;
}

bool unpacker_is_midway(const struct unpacker *u)
{
	return u && u->taken < u->plain.done;
}
