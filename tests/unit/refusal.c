// SPDX-License-Identifier: MIT
/* Refusals that no guest can give, by drivers that are played here as Linux 6.12 has them. */
#include "simulated_kernel.h"

static bool is_root;

static bool excludes(const struct simulated *counter)
{
	return attr_get(&counter->attr, ATTR_EXCLUDE_KERNEL) ||
	       attr_get(&counter->attr, ATTR_EXCLUDE_USER);
}

static bool is_denied(const struct simulated *counter)
{
	return !is_root && !attr_get(&counter->attr, ATTR_EXCLUDE_KERNEL);
}

static uint64_t type_of(const struct simulated *counter)
{
	return attr_get(&counter->attr, ATTR_TYPE);
}

/* The firmware lacks the cache events. The driver looks at the event before the exclusions. */
static int riscv_without_sscofpmf(const struct simulated *counter)
{
	if (is_denied(counter))
		return EACCES;
	if (type_of(counter) == PERF_TYPE_HW_CACHE)
		return ENOENT;
	return excludes(counter) ? EINVAL : 0;
}

static int cpum_cf(const struct simulated *counter)
{
	uint64_t config = attr_get(&counter->attr, ATTR_CONFIG);

	if (is_denied(counter))
		return EACCES;
	if (attr_get(&counter->attr, ATTR_SAMPLE_PERIOD) || type_of(counter) == PERF_TYPE_HW_CACHE)
		return ENOENT;
	if (type_of(counter) != PERF_TYPE_HARDWARE)
		return excludes(counter) ? EOPNOTSUPP : 0;
	return config <= 1 ? 0 : config <= 6 ? ENOENT : EOPNOTSUPP;
}

/* As under a hypervisor that faults on the offcore response registers. */
static int without_offcore(const struct simulated *counter)
{
	return type_of(counter) == PERF_TYPE_HW_CACHE || attr_get(&counter->attr, ATTR_CONFIG1)
		       ? ENXIO
		       : 0;
}

#define RISCV "riscv-sifive-u74", riscv_without_sscofpmf
#define S390 "s390-z15", cpum_cf
#define INTEL "intel-skylakex", without_offcore

static const struct {
	const char *machine;
	int (*driver)(const struct simulated *counter);
	bool is_root;
	const char *event;
	enum evc_count_state state;
	enum evc_code code;
	const char *says;
} refusals[] = {
	{ RISCV, false, "cycles", EVC_NOT_PERMITTED, EVC_CODE_PARANOID,
	  "refuses to count user space alone" },
	{ RISCV, false, "cpu/event=0x100/", EVC_NOT_PERMITTED, EVC_CODE_PARANOID,
	  "perf_event_paranoid=1" },
	{ RISCV, false, "cycles:u", EVC_NOT_SUPPORTED, EVC_CODE_BAD_SETTINGS,
	  "it then needs kernel.perf_event_paranoid" },
	{ RISCV, false, "LLC-loads", EVC_NOT_SUPPORTED, EVC_CODE_NOT_SUPPORTED, "no such event" },
	{ RISCV, true, "cycles:u", EVC_NOT_SUPPORTED, EVC_CODE_BAD_SETTINGS,
	  "remove the modifiers" },
	{ RISCV, true, "cycles", EVC_COUNTED, EVC_CODE_OTHER, "" },
	{ S390, false, "ref-cycles", EVC_NOT_SUPPORTED, EVC_CODE_NOT_SUPPORTED,
	  "cpum_cf has no such event" },
	{ S390, false, "stalled-cycles-backend:u", EVC_NOT_SUPPORTED, EVC_CODE_NOT_SUPPORTED,
	  "cpum_cf has no such event" },
	{ S390, false, "branches", EVC_NOT_SUPPORTED, EVC_CODE_NOT_SUPPORTED,
	  "cpum_cf has no such event" },
	{ S390, false, "cpum_cf/TX_C_TEND/", EVC_NOT_PERMITTED, EVC_CODE_PARANOID,
	  "perf_event_paranoid=1" },
	{ S390, false, "cycles", EVC_COUNTED, EVC_CODE_USER_ONLY, "user space only" },
	{ S390, true, "ref-cycles", EVC_NOT_SUPPORTED, EVC_CODE_NOT_SUPPORTED,
	  "cpum_cf has no such event" },
	{ INTEL, true, "LLC-loads", EVC_NOT_SUPPORTED, EVC_CODE_NOT_SUPPORTED,
	  "needs an extra register" },
	{ INTEL, true, "cpu/event=0xb7,umask=1,offcore_rsp=1/", EVC_NOT_SUPPORTED,
	  EVC_CODE_NOT_SUPPORTED, "hypervisors" },
};

TEST_EACH(a_privilege_is_named_only_if_it_would_help, refusals)
{
	struct evc_target *target = target_named(refusals[i].machine);
	const struct evc_count *count;

	is_root = refusals[i].is_root;
	kernel.refuse = refusals[i].driver;
	count = evc_session_output(session_of(target, plan_of(target, refusals[i].event),
					      (struct evc_session_options){ 0 }),
				   0, 0);
	ck_assert_int_eq(count->state, refusals[i].state);
	assert_contains(notes_of(count), refusals[i].says);
	ck_assert_int_eq(code_of(count), refusals[i].code);
}

/* Intel's driver on a hybrid, whose cpu_core has CPUs 0 to 3. No group fits. */
static int hybrid(const struct simulated *counter)
{
	return counter->pid_cpu.cpu >= 4 ? ENOENT : counter->leader != NO_LEADER ? EINVAL : 0;
}

static int explain(const char *events, struct evc_refusal refusal)
{
	struct evc_target *target = target_named("intel-alderlake");
	const struct evc_plan *plan = plan_of(target, events);
	const char *name = target->name;
	int status;

	refusal.size = sizeof(refusal);
	target->name = NULL; /* so it passes for this machine */
	status = evc_refusal_explain(target, plan, &refusal, diags);
	target->name = name;
	return status;
}

#define TRIED(index, task, on_cpu, group, error)                                       \
	{                                                                              \
		.event = (index), .pid = (task), .cpu = (on_cpu), .group_fd = (group), \
		.errnum = (error)                                                      \
	}

static const struct {
	const char *events;
	struct evc_refusal tried;
	int status;
	enum evc_code code;
	const char *says;
} own_opens[] = {
	{ "cycles", TRIED(1, -1, 5, -1, ENOENT), EVC_SYSTEM, EVC_CODE_OTHER_CPUS,
	  "cpu_core counts only on CPU 0-3, and not on CPU 5" },
	{ "cycles", TRIED(0, -1, 99, -1, EINVAL), EVC_SYSTEM, EVC_CODE_OFFLINE, "CPU 99 is" },
	{ "cycles", TRIED(0, -1, -1, -1, EINVAL), EVC_SYSTEM, EVC_CODE_BAD_CALL, "needs a CPU" },
	{ "cycles", TRIED(0, -1, 0, -1, EACCES), EVC_SYSTEM, EVC_CODE_PARANOID,
	  "counting the whole machine" },
	{ "cycles/period=999/", TRIED(0, 0, -1, -1, EACCES), EVC_SYSTEM, EVC_CODE_PARANOID,
	  "sampling in the kernel" },
	{ "cycles", TRIED(0, 1, -1, -1, EACCES), EVC_SYSTEM, EVC_CODE_NOT_PERMITTED,
	  "another user's" },
	{ "cycles", TRIED(0, 1, -1, -1, ESRCH), EVC_SYSTEM, EVC_CODE_NO_TASK, "has ended" },
	{ "cycles", TRIED(0, 0, -1, -1, EIO), EVC_SYSTEM, EVC_CODE_SYSTEM, "Input/output error" },
	{ "cpu_core/r1/", TRIED(0, 0, -1, -1, ENOENT), EVC_UNAVAILABLE, EVC_CODE_NOT_SUPPORTED,
	  "no such event" },
	{ "{cpu_core/r1/,cpu_core/r2/}", TRIED(1, 0, -1, 7, EINVAL), EVC_SYSTEM,
	  EVC_CODE_DOES_NOT_FIT, "cpu_core/r2/ does not fit" },
	{ "{cpu_core/r1/,cpu_atom/r2/}:X", TRIED(1, 0, -1, 7, EINVAL), EVC_SYSTEM,
	  EVC_CODE_BAD_GROUP, "cannot span cpu_core and cpu_atom" },
	{ "power/energy-pkg/", TRIED(0, 0, -1, -1, EINVAL), EVC_SYSTEM, EVC_CODE_NEEDS_SYSTEM_WIDE,
	  "cannot follow a task" },
	{ "cpu_core/r1/D", TRIED(0, 0, -1, 7, EINVAL), EVC_SYSTEM, EVC_CODE_BAD_GROUP,
	  "only a group's leader" },
	{ "cpum_cf/TX_C_TEND/", TRIED(0, 0, -1, -1, ENOENT), EVC_UNAVAILABLE, EVC_CODE_UNAVAILABLE,
	  "IBM Z" },
	{ "duration_time", TRIED(0, 0, -1, -1, ENOENT), EVC_INVALID, EVC_CODE_NOT_AN_ATTR,
	  "no attr" },
	{ "faults", TRIED(1, 0, -1, -1, ENOENT), EVC_INVALID, EVC_CODE_BAD_CALL, "no event 1" },
	{ "faults", TRIED(0, 0, -1, -1, -ENOENT), EVC_INVALID, EVC_CODE_BAD_CALL, "not an errno" },
	{ "faults", { .errnum = ENOENT, .attr = "" }, EVC_INVALID, EVC_CODE_BAD_CALL, "64 bytes" },
};

TEST_EACH(a_caller_s_own_open_is_explained, own_opens)
{
	kernel.refuse = hybrid;
	assert_refused(explain(own_opens[i].events, own_opens[i].tried), own_opens[i].status,
		       own_opens[i].says);
	ck_assert_int_eq(last_diag()->code, own_opens[i].code);
}
