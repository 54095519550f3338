/* SPDX-License-Identifier: MIT */
/* A perf.data that is open for reading its samples. */
#ifndef RECORDING_H
#define RECORDING_H

#include "ordered_events.h"
#include "raw_record.h"
#include "sample_totals.h"

struct file_chunk {
	uint64_t position;
	uint64_t earliest; /* from there to the end of the file */
};

typedef VEC(struct file_chunk) file_chunk_list;

struct evc_recording {
	struct arena arena;
	struct perfdata_input in;
	struct perf_header header;
	struct decompressor *decompressor;
	struct raw_record last; /* that was read */
	bool retry_last;	/* Memory ran out while it was processed. */
	struct ordered_events queue;
	uint64_t flush_limit, next_flush;
	file_chunk_list prescan;
	size_t chunk;
	bool has_rounds, has_samples, ended, cut_short, warned;
	int failure;
	uint64_t last_delivered, unordered, unknown_ids;
	struct sample_totals totals;
	struct auxtrace aux;
	bool has_found_pieces;
	struct evc_record record;
};

/* A pipe describes its events in records, so this queues those up to its first sample. */
void recording_read_pipe_header(struct evc_recording *r);

/* These two scan the rest of the file, and leave the reader where it is. */
void recording_find_pieces(struct evc_recording *r);
void recording_prescan(struct evc_recording *r);

#endif
