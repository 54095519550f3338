// SPDX-License-Identifier: MIT
/* The README's example in C, which the build extracts. */
#include "suite.h"

#include <linux/perf_event.h>

int encode(const char *text, struct perf_event_attr *attr, struct evc_diags *diags);

#pragma GCC diagnostic ignored "-Wshadow" /* it has a `diags` of its own */
#include "readme.inc"

TEST(the_example_encodes_an_event)
{
	struct perf_event_attr attr = { 0 };

	assert_ok(encode("page-faults:u", &attr, diags));
	ck_assert_uint_eq(attr.type, PERF_TYPE_SOFTWARE);
	ck_assert_uint_eq(attr.config, PERF_COUNT_SW_PAGE_FAULTS);
	ck_assert(attr.exclude_kernel && !attr.exclude_user);
}

TEST(the_example_explains_a_typo)
{
	struct perf_event_attr attr = { 0 };

	ck_assert_int_ne(encode("page-fualts", &attr, diags), EVC_OK);
	assert_contains(last_diag()->message, "page-fualts");
}
