/* SPDX-License-Identifier: MIT */
/* --require-counts: a measurement fails unless all that was asked for was wholly counted. */
#ifndef STAT_REQUIRED_H
#define STAT_REQUIRED_H

#include "stat.h"

extern bool requires_counts;

/* Remembers the first fault of each event and metric. It is for every run and interval. */
void required_check(const struct report *report);

/* Says what they were, and exits, if there were any. */
void required_enforce(void);

#endif
