/* SPDX-License-Identifier: MIT */
/* What a recording says of its events and its machine. */
#ifndef HEADER_H
#define HEADER_H

#include "input.h"
#include "map.h"

#include <evc/recording.h>

struct recorded_event {
	struct evc_source source;
	struct evc_attr attr;
	struct evc_bytes attr_bytes;
	struct word_offsets time;
	uint32_t index;
};

struct perf_header {
	struct perfdata_input *in;
	bool piped;
	bool has_counts;     /* perf stat record wrote it */
	bool in_folder;	     /* other files may hold its records */
	bool unfinished;     /* its writer never said where the records end */
	bool lacks_features; /* the file ends before they do */
	VEC(struct recorded_event *) events;
	struct map events_by_id;
	struct word_offsets id;
	struct cursor features[FEATURES_KNOWN];
	struct cursor simpleperf_info;
	struct map build_ids;
	struct evc_origin origin;
	const char *writer; /* or NULL */
};

/* Leaves the input at the first record, and ends it at the last. */
void header_read(struct perf_header *header, struct perfdata_input *in);

/* The pipe format has its header in records. This ignores records of other types. */
void header_take_record(struct perf_header *header, uint32_t type, struct cursor body);

/* Fills in the origin, and the events' names, groups and PMUs, from the features read so far. */
void header_describe(struct perf_header *header);

static inline struct recorded_event *header_event_with(const struct perf_header *header,
						       uint64_t id)
{
	return map_find(&header->events_by_id, &id, sizeof(id));
}

#endif
