// SPDX-License-Identifier: MIT
/* The protocol of user-space reads, against a page and a CPU that the test keeps. */
#include "page.h"
#include "suite.h"

#define perf_event_mmap_page kernels_page
#include <linux/perf_event.h>
#undef perf_event_mmap_page

/* It is written as the kernel's header has it, and read as evc has it. */
static union {
	struct kernels_page kernels;
	struct perf_event_mmap_page ours;
} page;

static struct {
	uint64_t counters[4], clock;
	unsigned int reads;
	void (*interrupt)(void); /* after each read of a counter */
} cpu;

static uint64_t count;
static struct group_times times;

static bool counter(uint32_t number, uint64_t *value)
{
	if (number >= ARRAY_SIZE(cpu.counters))
		return false;
	*value = cpu.counters[number];
	cpu.reads++;
	if (cpu.interrupt)
		cpu.interrupt();
	return true;
}

static uint64_t clock_now(void)
{
	return cpu.clock;
}

static void begin(void)
{
	memset(&cpu, 0, sizeof(cpu));
	page.kernels = (struct kernels_page){
		.index = 2, .cap_user_rdpmc = 1, .cap_user_time = 1, .pmc_width = 48, .time_mult = 1
	};
}

static bool read_page(void)
{
	return page_read(&page.ours, (struct registers){ counter, clock_now }, &count, &times);
}

/* The kernel starts a register below 0, so that it interrupts when it wraps. */
static const struct {
	uint16_t width;
	int64_t offset;
	uint64_t value, count;
} values[] = {
	{ 48, 0x7fffffffffff, 0x800000000001, 0 },
	{ 48, 0x7fffffffffff, 0xffffffffffff, 0x7ffffffffffe },
	{ 48, 0x7fffffffffff, 0, 0x7fffffffffff },
	{ 48, 0x7fffffffffff, 5, 0x800000000004 },
	{ 40, 1000, 0xfffffffff6, 990 },
	{ 32, 0x17fffffff, 0x80000001, 0x100000000 },
	{ 32, 1000, 0xfffffffffffffff6, 990 },
	{ 32, 1000, 0x100000005, 1005 },
	{ 64, INT64_MAX, 0x8000000000000008, 7 },
	{ 64, -5, 0x100000005, 0x100000000 },
};

TEST_EACH(a_register_is_signed_and_as_wide_as_the_page_says, values)
{
	begin();
	page.kernels.pmc_width = values[i].width;
	page.kernels.offset = values[i].offset;
	cpu.counters[1] = values[i].value;
	ck_assert(read_page());
	ck_assert_uint_eq(count, values[i].count);
}

TEST_TIMES(no_register_is_touched_without_leave, 4)
{
	begin();
	page.kernels.index = i == 0 ? 0 : i == 1 ? 33 : 2;
	page.kernels.cap_user_rdpmc = i != 2;
	page.kernels.cap_user_time = i != 3;
	ck_assert(!read_page());
	ck_assert_uint_eq(cpu.reads, 0);
}

static void move_to_next_register(void)
{
	if (page.kernels.index == 4)
		return;
	page.kernels.lock += 2;
	page.kernels.index++;
	page.kernels.offset += 1000;
	page.kernels.time_enabled += 50;
	page.kernels.time_running += 20;
}

TEST(a_read_is_repeated_until_the_lock_stays_the_same)
{
	begin();
	page.kernels.lock = UINT32_MAX - 1;
	cpu.counters[1] = 1;
	cpu.counters[2] = 2;
	cpu.counters[3] = 3;
	cpu.interrupt = move_to_next_register;
	ck_assert(read_page());
	ck_assert_uint_eq(cpu.reads, 3);
	ck_assert_uint_eq(count, 2003);
	ck_assert_uint_eq(times.enabled, 100);
	ck_assert_uint_eq(times.waiting, 60);
}

static void take_register_away(void)
{
	page.kernels.lock += 2;
	page.kernels.index = 0;
}

TEST(a_register_that_is_lost_in_the_middle_gives_no_count)
{
	begin();
	cpu.interrupt = take_register_away;
	ck_assert(!read_page());
	ck_assert_uint_eq(cpu.reads, 1);
}

static const struct {
	uint32_t mult;
	uint16_t shift;
	uint64_t written; /* the clock then, in nanoseconds */
	uint64_t clock, age;
	uint64_t cycles, mask;
} ages[] = {
	{ 1, 0, 500, 530, 30, 0, 0 },
	/* 4 GHz, and so long after the boot that clock times mult is past 64 bits. */
	{ 1 << 29, 31, BIT(58), BIT(60) + 4004, 1001, 0, 0 },
	/* 25 MHz. */
	{ 40 << 21, 21, 40 * BIT(50), BIT(50) + 3, 120, 0, 0 },
	/* A clock of 56 bits, before it wraps and after. */
	{ 16, 2, 4 * (BIT(56) - 10), BIT(56) - 3, 28, BIT(56) - 10, BIT(56) - 1 },
	{ 16, 2, 4 * (BIT(56) - 10), 5, 60, BIT(56) - 10, BIT(56) - 1 },
};

TEST_EACH(times_go_on_from_when_the_page_was_written, ages)
{
	begin();
	page.kernels.time_enabled = 9000;
	page.kernels.time_running = 7000;
	page.kernels.time_mult = ages[i].mult;
	page.kernels.time_shift = ages[i].shift;
	page.kernels.time_offset = -ages[i].written;
	page.kernels.cap_user_time_short = ages[i].mask != 0;
	page.kernels.time_cycles = ages[i].cycles;
	page.kernels.time_mask = ages[i].mask;
	cpu.clock = ages[i].clock;
	ck_assert(read_page());
	ck_assert_uint_eq(times.enabled, 9000 + ages[i].age);
	ck_assert_uint_eq(times.waiting, 2000);
}
