// SPDX-License-Identifier: MIT
/* The report for people. A share is of the scaled weight or, without weights, of the periods. */
#include "mem.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define BAR "####################"
#define WIDEST_FUNCTION 48 /* to align, where there is no terminal to fill */
#define SUMS_WIDTH 20
#define ADDRESS_WIDTH 18
#define MOST_STACKS 3
#define MOST_CALLERS 4
#define ELLIPSIS "..."

static double share_of(const struct mem_report *report, uint64_t period, uint64_t scaled_weight)
{
	if (report->totals->weight)
		return (double)scaled_weight / (double)report->totals->scaled_weight;
	return (double)period / (double)report->totals->period;
}

const char *share_heading(const struct mem_report *report)
{
	return report->totals->weight ? "weight" : "share";
}

/* If other rows have a weight, a row without one was not timed, so it shows "-" and not 0%. */
void print_sums(const struct mem_report *report, uint64_t samples, uint64_t period,
		uint64_t scaled_weight)
{
	fprintf(report->out, "%10" PRIu64, samples);
	if (report->totals->weight && !scaled_weight)
		fprintf(report->out, " %7s", "-");
	else
		fprintf(report->out, " %6.1f%%", 100 * share_of(report, period, scaled_weight));
}

static void print_losses(const struct mem_report *report)
{
	FILE *out = report->out;

	fprintf(out, ", %" PRIu64 " lost\n", report->kernel->lost);
	if (report->kernel->lost && !mem.input)
		fputs("A larger ring (-m) or a longer period (-c) would lose fewer.\n", out);
	if (report->kernel->throttled)
		fprintf(out, "Pauses by the kernel, for sampling too fast: %" PRIu64 "\n",
			report->kernel->throttled);
}

static void print_samples(FILE *out, uint64_t samples)
{
	fprintf(out, "%" PRIu64 " sample%s", samples, samples == 1 ? "" : "s");
}

static void print_totals(const struct mem_report *report, bool with_losses)
{
	const struct evc_access_totals *totals = report->totals;
	FILE *out = report->out;

	if (report->has_others)
		fprintf(out, "%s: ", report->event);
	print_samples(out, totals->samples);
	if (totals->weight)
		fprintf(out, " of total weight %" PRIu64, totals->weight);
	if (with_losses)
		print_losses(report);
	else
		putc('\n', out);
	if (evc_profile_aborts(report->profile, NULL))
		return;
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
	int bar = (int)(share_of(report, accesses->period, accesses->scaled_weight) *
				(double)strlen(BAR) +
			0.5);

	print_sums(report, accesses->samples, accesses->period, accesses->scaled_weight);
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

static bool continues_character(char byte)
{
	return ((unsigned char)byte & 0xc0) == 0x80;
}

/* On a terminal a longer name loses its middle, since both ends tell more. */
static void print_name(const struct mem_report *report, const char *name, int width, bool pads)
{
	int length = (int)strlen(name), kept = width - (int)strlen(ELLIPSIS), head = kept / 2;
	const char *tail;

	if (!report->columns || length <= width) {
		fprintf(report->out, "%-*s", pads ? width : 0, name);
		return;
	}
	for (tail = name + length - (kept - head); continues_character(*tail);)
		tail++;
	while (head && continues_character(name[head]))
		head--;
	fprintf(report->out, "%.*s" ELLIPSIS "%-*s", head, name, pads ? kept - head : 0, tail);
}

static void print_function(const struct mem_report *report, const struct evc_hotspot *row,
			   int width, bool pads)
{
	if (row->inlined || row->function)
		print_name(report, row->inlined ?: row->function, width, pads);
	else if (row->file)
		print_name(report, "-", width, pads);
	else
		fprintf(report->out, "0x%-*" PRIx64, pads ? width - 2 : 0, row->address);
}

static void print_source(FILE *out, const struct evc_hotspot *row)
{
	if (row->file)
		fprintf(out, "%s:%" PRIu32, row->file, row->line);
	else
		fputs(row->object ?: "[unknown]", out);
}

static void print_variable(FILE *out, const struct evc_hotspot *row)
{
	fputs(row->variable, out);
	if (row->variable_offset)
		fprintf(out, "+0x%" PRIx64, row->variable_offset);
}

static void print_thread(FILE *out, const struct evc_hotspot *row)
{
	fprintf(out, "%s%s%d", row->task ?: "thread ", row->task ? "/" : "", row->tid);
}

static void print_data(FILE *out, const struct evc_hotspot *row, enum evc_hotspot_kind kind)
{
	if (row->length)
		fprintf(out, "0x%-16" PRIx64, row->address);
	else
		fprintf(out, "%-18s", "-");
	fputs("  ", out);
	if (row->variable && kind != EVC_HOT_MAPPINGS)
		print_variable(out, row);
	else
		fputs(row->object ?: "[unknown]", out);
	if (kind == EVC_HOT_MAPPINGS && row->length)
		fprintf(out, " (%" PRIu64 " KiB)", row->length / 1024);
	if (kind == EVC_HOT_MAPPINGS && row->variable) {
		fputs(", at ", out);
		print_variable(out, row);
	}
	fprintf(out, " in %s%s%d", row->task ?: "process ", row->task ? "/" : "", row->pid);
	if (row->physical)
		fprintf(out, ", physical 0x%" PRIx64, row->physical);
}

static void begin_row(const struct mem_report *report, const struct evc_hotspot *row)
{
	print_sums(report, row->samples, row->period, row->scaled_weight);
	fputs("  ", report->out);
}

static void print_callers(const struct mem_report *report, const struct evc_hotspot *code)
{
	int width = MAX(report->columns - SUMS_WIDTH - (int)strlen("  <- "), ADDRESS_WIDTH);
	const struct evc_hotspot *stack = code->first_part;

	for (int shown = 0; stack && shown < MOST_STACKS; stack = stack->next_part) {
		const struct evc_hotspot *caller = stack->caller;

		if (!caller)
			continue;
		shown++;
		begin_row(report, stack);
		for (int depth = 0; caller && depth < MOST_CALLERS; depth++) {
			fprintf(report->out, "%*s  <- ", depth ? SUMS_WIDTH : 0, "");
			print_function(report, caller, width, false);
			putc('\n', report->out);
			caller = caller->caller;
		}
	}
}

static void print_line_parts(const struct mem_report *report, const struct evc_hotspot *line)
{
	int width = MAX(report->columns / 4, ADDRESS_WIDTH);
	const struct evc_hotspot *part = line->first_part;
	FILE *out = report->out;
	size_t rest = 0;

	for (size_t shown = 0; part && shown < mem.rows; shown++, part = part->next_part) {
		begin_row(report, part);
		fprintf(out, "  +0x%02" PRIx64 " %-7s by ", part->offset,
			part->access & EVC_DATA_LOAD ? "read"
			: part->access		     ? "written"
						     : "used");
		print_thread(out, part);
		fputs(" in ", out);
		print_function(report, part, width, false);
		if (part->file || !part->function) {
			fputs(" at ", out);
			print_source(out, part);
		}
		if (part->variable) {
			fputs(": ", out);
			print_variable(out, part);
		}
		putc('\n', out);
	}
	for (; part; part = part->next_part)
		rest++;
	if (rest)
		fprintf(out, "%*s  and %zu more\n", SUMS_WIDTH, "", rest);
}

static const struct {
	enum evc_hotspot_kind kind;
	const char *title, *first, *second;
} tables[] = {
	{ EVC_HOT_CODE, "Code", "function", "object" },
	{ EVC_HOT_SOURCE_LINES, "Source lines", "function", "line" },
	{ EVC_HOT_THREADS, "Threads", "process", "thread" },
	{ EVC_HOT_CPUS, "CPUs", "cpu", NULL },
	{ EVC_HOT_MAPPINGS, "Data mappings", "address", "object" },
	{ EVC_HOT_PAGES, "Pages", "address", "object" },
	{ EVC_HOT_LINES, "Cache lines with HitM", "address", "object" },
};

/* On a terminal, names get what the last column leaves, and at least a third. */
static int first_width(const struct mem_report *report, enum evc_hotspot_kind kind)
{
	int widest = 0, last = 0, room = WIDEST_FUNCTION;
	const struct evc_hotspot *row;

	for (size_t i = 0; (row = shown_row(report, kind, i)); i++) {
		widest = MAX(widest, (int)strlen(row->inlined ?: row->function ?: ""));
		last = MAX(last, row->file ? snprintf(NULL, 0, "%s:%" PRIu32, row->file, row->line)
					   : (int)strlen(row->object ?: "[unknown]"));
	}
	if (report->columns)
		room = MAX(report->columns - SUMS_WIDTH - 2 - last, report->columns / 3);
	return MAX(MIN(widest, room), ADDRESS_WIDTH);
}

static void print_row(const struct mem_report *report, enum evc_hotspot_kind kind,
		      const struct evc_hotspot *row, int width)
{
	FILE *out = report->out;

	begin_row(report, row);
	if (kind == EVC_HOT_CODE || kind == EVC_HOT_SOURCE_LINES) {
		print_function(report, row, width, true);
		fputs("  ", out);
		print_source(out, row);
		if (row->inlined && row->function) {
			fputs(", inlined in ", out);
			print_name(report, row->function, width, false);
		}
	} else if (kind == EVC_HOT_THREADS) {
		fprintf(out, "%-*d  ", width, row->pid);
		print_thread(out, row);
	} else if (kind != EVC_HOT_CPUS) {
		print_data(out, row, kind);
	} else if (row->cpu >= 0) {
		fprintf(out, "%d", row->cpu);
	} else {
		fputs("[unknown]", out);
	}
	if (row->remote)
		fprintf(out, ", %" PRIu64 " remote", row->remote);
	putc('\n', out);
	print_code_aborts(report, row);
	(kind == EVC_HOT_LINES ? print_line_parts : print_callers)(report, row);
}

static void print_table(const struct mem_report *report, size_t table)
{
	enum evc_hotspot_kind kind = tables[table].kind;
	size_t count = evc_profile_hotspot_count(report->profile, kind), shown = 0;
	int width = first_width(report, kind);
	FILE *out = report->out;

	while (shown_row(report, kind, shown))
		shown++;
	if (!shown)
		return;
	fprintf(out, "\n%s", tables[table].title);
	if (shown < count)
		fprintf(out, ", the first %zu of %zu", shown, count);
	fprintf(out, "\n%10s %7s  ", "samples", share_heading(report));
	if (tables[table].second)
		fprintf(out, "%-*s  %s\n", width, tables[table].first, tables[table].second);
	else
		fprintf(out, "%s\n", tables[table].first);
	for (size_t i = 0; i < shown; i++)
		print_row(report, kind, shown_row(report, kind, i), width);
}

static void print_profile(const struct mem_report *report, bool with_losses)
{
	print_totals(report, with_losses);
	print_aborts(report);
	print_levels(report, LOADS, "Loads");
	print_levels(report, STORES, "Stores");
	print_levels(report, OTHERS, "Other samples");
	for (size_t table = 0; table < ARRAY_SIZE(tables); table++)
		print_table(report, table);
}

void print_profiles(const struct mem_report *reports, size_t count)
{
	if (count > 1) {
		fprintf(reports->out, "%zu events", count);
		print_losses(reports);
	}
	for (size_t i = 0; i < count; i++) {
		if (count > 1)
			putc('\n', reports->out);
		print_profile(&reports[i], count == 1);
	}
}
