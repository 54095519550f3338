/* SPDX-License-Identifier: MIT */
/* Skips the suite that includes it, unless this user can count. */
#ifndef CAN_COUNT_H
#define CAN_COUNT_H

#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The probe is not evc, so that no fault of evc's can pass for a reason to skip. */
__attribute__((constructor)) static void skip_unless_counting(void)
{
	struct perf_event_attr attr = { .type = PERF_TYPE_SOFTWARE, .exclude_kernel = 1 };
	long fd = syscall(SYS_perf_event_open, &attr, 0, -1, -1, 0);

	if (fd < 0) {
		printf("SKIP: this user cannot count: %m\n");
		exit(77);
	}
	close((int)fd);
}

#endif
