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
	const char *says;
} refusals[] = {
	{ RISCV, false, "cycles", EVC_NOT_PERMITTED, "refuses to count user space alone" },
	{ RISCV, false, "cpu/event=0x100/", EVC_NOT_PERMITTED, "perf_event_paranoid=1" },
	{ RISCV, false, "cycles:u", EVC_NOT_SUPPORTED, "it then needs kernel.perf_event_paranoid" },
	{ RISCV, false, "LLC-loads", EVC_NOT_SUPPORTED, "no such event" },
	{ RISCV, true, "cycles:u", EVC_NOT_SUPPORTED, "remove the modifiers" },
	{ RISCV, true, "cycles", EVC_COUNTED, "" },
	{ S390, false, "ref-cycles", EVC_NOT_SUPPORTED, "cpum_cf has no such event" },
	{ S390, false, "stalled-cycles-backend:u", EVC_NOT_SUPPORTED, "cpum_cf has no such event" },
	{ S390, false, "branches", EVC_NOT_SUPPORTED, "cpum_cf has no such event" },
	{ S390, false, "cpum_cf/TX_C_TEND/", EVC_NOT_PERMITTED, "perf_event_paranoid=1" },
	{ S390, false, "cycles", EVC_COUNTED, "user space only" },
	{ S390, true, "ref-cycles", EVC_NOT_SUPPORTED, "cpum_cf has no such event" },
	{ INTEL, true, "LLC-loads", EVC_NOT_SUPPORTED, "needs an extra register" },
	{ INTEL, true, "cpu/event=0xb7,umask=1,offcore_rsp=1/", EVC_NOT_SUPPORTED, "hypervisors" },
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
}
