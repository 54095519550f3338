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
static bool can_use_dummy(const struct evc_meter *meter, const struct panel *panel)
{
	const struct counter *leader = &meter->session.counters[panel->group->members.at[0].event];

	return !panel->obstacle && leader->event->flags & EVC_EVENT_CORE_TYPE &&
	       !attr_get(&leader->attr, ATTR_PINNED) && panel->dials->page->cap_user_rdpmc &&
	       panel->dials->page->cap_user_time;
}

static void open_dummy(struct evc_meter *meter)
{
	struct pid_cpu pid_cpu = { .task = CALLING_THREAD, .cpu = ANY };
	struct evc_attr attr = { 0 };
	int fd;

	attr_set(&attr, ATTR_TYPE, PERF_TYPE_SOFTWARE);
	attr_set(&attr, ATTR_CONFIG, PERF_COUNT_SW_DUMMY);
	attr_set(&attr, ATTR_EXCLUDE_KERNEL, 1);
	fd = kernel_open(&attr, &pid_cpu, NO_LEADER);
	if (fd < 0)
		return;
	/* The mapping keeps the event open. */
	meter->dummy = kernel_map(fd);
	close(fd);
}

void time_by_dummy(struct evc_meter *meter, struct panel *panel)
{
	if (!HOST_IS_X86 || !can_use_dummy(meter, panel))
		return;
	if (!meter->dummy)
		open_dummy(meter);
	panel->timed_by_dummy = meter->dummy != NULL;
}

void unmap_dummy(struct evc_meter *meter)
{
	if (meter->dummy)
		munmap((void *)meter->dummy, getpagesize());
	meter->dummy = NULL;
}

/* The kernel has found the TSC unstable. A group's own times do not go on from the dummy's. */
static void give_up_dummy(struct evc_meter *meter)
{
	for (struct panel *panel = meter->panels; panel < meter->end; panel++) {
		if (panel->timed_by_dummy && meter->running)
			panel_fail(panel, -ETIME);
		panel->timed_by_dummy = false;
	}
	unmap_dummy(meter);
}

static void time_panel(struct panel *panel, uint64_t enabled, uint64_t cycles)
{
	const struct perf_event_mmap_page *page = panel->dials->page;
	uint64_t running;
	uint32_t lock;

	do {
		lock = page_lock(page);
		running = page->time_running + (page->index ? page_age(page, cycles) : 0);
		panel->own_waiting =
			page->index ? page->time_enabled - page->time_running : NOT_RUNNING;
	} while (page_lock(page) != lock);
	panel->now = (struct group_times){ enabled, enabled - running };
}

/*
 * Before Linux 6.2 a software event has a context of its own, whose time drifts from the groups' at
 * each context switch. A group that ran all the while by its own page has lost no time.
 */
struct group_times hybrid_times(struct panel *panel)
{
	if (panel->own_waiting != NOT_RUNNING && panel->own_waiting == panel->last_own_waiting)
		panel->drift = panel->now.waiting - panel->mark.waiting;
	panel->last_own_waiting = panel->own_waiting;
	return (struct group_times){ panel->now.enabled, panel->now.waiting - panel->drift };
}

/* All are of one instant, so the times that the core types ran add up exactly. */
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
		for (struct panel *panel = meter->panels; panel < meter->end; panel++)
			if (panel->timed_by_dummy)
				time_panel(panel, enabled, cycles);
	} while (page_lock(dummy) != lock);
}
