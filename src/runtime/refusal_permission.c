// SPDX-License-Identifier: MIT
/* Why the kernel does not permit an event. */
#include "refusal.h"

#include <errno.h>

const struct evc_note *note_paranoia(struct opener *opener, enum evc_code code, const char *what,
				     enum paranoia needed)
{
	if (!opener->knows_paranoia)
		opener->knows_paranoia = target_integer(
			opener->target, SYSCTL_DIR "/perf_event_paranoid", &opener->paranoia);
	if (opener->knows_paranoia && opener->paranoia <= needed)
		return note_printf(
			opener, code == EVC_CODE_PARANOID ? EVC_CODE_NOT_PERMITTED : code,
			"%s is denied, though kernel.perf_event_paranoid (%d) allows it\n"
			"the PMU may need CAP_PERFMON, or a security module may forbid it",
			what, (int)opener->paranoia);
	return note_printf(opener, code,
			   "%s needs kernel.perf_event_paranoid at %d or less, and it is %s\n"
			   "sudo sysctl kernel.perf_event_paranoid=%d",
			   what, needed,
			   opener->knows_paranoia
				   ? job_printf(opener->job, "%d", (int)opener->paranoia)
				   : "unreadable",
			   needed);
}

const struct evc_note *sandboxed(const struct attempt *attempt)
{
	if (kernel_is_reachable())
		return NULL;
	if (attempt->error == ENOSYS &&
	    !target_text(attempt->opener->target, SYSCTL_DIR "/perf_event_paranoid"))
		return NULL;
	return note_printf(attempt->opener, EVC_CODE_SECCOMP,
			   "a seccomp filter blocks perf_event_open, as in most "
			   "containers; no sysctl changes that\n"
			   "give the container CAP_PERFMON (docker run --cap-add "
			   "PERFMON), or a profile that allows the call");
}

const struct evc_note *probe_denied(const struct attempt *attempt)
{
	if (!is_probe(attempt->counter->event))
		return NULL;
	return note_printf(attempt->opener, EVC_CODE_NOT_PERMITTED,
			   "only root may set a probe, whatever kernel.perf_event_paranoid is\n"
			   "run as root, or with CAP_SYS_ADMIN");
}

/* A breakpoint's address is the kernel's if it lies in the upper half. */
const struct evc_note *watches_kernel(const struct attempt *attempt)
{
	if (type_of(attempt) != PERF_TYPE_BREAKPOINT ||
	    !(attr_get(&attempt->attr, ATTR_CONFIG1) >> 63) ||
	    (attempt->error == EINVAL && !attempt->dropped_kernel))
		return NULL;
	return note_printf(attempt->opener, EVC_CODE_NOT_PERMITTED,
			   "only root may watch an address of the kernel, whatever "
			   "kernel.perf_event_paranoid is\nrun as root, or with CAP_SYS_ADMIN");
}

const struct evc_note *other_users_task(const struct attempt *attempt)
{
	int own;

	if (attempt->pid_cpu->task == ANY || attempt->opener->session->subject < GIVEN_TASKS)
		return NULL;
	/* An event that the machine lacks fails for our own task too, but is not denied there. */
	own = probe_alone(attempt->attr, (struct pid_cpu){ .task = CALLING_THREAD, .cpu = ANY });
	if (own == -EACCES || own == -EPERM)
		return NULL;
	return note_printf(attempt->opener, EVC_CODE_NOT_PERMITTED,
			   "the task is another user's, or may not be traced\n"
			   "run as its owner, as root, or with CAP_PERFMON");
}

const struct evc_note *physical_denied(const struct attempt *attempt)
{
	if (attempt->pid_cpu->task == ANY ||
	    !(attr_get(&attempt->attr, ATTR_SAMPLE_TYPE) & PERF_SAMPLE_PHYS_ADDR))
		return NULL;
	return note_paranoia(attempt->opener, EVC_CODE_PARANOID, "sampling physical addresses",
			     ALLOWS_KERNEL);
}

const struct evc_note *paranoid(const struct attempt *attempt)
{
	struct opener *opener = attempt->opener;
	const char *what = activity(opener);

	if (attempt->pid_cpu->task == ANY)
		return note_paranoia(opener, EVC_CODE_PARANOID,
				     job_printf(opener->job, "%s the whole machine", what),
				     ALLOWS_MACHINE);
	if (!attr_get(&attempt->attr, ATTR_EXCLUDE_KERNEL))
		return note_paranoia(opener, EVC_CODE_PARANOID,
				     job_printf(opener->job, "%s in the kernel", what),
				     ALLOWS_KERNEL);
	return note_paranoia(opener, EVC_CODE_PARANOID, what, ALLOWS_USER);
}
