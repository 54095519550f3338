// SPDX-License-Identifier: MIT
/* The report as one JSON object. Addresses are strings, since they may not fit in a double. */
#include "mem.h"

#include <inttypes.h>

static const char *const table_keys[] = {
	[EVC_HOT_CODE] = "code",
	[EVC_HOT_MAPPINGS] = "mappings",
	[EVC_HOT_PAGES] = "pages",
	[EVC_HOT_LINES] = "hitm_lines",
};

static void json_address(FILE *out, const char *key, uint64_t value)
{
	fprintf(out, ",\"%s\":\"0x%" PRIx64 "\"", key, value);
}

static void json_sums(FILE *out, uint64_t samples, uint64_t weight)
{
	fprintf(out, "\"samples\":%" PRIu64 ",\"weight\":%" PRIu64, samples, weight);
}

static void json_accesses(FILE *out, const struct evc_accesses *accesses)
{
	json_sums(out, accesses->samples, accesses->weight);
	if (!accesses->weight)
		return;
	json_whole(out, "p50", accesses->p50);
	json_whole(out, "p90", accesses->p90);
	json_whole(out, "p99", accesses->p99);
	json_whole(out, "max", accesses->max);
}

static void json_level(FILE *out, const struct evc_level *level)
{
	fputs("{\"level\":", out);
	json_string(out, level->name);
	putc(',', out);
	json_accesses(out, level->all);
	fputs(",\"loads\":{", out);
	json_accesses(out, level->loads);
	fputs("},\"stores\":{", out);
	json_accesses(out, level->stores);
	fputs("}}", out);
}

static void json_hotspot(FILE *out, const struct evc_hotspot *row, bool is_code, bool has_levels)
{
	putc('{', out);
	json_sums(out, row->samples, row->weight);
	if (has_levels)
		json_whole(out, "remote", row->remote);
	if (is_code ? !row->function : row->length)
		json_address(out, "address", row->address);
	if (row->length)
		json_whole(out, "length", row->length);
	if (row->physical)
		json_address(out, "physical", row->physical);
	json_member(out, "function", row->function);
	json_member(out, "object", row->object);
	if (!is_code)
		fprintf(out, ",\"pid\":%d", row->pid);
	json_member(out, "task", row->task);
	putc('}', out);
}

void json_profile(const struct mem_report *report)
{
	const struct evc_hotspot *row;
	const struct evc_level *level;
	FILE *out = report->out;
	size_t levels;

	putc('{', out);
	json_sums(out, report->totals->samples, report->totals->weight);
	json_whole(out, "lost", report->kernel->lost);
	json_whole(out, "throttled", report->kernel->throttled);
	json_whole(out, "addressed", report->totals->addressed);
	fputs(",\"levels\":[", out);
	for (levels = 0; (level = evc_profile_level(report->profile, levels)); levels++) {
		fputs(levels ? "," : "", out);
		json_level(out, level);
	}
	putc(']', out);
	for (size_t kind = 0; kind < ARRAY_SIZE(table_keys); kind++) {
		fprintf(out, ",\"%s_count\":%zu,\"%s\":[", table_keys[kind],
			count_rows(report, kind), table_keys[kind]);
		for (size_t i = 0; (row = shown_row(report, kind, i)); i++) {
			fputs(i ? "," : "", out);
			json_hotspot(out, row, kind == EVC_HOT_CODE, levels);
		}
		putc(']', out);
	}
	json_diags(out, EVC_OK);
	fputs("}\n", out);
}
