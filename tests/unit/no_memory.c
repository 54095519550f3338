// SPDX-License-Identifier: MIT
/* Each allocation fails in turn. tests/live/no_memory.c has the calls that need the kernel. */
#include "failing_allocator.h"

TEST_EACH(a_failed_allocation_is_a_status_and_no_more, tours)
{
	tours_prepare();
	fail_each_allocation(&tours[i]);
}
