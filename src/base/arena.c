// SPDX-License-Identifier: MIT
#include "arena.h"
#include "job.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef ARENA_SANITIZED
/* Each object gets its own chunk, so that the sanitizer catches every overrun. */
#define FIRST_CHUNK 0
#define LARGEST_CHUNK 0
#else
#define FIRST_CHUNK 1000 /* small enough for malloc's per-thread cache */
#define LARGEST_CHUNK (1 << 20)
#endif

struct chunk {
	struct chunk *next;
	uint64_t data[];
};

void *arena_take_from_new_chunk(struct arena *arena, size_t size)
{
	size_t usual = MAX(arena->chunk_size, FIRST_CHUNK), room = MAX(size, usual);
	struct chunk *chunk = size < SIZE_MAX / 2 ? malloc(sizeof(*chunk) + room) : NULL;

	if (!chunk)
		job_abort(arena->job, EVC_NO_MEMORY);
	chunk->next = arena->chunks;
	arena->chunks = chunk;
	arena->chunk_size = usual > LARGEST_CHUNK / 2 ? LARGEST_CHUNK : usual * 2;
	if (room > size) {
		arena->next = (char *)chunk->data + arena_aligned(size);
		arena->end = (char *)chunk->data + room;
	}
	return chunk->data;
}

void *arena_array(struct arena *arena, size_t count, size_t size)
{
	size_t total;

	if (__builtin_mul_overflow(count, size, &total))
		job_abort(arena->job, EVC_NO_MEMORY);
	return memset(arena_take(arena, total), 0, total);
}

void *arena_copy(struct arena *arena, const void *data, size_t size)
{
	return size ? memcpy(arena_take(arena, size), data, size) : NULL;
}

void *arena_grow(struct arena *arena, const void *at, size_t *room, size_t size)
{
	size_t larger = *room ? *room * 2 : 4;
	void *moved = arena_take(arena, larger * size);

	if (*room)
		memcpy(moved, at, *room * size);
	*room = larger;
	return moved;
}

char *arena_strndup(struct arena *arena, const char *text, size_t length)
{
	char *copy = memcpy(arena_take(arena, length + 1), text, length);

	copy[length] = '\0';
	return copy;
}

char *arena_strdup(struct arena *arena, const char *text)
{
	return text ? arena_strndup(arena, text, strlen(text)) : NULL;
}

char *arena_vprintf(struct arena *arena, const char *format, va_list args)
{
	char small[256], *large;
	va_list again;
	int length;

	va_copy(again, args);
	length = vsnprintf(small, sizeof(small), format, again);
	va_end(again);
	if (length < 0)
		job_abort(arena->job, EVC_NO_MEMORY);
	if ((size_t)length < sizeof(small))
		return arena_strndup(arena, small, length);
	large = arena_take(arena, (size_t)length + 1);
	vsnprintf(large, (size_t)length + 1, format, args);
	return large;
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
	va_list args;
	char *text;

	va_start(args, format);
	text = arena_vprintf(arena, format, args);
	va_end(args);
	return text;
}

void arena_detach(struct arena *arena)
{
	struct arena **link;

	if (!arena->job)
		return;
	for (link = &arena->job->attached; *link && *link != arena;)
		link = &(*link)->next_attached;
	if (*link)
		*link = arena->next_attached;
	arena->job = NULL;
}

void arena_free(struct arena *arena)
{
	struct chunk *chunk = arena->chunks, *next;

	arena_detach(arena);
	*arena = (struct arena){ 0 };
	for (; chunk; chunk = next) {
		next = chunk->next;
		free(chunk);
	}
}
