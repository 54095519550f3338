// SPDX-License-Identifier: MIT
/* The README's example in C, which the build extracts. */
#include "plans.h"
#include "text.h"

static struct evc_target *machine; /* stands in for this one */
static struct text opened;

int open_events(const char *text, struct evc_diags *diags);

#define evc_compile(target, ...) evc_compile(machine ?: (target), __VA_ARGS__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow" /* it has a `diags` of its own */
#include "readme.inc"
#pragma GCC diagnostic pop

void open_event(const struct evc_event *event, struct perf_event_attr *attr)
{
	opened.arena = arena;
	if (attr)
		text_printf(&opened, "[%s %u:%#llx%s]", event->pmu, attr->type,
			    (unsigned long long)attr->config, attr->exclude_kernel ? ":u" : "");
	else
		text_printf(&opened, "[%s]", event->unavailable ? "unavailable" : "no attr");
}

TEST(the_example_gives_each_event_of_this_machine)
{
	assert_ok(open_events("page-faults:u,duration_time", diags));
	ck_assert_str_eq(opened.data, "[software 1:0x2:u][no attr]");
}

TEST(the_example_is_right_on_a_hybrid)
{
	machine = target_named("intel-alderlake");
	assert_ok(open_events("cycles,cpum_cf/TX_C_TEND/", diags));
	ck_assert_str_eq(opened.data,
			 "[cpu_atom 0:0xe00000000][cpu_core 0:0x400000000][unavailable]");
}

TEST(the_example_explains_a_typo)
{
	ck_assert_int_ne(open_events("page-fualts", diags), EVC_OK);
	assert_contains(last_diag()->message, "page-fualts");
}
