/* SPDX-License-Identifier: MIT */
/* The bytes of a recording: a file or a pipe, and what is compressed within it. */
#ifndef INPUT_H
#define INPUT_H

#include "perf_data.h"

#define INPUT_BUFFER_BYTES (256 << 10)

struct perfdata_input {
	struct arena *arena;
	const char *path, *name, *temporary_folder;
	struct perf_folder *folder; /* whose other files follow this one's records; or NULL */
	int fd;
	bool seekable, big_endian;
	uint64_t file_size;	/* if it is seekable */
	uint64_t position, end; /* of the next byte, and of the last that may be read */
	uint8_t *buffer, *next;
	size_t buffered;
};

/* A folder stands for its file `data`. The caller closes `fd` unless it is -1, even if this fails.
 */
void input_open(struct perfdata_input *in, struct arena *arena, const char *path);

/* Copies the rest of a pipe to a temporary file, in which each byte keeps its position. */
void input_make_seekable(struct perfdata_input *in);
size_t input_read(const struct perfdata_input *in, void *to, size_t size, uint64_t position);
void input_seek(struct perfdata_input *in, uint64_t position);
void input_refill(struct perfdata_input *in, size_t size);

/* The next `size` bytes, or fewer at the end. They last until the next peek or skip. */
static inline struct cursor input_peek(struct perfdata_input *in, size_t size)
{
	if (in->buffered < size)
		input_refill(in, size);
	return (struct cursor){ in->next, MIN(size, in->buffered), in->big_endian, false };
}

/* Moves past bytes that a peek has returned. */
static inline void input_consume(struct perfdata_input *in, size_t size)
{
	in->position += size;
	in->next += size;
	in->buffered -= size;
}

/* False if the input ends first. */
bool input_skip(struct perfdata_input *in, uint64_t size);

/* A copy of part of a seekable input. It is empty and overrun if the file ends too soon. */
struct cursor input_section(struct perfdata_input *in, struct arena *arena,
			    struct perf_file_section section);

_Noreturn void input_damaged(const struct perfdata_input *in, const char *format, ...) PRINTF(2, 3);

/* Compressed records carry pieces of one zstd stream, in which a record may span pieces. */
struct decompressor;

struct decompressor *decompressor_new(struct perfdata_input *in);
void decompressor_free(struct decompressor *decompressor);

/* The piece has to last until decompressor_next() has returned false. */
void decompressor_feed(struct decompressor *decompressor, struct evc_bytes piece);
bool decompressor_next(struct decompressor *decompressor, struct cursor *record);
bool decompressor_has_partial_record(const struct decompressor *decompressor);

#endif
