// SPDX-License-Identifier: MIT
/* Sessions, meters and samplers of attrs that the caller has filled in. */
#include "can_count.h"
#include "plans.h"

#include <linux/perf_event.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#define PAGES 100
#define OTHER_FAULTS 100 /* of the code that runs, and of a sanitizer's shadow */

static const struct perf_event_attr faults = {
	.type = PERF_TYPE_SOFTWARE,
	.size = sizeof(faults),
	.config = PERF_COUNT_SW_PAGE_FAULTS,
	.sample_period = 1,
	.sample_type = PERF_SAMPLE_ADDR,
	.read_format = PERF_FORMAT_ID,
	.disabled = 1,
	.enable_on_exec = 1,
	.exclude_kernel = 1,
	.exclude_hv = 1,
};

/* A group of two of them, of which the second is called "mine". */
static const struct evc_plan *group_of(const struct perf_event_attr *attr)
{
	const struct evc_attr_input inputs[] = {
		{ sizeof(*inputs), attr, .attr_size = sizeof(*attr) },
		{ sizeof(*inputs), attr, sizeof(*attr), "mine", .is_member = true },
	};
	struct evc_plan *plan;

	assert_ok(evc_compile_attrs(NULL, inputs, 2, diags, &plan));
	return kept_plan(plan);
}

static uintptr_t touch_pages(void)
{
	size_t page = getpagesize();
	volatile char *pages = mmap(NULL, PAGES * page, PROT_READ | PROT_WRITE,
				    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	madvise((void *)pages, PAGES * page, MADV_NOHUGEPAGE);
	for (size_t i = 0; i < PAGES; i++)
		pages[i * page] = 1;
	return (uintptr_t)pages;
}

static void assert_faults(const struct evc_count *count, const char *name)
{
	ck_assert_str_eq(count->name, name);
	ck_assert_uint_ge(count->raw, PAGES);
	ck_assert_uint_le(count->raw, PAGES + OTHER_FAULTS);
}

TEST(a_session_counts_them)
{
	struct evc_session *session;

	assert_ok(evc_session_open(NULL, group_of(&faults), NULL, diags, &session));
	assert_ok(evc_session_start(session, diags));
	touch_pages();
	assert_ok(evc_session_read(session, diags));
	assert_faults(evc_session_output(session, 0, 0), "page-faults:u");
	assert_faults(evc_session_output(session, 0, 1), "mine");
	evc_session_close(session);
}

TEST(a_meter_counts_them)
{
	struct evc_meter *meter;

	assert_ok(evc_meter_open(NULL, group_of(&faults), 0, diags, &meter));
	assert_ok(evc_meter_start(meter, diags));
	touch_pages();
	assert_ok(evc_meter_stop(meter, diags));
	assert_faults(evc_meter_output(meter, 1), "mine");
	evc_meter_close(meter);
}

/* The second time, they choose a clock, and ask for records of mappings too. */
TEST_TIMES(a_sampler_samples_them, 2)
{
	struct perf_event_attr attr = faults;
	const struct evc_record *record;
	struct evc_sampler *sampler;
	size_t inside = 0;
	uintptr_t pages;

	attr.use_clockid = attr.mmap = attr.mmap2 = attr.mmap_data = i;
	attr.clockid = i ? CLOCK_MONOTONIC_RAW : 0;
	assert_ok(evc_sampler_open(NULL, group_of(&attr), NULL, diags, &sampler));
	assert_ok(evc_sampler_start(sampler, diags));
	pages = touch_pages();
	assert_ok(evc_sampler_stop(sampler, diags));
	while (evc_sampler_next(sampler, diags, &record) == EVC_OK && record) {
		inside += record->type == EVC_RECORD_SAMPLE &&
			  record->addr - pages < PAGES * (size_t)getpagesize();
	}
	ck_assert_uint_eq(inside, 2 * PAGES);
	evc_sampler_close(sampler);
}

TEST(a_sampler_has_one_clock)
{
	struct perf_event_attr other = faults;
	const struct evc_attr_input inputs[] = {
		{ sizeof(*inputs), &faults, .attr_size = sizeof(faults) },
		{ sizeof(*inputs), &other, .attr_size = sizeof(other) },
	};
	struct evc_sampler *sampler;
	struct evc_plan *plan;

	other.use_clockid = 1;
	assert_ok(evc_compile_attrs(NULL, inputs, 2, diags, &plan));
	assert_refused(evc_sampler_open(NULL, kept_plan(plan), NULL, diags, &sampler), EVC_INVALID,
		       "another clock");
	ck_assert_uint_eq(last_diag()->input, 1);
}

static __attribute__((noinline)) void probed_function(void)
{
	__asm__ volatile("nop");
}

TEST(a_probe_is_counted_after_its_path_is_gone)
{
	struct perf_event_attr attr;
	struct evc_attr_input input = { sizeof(input), &attr, .attr_size = sizeof(attr) };
	const struct evc_event *typed;
	struct evc_meter *meter;
	struct evc_plan *plan;
	char *path;

	if (geteuid() || access("/sys/bus/event_source/devices/uprobe", F_OK)) {
		dprintf(STDOUT_FILENO,
			"SKIP live/own_attrs: a probe needs root and a uprobe PMU\n");
		return;
	}
	typed = evc_plan_event(plan_of(NULL, "uprobe:/proc/self/exe:probed_function"), 0);
	assert_ok(evc_attr_export(typed->attr, EVC_HOST_ORDER, &attr, sizeof(attr), diags));
	input.probe = path = arena_strdup(arena, typed->probe);
	attr.config1 = (uintptr_t)path;
	assert_ok(evc_compile_attrs(NULL, &input, 1, diags, &plan));
	*path = '\0';
	assert_ok(evc_meter_open(NULL, kept_plan(plan), 0, diags, &meter));
	assert_ok(evc_meter_start(meter, diags));
	for (int n = 0; n < 3; n++)
		probed_function();
	assert_ok(evc_meter_stop(meter, diags));
	ck_assert_uint_eq(evc_meter_output(meter, 0)->raw, 3);
	evc_meter_close(meter);
}
