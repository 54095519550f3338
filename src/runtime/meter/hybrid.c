// SPDX-License-Identifier: MIT
/*
 * The times of a hybrid's groups, with no system call. While the thread is on another kind of core,
 * a group's page has its count and its time running. But nothing rewrites that page when the thread
 * sleeps and wakes, so it cannot give the time enabled. The page of a dummy event can, as that is
 * scheduled in with the thread on every CPU.
 */
#include "meter.h"
#include "registers.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#define NOT_RUNNING UINT64_MAX

/* Only read() tells a pinned group that has lost its counters from one that waits for its CPU. */
static bool can_use_dummy(const struct evc_meter *meter, const struct meter_group *group)
{
	const struct counter *leader = &meter->session.counters[group->opened->members.at[0].event];

	return !group->obstacle && leader->event->flags & EVC_EVENT_CORE_TYPE &&
	       !attr_get(&leader->attr, ATTR_PINNED) && group->counters->page->cap_user_rdpmc &&
	       group->counters->page->cap_user_time;
}

static void open_dummy(struct evc_meter *meter)
{
	struct pid_cpu pid_cpu = { .task = CALLING_THREAD, .cpu = ANY };
	struct evc_attr attr = dummy_attr();
	int fd = kernel_open(&attr, &pid_cpu, NO_LEADER);

	if (fd < 0)
		return;
	/* The mapping keeps the event open. */
	meter->dummy = kernel_map(fd);
	close(fd);
}

void time_by_dummy(struct evc_meter *meter, struct meter_group *group)
{
	if (!HOST_IS_X86 || !can_use_dummy(meter, group))
		return;
	if (!meter->dummy)
		open_dummy(meter);
	group->timed_by_dummy = meter->dummy != NULL;
}

void unmap_dummy(struct evc_meter *meter)
{
	if (meter->dummy)
		munmap((void *)meter->dummy, getpagesize());
	meter->dummy = NULL;
}

/* The kernel has found the TSC unstable. A group's times do not continue the dummy's. */
static void give_up_dummy(struct evc_meter *meter)
{
	for (struct meter_group *group = meter->groups; group < meter->end; group++) {
		if (group->timed_by_dummy && meter->running)
			mark_failed(group, -ETIME);
		group->timed_by_dummy = false;
	}
	unmap_dummy(meter);
}

static void time_group(struct meter_group *group, uint64_t enabled, uint64_t cycles)
{
	const struct perf_event_mmap_page *page = group->counters->page;
	uint64_t running;
	uint32_t lock;

	do {
		lock = page_lock(page);
		running = page->time_running + (page->index ? page_age(page, cycles) : 0);
		group->own_waiting =
			page->index ? page->time_enabled - page->time_running : NOT_RUNNING;
	} while (page_lock(page) != lock);
	group->now = (struct group_times){ enabled, enabled - running };
}

/*
 * Before Linux 6.2 a software event has a context of its own, whose time drifts from the groups' at
 * each context switch. A group that ran all the while by its own page has lost no time.
 */
struct group_times hybrid_times(struct meter_group *group)
{
	if (group->own_waiting != NOT_RUNNING && group->own_waiting == group->last_own_waiting)
		group->drift = group->now.waiting - group->mark.waiting;
	group->last_own_waiting = group->own_waiting;
	return (struct group_times){ group->now.enabled, group->now.waiting - group->drift };
}

/* All use one reading of the clock, so the times that the core types ran add up exactly. */
void take_hybrid_times(struct evc_meter *meter)
{
	const struct perf_event_mmap_page *dummy = meter->dummy;
	uint32_t lock;

	do {
		uint64_t cycles, enabled;

		lock = page_lock(dummy);
		if (!dummy->cap_user_time) {
			give_up_dummy(meter);
			return;
		}
		cycles = host_clock();
		enabled = dummy->time_enabled + page_age(dummy, cycles);
		for (struct meter_group *group = meter->groups; group < meter->end; group++)
			if (group->timed_by_dummy)
				time_group(group, enabled, cycles);
	} while (page_lock(dummy) != lock);
}
