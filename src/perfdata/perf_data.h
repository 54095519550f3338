/* SPDX-License-Identifier: MIT */
/* The numbers of the perf.data format. */
#ifndef PERF_DATA_H
#define PERF_DATA_H

#include "record.h"

#define MAGIC UINT64_C(0x32454c4946524550) /* "PERFILE2" in little-endian order */
#define OUR_WRITER "evc "		   /* before the version, where perf has its own */
#define PIPE_HEADER_BYTES 16
#define FEATURELESS_HEADER_BYTES 72
#define FILE_HEADER_BYTES 104

struct section {
	uint64_t offset, size;
};

enum {
	RECORD_ATTR = 64,
	RECORD_TRACING_DATA = 66,
	RECORD_FINISHED_ROUND = 68,
	RECORD_AUXTRACE = 71,
	RECORD_EVENT_UPDATE = 78,
	RECORD_FEATURE = 80,
	RECORD_COMPRESSED = 81,
	RECORD_COMPRESSED2 = 83,
};

/* The optional parts of the header, which a file has behind its records. */
enum feature {
	FEATURE_HOST = 3,
	FEATURE_KERNEL = 4,
	FEATURE_WRITER = 5,
	FEATURE_MACHINE = 6,
	FEATURE_CPU_COUNT = 7,
	FEATURE_CPU_NAME = 8,
	FEATURE_CPU_ID = 9,
	FEATURE_COMMAND = 11,
	FEATURE_EVENTS = 12,
	FEATURE_PMUS = 16,
	FEATURE_GROUPS = 17,
	FEATURE_FOLDER = 24,
	FEATURES_KNOWN
};

#endif
