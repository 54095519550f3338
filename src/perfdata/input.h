/* SPDX-License-Identifier: MIT */
/* The bytes of a recording: a file or a pipe, and what is compressed within it. */
#ifndef INPUT_H
#define INPUT_H

#include "perf_data.h"

#define INPUT_BUFFER_BYTES (256 << 10)

struct input {
	struct arena *arena;
	const char *name, *temporary_folder;
	int fd;
	bool seekable, big_endian;
	uint64_t file_size;	/* if it is seekable */
	uint64_t position, end; /* of the next byte, and of the last that may be read */
	uint8_t *buffer, *next;
	size_t buffered;
};

/* The caller closes `fd` unless it is -1, even if this fails. */
void input_open(struct input *in, struct arena *arena, const char *path);

/* Copies a pipe, of which nothing has been skipped, to a temporary file. */
void input_make_seekable(struct input *in);
void input_seek(struct input *in, uint64_t position);
void input_refill(struct input *in, size_t size);

/* The next `size` bytes, or fewer at the end. They last until the next peek or skip. */
static inline struct cursor input_peek(struct input *in, size_t size)
{
	if (in->buffered < size)
		input_refill(in, size);
	return (struct cursor){ in->next, MIN(size, in->buffered), in->big_endian, false };
}

/* Passes bytes that a peek has given. */
static inline void input_consume(struct input *in, size_t size)
{
	in->position += size;
	in->next += size;
	in->buffered -= size;
}

/* False if the input ends first. */
bool input_skip(struct input *in, uint64_t size);

/* A copy of part of a seekable input. It is empty and overrun if the file ends too soon. */
struct cursor input_section(struct input *in, struct arena *arena, struct section section);

_Noreturn void input_damaged(const struct input *in, const char *format, ...) PRINTF(2, 3);

/* Compressed records carry pieces of one zstd stream, in which a record may span pieces. */
struct unpacker;

struct unpacker *unpacker_new(struct input *in);
void unpacker_free(struct unpacker *unpacker);

/* The piece has to last until unpacker_next() has given false. */
void unpacker_feed(struct unpacker *unpacker, struct evc_bytes piece);
bool unpacker_next(struct unpacker *unpacker, struct cursor *record);
bool unpacker_is_midway(const struct unpacker *unpacker);

#endif
