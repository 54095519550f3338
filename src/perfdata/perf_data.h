/* SPDX-License-Identifier: MIT */
/* The numbers of the perf.data format. */
#ifndef PERF_DATA_H
#define PERF_DATA_H

#include "record.h"

#include <evc/count.h>

#define MAGIC UINT64_C(0x32454c4946524550) /* "PERFILE2" in little-endian order */
#define OUR_WRITER "evc "		   /* before the version, where perf has its own */
#define PIPE_HEADER_BYTES 16
#define FEATURELESS_HEADER_BYTES 72
#define FILE_HEADER_BYTES 104

struct perf_file_section {
	uint64_t offset, size;
};

enum {
	PERF_RECORD_HEADER_ATTR = 64,
	PERF_RECORD_HEADER_TRACING_DATA = 66,
	PERF_RECORD_FINISHED_ROUND = 68,
	PERF_RECORD_AUXTRACE = 71,
	PERF_RECORD_THREAD_MAP = 73,
	PERF_RECORD_CPU_MAP = 74,
	PERF_RECORD_STAT_CONFIG = 75,
	PERF_RECORD_STAT = 76,
	PERF_RECORD_STAT_ROUND = 77,
	PERF_RECORD_EVENT_UPDATE = 78,
	PERF_RECORD_HEADER_FEATURE = 80,
	PERF_RECORD_COMPRESSED = 81,
	PERF_RECORD_COMPRESSED2 = 83,
};

enum {
	UPDATE_UNIT,
	UPDATE_SCALE,
	UPDATE_NAME
};

enum {
	STAT_TERM_AGGREGATION,
	STAT_TERM_INTERVAL,
	STAT_TERM_SCALE
};

/* By perf's number. The numbers above these differ between its versions. */
static const enum evc_aggregation stat_aggregations[] = { EVC_PER_CPU, EVC_ALL_IN_ONE,
							  EVC_PER_SOCKET, EVC_PER_DIE };

/* The optional parts of the header, which a file has behind its records. */
enum feature {
	HEADER_BUILD_ID = 2,
	HEADER_HOSTNAME = 3,
	HEADER_OSRELEASE = 4,
	HEADER_VERSION = 5,
	HEADER_ARCH = 6,
	HEADER_NRCPUS = 7,
	HEADER_CPUDESC = 8,
	HEADER_CPUID = 9,
	HEADER_CMDLINE = 11,
	HEADER_EVENT_DESC = 12,
	HEADER_CPU_TOPOLOGY = 13,
	HEADER_NUMA_TOPOLOGY = 14,
	HEADER_PMU_MAPPINGS = 16,
	HEADER_GROUP_DESC = 17,
	HEADER_STAT = 19,
	HEADER_DIR_FORMAT = 24,
	FEATURES_KNOWN
};

#endif
