// SPDX-License-Identifier: MIT
/* Which groups user space may read, and why not the others. */
#include "leader_rule.h"
#include "meter.h"
#include "registers.h"

#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

static const struct evc_note not_on_core = {
	"a group has an event that is not on the core's PMU, and only the kernel can read that",
	"keep such events in a meter of their own",
	EVC_CODE_NEEDS_SYSCALL,
};

static const struct evc_note no_registers = {
	"evc reads counters in user space only on x86-64 and arm64",
	NULL,
	EVC_CODE_NEEDS_SYSCALL,
};

static const struct evc_note not_only_ours = {
	"an event is inherited, or is kept to a cgroup or a list of CPUs",
	NULL,
	EVC_CODE_NEEDS_SYSCALL,
};

static const struct evc_note may_migrate = {
	"the thread may move to a kind of core that lacks an event's register",
	"keep the thread to one kind of core before opening; on arm64, also name that kind's PMU",
	EVC_CODE_NEEDS_SYSCALL,
};

static const struct evc_note fractions = {
	"the register of TopDown's events holds fractions, which a read() must clear at each start",
	NULL,
	EVC_CODE_NEEDS_SYSCALL,
};

static const struct evc_note no_page = {
	"a counter's page could not be mapped",
	"each event needs a page of locked memory: see ulimit -l and kernel.perf_event_mlock_kb",
	EVC_CODE_NEEDS_SYSCALL,
};

static const struct evc_note not_allowed = {
	"the kernel does not let user space read a counter",
	"on x86, the PMU's rdpmc file in sysfs must not be 0; on arm64, leave out the term 'long'",
	EVC_CODE_NEEDS_SYSCALL,
};

static const struct evc_note no_clock = {
	"the kernel does not share its clock, without which a count cannot be scaled",
	NULL,
	EVC_CODE_NEEDS_SYSCALL,
};

static const struct evc_note access_off = {
	"kernel.perf_user_access was 0 when the meter was opened",
	"sudo sysctl kernel.perf_user_access=1",
	EVC_CODE_NEEDS_SYSCALL,
};

static const struct evc_note no_counter = {
	"a group has no counters at the moment",
	"count fewer events at once",
	EVC_CODE_NO_COUNTER,
};

static const struct evc_note user_time = {
	"user_time and system_time are kept by the kernel",
	NULL,
	EVC_CODE_NEEDS_SYSCALL,
};

static const struct evc_note another_thread = {
	"the meter belongs to another thread",
	NULL,
	EVC_CODE_WRONG_THREAD,
};

static struct pmu *pmu_of(struct opener *opener, const struct counter *counter)
{
	return counter->event->pmu ? target_pmu(opener->target, counter->event->pmu) : NULL;
}

/* Whether it is one of TopDown's events that PERF_METRICS holds, which `slots` must lead. */
static bool is_topdown(struct opener *opener, const struct counter *counter)
{
	struct leader_match match =
		match_leader_rule(pmu_of(opener, counter), &counter->attr, false);

	return needs_leader(&match) && match.rule->gathers;
}

/* A thread that moves between its look at the page and at the register could be killed for it. */
static bool stays_on_core_type(struct opener *opener, const struct counter *counter)
{
	const struct pmu *pmu = pmu_of(opener, counter);
	cpu_set_t allowed[MAX_CPUS / CPU_SETSIZE];
	cpu_list cpus;

	if (!pmu || !pmu->cpus || !cpus_parse(&opener->job->scratch, pmu->cpus, &cpus) ||
	    sched_getaffinity(CALLING_THREAD, sizeof(allowed), allowed))
		return false;
	FOR_EACH(cpu, cpus)
		CPU_CLR_S(*cpu, sizeof(allowed), allowed);
	return !CPU_COUNT_S(sizeof(allowed), allowed);
}

static bool may_leave_core_type(struct opener *opener, const struct counter *counter)
{
	return counter->event->flags & EVC_EVENT_CORE_TYPE && !stays_on_core_type(opener, counter);
}

static const struct evc_note *obstacle_to(struct opener *opener, const struct counter *counter)
{
	if (!(counter->event->flags & EVC_EVENT_CORE))
		return &not_on_core;
	if (counter->on_machine || counter->start.on_listed_cpus ||
	    attr_get(&counter->attr, ATTR_INHERIT))
		return &not_only_ours;
	/* On arm64 no register is readable on a core where the thread has no event running. */
	if (!HOST_IS_X86 && may_leave_core_type(opener, counter))
		return &may_migrate;
	return HOST_HAS_REGISTERS ? NULL : &no_registers;
}

static const struct format *format_of(struct pmu *pmu, const char *name)
{
	return pmu ? pmu_format(pmu, name, strlen(name)) : NULL;
}

void ask_for_access(struct opener *opener, const struct batch *batch)
{
	FOR_EACH(counter, batch->counters)
		if (obstacle_to(opener, *counter))
			return;
	FOR_EACH(counter, batch->counters) {
		struct pmu *pmu = pmu_of(opener, *counter);
		const struct format *ask = format_of(pmu, "rdpmc"), *wide = format_of(pmu, "long");
		struct evc_attr *attr = &(*counter)->attr;

		/* A long event may need two registers, and then would not open if it asked. */
		if (ask && !(wide && attr_get(attr, config_words[wide->word]) & wide->mask))
			attr_or(attr, config_words[ask->word], ask->mask);
	}
}

static bool is_access_off(struct opener *opener)
{
	int64_t access;

	return target_integer(opener->target, SYSCTL_DIR "/perf_user_access", &access) && !access;
}

void map_group(struct opener *opener, struct evc_meter *meter, struct meter_group *group)
{
	struct meter_counter *counter = group->counters;

	FOR_EACH(member, group->opened->members)
		if (!group->obstacle)
			group->obstacle =
				obstacle_to(opener, &meter->session.counters[member->event]);
	if (group->obstacle)
		return;
	if (!meter->no_index)
		meter->no_index = is_access_off(opener) ? &access_off : &no_counter;
	FOR_EACH(member, group->opened->members) {
		const struct counter *source = &meter->session.counters[member->event];

		counter->is_topdown = is_topdown(opener, source);
		/* The low bits of its umask choose its byte. */
		counter->metric_shift = (attr_get(&source->attr, ATTR_CONFIG) >> 8 & 7) * 8;
		group->has_topdown |= counter->is_topdown;
		group->may_migrate |= may_leave_core_type(opener, source);
		counter->page = kernel_map(member->fd);
		if (!counter++->page)
			group->obstacle = &no_page;
	}
	if (group->obstacle) {
		unmap_group(group);
		return;
	}
	time_by_dummy(meter, group);
	group->by_intel = group->has_topdown || group->may_migrate || group->timed_by_dummy;
}

void unmap_group(struct meter_group *group)
{
	for (struct meter_counter *counter = group->counters; counter < group->end; counter++) {
		if (counter->page)
			munmap((void *)counter->page, getpagesize());
		counter->page = NULL;
	}
}

static const struct evc_note *obstacle_in_pages(const struct evc_meter *meter,
						const struct meter_group *group)
{
	if (group->timed_by_dummy && !group->counters->page->index)
		return NULL;
	if (group->has_topdown)
		return &fractions;
	for (const struct meter_counter *counter = group->counters; counter < group->end;
	     counter++) {
		if (!counter->page->cap_user_rdpmc)
			return &not_allowed;
		if (!counter->page->cap_user_time)
			return &no_clock;
		if (!counter->page->index)
			return meter->no_index;
		if (group->may_migrate && !is_on_every_core(counter->page->index - 1))
			return &may_migrate;
	}
	return NULL;
}

static const struct evc_note *obstacle_now(const struct evc_meter *meter)
{
	/* A forked child has none of the pages. */
	if (this_thread() != meter->thread)
		return &another_thread;
	for (const struct meter_group *group = meter->groups; group < meter->end; group++) {
		const struct evc_note *obstacle =
			group->obstacle ?: obstacle_in_pages(meter, group);

		if (obstacle)
			return obstacle;
	}
	return meter->session.keeps_usage ? &user_time : NULL;
}

bool evc_meter_in_user_space(const struct evc_meter *meter, const struct evc_note **why)
{
	const struct evc_note *obstacle = obstacle_now(meter);

	if (why)
		*why = obstacle;
	return !obstacle;
}
