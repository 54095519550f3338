/* SPDX-License-Identifier: MIT */
/* Each record begins with this. */
#ifndef RECORD_HEADER_H
#define RECORD_HEADER_H

#include <stdint.h>

struct perf_event_header {
	uint32_t type;
	uint16_t misc, size;
};

#endif
