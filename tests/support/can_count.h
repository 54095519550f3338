/* SPDX-License-Identifier: MIT */
/* Skips the suite that includes it, unless this user can count. */
#ifndef CAN_COUNT_H
#define CAN_COUNT_H

#include "kernel.h"

#include <stdio.h>
#include <stdlib.h>

__attribute__((constructor)) static void skip_unless_counting(void)
{
	struct evc_attr attr = { 0 };
	int error;

	attr_set(&attr, ATTR_TYPE, PERF_TYPE_SOFTWARE);
	attr_set(&attr, ATTR_EXCLUDE_KERNEL, 1);
	error = -kernel_probe(&attr, &(struct pid_cpu){ .task = CALLING_THREAD, .cpu = ANY });
	if (!error)
		return;
	printf("SKIP: this user cannot count: %s\n", strerror(error));
	exit(77);
}

#endif
