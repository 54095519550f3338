// SPDX-License-Identifier: MIT
/*
 * usage: bare COMMAND...
 * The least that counts a command's task-clock and page faults: the benchmark's floor, and the
 * live tests' way to learn whether this user may count at all.
 */
#include <err.h>
#include <inttypes.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static int open_counter(uint64_t config)
{
	struct perf_event_attr attr = {
		.type = PERF_TYPE_SOFTWARE,
		.size = sizeof(attr),
		.config = config,
		.disabled = 1,
		.inherit = 1,
		.enable_on_exec = 1,
		.exclude_kernel = 1,
	};
	int fd = (int)syscall(SYS_perf_event_open, &attr, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);

	if (fd < 0)
		err(1, "perf_event_open");
	return fd;
}

static uint64_t read_counter(int fd)
{
	uint64_t count;

	if (read(fd, &count, sizeof(count)) != sizeof(count))
		err(1, "read");
	return count;
}

int main(int argc, char **argv)
{
	int clock = open_counter(PERF_COUNT_SW_TASK_CLOCK);
	int faults = open_counter(PERF_COUNT_SW_PAGE_FAULTS);
	int status;
	pid_t child;

	if (argc < 2)
		errx(2, "name a command");
	child = fork();
	if (child == 0) {
		execvp(argv[1], argv + 1);
		err(127, "%s", argv[1]);
	}
	if (child < 0 || waitpid(child, &status, 0) < 0)
		err(1, "cannot run %s", argv[1]);
	fprintf(stderr, "%" PRIu64 " task-clock\n%" PRIu64 " page-faults\n", read_counter(clock),
		read_counter(faults));
	return status != 0;
}
