/* SPDX-License-Identifier: MIT */
/* The kernel's struct perf_event_header, with which each record begins. */
#ifndef RECORD_HEADER_H
#define RECORD_HEADER_H

#include <stdint.h>

struct record_header {
	uint32_t type;
	uint16_t misc, size;
};

#endif
