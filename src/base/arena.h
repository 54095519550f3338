/* SPDX-License-Identifier: MIT */
/* Memory that is freed all at once. No allocation returns NULL: it ends the arena's job instead. */
#ifndef ARENA_H
#define ARENA_H

#include "util.h"

#include <stdarg.h>
#include <stddef.h>

/* gcc and clang each have their own way to tell of AddressSanitizer. */
#ifdef __SANITIZE_ADDRESS__
#define ARENA_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARENA_SANITIZED
#endif
#endif

#ifdef ARENA_SANITIZED
#define ARENA_ALIGNMENT 1
#else
#define ARENA_ALIGNMENT 8
#endif

struct arena {
	struct job *job;	     /* the job that may allocate in it; NULL between calls */
	struct arena *next_attached; /* in that job's list */
	struct chunk *chunks;
	char *next, *end;
	size_t chunk_size;
};

static inline size_t arena_aligned(size_t size)
{
	return (size + ARENA_ALIGNMENT - 1) & -ARENA_ALIGNMENT;
}

void *arena_take_from_new_chunk(struct arena *arena, size_t size);

/* Not zeroed. A chunk's room is a multiple of the alignment. */
static inline void *arena_take(struct arena *arena, size_t size)
{
	char *start = arena->next;

	if (size >= (uintptr_t)arena->end - (uintptr_t)start)
		return arena_take_from_new_chunk(arena, size);
	arena->next += arena_aligned(size);
	return start;
}

void *arena_array(struct arena *arena, size_t count, size_t size);
void *arena_copy(struct arena *arena, const void *data, size_t size);
char *arena_strndup(struct arena *arena, const char *text, size_t length);
char *arena_strdup(struct arena *arena, const char *text); /* NULL stays NULL */
char *arena_vprintf(struct arena *arena, const char *format, va_list args) PRINTF(2, 0);
char *arena_printf(struct arena *arena, const char *format, ...) PRINTF(2, 3);

/* Undoes job_attach(). */
void arena_detach(struct arena *arena);

/* Also detaches it. The arena may itself live in the memory that it frees. */
void arena_free(struct arena *arena);

#define NEW(arena, type) ((type *)memset(arena_take(arena, sizeof(type)), 0, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_array(arena, count, sizeof(type)))

/* A growing array. Pushing may move its elements. */
#define VEC(type)                   \
	struct {                    \
		type *at;           \
		size_t count, room; \
	}

void *arena_grow(struct arena *arena, const void *at, size_t *room, size_t size);

/* Appends the element given as the last argument, which is evaluated before the array changes. */
#define PUSH(arena, vec, ...)                                                                \
	do {                                                                                 \
		__typeof__(*(vec).at) pushed = __VA_ARGS__;                                  \
		if ((vec).count == (vec).room)                                               \
			(vec).at = arena_grow(arena, (vec).at, &(vec).room, sizeof(pushed)); \
		(vec).at[(vec).count++] = pushed;                                            \
	} while (0)

#define FOR_EACH(p, vec) \
	for (__typeof__(&*(vec).at) p = (vec).at; p && p < (vec).at + (vec).count; p++)

#define SORT(vec, compare)                                                        \
	do {                                                                      \
		if ((vec).count > 1)                                              \
			qsort((vec).at, (vec).count, sizeof(*(vec).at), compare); \
	} while (0)

typedef VEC(const char *) strings;

#endif
