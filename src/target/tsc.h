/* SPDX-License-Identifier: MIT */
/* The frequency of x86's time stamp counter. */
#ifndef TSC_H
#define TSC_H

#include "target.h"

/* A snapshot keeps the frequency here. Some kernels have this file too, but mainline does not. */
#define TSC_FILE CPU_DIR "/cpu0/tsc_freq_khz"

/* 0 if the target does not tell. The first call may take 2 ms to measure it. */
uint64_t target_tsc_khz(struct evc_target *target);

#endif
