// SPDX-License-Identifier: MIT
/* The report for people. A share is of the total weight, or of the samples if they have none. */
#include "mem.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#define BAR "####################"
#define WIDEST_FUNCTION 48

static double share_of(const struct mem_report *report, uint64_t samples, uint64_t weight)
{
	if (report->totals->weight)
		return (double)weight / (double)report->totals->weight;
	return (double)samples / (double)report->totals->samples;
}

static const char *share_heading(const struct mem_report *report)
{
	return report->totals->weight ? "weight" : "share";
}

/* If other rows have a weight, a row without one was not timed, so it shows "-" and not 0%. */
static void print_sums(const struct mem_report *report, uint64_t samples, uint64_t weight)
{
	fprintf(report->out, "%10" PRIu64, samples);
	if (report->totals->weight && !weight)
		fprintf(report->out, " %7s", "-");
	else
		fprintf(report->out, " %6.1f%%", 100 * share_of(report, samples, weight));
}

static void print_totals(const struct mem_report *report)
{
	const struct evc_access_totals *totals = report->totals;
	FILE *out = report->out;

	fprintf(out, "%" PRIu64 " sample%s", totals->samples, totals->samples == 1 ? "" : "s");
	if (totals->weight)
		fprintf(out, " of total weight %" PRIu64, totals->weight);
	fprintf(out, ", %" PRIu64 " lost\n", report->kernel->lost);
	if (report->kernel->lost && !mem.input)
		fputs("A larger ring (-m) or a longer period (-c) would lose fewer.\n", out);
	if (report->kernel->throttled)
		fprintf(out, "Pauses by the kernel, for sampling too fast: %" PRIu64 "\n",
			report->kernel->throttled);
	if (totals->samples && !evc_profile_level(report->profile, 0))
		fputs("No sample says which level of memory served it.\n", out);
	if (totals->addressed < totals->samples)
		fprintf(out, "Samples with no data address: %" PRIu64 "\n",
			totals->samples - totals->addressed);
}

enum mem_op {
	LOADS,
	STORES,
	OTHERS
};

static const struct evc_accesses *accesses_of(const struct evc_level *level, enum mem_op op)
{
	const struct evc_accesses *const by_op[] = { level->loads, level->stores, level->others };

	return by_op[op];
}

static void print_accesses(const struct mem_report *report, const struct evc_accesses *accesses)
{
	const uint64_t latencies[] = { accesses->p50, accesses->p90, accesses->p99, accesses->max };
	int bar =
		(int)(share_of(report, accesses->samples, accesses->weight) * (double)strlen(BAR) +
		      0.5);

	print_sums(report, accesses->samples, accesses->weight);
	for (size_t i = 0; accesses->weight && i < ARRAY_SIZE(latencies); i++)
		fprintf(report->out, " %6" PRIu64, latencies[i]);
	fprintf(report->out, "%s%.*s\n", bar ? "  " : "", bar, BAR);
}

static void print_levels(const struct mem_report *report, enum mem_op op, const char *title)
{
	int width = (int)strlen("Other samples");
	bool any = false, timed = false;
	const struct evc_level *level;

	for (size_t i = 0; (level = evc_profile_level(report->profile, i)); i++) {
		width = MAX(width, (int)strlen(level->name));
		any |= accesses_of(level, op)->samples != 0;
		timed |= accesses_of(level, op)->weight != 0;
	}
	if (!any)
		return;
	fprintf(report->out, "\n%-*s%10s %7s%s\n", width + 2, title, "samples",
		share_heading(report), timed ? "    p50    p90    p99    max" : "");
	for (size_t i = 0; (level = evc_profile_level(report->profile, i)); i++) {
		if (!accesses_of(level, op)->samples)
			continue;
		fprintf(report->out, "  %-*s", width, level->name);
		print_accesses(report, accesses_of(level, op));
	}
}

static void print_function(FILE *out, const struct evc_hotspot *row, int width)
{
	if (row->function)
		fprintf(out, "%-*s", width, row->function);
	else
		fprintf(out, "0x%-*" PRIx64, width - 2, row->address);
	fprintf(out, "  %s", row->object ?: "[unknown]");
}

static void print_data(FILE *out, const struct evc_hotspot *row, enum evc_hotspot_kind kind)
{
	if (row->length)
		fprintf(out, "0x%-16" PRIx64, row->address);
	else
		fprintf(out, "%-18s", "-");
	fprintf(out, "  %s", row->object ?: "[unknown]");
	if (kind == EVC_HOT_MAPPINGS && row->length)
		fprintf(out, " (%" PRIu64 " KiB)", row->length / 1024);
	fprintf(out, " in %s%s%d", row->task ?: "process ", row->task ? "/" : "", row->pid);
	if (row->physical)
		fprintf(out, ", physical 0x%" PRIx64, row->physical);
}

static void print_hotspots(const struct mem_report *report, enum evc_hotspot_kind kind,
			   const char *title)
{
	int width = (int)strlen("0xffffffffffffffff");
	size_t shown, count = count_rows(report, kind);
	const struct evc_hotspot *row;
	FILE *out = report->out;

	for (shown = 0; (row = shown_row(report, kind, shown)); shown++)
		width = MAX(width, (int)strnlen(row->function ?: "", WIDEST_FUNCTION));
	if (!shown)
		return;
	fprintf(out, "\n%s", title);
	if (shown < count)
		fprintf(out, ", the first %zu of %zu", shown, count);
	fprintf(out, "\n%10s %7s  %-*s  %s\n", "samples", share_heading(report), width,
		kind == EVC_HOT_CODE ? "function" : "address", "object");
	for (size_t i = 0; (row = shown_row(report, kind, i)); i++) {
		print_sums(report, row->samples, row->weight);
		fputs("  ", out);
		if (kind == EVC_HOT_CODE)
			print_function(out, row, width);
		else
			print_data(out, row, kind);
		if (row->remote)
			fprintf(out, ", %" PRIu64 " remote", row->remote);
		putc('\n', out);
	}
}

void print_profile(const struct mem_report *report)
{
	print_totals(report);
	print_levels(report, LOADS, "Loads");
	print_levels(report, STORES, "Stores");
	print_levels(report, OTHERS, "Other samples");
	print_hotspots(report, EVC_HOT_CODE, "Code");
	print_hotspots(report, EVC_HOT_MAPPINGS, "Data mappings");
	print_hotspots(report, EVC_HOT_PAGES, "Pages");
	print_hotspots(report, EVC_HOT_LINES, "Cache lines with HitM");
}
