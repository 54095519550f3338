/* SPDX-License-Identifier: MIT */
/* The values of <linux/perf_event.h> that evc uses, as a system's copy may be too old. */
#ifndef CONSTANTS_H
#define CONSTANTS_H

#define PERF_TYPE_HARDWARE 0
#define PERF_TYPE_SOFTWARE 1
#define PERF_TYPE_TRACEPOINT 2
#define PERF_TYPE_HW_CACHE 3
#define PERF_TYPE_RAW 4
#define PERF_TYPE_BREAKPOINT 5
#define PERF_TYPE_MAX 6 /* PMUs get dynamic types from here on */

/* On hybrid CPUs, a generic event names its PMU in the upper half of config. */
#define PERF_PMU_TYPE_SHIFT 32

#define PERF_COUNT_SW_CPU_CLOCK 0
#define PERF_COUNT_SW_TASK_CLOCK 1
#define PERF_COUNT_SW_CONTEXT_SWITCHES 3
#define PERF_COUNT_SW_CPU_MIGRATIONS 4
#define PERF_COUNT_SW_DUMMY 9
#define PERF_COUNT_SW_CGROUP_SWITCHES 11

#define HW_BREAKPOINT_R 1
#define HW_BREAKPOINT_W 2
#define HW_BREAKPOINT_X 4

#define PERF_SAMPLE_IP (1 << 0)
#define PERF_SAMPLE_TID (1 << 1)
#define PERF_SAMPLE_TIME (1 << 2)
#define PERF_SAMPLE_ADDR (1 << 3)
#define PERF_SAMPLE_READ (1 << 4)
#define PERF_SAMPLE_CALLCHAIN (1 << 5)
#define PERF_SAMPLE_ID (1 << 6)
#define PERF_SAMPLE_CPU (1 << 7)
#define PERF_SAMPLE_PERIOD (1 << 8)
#define PERF_SAMPLE_STREAM_ID (1 << 9)
#define PERF_SAMPLE_RAW (1 << 10)
#define PERF_SAMPLE_BRANCH_STACK (1 << 11)
#define PERF_SAMPLE_REGS_USER (1 << 12)
#define PERF_SAMPLE_STACK_USER (1 << 13)
#define PERF_SAMPLE_WEIGHT (1 << 14)
#define PERF_SAMPLE_DATA_SRC (1 << 15)
#define PERF_SAMPLE_IDENTIFIER (1 << 16)
#define PERF_SAMPLE_TRANSACTION (1 << 17)
#define PERF_SAMPLE_REGS_INTR (1 << 18)
#define PERF_SAMPLE_PHYS_ADDR (1 << 19)
#define PERF_SAMPLE_AUX (1 << 20)
#define PERF_SAMPLE_CGROUP (1 << 21)
#define PERF_SAMPLE_DATA_PAGE_SIZE (1 << 22)
#define PERF_SAMPLE_CODE_PAGE_SIZE (1 << 23)
#define PERF_SAMPLE_WEIGHT_STRUCT (1 << 24)

#define SAMPLE_KNOWN_FIELDS (PERF_SAMPLE_WEIGHT_STRUCT * 2 - 1)

#define PERF_RECORD_AUX 11
#define PERF_RECORD_ITRACE_START 12
#define PERF_RECORD_SWITCH 14
#define PERF_RECORD_SWITCH_CPU_WIDE 15

#define PERF_AUX_FLAG_TRUNCATED (1 << 0)
#define PERF_AUX_FLAG_PARTIAL (1 << 2)
#define PERF_AUX_FLAG_COLLISION (1 << 3)

/* A record's misc: what the CPU was running, and bits whose meaning depends on the type. */
#define PERF_RECORD_MISC_KERNEL (1 << 0)
#define PERF_RECORD_MISC_USER (2 << 0)
#define PERF_RECORD_MISC_CPUMODE_MASK (7 << 0)
#define PERF_RECORD_MISC_MMAP_DATA (1 << 13)
#define PERF_RECORD_MISC_COMM_EXEC (1 << 13)
#define PERF_RECORD_MISC_FORK_EXEC (1 << 13) /* The task is older than the recording. */
#define PERF_RECORD_MISC_SWITCH_OUT (1 << 13)
#define PERF_RECORD_MISC_MMAP_BUILD_ID (1 << 14)
#define PERF_RECORD_MISC_LOST_SAMPLES_BPF (1 << 15) /* The user's filter dropped them. */

#define PERF_FORMAT_TOTAL_TIME_ENABLED (1 << 0)
#define PERF_FORMAT_TOTAL_TIME_RUNNING (1 << 1)
#define PERF_FORMAT_ID (1 << 2)
#define PERF_FORMAT_GROUP (1 << 3)
#define PERF_FORMAT_LOST (1 << 4)

#define PERF_SAMPLE_BRANCH_USER (1 << 0)
#define PERF_SAMPLE_BRANCH_PLM_ALL 7
#define PERF_SAMPLE_BRANCH_ANY (1 << 3)
#define PERF_SAMPLE_BRANCH_CALL_STACK (1 << 11)
#define PERF_SAMPLE_BRANCH_NO_FLAGS (1 << 14)
#define PERF_SAMPLE_BRANCH_NO_CYCLES (1 << 15)
#define PERF_SAMPLE_BRANCH_HW_INDEX (1 << 17)
#define PERF_SAMPLE_BRANCH_COUNTERS (1 << 19)

#endif
