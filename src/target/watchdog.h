/* SPDX-License-Identifier: MIT */
/* Whether the NMI watchdog occupies a counter. */
#ifndef WATCHDOG_H
#define WATCHDOG_H

#include "target.h"

enum watchdog {
	WATCHDOG_HOLDS_NONE,
	WATCHDOG_HOLDS_ONE, /* a pinned `cycles` on each CPU */
	WATCHDOG_NOT_RECORDED,
};

#define BOOT_OPTIONS "/proc/cmdline"

/* The boot option that gives the watchdog a counter; "" if none does, NULL if that is not told. */
const char *target_watchdog_option(struct evc_target *target);

enum watchdog target_watchdog(struct evc_target *target);

#endif
