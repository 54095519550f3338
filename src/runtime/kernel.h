/* SPDX-License-Identifier: MIT */
/* The system calls on a counter, but for close() and munmap(). A failure is a negative errno. */
#ifndef KERNEL_H
#define KERNEL_H

#include "attr.h"

#include <sys/types.h>

#define PERF_FLAG_PID_CGROUP 4UL
#define PERF_FLAG_FD_CLOEXEC 8UL

#define ANY (-1)
#define CALLING_THREAD 0
#define NO_LEADER (-1)

/* Where a counter counts: a task on any CPU, any task on a CPU, or a task on a CPU. */
struct pid_cpu {
	pid_t task;
	int cpu;
	bool in_cgroup; /* then only the tasks of `cgroup` count, which is an open folder */
	int cgroup;
	bool for_other_cpu; /* an uncore's CPU is not measured, but stands for one that is */
	int other_cpu;
};

#define READ_FORMAT \
	(PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING)

struct reading {
	uint64_t count, enabled, running;
	uint64_t values[];
};

static inline size_t reading_size(size_t count)
{
	return sizeof(struct reading) + count * sizeof(uint64_t);
}

/* Returns a descriptor. */
int kernel_open(const struct evc_attr *attr, const struct pid_cpu *pid_cpu, int leader);

/* Tells whether the event would open alone, and leaves nothing open. */
int kernel_probe(const struct evc_attr *attr, const struct pid_cpu *pid_cpu);

/* Whether the system call gets as far as the kernel's own checks, which seccomp can prevent. */
bool kernel_is_reachable(void);

int kernel_filter(int fd, const char *filter);
int kernel_enable(int leader, bool on);

/* Sends the records of `fd` to the ring of `owner`. */
int kernel_set_output(int owner, int fd);

/* The id that the event's records carry. */
int kernel_id(int fd, uint64_t *id);

/* Maps the first page and the ring that follows it, or an AUX buffer, for munmap() to free. */
int kernel_map_ring(int fd, size_t offset, size_t size, void **memory);

/* The event's perf_event_mmap_page, for munmap() to free; or NULL. */
const void *kernel_map(int fd);

/* Returns the bytes read, which are none if a pinned group has lost its counters. */
ssize_t kernel_read(int leader, struct reading *reading, size_t count);

#endif
