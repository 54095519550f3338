/* SPDX-License-Identifier: MIT */
/* --table: the elapsed time of each run of -r. */
#ifndef STAT_RUN_TIMES_H
#define STAT_RUN_TIMES_H

#include "stat.h"

extern bool shows_run_times;

void run_times_add(uint64_t nanoseconds);

/* Prints what goes above the line of the mean time, with so many decimals; or else nothing. */
void run_times_print(FILE *out, const struct report *report, int decimals);

#endif
