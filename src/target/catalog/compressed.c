// SPDX-License-Identifier: MIT
/* The bytes come from the build's own packer, so nothing here checks them. */
#include "compressed.h"

static size_t take_count(const uint8_t **at, size_t count)
{
	if (count == LONG_RUN)
		do
			count += **at;
		while (*(*at)++ == UINT8_MAX);
	return count;
}

static void expand_runs(uint8_t *to, const uint8_t *at)
{
	for (const uint8_t *end = to + CHUNK_BYTES, *from;;) {
		uint8_t counts = *at++;
		size_t count = take_count(&at, counts >> 4);

		to = mempcpy(to, at, count);
		at += count;
		if (to == end)
			return;
		from = to - (at[0] | at[1] << 8);
		at += 2;
		/* The copy may overlap what it makes. */
		for (count = SHORTEST_COPY + take_count(&at, counts & 0xf); count; count--)
			*to++ = *from++;
	}
}

static void expand_columns(uint8_t *rows, const uint8_t *at, size_t stride)
{
	uint8_t columns[CHUNK_BYTES], *difference = columns;

	expand_runs(columns, at);
	for (size_t column = 0; column < stride; column++) {
		uint8_t byte = 0;

		for (size_t i = column; i < CHUNK_BYTES; i += stride)
			rows[i] = byte += *difference++;
	}
}

void catalog_expand(struct catalog_file *file, size_t block)
{
	const le32 *offsets =
		(const void *)(file->compressed + get32(file->header.sections[EVENTS].offset));
	size_t chunk = block * CACHE_BLOCK / CHUNK_BYTES, start = chunk * CHUNK_BYTES;
	const uint8_t *at = (const uint8_t *)file->compressed + get32(offsets[chunk]);
	uint8_t *to = (uint8_t *)file->bytes + start;

	if (*at)
		expand_columns(to, at + 1, *at);
	else
		expand_runs(to, at + 1);
	memset(file->missing + start / CACHE_BLOCK, false, CHUNK_BYTES / CACHE_BLOCK);
}

const struct catalog *catalog_of_builtin(struct arena *arena, const char *embedded)
{
	const struct catalog *header = (const struct catalog *)embedded;
	size_t size = le64toh(header->expanded_size), blocks = size / CACHE_BLOCK;
	struct catalog_file *file;

	if (!size)
		return header;
	file = NEW(arena, struct catalog_file);
	*file = (struct catalog_file){ *header, .compressed = embedded, .size = size };
	file->header.is_file = true;
	file->bytes = arena_take(arena, size);
	file->missing = memset(arena_take(arena, blocks), true, blocks);
	return &file->header;
}
