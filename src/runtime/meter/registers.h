/* SPDX-License-Identifier: MIT */
/*
 * The instructions that read this CPU's counters and clock. A fence comes before each counter, or
 * the CPU could read it while the region's last instructions are still on their way.
 */
#ifndef REGISTERS_H
#define REGISTERS_H

#include "page.h"

#if defined(__x86_64__)

#define HOST_HAS_REGISTERS true
#define HOST_IS_X86 true

ALWAYS_INLINE bool host_counter(uint32_t number, uint64_t *value)
{
	uint32_t low, high;

	__asm__ volatile("lfence; rdpmc" : "=a"(low), "=d"(high) : "c"(number));
	*value = (uint64_t)high << 32 | low;
	return true;
}

ALWAYS_INLINE uint64_t host_clock(void)
{
	uint32_t low, high;

	__asm__ volatile("rdtsc" : "=a"(low), "=d"(high));
	return (uint64_t)high << 32 | low;
}

#elif defined(__aarch64__)

#define HOST_HAS_REGISTERS true
#define HOST_IS_X86 false

/* A register's name is part of the instruction. */
#define READ(number, name)                                             \
	case number:                                                   \
		__asm__ volatile("isb; mrs %0, " name : "=r"(*value)); \
		return true;
#define COUNTER(n) READ(n, "pmevcntr" #n "_el0")

ALWAYS_INLINE bool host_counter(uint32_t number, uint64_t *value)
{
	/* clang-format off */
	switch (number) {
	COUNTER(0)  COUNTER(1)  COUNTER(2)  COUNTER(3)  COUNTER(4)  COUNTER(5)  COUNTER(6)
	COUNTER(7)  COUNTER(8)  COUNTER(9)  COUNTER(10) COUNTER(11) COUNTER(12) COUNTER(13)
	COUNTER(14) COUNTER(15) COUNTER(16) COUNTER(17) COUNTER(18) COUNTER(19) COUNTER(20)
	COUNTER(21) COUNTER(22) COUNTER(23) COUNTER(24) COUNTER(25) COUNTER(26) COUNTER(27)
	COUNTER(28) COUNTER(29) COUNTER(30)
	READ(31, "pmccntr_el0")
	default:
		return false;
	}
	/* clang-format on */
}

#undef COUNTER
#undef READ

ALWAYS_INLINE uint64_t host_clock(void)
{
	uint64_t cycles;

	__asm__ volatile("mrs %0, cntvct_el0" : "=r"(cycles));
	return cycles;
}

#else

#define HOST_HAS_REGISTERS false
#define HOST_IS_X86 false

ALWAYS_INLINE bool host_counter(__attribute__((unused)) uint32_t number, uint64_t *value)
{
	*value = 0;
	return false;
}

ALWAYS_INLINE uint64_t host_clock(void)
{
	return 0;
}

#endif

#define HOST_REGISTERS ((struct registers){ host_counter, host_clock })

#endif
