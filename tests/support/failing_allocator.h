/* SPDX-License-Identifier: MIT */
/*
 * Replaces malloc() for the suite that includes this, and so for libc and the libraries that evc
 * loads. AddressSanitizer keeps strdup() to itself, and finds the leaks too.
 */
#ifndef FAILING_ALLOCATOR_H
#define FAILING_ALLOCATOR_H

#include "tours.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef ARENA_SANITIZED
#include <sanitizer/lsan_interface.h>
#define REAL(name) "__interceptor_" #name
#else
#define REAL(name) "__libc_" #name
#endif

/* Under ASan each object of an arena is an allocation, and there are too many to fail them all. */
#define MOST_FAILURES 400

void *real_malloc(size_t size) __asm__(REAL(malloc));
void *real_calloc(size_t count, size_t size) __asm__(REAL(calloc));
void *real_realloc(void *block, size_t size) __asm__(REAL(realloc));
void real_free(void *block) __asm__(REAL(free));

static size_t allocations, doomed = SIZE_MAX;
static long blocks;

/* libtraceevent 1.7 crashes if some of its own allocations fail, so it is spared. */
static bool is_for_libtraceevent(void)
{
	void *callers[16];
	Dl_info code;

	for (int i = backtrace(callers, ARRAY_SIZE(callers)); i--;)
		if (dladdr(callers[i], &code) && strstr(code.dli_fname, "libtraceevent"))
			return true;
	return false;
}

/* The loader calls these before a sanitizer is ready. */
#define REPLACES __attribute__((visibility("default"), no_sanitize("address", "undefined")))
#define UNLESS_DOOMED(call) \
	(allocations++ == doomed && !is_for_libtraceevent() ? (errno = ENOMEM, NULL) : (call))

REPLACES void *malloc(size_t size)
{
	void *block = UNLESS_DOOMED(real_malloc(size));

	blocks += !!block;
	return block;
}

REPLACES void *calloc(size_t nmemb, size_t size)
{
	void *block = UNLESS_DOOMED(real_calloc(nmemb, size));

	blocks += !!block;
	return block;
}

REPLACES void *realloc(void *ptr, size_t size)
{
	void *moved = UNLESS_DOOMED(real_realloc(ptr, size));

	blocks += moved && !ptr;
	return moved;
}

REPLACES void free(void *ptr)
{
	blocks -= !!ptr;
	real_free(ptr);
}

#ifdef ARENA_SANITIZED
/* LeakSanitizer knows the loader's own blocks by the caller of malloc(), which is now ours. */
REPLACES const char *__lsan_default_suppressions(void)
{
	return "leak:/ld-linux";
}
#endif

static size_t descriptors(void)
{
	DIR *folder = opendir("/proc/self/fd");
	size_t count = 0;

	while (readdir(folder))
		count++;
	closedir(folder);
	return count;
}

/* Returns how many allocations the tour made. */
static size_t take_failing(const struct tour *tour, struct log *log, size_t failure)
{
	size_t open_before = descriptors(), made;
	long blocks_before = blocks;

	allocations = 0;
	doomed = failure;
	tour_take(tour, log, NULL);
	doomed = SIZE_MAX;
	made = allocations;
#ifdef ARENA_SANITIZED
	blocks = blocks_before;
#endif
	if (blocks != blocks_before || descriptors() != open_before)
		ck_abort_msg("%s leaks %ld blocks and %zu descriptors if allocation %zu fails",
			     tour->name, blocks - blocks_before, descriptors() - open_before,
			     failure);
	return made;
}

/* The call that fails is made again, on the same objects, and the tour must end as usual. */
static void fail_each_allocation(const struct tour *tour)
{
	const struct log *expected = tour_expected(tour);
	struct log *log = log_new();
	size_t count = take_failing(tour, log, SIZE_MAX), noticed = 0, stride = 1;

	is_for_libtraceevent(); /* the first backtrace loads a library */
#ifdef ARENA_SANITIZED
	stride += count / MOST_FAILURES;
#endif
	for (size_t failure = 0; failure < count; failure += stride) {
		const char *difference;

		take_failing(tour, log, failure);
		difference = log_difference(log, expected);
		if (difference)
			ck_abort_msg("%s, if allocation %zu of %zu fails: %s", tour->name, failure,
				     count, difference);
		noticed += log->retries;
	}
	printf("%s: %zu allocations, and %zu calls failed\n", tour->name, count, noticed);
	ck_assert_uint_gt(noticed, 0);
}

#endif
