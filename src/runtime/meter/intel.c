// SPDX-License-Identifier: MIT
/*
 * Reading the groups for which a page's protocol is not enough: those of a hybrid, and TopDown's.
 *
 * TopDown has a counter of slots, and PERF_METRICS, whose bytes are shares of those in 255ths. Each
 * read() adds both to the counts and clears them, but leaves the pages' offsets as they were. So a
 * count is what the last read() gave plus what the registers hold, for as long as the group stays
 * scheduled in. A share is only as exact as 1/255 of the slots since that read(), so a region must
 * begin with one. In a group with no shares, `slots` is an ordinary counter.
 */
#include "meter.h"
#include "registers.h"

#define RDPMC_FIXED BIT(30)
#define RDPMC_METRICS BIT(29)
#define WHOLE_SHARE 255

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

static bool read_member(const struct panel *panel, struct dial *dial, struct group_times *times)
{
	if (panel->may_migrate)
		return page_read(dial->page, (struct registers){ common_counter, host_clock },
				 &dial->now, times);
	return page_read(dial->page, HOST_REGISTERS, &dial->now, times);
}

/* The pages of a group that is not running have the whole counts, but not the time enabled. */
static bool read_offsets(struct panel *panel)
{
	if (!panel->timed_by_dummy)
		return false;
	for (struct dial *dial = panel->dials; dial < panel->end; dial++)
		dial->now = dial->page->offset;
	return true;
}

/* The leader is `slots`, and has just been read as an ordinary counter. */
static void add_topdown(struct panel *panel, uint64_t slots)
{
	uint64_t shares;

	host_counter(RDPMC_METRICS, &shares);
	panel->dials->now = panel->dials->base + slots;
	for (struct dial *dial = panel->dials; dial < panel->end; dial++)
		if (dial->is_share)
			dial->now = dial->base +
				    slots * (uint8_t)(shares >> dial->share_shift) / WHOLE_SHARE;
}

static bool read_registers(struct panel *panel, uint32_t lock, bool ends_stretch,
			   struct group_times *times)
{
	struct dial *leader = panel->dials;

	if (panel->has_shares && !(ends_stretch && panel->has_base && lock == panel->base_lock))
		return false;
	if (!read_member(panel, leader, times))
		return false;
	if (panel->has_shares)
		add_topdown(panel, leader->now - leader->page->offset);
	for (struct dial *dial = leader + 1; dial < panel->end; dial++)
		if (!dial->is_share && !read_member(panel, dial, NULL))
			return false;
	return true;
}

struct group_times read_intel(struct panel *panel, struct reading *reading, bool ends_stretch)
{
	const struct perf_event_mmap_page *leader = panel->dials->page;
	struct group_times times = { 0 };
	uint32_t lock;
	bool is_read;

	do {
		lock = page_lock(leader);
		if (leader->index)
			is_read = read_registers(panel, lock, ends_stretch,
						 panel->timed_by_dummy ? NULL : &times);
		else
			is_read = read_offsets(panel);
	} while (page_lock(leader) != lock);
	if (!is_read) {
		times = read_by_kernel(panel, reading);
		panel->has_base = !panel->failed;
		panel->base_lock = lock;
		for (struct dial *dial = panel->dials; dial < panel->end; dial++)
			dial->base = dial->now;
	}
	return panel->timed_by_dummy ? hybrid_times(panel) : times;
}
