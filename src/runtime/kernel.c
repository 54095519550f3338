// SPDX-License-Identifier: MIT
#include "kernel.h"

#include <errno.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define PERF_EVENT_IOC_ENABLE _IO('$', 0)
#define PERF_EVENT_IOC_DISABLE _IO('$', 1)
#define PERF_EVENT_IOC_SET_OUTPUT _IO('$', 5)
#define PERF_EVENT_IOC_SET_FILTER _IOW('$', 6, char *)
#define PERF_EVENT_IOC_ID _IOR('$', 7, uint64_t *)

#define MOST_READS 1000

int kernel_open(const struct evc_attr *attr, const struct pid_cpu *pid_cpu, int leader)
{
	_Alignas(uint64_t) uint8_t bytes[ATTR_BYTES];
	struct evc_attr sized = *attr;
	long fd;

	/* An older kernel takes a longer attr, as long as the part that is new to it is zero. */
	attr_set(&sized, ATTR_SIZE, ATTR_BYTES);
	attr_store(&sized, is_big_endian(EVC_HOST_ORDER), bytes);
	fd = syscall(SYS_perf_event_open, bytes,
		     pid_cpu->in_cgroup ? pid_cpu->cgroup : pid_cpu->task, pid_cpu->cpu, leader,
		     PERF_FLAG_FD_CLOEXEC | (pid_cpu->in_cgroup ? PERF_FLAG_PID_CGROUP : 0));
	return fd < 0 ? -errno : (int)fd;
}

int kernel_probe(const struct evc_attr *attr, const struct pid_cpu *pid_cpu)
{
	int fd = kernel_open(attr, pid_cpu, NO_LEADER);

	if (fd < 0)
		return fd;
	close(fd);
	return 0;
}

/* The kernel looks at the flags before it asks who is calling. */
bool kernel_is_reachable(void)
{
	return syscall(SYS_perf_event_open, NULL, 0, ANY, NO_LEADER, ~0UL) < 0 && errno == EINVAL;
}

int kernel_filter(int fd, const char *filter)
{
	return ioctl(fd, PERF_EVENT_IOC_SET_FILTER, filter) ? -errno : 0;
}

int kernel_enable(int leader, bool on)
{
	return ioctl(leader, on ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0) ? -errno : 0;
}

int kernel_set_output(int owner, int fd)
{
	return ioctl(fd, PERF_EVENT_IOC_SET_OUTPUT, owner) ? -errno : 0;
}

int kernel_id(int fd, uint64_t *id)
{
	return ioctl(fd, PERF_EVENT_IOC_ID, id) ? -errno : 0;
}

/* Without PROT_WRITE the kernel would ignore the tail, and overwrite what is unread. */
int kernel_map_ring(int fd, size_t offset, size_t size, void **memory)
{
	*memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, (off_t)offset);
	return *memory == MAP_FAILED ? -errno : 0;
}

const void *kernel_map(int fd)
{
	const void *page = mmap(NULL, getpagesize(), PROT_READ, MAP_SHARED, fd, 0);

	return page == MAP_FAILED ? NULL : page;
}

ssize_t kernel_read(int leader, struct reading *reading, size_t count)
{
	for (int reads = 1;; reads++) {
		ssize_t size = read(leader, reading, reading_size(count));

		if (size >= 0)
			return size;
		/* An exiting child's copy of the group is half gone for a moment. */
		if (errno != ECHILD || reads == MOST_READS)
			return -errno;
		sched_yield();
	}
}
