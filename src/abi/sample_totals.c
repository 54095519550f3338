// SPDX-License-Identifier: MIT
#include "sample_totals.h"

/*
 * The kernel's PERF_RECORD_LOST covers all the events of a ring. With PERF_FORMAT_LOST each event
 * has a count of its own. Our sampler writes those counts instead of the kernel's records. perf
 * writes both, with the counts in a summary at the end, whose records have no time.
 */
void sample_totals_add_lost(struct sample_totals *totals, const struct evc_attr *attr,
			    const struct evc_record *record)
{
	bool in_summary = record->type == EVC_RECORD_LOST_SAMPLES && !record->time;
	bool is_per_event = attr_get(attr, ATTR_READ_FORMAT) & PERF_FORMAT_LOST &&
			    (in_summary || totals->from_our_sampler);
	bool is_dummy = attr_get(attr, ATTR_TYPE) == PERF_TYPE_SOFTWARE &&
			attr_get(attr, ATTR_CONFIG) == PERF_COUNT_SW_DUMMY;
	struct lost_counts *lost = in_summary ? &totals->in_summary : &totals->in_rings;

	if (record->misc & PERF_RECORD_MISC_LOST_SAMPLES_BPF)
		return;
	if (record->type == EVC_RECORD_LOST_SAMPLES && !in_summary)
		totals->lost_in_hardware += record->lost;
	else if (is_per_event && is_dummy)
		lost->side_band += record->lost;
	else
		lost->samples += record->lost;
	lost = totals->in_summary.samples || totals->in_summary.side_band ? &totals->in_summary
									  : &totals->in_rings;
	totals->view.lost = totals->lost_in_hardware + lost->samples;
	totals->view.lost_changes = lost->side_band;
}
