// SPDX-License-Identifier: MIT
/* What a tool that handles descriptors by itself needs, on the running kernel. */
#include "kernel.h"
#include "plans.h"

#include <errno.h>
#include <linux/bpf.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static const struct pid_cpu this_thread = { .task = CALLING_THREAD, .cpu = ANY };

__attribute__((constructor)) static void skip_without_events(void)
{
	struct evc_attr attr = { 0 };
	int error;

	attr_set(&attr, ATTR_TYPE, PERF_TYPE_SOFTWARE);
	attr_set(&attr, ATTR_EXCLUDE_KERNEL, 1);
	error = -kernel_probe(&attr, &this_thread);
	if (error) {
		printf("SKIP live/own_events: this user cannot count: %s\n", strerror(error));
		exit(77);
	}
}

TEST(the_attr_that_was_tried_is_explained_and_not_the_plan_s)
{
	const struct evc_plan *plan = plan_of(NULL, "faults:u,cpu-clock:u");
	struct evc_attr attr = *evc_plan_event(plan, 1)->attr;
	uint64_t bytes[16];
	struct evc_refusal refusal = { sizeof(refusal), 1,	   bytes,
				       sizeof(bytes),	.cpu = -1, .group_fd = -1 };

	attr_set(&attr, ATTR_FREQ, 1);
	attr_set(&attr, ATTR_SAMPLE_PERIOD, BIT(40));
	assert_ok(evc_attr_export(&attr, EVC_HOST_ORDER, bytes, sizeof(bytes), diags));
	refusal.errnum = -kernel_probe(&attr, &this_thread);
	assert_refused(evc_refusal_explain(NULL, plan, &refusal, diags), EVC_SYSTEM,
		       "1099511627776 Hz is over");
	ck_assert_int_eq(last_diag()->code, EVC_CODE_BAD_SETTINGS);
	assert_contains(last_diag()->hint, "perf_event_max_sample_rate");
	ck_assert_uint_eq(last_diag()->begin, strlen("faults:u,"));
}

TEST(only_this_machine_has_refusals)
{
	struct evc_target *target = target_named("intel-skylakex");
	const struct evc_refusal refusal = { sizeof(refusal), .errnum = ENOENT };

	assert_refused(evc_refusal_explain(target, plan_of(target, "cycles"), &refusal, diags),
		       EVC_INVALID, "only this machine");
}

TEST(no_target_is_this_machine)
{
	const struct evc_plan *plan = plan_of(NULL, "faults:u,software/config=99/u");
	struct evc_meter_options options = { sizeof(options), EVC_NO_SCALING };
	struct evc_sampler *sampler;
	struct evc_meter *meter;

	assert_ok(evc_meter_open_with(NULL, plan, &options, diags, &meter));
	ck_assert_int_eq(evc_meter_output(meter, 0)->errnum, 0);
	ck_assert_int_eq(evc_meter_output(meter, 1)->errnum, ENOENT);
	evc_meter_close(meter);
	options.flags = BIT(32);
	assert_refused(evc_meter_open_with(NULL, plan, &options, diags, &meter), EVC_INVALID,
		       "no flag but");
	assert_ok(evc_sampler_open(NULL, plan_of(NULL, "faults:u"), NULL, diags, &sampler));
	evc_sampler_close(sampler);
}

static const struct {
	struct evc_session_options options;
	enum evc_code code;
	const char *says;
} bad_cpus[] = {
	{ { .cpu_numbers = (const int[]){ 0 } }, EVC_CODE_BAD_CALL, "is empty" },
	{ { .cpu_count = 1 }, EVC_CODE_BAD_CALL, "is empty" },
	{ { .cpus = "0", .cpu_numbers = (const int[]){ 0 }, .cpu_count = 1 },
	  EVC_CODE_BAD_CALL,
	  "both as text and as numbers" },
	{ { .cpu_numbers = (const int[]){ -1 }, .cpu_count = 1 }, EVC_CODE_BAD_VALUE, "-1 is not" },
	{ { .cpu_numbers = (const int[]){ 1 << 30 }, .cpu_count = 1 },
	  EVC_CODE_BAD_VALUE,
	  "is not" },
	{ { .cpu_numbers = (const int[]){ 4095 }, .cpu_count = 1 }, EVC_CODE_OFFLINE, "CPU 4095" },
};

TEST_EACH(bad_numbers_of_cpus_are_refused, bad_cpus)
{
	struct evc_session_options options = bad_cpus[i].options;
	struct evc_session *session;

	options.size = sizeof(options);
	assert_refused(evc_session_open(NULL, plan_of(NULL, "faults:u"), &options, diags, &session),
		       EVC_INVALID, bad_cpus[i].says);
	ck_assert_int_eq(last_diag()->code, bad_cpus[i].code);
}

static int new_event_array(void)
{
	static const union bpf_attr attr = { .map_type = BPF_MAP_TYPE_PERF_EVENT_ARRAY,
					     .key_size = sizeof(int),
					     .value_size = sizeof(int),
					     .max_entries = CPU_SETSIZE };

	return (int)syscall(SYS_bpf, BPF_MAP_CREATE, &attr, sizeof(attr));
}

TEST(the_descriptors_fill_an_event_array_by_cpu)
{
	const struct evc_session_options options = { sizeof(options), .flags = EVC_SYSTEM_WIDE };
	int map = new_event_array();
	static union bpf_attr attr;
	struct evc_session *session;
	long filled = 0;

	if (map < 0) {
		dprintf(STDOUT_FILENO, "SKIP live/own_events: in part, as bpf(2) is refused: %m\n");
		return;
	}
	assert_ok(evc_session_open(NULL, plan_of(NULL, "cpu-clock"), &options, diags, &session));
	for (const struct evc_fd *const *each = evc_session_fds(session); *each; each++) {
		attr.map_fd = map;
		attr.key = (uintptr_t) & (*each)->cpu;
		attr.value = (uintptr_t) & (*each)->fd;
		filled += !syscall(SYS_bpf, BPF_MAP_UPDATE_ELEM, &attr, sizeof(attr));
	}
	ck_assert_int_eq(filled, sysconf(_SC_NPROCESSORS_ONLN));
	evc_session_close(session);
	close(map);
}
