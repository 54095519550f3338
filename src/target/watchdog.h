/* SPDX-License-Identifier: MIT */
#ifndef WATCHDOG_H
#define WATCHDOG_H

#include "target.h"

enum watchdog {
	WATCHDOG_HOLDS_NONE,
	WATCHDOG_HOLDS_ONE, /* a pinned `cycles` on each CPU */
	WATCHDOG_NOT_RECORDED,
};

enum watchdog target_watchdog(struct evc_target *target);

#endif
