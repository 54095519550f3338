// SPDX-License-Identifier: MIT
/* The report as one JSON object. Addresses are strings, since they may not fit in a double. */
#include "mem.h"

static const struct {
	const char *key, *count_key;
	uint64_t flag; /* that asks for it, or 0 */
} tables[] = {
	[EVC_HOT_CODE] = { "code", "code_count" },
	[EVC_HOT_MAPPINGS] = { "mappings", "mappings_count" },
	[EVC_HOT_PAGES] = { "pages", "pages_count" },
	[EVC_HOT_LINES] = { "hitm_lines", "hitm_lines_count" },
	[EVC_HOT_SOURCE_LINES] = { "source_lines", "source_lines_count", EVC_PROFILE_SOURCE_LINES },
	[EVC_HOT_THREADS] = { "threads", "threads_count", EVC_PROFILE_THREADS },
	[EVC_HOT_CPUS] = { "cpus", "cpus_count", EVC_PROFILE_CPUS },
};

static void json_sums(struct json *json, uint64_t samples, uint64_t weight)
{
	json_whole(json, "samples", samples);
	json_whole(json, "weight", weight);
}

static void json_scaled(struct json *json, uint64_t period, uint64_t scaled_weight)
{
	json_whole(json, "period", period);
	json_whole(json, "scaled_weight", scaled_weight);
}

static void json_accesses(struct json *json, const struct evc_accesses *accesses)
{
	json_sums(json, accesses->samples, accesses->weight);
	json_scaled(json, accesses->period, accesses->scaled_weight);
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
	json_text(json, "level", level->name);
	json_accesses(json, level->all);
	json_begin_object(json, "loads");
	json_accesses(json, level->loads);
	json_end_object(json);
	json_begin_object(json, "stores");
	json_accesses(json, level->stores);
	json_end_object(json);
	json_end_object(json);
}

static void json_code(struct json *json, const struct evc_hotspot *row)
{
	if (!row->function && !row->file)
		json_hex(json, "address", row->address);
	json_optional(json, "function", row->function);
	json_optional(json, "object", row->object);
	json_optional(json, "file", row->file);
	if (row->file)
		json_whole(json, "line", row->line);
	json_optional(json, "inlined", row->inlined);
}

static void json_variable(struct json *json, const struct evc_hotspot *row)
{
	json_optional(json, "variable", row->variable);
	if (row->variable)
		json_whole(json, "variable_offset", row->variable_offset);
}

static void json_data(struct json *json, const struct evc_hotspot *row)
{
	if (row->length) {
		json_hex(json, "address", row->address);
		json_whole(json, "length", row->length);
	}
	if (row->physical)
		json_hex(json, "physical", row->physical);
	json_optional(json, "object", row->object);
	json_signed(json, "pid", row->pid);
	json_optional(json, "task", row->task);
	json_variable(json, row);
}

static void json_thread(struct json *json, const struct evc_hotspot *row)
{
	json_signed(json, "pid", row->pid);
	json_signed(json, "tid", row->tid);
	json_optional(json, "task", row->task);
}

static void json_access(struct json *json, const struct evc_hotspot *part)
{
	json_whole(json, "offset", part->offset);
	if (part->access)
		json_text(json, "access", part->access & EVC_DATA_LOAD ? "load" : "store");
	json_code(json, part);
	json_thread(json, part);
	json_variable(json, part);
}

static void json_callers(struct json *json, const struct evc_hotspot *stack)
{
	json_begin_array(json, "callers");
	while ((stack = stack->caller)) {
		json_begin_object(json, NULL);
		json_code(json, stack);
		json_end_object(json);
	}
	json_end_array(json);
}

static void json_parts(struct json *json, const char *key, const struct evc_hotspot *row,
		       void (*describe)(struct json *json, const struct evc_hotspot *part))
{
	json_begin_array(json, key);
	for (const struct evc_hotspot *part = row->first_part; part; part = part->next_part) {
		json_begin_object(json, NULL);
		json_sums(json, part->samples, part->weight);
		describe(json, part);
		json_scaled(json, part->period, part->scaled_weight);
		json_end_object(json);
	}
	json_end_array(json);
}

static void json_hotspot(struct json *json, const struct mem_report *report,
			 const struct evc_hotspot *row, enum evc_hotspot_kind kind, bool has_levels)
{
	json_begin_object(json, NULL);
	json_sums(json, row->samples, row->weight);
	if (has_levels)
		json_whole(json, "remote", row->remote);
	if (kind == EVC_HOT_CODE || kind == EVC_HOT_SOURCE_LINES)
		json_code(json, row);
	else if (kind == EVC_HOT_THREADS)
		json_thread(json, row);
	else if (kind != EVC_HOT_CPUS)
		json_data(json, row);
	else if (row->cpu >= 0)
		json_signed(json, "cpu", row->cpu);
	json_scaled(json, row->period, row->scaled_weight);
	json_aborts(json, report, row);
	if (kind == EVC_HOT_LINES)
		json_parts(json, "accesses", row, json_access);
	else if (row->first_part)
		json_parts(json, "stacks", row, json_callers);
	json_end_object(json);
}

static void json_profile(struct json *json, const struct mem_report *report, bool with_losses)
{
	const struct evc_hotspot *row;
	const struct evc_level *level;
	size_t levels;

	json_sums(json, report->totals->samples, report->totals->weight);
	if (with_losses) {
		json_whole(json, "lost", report->kernel->lost);
		json_whole(json, "throttled", report->kernel->throttled);
	}
	json_whole(json, "addressed", report->totals->addressed);
	json_scaled(json, report->totals->period, report->totals->scaled_weight);
	json_text(json, "event", report->event);
	json_begin_array(json, "levels");
	for (levels = 0; (level = evc_profile_level(report->profile, levels)); levels++)
		json_level(json, level);
	json_end_array(json);
	json_aborts(json, report, NULL);
	for (size_t kind = 0; kind < ARRAY_SIZE(tables); kind++) {
		if (tables[kind].flag & ~mem.tables)
			continue;
		json_whole(json, tables[kind].count_key,
			   evc_profile_hotspot_count(report->profile, kind));
		json_begin_array(json, tables[kind].key);
		for (size_t i = 0; (row = shown_row(report, kind, i)); i++)
			json_hotspot(json, report, row, kind, levels);
		json_end_array(json);
	}
}

void json_profiles(const struct mem_report *reports, size_t count)
{
	struct json *json = &(struct json){ .out = reports->out };

	json_begin_object(json, NULL);
	json_profile(json, reports, true);
	if (count > 1) {
		json_begin_array(json, "other_events");
		for (size_t i = 1; i < count; i++) {
			json_begin_object(json, NULL);
			json_profile(json, &reports[i], false);
			json_end_object(json);
		}
		json_end_array(json);
	}
	json_diags(json, EVC_OK);
	json_end_document(json);
}
