// SPDX-License-Identifier: MIT
/* Why transactions aborted, in all and for a row of code, in both formats. */
#include "mem.h"

#include <inttypes.h>

static const struct {
	uint32_t flag;
	const char *key;
} flag_keys[] = {
	{ EVC_ABORT_TRANSACTION, "transaction" },
	{ EVC_ABORT_ELISION, "elision" },
	{ EVC_ABORT_CONFLICT, "conflict" },
	{ EVC_ABORT_CAPACITY_READ, "capacity_read" },
	{ EVC_ABORT_CAPACITY_WRITE, "capacity_write" },
	{ EVC_ABORT_SYNC, "sync" },
	{ EVC_ABORT_ASYNC, "async" },
	{ EVC_ABORT_RETRY, "retry" },
};

void print_aborts(const struct mem_report *report)
{
	const struct evc_abort *row = evc_profile_aborts(report->profile, NULL);
	FILE *out = report->out;

	if (row)
		fprintf(out, "\nAborts\n%10s %7s %7s %7s  reason\n", "samples",
			share_heading(report), "aborts", "cycles");
	for (; row; row = row->next) {
		print_sums(report, row->samples, row->period, row->scaled_weight);
		fprintf(out, " %6.1f%%",
			100 * (double)row->period / (double)report->totals->period);
		if (row->scaled_weight)
			fprintf(out, " %7.0f", (double)row->scaled_weight / (double)row->period);
		else
			fprintf(out, " %7s", "-");
		fprintf(out, "  %s\n", row->reason);
	}
}

void print_code_aborts(const struct mem_report *report, const struct evc_hotspot *code)
{
	for (const struct evc_abort *row = evc_profile_aborts(report->profile, code); row;
	     row = row->next) {
		print_sums(report, row->samples, row->period, row->scaled_weight);
		fprintf(report->out, "    %s\n", row->reason);
	}
}

static void json_abort(struct json *json, const struct evc_abort *row)
{
	json_begin_object(json, NULL);
	json_text(json, "reason", row->reason);
	json_begin_array(json, "flags");
	for (size_t i = 0; i < ARRAY_SIZE(flag_keys); i++)
		if (row->flags & flag_keys[i].flag)
			json_text(json, NULL, flag_keys[i].key);
	json_end_array(json);
	if (row->code)
		json_whole(json, "abort_code", row->code);
	json_whole(json, "samples", row->samples);
	json_whole(json, "weight", row->weight);
	json_whole(json, "period", row->period);
	json_whole(json, "scaled_weight", row->scaled_weight);
	json_end_object(json);
}

void json_aborts(struct json *json, const struct mem_report *report, const struct evc_hotspot *code)
{
	const struct evc_abort *row = evc_profile_aborts(report->profile, code);

	if (!row)
		return;
	json_begin_array(json, "aborts");
	for (; row; row = row->next)
		json_abort(json, row);
	json_end_array(json);
}
