// SPDX-License-Identifier: MIT
/* The report as one JSON object. Addresses are strings, since they may not fit in a double. */
#include "mem.h"

static const struct {
	const char *key, *count_key;
} tables[] = {
	[EVC_HOT_CODE] = { "code", "code_count" },
	[EVC_HOT_MAPPINGS] = { "mappings", "mappings_count" },
	[EVC_HOT_PAGES] = { "pages", "pages_count" },
	[EVC_HOT_LINES] = { "hitm_lines", "hitm_lines_count" },
};

static void json_sums(struct json *json, uint64_t samples, uint64_t weight)
{
	json_whole(json, "samples", samples);
	json_whole(json, "weight", weight);
}

static void json_accesses(struct json *json, const struct evc_accesses *accesses)
{
	json_sums(json, accesses->samples, accesses->weight);
	if (!accesses->weight)
		return;
	json_whole(json, "p50", accesses->p50);
	json_whole(json, "p90", accesses->p90);
	json_whole(json, "p99", accesses->p99);
	json_whole(json, "max", accesses->max);
}

static void json_level(struct json *json, const struct evc_level *level)
{
	json_begin_object(json, NULL);
	json_string(json, "level", level->name);
	json_accesses(json, level->all);
	json_begin_object(json, "loads");
	json_accesses(json, level->loads);
	json_end_object(json);
	json_begin_object(json, "stores");
	json_accesses(json, level->stores);
	json_end_object(json);
	json_end_object(json);
}

static void json_hotspot(struct json *json, const struct evc_hotspot *row, bool is_code,
			 bool has_levels)
{
	json_begin_object(json, NULL);
	json_sums(json, row->samples, row->weight);
	if (has_levels)
		json_whole(json, "remote", row->remote);
	if (is_code ? !row->function : row->length)
		json_hex(json, "address", row->address);
	if (row->length)
		json_whole(json, "length", row->length);
	if (row->physical)
		json_hex(json, "physical", row->physical);
	json_optional(json, "function", row->function);
	json_optional(json, "object", row->object);
	if (!is_code)
		json_signed(json, "pid", row->pid);
	json_optional(json, "task", row->task);
	json_end_object(json);
}

void json_profile(const struct mem_report *report)
{
	struct json *json = &(struct json){ .out = report->out };
	const struct evc_hotspot *row;
	const struct evc_level *level;
	size_t levels;

	json_begin_object(json, NULL);
	json_sums(json, report->totals->samples, report->totals->weight);
	json_whole(json, "lost", report->kernel->lost);
	json_whole(json, "throttled", report->kernel->throttled);
	json_whole(json, "addressed", report->totals->addressed);
	json_begin_array(json, "levels");
	for (levels = 0; (level = evc_profile_level(report->profile, levels)); levels++)
		json_level(json, level);
	json_end_array(json);
	for (size_t kind = 0; kind < ARRAY_SIZE(tables); kind++) {
		json_whole(json, tables[kind].count_key, count_rows(report, kind));
		json_begin_array(json, tables[kind].key);
		for (size_t i = 0; (row = shown_row(report, kind, i)); i++)
			json_hotspot(json, row, kind == EVC_HOT_CODE, levels);
		json_end_array(json);
	}
	json_diags(json, EVC_OK);
	json_end_document(json);
}
