/* SPDX-License-Identifier: MIT */
/* The parts of a perf.data that no kernel gives, in the host's byte order. */
#ifndef COMPOSE_H
#define COMPOSE_H

#include "perf_data.h"
#include "text.h"

#include <evc/sample.h>

struct perf_file_header {
	uint64_t magic, size, event_bytes;
	struct perf_file_section events, data, unused;
	uint64_t features[4];
};

/* All of the file but its records. */
struct file_metadata {
	struct perf_file_header header; /* with no size of data, which marks a file as unfinished */
	struct text events;		/* from the header to the records */
	struct text features[FEATURES_KNOWN];
};

typedef VEC(const struct evc_source *) source_list;

void put32(struct text *out, uint32_t value);
void put64(struct text *out, uint64_t value);
void put_attr(struct text *out, const struct evc_attr *attr, size_t size);
void put_ids(struct text *out, const struct evc_source *source);

/* The job has entered the target. compose_metadata() does that by itself. */
void compose_sources(struct file_metadata *metadata, struct arena *arena, struct evc_target *target,
		     const source_list *sources, char *const *argv);
void compose_metadata(struct file_metadata *metadata, struct arena *arena,
		      struct evc_target *target, const struct evc_sampler *sampler,
		      char *const *argv);

/* Appends the table of features and then their sections. The table is at `offset` in the file. */
void compose_features(struct text *out, const struct file_metadata *metadata, uint64_t offset);

#endif
