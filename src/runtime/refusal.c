// SPDX-License-Identifier: MIT
/* Finding the cause and the cure of an errno of perf_event_open(). */
#include "refusal.h"
#include "generic_support.h"

#include <errno.h>

/* Each of these returns NULL if what it looks for is not the cause. */

static const struct evc_note *offline(const struct attempt *attempt)
{
	const char *online = target_text(attempt->opener->target, CPU_DIR "/cpu%d/online",
					 attempt->pid_cpu->cpu);

	if (!online || !equal(online, "0"))
		return NULL;
	return note_printf(attempt->opener, EVC_CODE_OFFLINE, "CPU %d has gone offline",
			   attempt->pid_cpu->cpu);
}

static const struct evc_note *does_not_fit(const struct attempt *attempt, const char *sign)
{
	const struct evc_event *event = attempt->counter->event;

	return note_printf(attempt->opener, EVC_CODE_DOES_NOT_FIT,
			   "%s does not fit in its group: %s\n"
			   "split the group, or let evc split it with :W",
			   attempt->counter->start.count.name ?: event->pmu, sign);
}

/* Another hardware PMU that an earlier member is on, or NULL. */
static const char *other_pmu_in_group(const struct attempt *attempt)
{
	const struct counter *counters = attempt->opener->session->counters;
	const struct counter *member = &counters[attempt->counter->event->leader];

	for (; member < attempt->counter; member++) {
		const char *name = member->opened ? member->event->pmu : NULL;
		const struct pmu *pmu = name ? target_pmu(attempt->opener->target, name) : NULL;

		if (pmu && pmu->role != SOFTWARE_PMU && pmu->role != AUX_PMU &&
		    member->on_machine == attempt->counter->on_machine && pmu != pmu_of(attempt))
			return name;
	}
	return NULL;
}

static bool has_no_regroup(const struct attempt *attempt)
{
	const struct counter *member =
		&attempt->opener->session->counters[attempt->counter->event->leader];

	for (; member <= attempt->counter; member++)
		if (member->event->flags & EVC_EVENT_NO_REGROUP)
			return true;
	return false;
}

static const struct evc_note *refused_in_group(const struct attempt *attempt)
{
	const struct pmu *pmu = pmu_of(attempt);
	const char *other;

	if (attempt->leader == NO_LEADER || probe_alone(attempt->attr, *attempt->pid_cpu))
		return NULL;
	other = pmu && pmu->role != SOFTWARE_PMU ? other_pmu_in_group(attempt) : NULL;
	if (other)
		return note_printf(attempt->opener, EVC_CODE_BAD_GROUP,
				   "a group cannot span %s and %s\n%s", other, pmu->name,
				   has_no_regroup(attempt) ? "remove :X, and evc splits it"
							   : "give each PMU a group of its own");
	return does_not_fit(attempt, "it opens only without the others");
}

static const struct evc_note *bad_settings(const struct attempt *attempt)
{
	return note_printf(attempt->opener, EVC_CODE_BAD_SETTINGS,
			   "the PMU does not take this event with these settings\n"
			   "%s shows what was asked of it",
			   advice(attempt->opener->job, EVC_ADVICE_ATTRS));
}

static const struct evc_note *unmapped(const struct attempt *attempt)
{
	if (!lacking_generic(pmu_of(attempt), true, &attempt->attr))
		return NULL;
	return note_printf(attempt->opener, EVC_CODE_NOT_SUPPORTED,
			   "the driver of %s has no such event: it maps only some generic names\n"
			   "%s shows those, and %s the CPU's own",
			   pmu_name_of(attempt),
			   advice_on(attempt->opener->job, EVC_ADVICE_LIST_KIND, "hardware cache"),
			   advice_on(attempt->opener->job, EVC_ADVICE_LIST_KIND, "vendor"));
}

static const struct evc_note *machine_only(const struct attempt *attempt)
{
	const cpu_list *cpus = scope_cpus(attempt->opener);

	if (attempt->pid_cpu->task == ANY || !cpus->count ||
	    probe_alone(attempt->attr, (struct pid_cpu){ .task = ANY, .cpu = cpus->at[0] }))
		return NULL;
	return note_printf(attempt->opener, EVC_CODE_NEEDS_SYSTEM_WIDE,
			   "%s counts only system-wide, and cannot follow a task\n%s",
			   pmu_name_of(attempt),
			   advice(attempt->opener->job, EVC_ADVICE_ADD_SYSTEM_WIDE));
}

static const struct evc_note *no_cgroups(const struct attempt *attempt)
{
	const char *name = attempt->counter->event->cgroup;

	if (!attempt->pid_cpu->in_cgroup ||
	    probe_alone(attempt->attr,
			(struct pid_cpu){ .task = ANY, .cpu = attempt->pid_cpu->cpu }))
		return NULL;
	return note_printf(attempt->opener, EVC_CODE_BAD_SETTINGS,
			   "the event opens, but not in %s\n"
			   "it needs CONFIG_CGROUP_PERF, and a PMU that can follow tasks",
			   name ? job_printf(attempt->opener->job, "cgroup '%s'", name)
				: "that cgroup");
}

static const struct evc_note *bad_probe(const struct attempt *attempt)
{
	const struct evc_event *event = attempt->counter->event;

	if (!is_probe(event))
		return NULL;
	return note_printf(attempt->opener, EVC_CODE_BAD_SETTINGS,
			   "the kernel cannot set this probe in %s: %s\n%s",
			   event->probe ?: "the kernel", strerror(attempt->error),
			   is_on_pmu(event, "uprobe") || attr_get(&attempt->attr, ATTR_CONFIG2)
				   ? "some instructions cannot be probed; try another offset"
				   : "the function may be inlined, marked notrace, or in a module "
				     "that is not loaded");
}

static const struct evc_note *no_slots(const struct attempt *attempt)
{
	if (type_of(attempt) != PERF_TYPE_BREAKPOINT)
		return NULL;
	return note_printf(attempt->opener, EVC_CODE_NO_COUNTER,
			   "no breakpoint slot is left: the CPU has only a few (x86 has 4), and "
			   "they do not take turns\n"
			   "watch fewer addresses at once, and detach any debugger");
}

bool clear_exclusions(struct evc_attr *attr)
{
	static const enum field exclusions[] = {
		ATTR_EXCLUDE_USER, ATTR_EXCLUDE_KERNEL, ATTR_EXCLUDE_HV,
		ATTR_EXCLUDE_IDLE, ATTR_EXCLUDE_HOST,	ATTR_EXCLUDE_GUEST,
	};
	bool had_some = false;

	FOR_ARRAY(field, exclusions) {
		had_some |= attr_get(attr, *field);
		attr_set(attr, *field, 0);
	}
	return had_some;
}

static struct evc_attr in_user_space(struct evc_attr attr)
{
	attr_set(&attr, ATTR_EXCLUDE_KERNEL, 1);
	attr_set(&attr, ATTR_EXCLUDE_HV, 1);
	return attr;
}

/*
 * A user cannot try the event with nothing left out, so cycles:u stands in for it. RISC-V without
 * Sscofpmf refuses that too. IBM Z takes it, and gives EOPNOTSUPP for :u on its own events.
 */
static bool may_refuse_exclusions(const struct attempt *attempt)
{
	struct pmu *pmu = pmu_of(attempt);
	int error;

	if (!(attempt->counter->event->flags & EVC_EVENT_CORE))
		return type_of(attempt) >= PERF_TYPE_MAX;
	if (target_arch(attempt->opener->target)->own_events_refuse_exclusions)
		return attempt->error == EOPNOTSUPP && !is_generic_type(type_of(attempt));
	error = -probe_alone(in_user_space(generic_attr(pmu, PERF_TYPE_HARDWARE, 0)),
			     (struct pid_cpu){ .task = CALLING_THREAD, .cpu = ANY });
	return error == attempt->error;
}

static const struct evc_note *needs_kernel(const struct attempt *attempt)
{
	if (!attempt->dropped_kernel || !may_refuse_exclusions(attempt))
		return NULL;
	return note_paranoia(attempt->opener, EVC_CODE_PARANOID,
			     job_printf(attempt->opener->job,
					"%s refuses to count user space alone; %s the kernel too",
					pmu_name_of(attempt), activity(attempt->opener)),
			     ALLOWS_KERNEL);
}

static const struct evc_note *no_exclusions(const struct attempt *attempt)
{
	struct evc_attr plain = attempt->attr;
	struct opener *opener = attempt->opener;
	int error;

	if (!clear_exclusions(&plain))
		return NULL;
	error = -probe_alone(attempt->dropped_kernel ? in_user_space(plain) : plain,
			     *attempt->pid_cpu);
	if (!error)
		return note_printf(opener, EVC_CODE_BAD_SETTINGS,
				   "%s cannot count this event with anything left out\n"
				   "remove the modifiers u, k, h, I, G and H",
				   pmu_name_of(attempt));
	if (error != EACCES || !may_refuse_exclusions(attempt))
		return NULL;
	return note_printf(opener, EVC_CODE_BAD_SETTINGS,
			   "%s seems unable to count this event with anything left out\n"
			   "remove the modifiers u, k, h, I, G and H; it then needs "
			   "kernel.perf_event_paranoid at %d or less",
			   pmu_name_of(attempt),
			   attempt->pid_cpu->task == ANY ? ALLOWS_MACHINE : ALLOWS_KERNEL);
}

static const struct evc_note *no_core_pmu(const struct attempt *attempt)
{
	uint64_t type = type_of(attempt);
	const char *lack;

	if (type != PERF_TYPE_HARDWARE && type != PERF_TYPE_HW_CACHE && type != PERF_TYPE_RAW)
		return NULL;
	lack = target_lacks_core_pmu(attempt->opener->target);
	return lack ? note_printf(attempt->opener, EVC_CODE_NO_PMU, "%s", lack) : NULL;
}

static const struct evc_note *bad_breakpoint(const struct attempt *attempt)
{
	if (type_of(attempt) != PERF_TYPE_BREAKPOINT)
		return NULL;
	return note_printf(attempt->opener, EVC_CODE_BAD_SETTINGS,
			   "the CPU cannot watch this address, length and kind of access\n"
			   "align the address to the length; x86 watches w, rw and x, but not r");
}

static const struct evc_note *new_field(const struct attempt *attempt)
{
	enum field field = attr_field_beyond(&attempt->attr, ATTR_FIRST_BYTES);

	if (field == ATTR_FIELDS)
		return NULL;
	return note_printf(attempt->opener, EVC_CODE_BAD_SETTINGS,
			   "this kernel is too old to know the attr's %s",
			   field_name(field, &attempt->attr));
}

/* The answer comes from the first row that has the errno, and whose check finds its cause. */
static const struct refusal {
	int errors[5];
	enum evc_count_state state;
	const struct evc_note *(*examine)(const struct attempt *attempt);
	const char *text; /* of a row with no check */
	enum evc_code code;
} refusals[] = {
	{ { EACCES, EPERM, ENOSYS }, EVC_NOT_PERMITTED, .examine = sandboxed },
	{ { EACCES, EPERM }, EVC_NOT_PERMITTED, .examine = probe_denied },
	{ { EACCES, EPERM, EINVAL }, EVC_NOT_PERMITTED, .examine = watches_kernel },
	{ { EACCES }, EVC_NOT_PERMITTED, .examine = other_users_task },
	{ { EACCES }, EVC_NOT_PERMITTED, .examine = x86_any_thread_denied },
	{ { EACCES }, EVC_NOT_PERMITTED, .examine = physical_denied },
	{ { EACCES }, EVC_NOT_PERMITTED, .examine = paranoid },
	{ { EPERM },
	  EVC_NOT_PERMITTED,
	  .code = EVC_CODE_NOT_PERMITTED,
	  .text = "this event needs a capability\nrun as root, or with CAP_PERFMON" },
	{ { ENOSYS },
	  EVC_NOT_SUPPORTED,
	  .code = EVC_CODE_NO_PMU,
	  .text = "this kernel has no perf events: "
		  "it lacks CONFIG_PERF_EVENTS, or is a sandbox's own" },
	{ { EMFILE, ENFILE },
	  EVC_NOT_COUNTED,
	  .code = EVC_CODE_NO_RESOURCE,
	  .text = "no file descriptor is left, and each counter takes one\n"
		  "raise the limit (ulimit -n), or count fewer events" },
	{ { ESRCH },
	  EVC_NOT_COUNTED,
	  .code = EVC_CODE_NO_TASK,
	  .text = "the task has ended, or never was" },
	{ { EBUSY },
	  EVC_NOT_COUNTED,
	  .code = EVC_CODE_NO_COUNTER,
	  .text = "another program has the PMU to itself\ntry again when that has ended" },
	{ { EINVAL, ENODEV, ENXIO }, EVC_NOT_COUNTED, .examine = offline },
	{ { EINVAL, ENODEV }, EVC_NOT_COUNTED, .examine = no_such_cpu },
	{ { ENOENT, EINVAL }, EVC_NOT_COUNTED, .examine = other_core_type },
	{ { EINVAL, EOPNOTSUPP }, EVC_NOT_COUNTED, .examine = uncore_on_task },
	{ { EINVAL }, EVC_NOT_COUNTED, .examine = pinned_member },
	{ { EINVAL }, EVC_NOT_COUNTED, .examine = frequency_too_high },
	{ { ENOSPC }, EVC_NOT_COUNTED, .examine = no_slots },
	{ { EINVAL, ENOSPC, E2BIG }, EVC_NOT_COUNTED, .examine = refused_in_group },
	{ { ENOSPC },
	  EVC_NOT_COUNTED,
	  .code = EVC_CODE_NO_COUNTER,
	  .text = "all of the PMU's counters are taken\ncount fewer events at once" },
	{ { EINVAL, ENOENT, EBADF }, EVC_NOT_SUPPORTED, .examine = no_cgroups },
	{ { EINVAL, ENOENT, EOPNOTSUPP, EILSEQ, ERANGE }, EVC_NOT_SUPPORTED, .examine = bad_probe },
	{ { ENOENT, ENODEV, EINVAL, EOPNOTSUPP }, EVC_NOT_SUPPORTED, .examine = no_core_pmu },
	{ { ENXIO }, EVC_NOT_SUPPORTED, .examine = x86_bad_extra_register },
	{ { ENOENT, EINVAL, EOPNOTSUPP }, EVC_NOT_SUPPORTED, .examine = unmapped },
	{ { EINVAL }, EVC_NOT_SUPPORTED, .examine = x86_no_such_register },
	{ { EINVAL }, EVC_NOT_SUPPORTED, .examine = x86_no_fixed_counter },
	{ { EINVAL }, EVC_NOT_SUPPORTED, .examine = x86_bad_topdown },
	{ { EINVAL }, EVC_NOT_SUPPORTED, .examine = x86_bad_extra_register },
	{ { EINVAL }, EVC_NOT_SUPPORTED, .examine = x86_bad_ibs },
	{ { EINVAL, EOPNOTSUPP }, EVC_NOT_SUPPORTED, .examine = x86_no_any_thread },
	{ { ENODATA }, EVC_NOT_SUPPORTED, .examine = x86_lacks_loads_aux },
	{ { EINVAL, EOPNOTSUPP }, EVC_NOT_SUPPORTED, .examine = no_branch_records },
	{ { EINVAL, EOPNOTSUPP }, EVC_NOT_SUPPORTED, .examine = no_aux_leader },
	{ { EINVAL, EOPNOTSUPP }, EVC_NOT_SUPPORTED, .examine = period_too_short },
	{ { ENOENT, EINVAL, EOPNOTSUPP }, EVC_NOT_SUPPORTED, .examine = counts_only },
	{ { EINVAL, EOPNOTSUPP }, EVC_NOT_PERMITTED, .examine = needs_kernel },
	{ { EINVAL, EOPNOTSUPP }, EVC_NOT_SUPPORTED, .examine = no_exclusions },
	{ { EINVAL, EOPNOTSUPP }, EVC_NOT_SUPPORTED, .examine = machine_only },
	{ { EINVAL, EOPNOTSUPP }, EVC_NOT_SUPPORTED, .examine = bad_breakpoint },
	{ { E2BIG }, EVC_NOT_SUPPORTED, .examine = new_field },
	{ { ENOENT, ENODEV, ENXIO },
	  EVC_NOT_SUPPORTED,
	  .code = EVC_CODE_NOT_SUPPORTED,
	  .text = "the kernel has no such event on this machine" },
	{ { EINVAL, EOPNOTSUPP }, EVC_NOT_SUPPORTED, .examine = bad_settings },
};

static const struct evc_note *explain(const struct refusal *refusal, const struct attempt *attempt)
{
	FOR_ARRAY(error, refusal->errors)
		if (*error == attempt->error)
			return refusal->examine ? refusal->examine(attempt)
						: note_printf(attempt->opener, refusal->code, "%s",
							      refusal->text);
	return NULL;
}

const struct evc_note *note_refusal(const struct attempt *attempt, enum evc_count_state *state)
{
	*state = EVC_NOT_COUNTED;
	if (attempt->filter_refused)
		return note_printf(attempt->opener, EVC_CODE_BAD_SETTINGS,
				   "the kernel refused the filter '%s': %s",
				   attempt->counter->event->filter, strerror(attempt->error));
	if (!attempt->error)
		return does_not_fit(attempt, "with it, the group opens but never runs");
	FOR_ARRAY(refusal, refusals) {
		const struct evc_note *note = explain(refusal, attempt);

		if (note) {
			*state = refusal->state;
			return note;
		}
	}
	return note_printf(attempt->opener, EVC_CODE_SYSTEM, "the kernel refused the event: %s",
			   strerror(attempt->error));
}
