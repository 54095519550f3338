/* SPDX-License-Identifier: MIT */
/* Small macros and string helpers that every layer uses. */
#ifndef UTIL_H
#define UTIL_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

#define PRINTF(fmt, first) __attribute__((format(printf, fmt, first)))

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define BIT(n) (UINT64_C(1) << (n))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#define FOR_ARRAY(p, array) \
	for (__typeof__(&(array)[0]) p = (array); p < (array) + ARRAY_SIZE(array); p++)
#define FOR_LIST(p, first) for (__typeof__(&*(first)) p = (first); p; p = p->next)

static inline uint64_t low_bits(unsigned int width)
{
	return width < 64 ? BIT(width) - 1 : UINT64_MAX;
}

/* Most comparisons fail at the first byte, so test that before calling strcmp(). */
static inline bool equal(const char *a, const char *b)
{
	return a[0] == b[0] && strcmp(a, b) == 0;
}

static inline bool equal_in_any_case(const char *a, const char *b)
{
	return (a[0] | 0x20) == (b[0] | 0x20) && strcasecmp(a, b) == 0;
}

/* What follows `prefix` in `text`, or NULL if it does not begin so. */
static inline const char *after(const char *text, const char *prefix)
{
	size_t length = strlen(prefix);

	return strncmp(text, prefix, length) ? NULL : text + length;
}

static inline const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

#endif
