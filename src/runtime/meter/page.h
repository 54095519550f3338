/* SPDX-License-Identifier: MIT */
/* Reading a counter in user space, by the page that the kernel keeps for it. */
#ifndef PAGE_H
#define PAGE_H

#include "util.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* The beginning of the kernel's struct. */
struct perf_event_mmap_page {
	uint32_t version, compat_version;
	uint32_t lock;	 /* it changes whenever the rest does */
	uint32_t index;	 /* 1 + the register that holds the event, or 0 if there is none to read */
	uint64_t offset; /* from the register's value to the count */
	uint64_t time_enabled, time_running;
	uint64_t : 2, cap_user_rdpmc : 1, cap_user_time : 1, cap_user_time_zero : 1,
		cap_user_time_short : 1, : 58;
	uint16_t pmc_width, time_shift;
	uint32_t time_mult;
	uint64_t time_offset, time_zero;
	uint32_t size, reserved;
	uint64_t time_cycles, time_mask;
};

/* The CPU's side of the protocol. A constant one costs nothing, as all of this is inlined. */
struct registers {
	bool (*counter)(uint32_t number, uint64_t *value); /* false if it has no such register */
	uint64_t (*clock)(void);
};

struct group_times {
	uint64_t enabled;
	uint64_t waiting; /* of that, without counters; it stands still while the group has them */
};

/* The kernel writes the page only by interrupting its thread, so the CPU needs no barrier. */
ALWAYS_INLINE uint32_t page_lock(const struct perf_event_mmap_page *page)
{
	uint32_t lock;

	__atomic_signal_fence(__ATOMIC_SEQ_CST);
	lock = __atomic_load_n(&page->lock, __ATOMIC_RELAXED);
	__atomic_signal_fence(__ATOMIC_SEQ_CST);
	return lock;
}

/* The nanoseconds since the page was written. */
ALWAYS_INLINE uint64_t page_age(const struct perf_event_mmap_page *page, uint64_t cycles)
{
	unsigned int shift = page->time_shift % 64;

	if (page->cap_user_time_short)
		cycles = page->time_cycles + ((cycles - page->time_cycles) & page->time_mask);
	/* In two parts, because the whole product would overflow. */
	return page->time_offset + (cycles >> shift) * page->time_mult +
	       ((cycles & (BIT(shift) - 1)) * page->time_mult >> shift);
}

ALWAYS_INLINE uint64_t sign_extended(uint64_t value, unsigned int width)
{
	unsigned int unused = (64 - width) % 64;

	return (int64_t)(value << unused) >> unused;
}

/*
 * False if only read() can tell. `times` may be NULL. Without the kernel's clock they would be as
 * old as the page, and a count scaled by them wrong.
 */
ALWAYS_INLINE bool page_read(const struct perf_event_mmap_page *page, struct registers registers,
			     uint64_t *count, struct group_times *times)
{
	uint32_t lock;

	do {
		uint32_t index;
		uint64_t value;

		lock = page_lock(page);
		index = __atomic_load_n(&page->index, __ATOMIC_RELAXED);
		if (!index || !page->cap_user_rdpmc || !page->cap_user_time ||
		    !registers.counter(index - 1, &value))
			return false;
		*count = page->offset + sign_extended(value, page->pmc_width);
		if (times) {
			times->enabled = page->time_enabled + page_age(page, registers.clock());
			times->waiting = page->time_enabled - page->time_running;
		}
	} while (page_lock(page) != lock);
	return true;
}

#endif
