// SPDX-License-Identifier: MIT
#include "bench.h"

#include <err.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

double now_ms(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Not posix_spawn(): a child that shares our memory until its exec inherits our peak. */
static struct rusage run_into(char *const *argv, int out)
{
	struct rusage usage;
	pid_t child = fork();
	int status;

	if (child == 0) {
		int null = open("/dev/null", O_WRONLY | O_CLOEXEC);

		if (null >= 0 && dup2(out < 0 ? null : out, STDOUT_FILENO) >= 0 &&
		    dup2(null, STDERR_FILENO) >= 0)
			execvp(argv[0], argv);
		_exit(127);
	}
	if (child < 0 || wait4(child, &status, 0, &usage) < 0)
		err(1, "cannot run %s", argv[0]);
	if (status)
		errx(1, "%s failed, so there is nothing to measure", argv[0]);
	return usage;
}

static struct rusage run(char *const *argv)
{
	return run_into(argv, -1);
}

double command_ms(const void *argv)
{
	double began = now_ms();

	run(argv);
	return now_ms() - began;
}

static double ms_of(struct timeval time)
{
	return (double)time.tv_sec * 1e3 + (double)time.tv_usec / 1e3;
}

double command_cpu_ms(const void *argv)
{
	struct rusage usage = run(argv);

	return ms_of(usage.ru_utime) + ms_of(usage.ru_stime);
}

double command_mib(const void *argv)
{
	return (double)run(argv).ru_maxrss / 1024;
}

double command_says(const void *argv)
{
	char answer[64] = "";
	int ends[2];

	if (pipe2(ends, O_CLOEXEC))
		err(1, "pipe");
	run_into(argv, ends[1]);
	close(ends[1]);
	if (read(ends[0], answer, sizeof(answer) - 1) <= 0)
		errx(1, "%s printed nothing", *(const char *const *)argv);
	close(ends[0]);
	return strtod(answer, NULL);
}
