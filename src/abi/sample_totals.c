// SPDX-License-Identifier: MIT
#include "totals.h"

/*
 * The kernel's records of a loss lump a ring's events together. evc writes each event's own losses
 * in their place if the kernel counts those; perf repeats them at its end, in records with no time.
 */
void ledger_add_loss(struct ledger *ledger, const struct header *header,
		     const struct evc_record *record)
{
	const struct evc_attr *attr = &header->events.at[record->event]->attr;
	bool in_summary = record->type == EVC_RECORD_LOST_SAMPLES && !record->time;
	bool is_its_own = attr_get(attr, ATTR_READ_FORMAT) & PERF_FORMAT_LOST &&
			  (in_summary || after(header->writer ?: "", OUR_WRITER));
	bool takes_no_samples = attr_get(attr, ATTR_TYPE) == PERF_TYPE_SOFTWARE &&
				attr_get(attr, ATTR_CONFIG) == PERF_COUNT_SW_DUMMY;
	struct losses *losses = in_summary ? &ledger->in_summary : &ledger->in_rings;

	if (record->misc & PERF_RECORD_MISC_LOST_SAMPLES_BPF)
		return;
	if (record->type == EVC_RECORD_LOST_SAMPLES && !in_summary)
		ledger->in_hardware += record->lost;
	else if (is_its_own && takes_no_samples)
		losses->changes += record->lost;
	else
		losses->samples += record->lost;
	losses = ledger->in_summary.samples || ledger->in_summary.changes ? &ledger->in_summary
									  : &ledger->in_rings;
	ledger->totals.lost = ledger->in_hardware + losses->samples;
	ledger->totals.lost_changes = losses->changes;
}
