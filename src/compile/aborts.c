// SPDX-License-Identifier: MIT
#include "aborts.h"
#include "pmu.h"
#include "text.h"
#include "transaction.h"

/* With less, a sample has the address of the abort handler and not of what aborted. */
#define EXACT_IP 2

/* PEBS leaves these undefined for an event that is no load or store. */
#define DATA_FIELDS (PERF_SAMPLE_ADDR | PERF_SAMPLE_PHYS_ADDR | PERF_SAMPLE_DATA_SRC)

/* Intel's event codes. They mean other things on a CPU without TSX. */
enum {
	TX_MEM = 0x54,
	TX_EXEC = 0x5d,
	HLE_RETIRED = 0xc8,
	RTM_RETIRED = 0xc9,
};

#define UMASK_ABORTED 0x04

static bool is_tsx_event(struct pmu *pmu, const struct evc_attr *attr)
{
	uint8_t code = attr_get(attr, ATTR_CONFIG);
	struct alias alias;

	return attr_get(attr, ATTR_TYPE) == pmu->type &&
	       (code == TX_MEM || code == TX_EXEC || code == HLE_RETIRED || code == RTM_RETIRED) &&
	       (pmu_find_alias(pmu, "tx-abort", &alias) ||
		pmu_find_alias(pmu, "rtm_retired.aborted", &alias));
}

/* From Ice Lake on, PEBS takes every event. Before, the kernel opens any, and some stay silent. */
static bool pebs_is_promised(struct pmu *pmu, const struct evc_attr *attr)
{
	uint16_t config = attr_get(attr, ATTR_CONFIG);

	return config == (UMASK_ABORTED << 8 | RTM_RETIRED) ||
	       config == (UMASK_ABORTED << 8 | HLE_RETIRED) ||
	       !text_matches("haswell broadwell skylake", pmu_file(pmu, "caps/pmu_name") ?: "");
}

static void ask_pebs(struct pmu *pmu, struct evc_event *event)
{
	struct job *job = target_job(pmu->target);
	struct evc_attr *attr = arena_copy(&job->result, event->attr, sizeof(*attr));
	uint64_t fields = attr_get(attr, ATTR_SAMPLE_TYPE), most = EXACT_IP;

	if (!transaction_parts(pmu->target, 0).count)
		job_warn(job, EVC_CODE_UNAVAILABLE, event->span,
			 "TSX is off on this CPU, so expect no samples");
	if (is_number(pmu_file(pmu, "caps/max_precise"), &most) && !most) {
		job_warn(job, EVC_CODE_NO_DETAIL, event->span,
			 "the samples will have no abort reasons: %s has no PEBS, as is usual in a "
			 "virtual machine\ncount tx-conflict and tx-capacity for totals by reason",
			 pmu->name);
		return;
	}
	if (!pebs_is_promised(pmu, attr))
		job_warn(job, EVC_CODE_SUSPICIOUS, event->span,
			 "this CPU's PEBS may give no samples of this event\n"
			 "tx-abort and el-abort sample aborts of every reason");
	attr_set(attr, ATTR_SAMPLE_TYPE,
		 (fields & ~(uint64_t)DATA_FIELDS) | PERF_SAMPLE_TRANSACTION | PERF_SAMPLE_WEIGHT);
	if (!attr_get(attr, ATTR_PRECISE_IP))
		attr_set(attr, ATTR_PRECISE_IP, MIN(most, EXACT_IP));
	event->attr = attr;
}

void ask_for_abort_reasons(struct evc_target *target, struct evc_plan *plan)
{
	struct pmu *pmu = NULL;

	if (!target_transactions(target, &pmu))
		return;
	for (size_t i = 0; i < plan->event_count; i++) {
		struct evc_event *event = plan->events[i];

		if (event->output == EVC_NONE || !equal(event->pmu ?: "", pmu->name))
			continue;
		if (is_tsx_event(pmu, event->attr))
			ask_pebs(pmu, event);
		else if (text_matches("tx-* transaction-*", plan->outputs[event->output]->name))
			job_warn(target_job(target), EVC_CODE_NO_DETAIL, event->span,
				 "the samples will have no abort reasons: Linux has those from "
				 "Intel's PEBS alone");
	}
}
