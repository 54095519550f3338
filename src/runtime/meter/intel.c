// SPDX-License-Identifier: MIT
/*
 * Reading the groups for which a page's protocol is not enough: those of a hybrid, and TopDown's.
 *
 * TopDown has a counter of slots, and PERF_METRICS, whose bytes are fractions of those in 255ths.
 * Each read() adds both to the counts and clears them, but leaves the pages' offsets as they were.
 * So a count is what the last read() gave plus what the registers hold, for as long as the group
 * stays scheduled in. A metric is only as exact as 1/255 of the slots since that read(), so a
 * region must begin with one. In a group with no metrics, `slots` is an ordinary counter.
 */
#include "meter.h"
#include "registers.h"

#define RDPMC_FIXED BIT(30)
#define RDPMC_METRICS BIT(29)
#define ALL_SLOTS 255

/* The counters that both kinds of core have, since Alder Lake. */
#define COMMON_GENERAL 6
#define COMMON_FIXED 3

/* The thread can move after its look at the page, and rdpmc of a missing counter is fatal. */
bool is_on_every_core(uint32_t number)
{
	return number < COMMON_GENERAL || number - RDPMC_FIXED < COMMON_FIXED;
}

ALWAYS_INLINE bool common_counter(uint32_t number, uint64_t *value)
{
	return is_on_every_core(number) && host_counter(number, value);
}

static bool read_member(const struct meter_group *group, struct meter_counter *counter,
			struct group_times *times)
{
	if (group->may_migrate)
		return page_read(counter->page, (struct registers){ common_counter, host_clock },
				 &counter->now, times);
	return page_read(counter->page, HOST_REGISTERS, &counter->now, times);
}

/* The pages of a group that is not running have the whole counts, but not the time enabled. */
static bool read_offsets(struct meter_group *group)
{
	if (!group->timed_by_dummy)
		return false;
	for (struct meter_counter *counter = group->counters; counter < group->end; counter++)
		counter->now = counter->page->offset;
	return true;
}

/* The leader is `slots`, and has just been read as an ordinary counter. */
static void add_topdown(struct meter_group *group, uint64_t slots)
{
	uint64_t metrics = 0;

	host_counter(RDPMC_METRICS, &metrics);
	group->counters->now = group->counters->base + slots;
	for (struct meter_counter *counter = group->counters; counter < group->end; counter++)
		if (counter->is_topdown)
			counter->now =
				counter->base +
				slots * (uint8_t)(metrics >> counter->metric_shift) / ALL_SLOTS;
}

static bool read_registers(struct meter_group *group, uint32_t lock, bool ends_stretch,
			   struct group_times *times)
{
	struct meter_counter *leader = group->counters;

	if (group->has_topdown && !(ends_stretch && group->has_base && lock == group->base_lock))
		return false;
	if (!read_member(group, leader, times))
		return false;
	if (group->has_topdown)
		add_topdown(group, leader->now - leader->page->offset);
	for (struct meter_counter *counter = leader + 1; counter < group->end; counter++)
		if (!counter->is_topdown && !read_member(group, counter, NULL))
			return false;
	return true;
}

struct group_times read_intel(struct meter_group *group, struct reading *reading, bool ends_stretch)
{
	const struct perf_event_mmap_page *leader = group->counters->page;
	struct group_times times = { 0 };
	uint32_t lock;
	bool is_read;

	do {
		lock = page_lock(leader);
		if (leader->index)
			is_read = read_registers(group, lock, ends_stretch,
						 group->timed_by_dummy ? NULL : &times);
		else
			is_read = read_offsets(group);
	} while (page_lock(leader) != lock);
	if (!is_read) {
		times = read_by_kernel(group, reading);
		group->has_base = !group->failed;
		group->base_lock = lock;
		for (struct meter_counter *counter = group->counters; counter < group->end;
		     counter++)
			counter->base = counter->now;
	}
	return group->timed_by_dummy ? hybrid_times(group) : times;
}
