// SPDX-License-Identifier: MIT
#include "compress.h"
#include "compressed.h"
#include "text.h"

#define HASH_BITS 12
#define MOST_TRIES 64

/* For each hash of SHORTEST_COPY bytes, a list of the positions that have it, each plus 1. */
struct history {
	const uint8_t *chunk;
	uint16_t latest[1 << HASH_BITS], earlier[CHUNK_BYTES];
	size_t known;
};

struct copy {
	size_t distance, length;
};

static size_t hash_at(const uint8_t *at)
{
	return (at[0] | at[1] << 8 | at[2] << 16 | (uint32_t)at[3] << 24) * 2654435761U >>
	       (32 - HASH_BITS);
}

static struct copy longest_copy(struct history *h, size_t at)
{
	struct copy best = { 0 };
	size_t from;

	if (at + SHORTEST_COPY > CHUNK_BYTES)
		return best;
	for (; h->known <= at; h->known++) {
		uint16_t *latest = &h->latest[hash_at(h->chunk + h->known)];

		h->earlier[h->known] = *latest;
		*latest = (uint16_t)(h->known + 1);
	}
	from = at;
	for (int tries = 0; tries < MOST_TRIES && h->earlier[from]; tries++) {
		size_t length = 0;

		from = h->earlier[from] - 1;
		while (at + length < CHUNK_BYTES &&
		       h->chunk[from + length] == h->chunk[at + length])
			length++;
		if (length > best.length)
			best = (struct copy){ at - from, length };
	}
	return best;
}

static void put_byte(struct text *out, size_t value)
{
	text_append(out, &(char){ (char)value }, 1);
}

static void put_long_count(struct text *out, size_t count)
{
	if (count < LONG_RUN)
		return;
	for (count -= LONG_RUN; count >= UINT8_MAX; count -= UINT8_MAX)
		put_byte(out, UINT8_MAX);
	put_byte(out, count);
}

static void put_literals(struct text *out, const uint8_t *literals, size_t count, size_t copy_count)
{
	put_byte(out, MIN(count, LONG_RUN) << 4 | MIN(copy_count, LONG_RUN));
	put_long_count(out, count);
	text_append(out, (const char *)literals, count);
}

static void put_runs(struct text *out, const uint8_t *chunk)
{
	struct history history = { .chunk = chunk };
	size_t done = 0;

	for (size_t at = 0; at < CHUNK_BYTES;) {
		struct copy copy = longest_copy(&history, at);

		if (copy.length < SHORTEST_COPY ||
		    longest_copy(&history, at + 1).length > copy.length) {
			at++;
			continue;
		}
		put_literals(out, chunk + done, at - done, copy.length - SHORTEST_COPY);
		put_byte(out, copy.distance);
		put_byte(out, copy.distance >> 8);
		put_long_count(out, copy.length - SHORTEST_COPY);
		done = at += copy.length;
	}
	put_literals(out, chunk + done, CHUNK_BYTES - done, 0);
}

static struct text with_stride(struct arena *arena, const uint8_t *rows, size_t stride)
{
	uint8_t columns[CHUNK_BYTES], *difference = columns;
	struct text out = { .arena = arena };

	for (size_t column = 0; column < stride; column++)
		for (size_t i = column; i < CHUNK_BYTES; i += stride)
			*difference++ = rows[i] - (i < stride ? 0 : rows[i - stride]);
	put_byte(&out, stride);
	put_runs(&out, stride ? columns : rows);
	return out;
}

static void put_chunk(struct text *out, const uint8_t *chunk)
{
	static const size_t strides[] = { sizeof(le32), sizeof(struct packed_event) };
	struct text best = with_stride(out->arena, chunk, 0);

	FOR_ARRAY(stride, strides) {
		struct text other = with_stride(out->arena, chunk, *stride);

		if (other.length < best.length)
			best = other;
	}
	text_append(out, best.data, best.length);
}

const struct catalog *catalog_compress(struct arena *arena, const struct catalog *catalog,
				       size_t *size)
{
	size_t chunks = (*size + CHUNK_BYTES - 1) / CHUNK_BYTES;
	size_t head = get32(catalog->sections[EVENTS].offset);
	const uint8_t *padded = memcpy(arena_array(arena, chunks, CHUNK_BYTES), catalog, *size);
	le32 *offsets = NEW_ARRAY(arena, le32, chunks);
	struct text out = { .arena = arena };
	struct catalog *compressed;

	text_append(&out, (const char *)catalog, head);
	text_append(&out, (const char *)offsets, chunks * sizeof(*offsets));
	for (size_t i = 0; i < chunks; i++) {
		offsets[i] = put32(out.length);
		put_chunk(&out, padded + i * CHUNK_BYTES);
	}
	if (out.length >= *size)
		return catalog;
	memcpy(out.data + head, offsets, chunks * sizeof(*offsets));
	compressed = arena_copy(arena, out.data, *size = out.length);
	compressed->expanded_size = htole64(chunks * CHUNK_BYTES);
	return compressed;
}
