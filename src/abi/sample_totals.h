/* SPDX-License-Identifier: MIT */
/* The totals of a recording's samples, and of what was lost. */
#ifndef TOTALS_H
#define TOTALS_H

#include "header.h"

struct losses {
	uint64_t samples, changes;
};

struct ledger {
	struct losses in_rings, in_summary;
	uint64_t in_hardware;
	struct evc_sample_totals totals;
};

void ledger_add_loss(struct ledger *ledger, const struct header *header,
		     const struct evc_record *record);

static inline void ledger_add(struct ledger *ledger, const struct header *header,
			      const struct evc_record *record)
{
	ledger->totals.samples += record->type == EVC_RECORD_SAMPLE;
	ledger->totals.throttled += record->type == EVC_RECORD_THROTTLE;
	if (record->lost)
		ledger_add_loss(ledger, header, record);
}

#endif
