/* SPDX-License-Identifier: MIT */
/* Opening an event, and asking for less if the kernel refuses it. */
#ifndef FALLBACK_H
#define FALLBACK_H

#include "kernel.h"

struct evc_target;

struct fallbacks {
	bool keeps_kernel; /* it must not fall back to :u */
	/* If `pmu` is given, a generic event may become that PMU's own. */
	struct evc_target *target;
	const char *pmu;

	bool dropped_kernel; /* on return: it fell back to :u */
};

/*
 * As kernel_open(), but tries in turn user space alone, the PMU's own code, exclude_guest and less
 * precision. It leaves in `attr` what gave the result. If `fallbacks` is NULL, it tries only once.
 */
int open_with_fallbacks(struct evc_attr *attr, const struct pid_cpu *pid_cpu, int leader,
			struct fallbacks *fallbacks);

#endif
