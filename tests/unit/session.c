// SPDX-License-Identifier: MIT
/* Sums and scaling, on machines and with readings that the tests' host cannot give. */
#include "simulated_kernel.h"

/* Longer than any test, so that no CPU seems to have gone offline. */
#define HOUR UINT64_C(3600000000000)

static struct evc_session *count_on(const char *machine, const char *events,
				    struct evc_session_options options)
{
	struct evc_target *target = target_named(machine);

	return session_of(target, plan_of(target, events), options);
}

static const struct evc_count *first_count(const char *machine, const char *events, uint32_t flags)
{
	return evc_session_output(
		count_on(machine, events, (struct evc_session_options){ .flags = flags }), 0, 0);
}

static struct totals given;

static struct totals as_given(__attribute__((unused)) const struct simulated *counter)
{
	return given;
}

static const struct {
	struct totals reading;
	uint32_t session_flags;
	enum evc_count_state state;
	uint64_t scaled;
	uint32_t flags;
} scalings[] = {
	{ { 7, 1000, 1000 }, 0, EVC_COUNTED, 7, 0 },
	{ { 0, 1000, 1000 }, 0, EVC_COUNTED, 0, 0 },
	{ { 7, 1000, 250 }, 0, EVC_COUNTED, 28, EVC_COUNT_SCALED },
	{ { 7, 1000, 250 }, EVC_NO_SCALING, EVC_COUNTED, 7, EVC_COUNT_UNSCALED },
	{ { 0, 1000, 0 }, 0, EVC_NOT_COUNTED, 0, 0 },
	{ { 0, 0, 0 }, 0, EVC_COUNTED, 0, EVC_COUNT_IDLE },
	{ { BIT(50), HOUR, HOUR / 4 }, 0, EVC_COUNTED, BIT(52), EVC_COUNT_SCALED },
	{ { BIT(63), 1000, 1 }, 0, EVC_COUNTED, UINT64_MAX, EVC_COUNT_SCALED },
};

TEST_EACH(a_reading_is_scaled_and_says_so, scalings)
{
	const struct evc_count *count;

	given = scalings[i].reading;
	kernel.count = as_given;
	count = first_count("intel-skylakex", "cycles", scalings[i].session_flags);
	ck_assert_int_eq(count->state, scalings[i].state);
	ck_assert_uint_eq(count->scaled, scalings[i].scaled);
	ck_assert_uint_eq(count->flags, scalings[i].flags | EVC_COUNT_WHOLE);
}

static struct totals on_big_cores, on_small_cores;

static struct totals by_core_type(const struct simulated *counter)
{
	bool big = attr_get(&counter->attr, ATTR_CONFIG) >> PERF_PMU_TYPE_SHIFT == PERF_TYPE_RAW;

	return big ? on_big_cores : on_small_cores;
}

static const struct {
	const char *event;
	struct totals big, small;
	uint64_t scaled;
	uint32_t flags;
} hybrids[] = {
	{ "cycles", { 30, 1000, 750 }, { 5, 1000, 250 }, 35, 0 },
	{ "cycles", { 30, 1000, 1000 }, { 0, 1000, 0 }, 30, 0 },
	{ "cycles", { 30, 1000, 400 }, { 5, 1000, 100 }, 70, EVC_COUNT_SCALED },
	{ "cpu_core/cycles/", { 30, 1000, 750 }, { 0 }, 30, EVC_COUNT_SOME_CPUS },
};

/* perf scales each core type up to the whole run, and so counts a task's time twice. */
TEST_EACH(core_types_share_a_task_s_time, hybrids)
{
	const struct evc_count *count;

	on_big_cores = hybrids[i].big;
	on_small_cores = hybrids[i].small;
	kernel.count = by_core_type;
	count = first_count("intel-alderlake", hybrids[i].event, 0);
	ck_assert_int_eq(count->state, EVC_COUNTED);
	ck_assert_uint_eq(count->scaled, hybrids[i].scaled);
	ck_assert_uint_eq(count->flags, hybrids[i].flags | EVC_COUNT_WHOLE);
}

static struct totals by_cpu(const struct simulated *counter)
{
	return (struct totals){ BIT(counter->pid_cpu.cpu), HOUR, HOUR };
}

static const struct {
	const char *event, *cpus;
	uint64_t opened_on;
} hybrid_cpus[] = {
	{ "cycles", NULL, 0xff },
	{ "cycles", "0-1", 0x03 },
	{ "cycles", "3-4", 0x18 },
	{ "cpu_atom/cycles/", NULL, 0xf0 },
};

TEST_EACH(an_expansion_that_misses_the_cpus_is_dropped, hybrid_cpus)
{
	struct evc_session_options options = { .flags = EVC_SYSTEM_WIDE,
					       .cpus = hybrid_cpus[i].cpus };
	const struct evc_count *count;

	kernel.count = by_cpu;
	count = evc_session_output(count_on("intel-alderlake", hybrid_cpus[i].event, options), 0,
				   0);
	ck_assert_uint_eq(count->scaled, hybrid_cpus[i].opened_on);
	ck_assert_uint_eq(count->cpu_count, __builtin_popcountll(hybrid_cpus[i].opened_on));
	ck_assert_uint_eq(count->flags, EVC_COUNT_WHOLE);
}

TEST(an_event_with_no_measured_cpu_says_so)
{
	struct evc_session_options options = { .flags = EVC_SYSTEM_WIDE, .cpus = "0" };
	const struct evc_count *count =
		evc_session_output(count_on("intel-alderlake", "cpu_atom/cycles/", options), 0, 0);

	ck_assert_int_eq(count->state, EVC_NOT_COUNTED);
	assert_contains(notes_of(count), "counts only on CPU 4-7");
}

static struct totals busier_on_cpu_0(const struct simulated *counter)
{
	return counter->pid_cpu.cpu ? (struct totals){ 10, HOUR, HOUR }
				    : (struct totals){ 1000, HOUR, HOUR / 2 };
}

TEST(each_cpu_is_scaled_before_the_sum)
{
	kernel.count = busier_on_cpu_0;
	ck_assert_uint_eq(first_count("intel-alderlake", "cycles", EVC_SYSTEM_WIDE)->scaled,
			  2000 + 7 * 10);
}

TEST(an_interval_is_scaled_by_its_own_times)
{
	struct evc_session *session;

	given = (struct totals){ 100, 1000, 1000 };
	kernel.count = as_given;
	session = count_on("intel-skylakex", "cycles", (struct evc_session_options){ 0 });
	evc_session_next_interval(session);
	given = (struct totals){ 110, 2000, 1100 };
	assert_ok(evc_session_read(session, diags));
	ck_assert_uint_eq(evc_session_output(session, 0, 0)->scaled, 100);
	ck_assert_uint_eq(evc_session_output(session, 0, 0)->raw, 10);
}

TEST(the_member_that_starves_a_group_is_named)
{
	struct evc_session *session;

	kernel.room = 2;
	session = count_on("intel-skylakex", "{cycles,instructions,branches}",
			   (struct evc_session_options){ 0 });
	ck_assert_int_eq(evc_session_output(session, 0, 1)->state, EVC_COUNTED);
	ck_assert_int_eq(evc_session_output(session, 0, 2)->state, EVC_NOT_COUNTED);
	assert_contains(notes_of(evc_session_output(session, 0, 2)), "branches does not fit");
}

TEST(a_weak_group_lets_that_member_count_alone)
{
	const struct evc_count *count;

	kernel.room = 2;
	count = evc_session_output(count_on("intel-skylakex", "{cycles,instructions,branches}:W",
					    (struct evc_session_options){ 0 }),
				   0, 2);
	ck_assert_int_eq(count->state, EVC_COUNTED);
	assert_contains(notes_of(count), "apart from its weak group");
}

static const char *machine_with(const char *lines)
{
	return file_with(job_printf(&job,
				    "/sys/bus/event_source/devices/cpu/type:4\n"
				    "/sys/devices/system/cpu/online:0-1\n%s",
				    lines));
}

TEST_TIMES(the_watchdog_is_blamed_only_when_it_is_on, 2)
{
	const char *machine = machine_with(
		job_printf(&job, ARCH_FILE ":x86_64\n" SYSCTL_DIR "/nmi_watchdog:%d\n", i));
	const char *notes;

	given = (struct totals){ 0, 1000, 0 };
	kernel.count = as_given;
	notes = notes_of(first_count(machine, "cycles:D", 0));
	assert_contains(notes, "the event is pinned");
	ck_assert_int_eq(strstr(notes, "NMI watchdog") != NULL, i);
}

static int injected;

static int always(__attribute__((unused)) const struct simulated *counter)
{
	return injected;
}

static int with_exclusions(const struct simulated *counter)
{
	return attr_get(&counter->attr, ATTR_EXCLUDE_KERNEL) ? injected : 0;
}

static int in_the_kernel(const struct simulated *counter)
{
	return attr_get(&counter->attr, ATTR_EXCLUDE_KERNEL) ? 0 : injected;
}

static int on_a_task(const struct simulated *counter)
{
	return counter->pid_cpu.task != ANY ? injected : 0;
}

static int in_guests(const struct simulated *counter)
{
	return attr_get(&counter->attr, ATTR_EXCLUDE_GUEST) ? 0 : injected;
}

static int too_precise(const struct simulated *counter)
{
	return attr_get(&counter->attr, ATTR_PRECISE_IP) > 1 ? injected : 0;
}

static const struct {
	const char *event;
	int (*when)(const struct simulated *counter);
	int error;
	enum evc_count_state state;
	enum evc_code code;
	const char *says;
} refusals[] = {
	{ "cycles", always, EACCES, EVC_NOT_PERMITTED, EVC_CODE_PARANOID,
	  "paranoid at 2 or less, and it is 3" },
	{ "cycles:k", always, EACCES, EVC_NOT_PERMITTED, EVC_CODE_PARANOID,
	  "sysctl kernel.perf_event_paranoid=1" },
	{ "cycles", in_the_kernel, EACCES, EVC_COUNTED, EVC_CODE_USER_ONLY, "user space only" },
	{ "cycles", always, EPERM, EVC_NOT_PERMITTED, EVC_CODE_NOT_PERMITTED, "CAP_PERFMON" },
	{ "cycles", always, EMFILE, EVC_NOT_COUNTED, EVC_CODE_NO_RESOURCE, "ulimit -n" },
	{ "cycles", always, EBUSY, EVC_NOT_COUNTED, EVC_CODE_NO_COUNTER, "has the PMU to itself" },
	{ "cycles", always, ENOENT, EVC_NOT_SUPPORTED, EVC_CODE_NOT_SUPPORTED, "no such event" },
	{ "cycles", always, EIO, EVC_NOT_COUNTED, EVC_CODE_SYSTEM, "Input/output error" },
	{ "cycles:u", with_exclusions, EINVAL, EVC_NOT_SUPPORTED, EVC_CODE_BAD_SETTINGS,
	  "remove the modifiers" },
	{ "cycles", on_a_task, EINVAL, EVC_NOT_SUPPORTED, EVC_CODE_NEEDS_SYSTEM_WIDE,
	  "counts only system-wide" },
	{ "cycles", in_guests, EOPNOTSUPP, EVC_COUNTED, EVC_CODE_FALLBACK, "guests are left out" },
	{ "cycles:ppp", too_precise, EOPNOTSUPP, EVC_COUNTED, EVC_CODE_FALLBACK,
	  "precise_ip is lowered to 1" },
	{ "cpu/config3=1/", always, E2BIG, EVC_NOT_SUPPORTED, EVC_CODE_BAD_SETTINGS,
	  "to know the attr's config3" },
	{ "mem:0x1000:w", always, ENOSPC, EVC_NOT_COUNTED, EVC_CODE_NO_COUNTER,
	  "no breakpoint slot" },
};

static struct totals never_running(__attribute__((unused)) const struct simulated *counter)
{
	return (struct totals){ .enabled = 1000 };
}

TEST(the_cause_of_a_missing_count_comes_before_its_fallbacks)
{
	const struct evc_count *count;

	injected = EACCES;
	kernel.refuse = in_the_kernel;
	kernel.count = never_running;
	count = first_count(machine_with(""), "cycles", 0);
	ck_assert_int_eq(count->state, EVC_NOT_COUNTED);
	ck_assert_int_eq(count->notes[0]->code, EVC_CODE_NO_COUNTER);
	ck_assert_int_eq(count->notes[1]->code, EVC_CODE_USER_ONLY);
}

TEST_EACH(a_refusal_names_its_cause, refusals)
{
	const struct evc_count *count;

	injected = refusals[i].error;
	kernel.refuse = refusals[i].when;
	count = first_count(machine_with(SYSCTL_DIR "/perf_event_paranoid:3\n"), refusals[i].event,
			    0);
	ck_assert_int_eq(count->state, refusals[i].state);
	assert_contains(notes_of(count), refusals[i].says);
	ck_assert_int_eq(code_of(count), refusals[i].code);
	ck_assert_int_eq(count->errnum, count->state == EVC_COUNTED ? 0 : injected);
}

static const struct {
	const char *event;
	int error;
	const char *says;
} probes[] = {
	{ "kprobe/config2=0x1000/u", 0, "in user space it is always 0" },
	{ "uprobe/config2=0x1000/k", 0, "whatever :k says" },
	{ "kprobe/config2=0x1000/", EACCES, "only root may set a probe" },
	{ "kprobe/config2=0x1000/", EINVAL, "try another offset" },
};

TEST_EACH(a_probe_is_known_by_its_pmu, probes)
{
	const char *machine = machine_with(PMU_DIR "/kprobe/type:8\n" PMU_DIR "/uprobe/type:9\n");

	injected = probes[i].error;
	kernel.refuse = always;
	assert_contains(notes_of(first_count(machine, probes[i].event, 0)), probes[i].says);
}

TEST_TIMES(seccomp_is_told_from_paranoia, 2)
{
	const char *notes;

	injected = i ? EPERM : ENOSYS;
	kernel.refuse = always;
	kernel.sandboxed = true;
	notes = notes_of(first_count("intel-alderlake", "task-clock", 0));
	assert_contains(notes, "seccomp");
	ck_assert_ptr_null(strstr(notes, "sudo sysctl"));
}

static int on_cpu_1(const struct simulated *counter)
{
	return counter->pid_cpu.cpu == 1 ? ENODEV : 0;
}

TEST(a_sum_that_lacks_a_cpu_is_partial)
{
	const struct evc_count *count;

	kernel.refuse = on_cpu_1;
	kernel.count = by_cpu;
	count = first_count(machine_with(CPU_DIR "/cpu1/online:0\n"), "cycles", EVC_SYSTEM_WIDE);
	ck_assert_uint_eq(count->scaled, 1);
	ck_assert(count->flags & EVC_COUNT_PARTIAL);
	assert_contains(notes_of(count), "CPU 1 has gone offline");
	ck_assert_int_eq(count->errnum, ENODEV);
}

static int busy_and_denied(const struct simulated *counter)
{
	return attr_get(&counter->attr, ATTR_CONFIG) >> PERF_PMU_TYPE_SHIFT == PERF_TYPE_RAW
		       ? EPERM
		       : EBUSY;
}

TEST(a_sum_has_the_errno_of_the_part_that_gave_it_its_state)
{
	struct evc_session *session;

	kernel.refuse = busy_and_denied;
	session = count_on("intel-alderlake", "cycles", (struct evc_session_options){ 0 });
	ck_assert_int_eq(evc_session_event(session, 0, 0)->errnum, EBUSY);
	ck_assert_int_eq(evc_session_output(session, 0, 0)->state, EVC_NOT_PERMITTED);
	ck_assert_int_eq(evc_session_output(session, 0, 0)->errnum, EPERM);
	ck_assert_ptr_null(evc_session_fds(session)[0]);
}

TEST(each_descriptor_tells_its_event_and_cpu)
{
	const struct evc_session_options options = { .flags = EVC_SYSTEM_WIDE,
						     .cpu_numbers = (int[]){ 6, 1, 4, 1 },
						     .cpu_count = 4 };
	const struct evc_fd *const *fds =
		evc_session_fds(count_on("intel-alderlake", "cycles", options));
	struct text text = { .arena = arena };

	for (; *fds; fds++) {
		ck_assert(is_open((*fds)->fd));
		ck_assert_int_eq(kernel.counters[(*fds)->fd].pid_cpu.cpu, (*fds)->cpu);
		text_printf(&text, "%zu on %d for %d, ", (*fds)->event, (*fds)->cpu, (*fds)->task);
	}
	ck_assert_str_eq(text_string(&text), "0 on 4 for -1, 0 on 6 for -1, 1 on 1 for -1, ");
}

TEST_TIMES(a_session_keeps_a_frequency_only_if_asked, 2)
{
	const struct evc_session_options options = { .flags = i ? EVC_KEEP_SAMPLING : 0 };
	const struct evc_fd *const *fds =
		evc_session_fds(count_on("intel-skylakex", "cpu-clock/freq=99/,cycles", options));

	ck_assert_int_eq(fds[0]->task, gettid());
	ck_assert_int_eq(fds[0]->cpu, -1);
	ck_assert_int_eq(attr_get(&kernel.counters[fds[0]->fd].attr, ATTR_FREQ), i);
	ck_assert_int_eq(attr_get(&kernel.counters[fds[0]->fd].attr, ATTR_SAMPLE_PERIOD),
			 i ? 99 : 0);
	ck_assert_int_eq(attr_get(&kernel.counters[fds[1]->fd].attr, ATTR_SAMPLE_PERIOD), 0);
}

TEST(a_failed_read_leaves_no_stale_number)
{
	struct evc_session *session =
		count_on("intel-skylakex", "cycles", (struct evc_session_options){ 0 });

	kernel.read_error = EIO;
	assert_refused(evc_session_read(session, diags), EVC_SYSTEM, "cannot read the counter");
	ck_assert_int_eq(evc_session_output(session, 0, 0)->state, EVC_NOT_COUNTED);
	ck_assert_int_eq(evc_session_output(session, 0, 0)->errnum, EIO);
	kernel.read_error = 0;
	assert_ok(evc_session_read(session, diags));
	ck_assert_int_eq(evc_session_output(session, 0, 0)->errnum, 0);
}

static struct totals as_given_but_for_a_dummy(const struct simulated *counter)
{
	bool dummy = attr_get(&counter->attr, ATTR_TYPE) == PERF_TYPE_SOFTWARE;

	return dummy ? (struct totals){ 0, 5000, 5000 } : given;
}

TEST(a_pinned_event_that_fell_behind_its_task_has_lost_its_counter)
{
	const char *machine = machine_with("");
	const struct evc_count *count;

	kernel.count = as_given_but_for_a_dummy;
	given = (struct totals){ 70, 5000, 5000 };
	ck_assert_uint_eq(first_count(machine, "cycles:D", 0)->scaled, 70);

	given = (struct totals){ 70, 4000, 4000 };
	count = first_count(machine, "cycles:D", 0);
	ck_assert_int_eq(count->state, EVC_NOT_COUNTED);
	assert_contains(notes_of(count), "the event is pinned");
}
