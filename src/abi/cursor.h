/* SPDX-License-Identifier: MIT */
/* Reads numbers in either byte order. Past the end it gives zeros, and remembers that it did. */
#ifndef CURSOR_H
#define CURSOR_H

#include "util.h"

#include <endian.h>
#include <evc/record.h>

/* A cursor stays in registers only if every function that takes it is inlined. */
#define INLINE static inline __attribute__((always_inline))

struct cursor {
	const uint8_t *at;
	size_t left;
	bool big_endian, overrun;
};

static inline struct evc_bytes take_bytes(struct cursor *c, uint64_t size)
{
	struct evc_bytes bytes = { c->at, size };

	if (__builtin_expect(size > c->left, 0)) {
		c->overrun = true;
		c->left = 0;
		return (struct evc_bytes){ 0 };
	}
	c->at += size;
	c->left -= size;
	return bytes;
}

static inline struct evc_bytes take_array(struct cursor *c, uint64_t count, size_t each)
{
	return take_bytes(c, count > UINT32_MAX ? UINT64_MAX : count * each);
}

#define DEFINE_TAKE(bits)                                                   \
	static inline uint##bits##_t take##bits(struct cursor *c)           \
	{                                                                   \
		uint##bits##_t n = 0;                                       \
		struct evc_bytes bytes = take_bytes(c, sizeof(n));          \
		if (bytes.size)                                             \
			memcpy(&n, bytes.at, sizeof(n));                    \
		return c->big_endian ? be##bits##toh(n) : le##bits##toh(n); \
	}
DEFINE_TAKE(16)
DEFINE_TAKE(32)
DEFINE_TAKE(64)
#undef DEFINE_TAKE

/* The rest, which has to hold a NUL. */
static inline const char *take_name(struct cursor *c)
{
	struct evc_bytes rest = take_bytes(c, c->left);

	if (rest.size && memchr(rest.at, 0, rest.size))
		return rest.at;
	c->overrun = true;
	return "";
}

#endif
