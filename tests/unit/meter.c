// SPDX-License-Identifier: MIT
/* Meters on machines that the tests' host is not. No page here names a register. */
#include "registers.h"
#include "simulated_kernel.h"

#include <sched.h>

static void close_meter(void *meter)
{
	evc_meter_close(meter);
}

static struct evc_meter *meter_on(const char *machine, const char *events, unsigned int flags)
{
	struct evc_target *target = target_named(machine);
	const struct evc_plan *plan = plan_of(target, events);
	struct evc_meter *meter = NULL;
	const char *name = target->name;

	target->name = NULL; /* so it passes for this machine */
	assert_ok(evc_meter_open(target, plan, flags, diags, &meter));
	target->name = name;
	at_test_end(close_meter, meter);
	return meter;
}

/* By whether the counter is on a hybrid's small cores. */
static struct totals so_far[2];

static struct totals as_so_far(const struct simulated *counter)
{
	uint64_t pmu = attr_get(&counter->attr, ATTR_CONFIG) >> PERF_PMU_TYPE_SHIFT;

	return so_far[pmu && pmu != PERF_TYPE_RAW];
}

static void pass(const struct totals more[2])
{
	for (size_t i = 0; i < 2; i++) {
		so_far[i].value += more[i].value;
		so_far[i].enabled += more[i].enabled;
		so_far[i].running += more[i].running;
	}
}

#define NOT_COUNTED UINT64_MAX

static const struct {
	const char *machine;
	struct totals region[2];
	uint64_t scaled;
	uint32_t flags;
	unsigned int meter_flags;
} regions[] = {
	{ "intel-skylakex", { { 7, 100, 100 } }, 7, 0, 0 },
	{ "intel-skylakex", { { 0, 100, 100 } }, 0, 0, 0 },
	{ "intel-skylakex", { { 7, 100, 25 } }, 28, EVC_COUNT_SCALED, 0 },
	{ "intel-skylakex", { { 7, 100, 25 } }, 7, EVC_COUNT_UNSCALED, EVC_NO_SCALING },
	{ "intel-skylakex", { { 0, 100, 0 } }, NOT_COUNTED, 0, 0 },
	{ "intel-skylakex", { { 0, 0, 0 } }, NOT_COUNTED, 0, 0 },
	/* The group that is read first and last has the longer time, which is no multiplexing. */
	{ "intel-alderlake", { { 7, 100, 100 }, { 0, 900, 0 } }, 7, 0, 0 },
	{ "intel-alderlake", { { 0, 100, 0 }, { 7, 900, 900 } }, 7, 0, 0 },
	{ "intel-alderlake", { { 0, 100, 0 }, { 7, 900, 450 } }, 14, EVC_COUNT_SCALED, 0 },
	{ "intel-alderlake", { { 7, 1000, 250 }, { 5, 1000, 750 } }, 12, 0, 0 },
	{ "intel-alderlake", { { 0, 100, 0 }, { 0, 900, 0 } }, NOT_COUNTED, 0, 0 },
};

TEST_EACH(a_region_is_scaled_by_its_own_times, regions)
{
	const struct totals outside[] = { { 1000, 5000, 500 }, { 3000, 5000, 1500 } };
	const struct evc_count *count;
	struct evc_meter *meter;

	kernel.count = as_so_far;
	meter = meter_on(regions[i].machine, "cycles", regions[i].meter_flags);
	pass(outside);
	assert_ok(evc_meter_start(meter, diags));
	pass(regions[i].region);
	assert_ok(evc_meter_stop(meter, diags));
	pass(outside);
	assert_ok(evc_meter_read(meter, diags));
	count = evc_meter_output(meter, 0);
	ck_assert_uint_eq(count->state == EVC_COUNTED ? count->scaled : NOT_COUNTED,
			  regions[i].scaled);
	ck_assert_uint_eq(count->flags & ~EVC_COUNT_WHOLE, regions[i].flags);
	ck_assert(count->state == EVC_COUNTED || count->notes[0]);
}

TEST(one_failed_reading_spoils_the_count_until_a_reset)
{
	struct evc_meter *meter;

	kernel.count = as_so_far;
	meter = meter_on("intel-skylakex", "cycles", 0);
	for (int region = 0; region < 3; region++) {
		if (region == 2)
			assert_ok(evc_meter_reset(meter, diags));
		kernel.read_error = region ? 0 : EIO;
		assert_ok(evc_meter_start(meter, diags));
		kernel.read_error = 0;
		pass((struct totals[2]){ { 7, 100, 100 } });
		assert_ok(evc_meter_stop(meter, diags));
		if (region < 2)
			assert_contains(notes_of(evc_meter_output(meter, 0)), "could not read");
		ck_assert_uint_eq(evc_meter_output(meter, 0)->state == EVC_COUNTED, region == 2);
	}
	ck_assert_uint_eq(evc_meter_output(meter, 0)->raw, 7);
}

static const struct simulated *first_open(void)
{
	int fd = 0;

	while (!is_open(fd))
		ck_assert_uint_lt(++fd, ARRAY_SIZE(kernel.counters));
	return &kernel.counters[fd];
}

static const char *why_not(const struct evc_meter *meter)
{
	const struct evc_note *why;

	return evc_meter_in_user_space(meter, &why) ? "" : why->message;
}

static const struct {
	const char *machine, *events, *why;
} kept_to_the_kernel[] = {
	{ "intel-skylakex", "faults", "not on the core's PMU" },
	{ "intel-skylakex", "uncore_imc_0/cas_count_read/", "not on the core's PMU" },
	{ "intel-skylakex", "cycles/inherit/", "inherited" },
	{ "arm64-neoverse-n1", "{faults,cycles}", "not on the core's PMU" },
};

TEST_EACH(some_groups_are_never_mapped, kept_to_the_kernel)
{
	struct evc_meter *meter =
		meter_on(kept_to_the_kernel[i].machine, kept_to_the_kernel[i].events, 0);

	assert_contains(why_not(meter), kept_to_the_kernel[i].why);
	FOR_ARRAY(counter, kernel.counters)
		ck_assert(!counter->page && !attr_get(&counter->attr, ATTR_CONFIG1));
}

/* The thread stays on the CPU where it is, and a made-up machine gives that to one core type. */
TEST_TIMES(a_register_that_a_core_type_may_lack_is_only_for_a_thread_that_stays, 2)
{
	int cpu = sched_getcpu();
	const char *machine =
		file_with(arena_printf(arena,
				       "/proc/sys/kernel/arch:x86_64\n"
				       "/sys/devices/system/cpu/online:0-%d\n"
				       "%s/cpu_core/type:4\n%s/cpu_core/cpus:%d\n"
				       "%s/cpu_atom/type:10\n%s/cpu_atom/cpus:%d\n",
				       cpu + 1, PMU_DIR, PMU_DIR, cpu, PMU_DIR, PMU_DIR, cpu + 1));
	struct evc_meter *meter;
	struct perf_event_mmap_page *page;
	cpu_set_t only = { 0 };

	CPU_SET(cpu, &only);
	ck_assert(!sched_setaffinity(0, sizeof(only), &only));
	meter = meter_on(machine, i ? "cpu_atom/config=0xc0/" : "cpu_core/config=0xc0/", 0);
	page = first_open()->page;
	ck_assert_int_eq(page != NULL, HOST_IS_X86 || (!i && HOST_HAS_REGISTERS));
	if (page) {
		*page = (struct perf_event_mmap_page){ .cap_user_rdpmc = 1,
						       .cap_user_time = 1,
						       .index = 6 };
		ck_assert(evc_meter_in_user_space(meter, NULL));
		page->index = 7;
	}
	if (i)
		assert_contains(why_not(meter), "may move");
	else
		ck_assert_int_eq(evc_meter_in_user_space(meter, NULL), HOST_HAS_REGISTERS);
}

#if HOST_HAS_REGISTERS

static const struct {
	const char *machine, *event;
	uint64_t config1;
} requests[] = {
	{ "arm64-neoverse-n1", "cycles", 2 },
	{ "arm64-neoverse-n1", "r8", 2 },
	{ "arm64-neoverse-n1", "armv8_pmuv3_0/event=8,long/", 1 },
	{ "intel-skylakex", "cycles", 0 },
	{ "intel-sapphirerapids", "topdown.slots_p", 0 },
	{ "intel-sapphirerapids", "slots", 0 },
};

TEST_EACH(an_event_asks_for_access_where_its_pmu_has_a_term_for_that, requests)
{
	meter_on(requests[i].machine, requests[i].event, 0);
	ck_assert_uint_eq(attr_get(&first_open()->attr, ATTR_CONFIG1), requests[i].config1);
	ck_assert_ptr_nonnull(first_open()->page);
}

TEST(the_page_tells_whether_reads_are_in_user_space)
{
	struct evc_meter *meter = meter_on("intel-skylakex", "cycles", 0);
	struct perf_event_mmap_page *page = first_open()->page;

	assert_contains(why_not(meter), "does not let user space");
	page->cap_user_rdpmc = 1;
	assert_contains(why_not(meter), "clock");
	page->cap_user_time = 1;
	assert_contains(why_not(meter), "no counters at the moment");
	page->index = 1;
	ck_assert(evc_meter_in_user_space(meter, NULL));
}

TEST(shares_of_slots_need_the_kernel)
{
	assert_contains(why_not(meter_on("intel-sapphirerapids", "topdown-retiring", 0)),
			"fractions");
}

#endif
