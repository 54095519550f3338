// SPDX-License-Identifier: MIT
/* Each allocation fails in turn. tests/live/no_memory.c has the calls that need the kernel. */
#include "failing_allocator.h"

TEST_EACH(a_failed_allocation_is_a_status_and_no_more, tours)
{
	tours_prepare();
	fail_each_allocation(&tours[i]);
}

#define MANY 100

static size_t held, released;

static void release_newest(void *number)
{
	ck_assert_uint_eq((uintptr_t)number, held - ++released);
}

/* The job's list of resources grows as it reaches each of these lengths. */
static const size_t full_lists[] = { 8, 16, 32, 64 };

TEST_EACH(a_job_releases_all_if_its_list_cannot_grow, full_lists)
{
	struct job inner;

	JOB_TRY(&inner, NULL) {
		while (held < MANY) {
			if (++held == full_lists[i]) {
				/* With no scratch memory left, growing has to call malloc(). */
				inner.scratch.next = inner.scratch.end;
				doomed = allocations;
			}
			job_hold(&inner, release_newest, (void *)(uintptr_t)(held - 1));
		}
	}
	ck_assert_int_eq(job_end(&inner), EVC_NO_MEMORY);
	ck_assert_uint_eq(held, full_lists[i]);
	ck_assert_uint_eq(released, held);
}
