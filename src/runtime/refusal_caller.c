// SPDX-License-Identifier: MIT
/* Mistakes that a session never makes, but a caller that opens its own events may. */
#include "refusal.h"

static bool has_cpu(const cpu_list *cpus, int cpu)
{
	FOR_EACH(each, *cpus)
		if (*each == cpu)
			return true;
	return false;
}

const struct evc_note *no_such_cpu(const struct attempt *attempt)
{
	struct opener *opener = attempt->opener;
	const cpu_list *online = target_online_cpus(opener->target);
	int cpu = attempt->pid_cpu->cpu;

	if (cpu == ANY && attempt->pid_cpu->task == ANY)
		return note_printf(opener, EVC_CODE_BAD_CALL,
				   "an event that follows no task needs a CPU\n"
				   "open it once for each CPU");
	if (cpu == ANY || !online->count || has_cpu(online, cpu))
		return NULL;
	return note_printf(opener, EVC_CODE_OFFLINE,
			   "CPU %d is offline or absent\nthe CPUs that are online are %s", cpu,
			   cpus_print(&opener->job->scratch, online));
}

const struct evc_note *other_core_type(const struct attempt *attempt)
{
	const struct pmu *pmu = pmu_of(attempt);
	int cpu = attempt->pid_cpu->cpu;
	cpu_list cpus;

	if (cpu == ANY || !pmu || !pmu->core || !pmu->cpus ||
	    !cpus_parse(&attempt->opener->job->scratch, pmu->cpus, &cpus) || has_cpu(&cpus, cpu))
		return NULL;
	return note_printf(attempt->opener, EVC_CODE_OTHER_CPUS,
			   "%s counts only on CPU %s, and not on CPU %d\n"
			   "open it on the CPUs that evc_event_cpus() gives",
			   pmu->name, pmu->cpus, cpu);
}

const struct evc_note *uncore_on_task(const struct attempt *attempt)
{
	const struct evc_event *event = attempt->counter->event;

	if (!(event->flags & EVC_EVENT_UNCORE) || attempt->pid_cpu->task == ANY)
		return NULL;
	return note_printf(attempt->opener, EVC_CODE_NEEDS_SYSTEM_WIDE,
			   "%s is an uncore PMU, and cannot follow a task\n"
			   "open it with a pid of -1, on the CPUs that evc_event_cpus() gives",
			   pmu_name_of(attempt));
}

const struct evc_note *pinned_member(const struct attempt *attempt)
{
	if (attempt->leader == NO_LEADER ||
	    !(attr_get(&attempt->attr, ATTR_PINNED) || attr_get(&attempt->attr, ATTR_EXCLUSIVE)))
		return NULL;
	return note_printf(attempt->opener, EVC_CODE_BAD_GROUP,
			   "only a group's leader can be pinned or exclusive\n"
			   "set the bit there, and it holds for all of the group");
}
