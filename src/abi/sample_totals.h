/* SPDX-License-Identifier: MIT */
/* Counts the samples among a sampler's or a recording's records, and those that were lost. */
#ifndef SAMPLE_TOTALS_H
#define SAMPLE_TOTALS_H

#include "record.h"

#include <evc/sample.h>

struct lost_counts {
	uint64_t samples;
	uint64_t side_band; /* records of tasks and mappings */
};

struct sample_totals {
	struct evc_sample_totals view;
	bool from_our_sampler; /* The owner sets this. */
	struct lost_counts in_rings, in_summary;
	uint64_t lost_in_hardware;
};

void sample_totals_add_lost(struct sample_totals *totals, const struct evc_attr *attr,
			    const struct evc_record *record);

/* `attr` is that of the record's event. */
static inline void sample_totals_add(struct sample_totals *totals, const struct evc_attr *attr,
				     const struct evc_record *record)
{
	totals->view.samples += record->type == EVC_RECORD_SAMPLE;
	totals->view.throttled += record->type == EVC_RECORD_THROTTLE;
	if (record->lost)
		sample_totals_add_lost(totals, attr, record);
}

#endif
