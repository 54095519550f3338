// SPDX-License-Identifier: MIT
/* What a sum does with parts that older and newer kernels refuse, or time in their own way. */
#include "simulated_kernel.h"

#define HOUR UINT64_C(3600000000000)

static const struct evc_count *count_on(const char *machine, const char *events, uint32_t flags)
{
	struct evc_target *target = target_named(machine);

	return evc_session_output(session_of(target, plan_of(target, events),
					     (struct evc_session_options){ .flags = flags }),
				  0, 0);
}

static int without_extended_types(const struct simulated *counter)
{
	return attr_get(&counter->attr, ATTR_CONFIG) >> PERF_PMU_TYPE_SHIFT ? ENOENT : 0;
}

static struct totals config_for_half_the_time(const struct simulated *counter)
{
	ck_assert_uint_ge(attr_get(&counter->attr, ATTR_TYPE), PERF_TYPE_MAX);
	return (struct totals){ attr_get(&counter->attr, ATTR_CONFIG), 1000, 500 };
}

static const struct {
	const char *event;
	uint64_t code;
} arm_events[] = {
	{ "cycles", 0x11 },	   { "instructions:u", 0x08 },
	{ "branch-misses", 0x10 }, { "L1-dcache-load-misses", 0x03 },
	{ "node-loads", 0 },
};

TEST_EACH(old_big_little_counts_each_pmu_s_own_event, arm_events)
{
	const struct evc_count *count;

	kernel.refuse = without_extended_types;
	kernel.count = config_for_half_the_time;
	count = count_on("arm64-biglittle", arm_events[i].event, 0);
	ck_assert_int_eq(count->state, arm_events[i].code ? EVC_COUNTED : EVC_NOT_SUPPORTED);
	ck_assert_uint_eq(count->scaled, 2 * arm_events[i].code);
	if (arm_events[i].code)
		assert_contains(notes_of(count), "each core type's own event");
}

static uint64_t time_online;

static struct totals mostly_in_a_guest(const struct simulated *counter)
{
	uint64_t time = attr_get(&counter->attr, ATTR_EXCLUDE_GUEST) ? 1 : time_online;

	return (struct totals){ 7, time, time };
}

TEST_TIMES(time_in_a_guest_is_told_from_time_offline, 2)
{
	struct evc_target *target = target_named("intel-skylakex");
	struct evc_session *session;

	kernel.count = mostly_in_a_guest;
	time_online = i ? HOUR : HOUR / 2;
	session = session_of(target, plan_of(target, "cycles:H,instructions:H"),
			     (struct evc_session_options){ .flags = EVC_SYSTEM_WIDE });
	session->spent.elapsed = HOUR;
	assert_ok(evc_session_read(session, diags));
	for (size_t output = 0; output < 2; output++) {
		const struct evc_count *count = evc_session_output(session, 0, output);

		ck_assert_uint_eq(count->flags, EVC_COUNT_WHOLE | (i ? 0 : EVC_COUNT_PARTIAL));
		ck_assert_int_eq(strstr(notes_of(count), "went offline") != NULL, !i);
	}
}

TEST(a_pinned_event_of_a_task_in_a_guest_has_not_lost_its_counter)
{
	kernel.count = mostly_in_a_guest;
	time_online = HOUR;
	ck_assert_uint_eq(count_on("intel-skylakex", "cycles:HD", 0)->scaled, 7);
}

static bool is_second_box(const struct simulated *counter)
{
	return attr_get(&counter->attr, ATTR_TYPE) == 21;
}

static int second_box(const struct simulated *counter)
{
	return is_second_box(counter) ? EBUSY : 0;
}

static int second_box_of_one_socket(const struct simulated *counter)
{
	return is_second_box(counter) && counter->pid_cpu.cpu ? ENODEV : 0;
}

static struct totals all_the_time(__attribute__((unused)) const struct simulated *counter)
{
	return (struct totals){ 1, HOUR, HOUR };
}

static struct totals never_on_the_second_box(const struct simulated *counter)
{
	return (struct totals){ 1, HOUR, is_second_box(counter) ? 0 : HOUR };
}

static const struct {
	int (*refuse)(const struct simulated *counter);
	struct totals (*count)(const struct simulated *counter);
	uint64_t sum;
} lacks[] = {
	{ second_box, all_the_time, 2 },
	{ second_box_of_one_socket, all_the_time, 3 },
	{ NULL, never_on_the_second_box, 2 },
};

TEST_EACH(a_sum_names_the_box_that_it_lacks, lacks)
{
	const char *machine =
		file_with(CPU_DIR "/online:0-1\n" PMU_DIR "/uncore_imc_0/type:20\n" PMU_DIR
				  "/uncore_imc_0/cpumask:0-1\n" PMU_DIR
				  "/uncore_imc_1/type:21\n" PMU_DIR "/uncore_imc_1/cpumask:0-1\n");
	const struct evc_count *count;

	kernel.refuse = lacks[i].refuse;
	kernel.count = lacks[i].count;
	count = count_on(machine, "imc/config=1/", EVC_SYSTEM_WIDE);
	ck_assert_uint_eq(count->scaled, lacks[i].sum);
	ck_assert(count->flags & EVC_COUNT_PARTIAL);
	assert_contains(notes_of(count), "the sum lacks counts of uncore_imc_1");
	ck_assert_ptr_null(strstr(notes_of(count), "uncore_imc_0"));
}

static bool is_on_p_cores(const struct simulated *counter)
{
	return attr_get(&counter->attr, ATTR_CONFIG) >> PERF_PMU_TYPE_SHIFT == PERF_TYPE_RAW;
}

static int p_cores(const struct simulated *counter)
{
	return is_on_p_cores(counter) ? ENOENT : 0;
}

static uint64_t time_on_e_cores;

static struct totals on_e_cores(__attribute__((unused)) const struct simulated *counter)
{
	return (struct totals){ 7, 1000, time_on_e_cores };
}

TEST_TIMES(a_core_type_that_lacks_an_event_is_missed_only_if_the_task_may_have_run_there, 2)
{
	const struct evc_count *count;

	kernel.refuse = p_cores;
	kernel.count = on_e_cores;
	time_on_e_cores = i ? 1000 : 900;
	count = count_on("intel-alderlake", "cycles", 0);
	ck_assert_uint_eq(count->scaled, 7);
	ck_assert_uint_eq(count->flags,
			  EVC_COUNT_WHOLE | (i ? 0 : EVC_COUNT_PARTIAL | EVC_COUNT_SOME_CPUS));
}
