/* SPDX-License-Identifier: MIT */
/* The values of the kernel's ABI that evc uses. They are ours, as system headers lag behind. */
#ifndef CONSTANTS_H
#define CONSTANTS_H

enum {
	TYPE_HARDWARE,
	TYPE_SOFTWARE,
	TYPE_TRACEPOINT,
	TYPE_HW_CACHE,
	TYPE_RAW,
	TYPE_BREAKPOINT,
	FIRST_DYNAMIC_TYPE
};

/* On hybrid CPUs, a generic event names its PMU in the upper half of config. */
#define PMU_TYPE_SHIFT 32

enum {
	SW_CPU_CLOCK = 0,
	SW_TASK_CLOCK = 1,
	SW_CONTEXT_SWITCHES = 3,
	SW_CPU_MIGRATIONS = 4,
	SW_DUMMY = 9,
	SW_CGROUP_SWITCHES = 11,
};

enum {
	BP_READ = 1,
	BP_WRITE = 2,
	BP_EXECUTE = 4,
};

enum {
	SAMPLE_IP = 1 << 0,
	SAMPLE_TID = 1 << 1,
	SAMPLE_TIME = 1 << 2,
	SAMPLE_ADDR = 1 << 3,
	SAMPLE_READ = 1 << 4,
	SAMPLE_CALLCHAIN = 1 << 5,
	SAMPLE_ID = 1 << 6,
	SAMPLE_CPU = 1 << 7,
	SAMPLE_PERIOD = 1 << 8,
	SAMPLE_STREAM_ID = 1 << 9,
	SAMPLE_RAW = 1 << 10,
	SAMPLE_BRANCH_STACK = 1 << 11,
	SAMPLE_REGS_USER = 1 << 12,
	SAMPLE_STACK_USER = 1 << 13,
	SAMPLE_WEIGHT = 1 << 14,
	SAMPLE_DATA_SRC = 1 << 15,
	SAMPLE_IDENTIFIER = 1 << 16,
	SAMPLE_TRANSACTION = 1 << 17,
	SAMPLE_REGS_INTR = 1 << 18,
	SAMPLE_PHYS_ADDR = 1 << 19,
	SAMPLE_AUX = 1 << 20,
	SAMPLE_CGROUP = 1 << 21,
	SAMPLE_DATA_PAGE_SIZE = 1 << 22,
	SAMPLE_CODE_PAGE_SIZE = 1 << 23,
	SAMPLE_WEIGHT_STRUCT = 1 << 24,
};

#define SAMPLE_KNOWN_FIELDS (SAMPLE_WEIGHT_STRUCT * 2 - 1)

/* A record's misc: what the CPU was running, and bits whose meaning depends on the type. */
enum {
	MISC_KERNEL = 1,
	MISC_USER = 2,
	MISC_MODE_MASK = 7,
	MISC_MMAP_DATA = 1 << 13,
	MISC_EXEC = 1 << 13, /* on a fork: the task was there before the recording */
	MISC_BUILD_ID = 1 << 14,
	MISC_FILTERED = 1 << 15, /* of lost samples: the user's filter dropped them */
};

enum {
	FORMAT_TIME_ENABLED = 1 << 0,
	FORMAT_TIME_RUNNING = 1 << 1,
	FORMAT_ID = 1 << 2,
	FORMAT_GROUP = 1 << 3,
	FORMAT_LOST = 1 << 4,
};

enum {
	BRANCH_USER = 1 << 0,
	BRANCH_PRIVILEGES = 7,
	BRANCH_ANY = 1 << 3,
	BRANCH_CALL_STACK = 1 << 11,
	BRANCH_NO_FLAGS = 1 << 14,
	BRANCH_NO_CYCLES = 1 << 15,
	BRANCH_HW_INDEX = 1 << 17,
	BRANCH_COUNTERS = 1 << 19,
};

#endif
