// SPDX-License-Identifier: MIT
/* Turns libevc's entries into the rows of perf's `list`, with perf's names and in its order. */
#include "list_perf.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define RAW_TYPE "Raw event descriptor"
#define SHORT_FORM_TERMS 3

/* Rows that wait to be sorted, and the strings that were made for them. */
struct rows {
	const struct perf_layout *layout;
	struct perf_row *at;
	char **texts;
	size_t count, text_count;
};

typedef void entry_adder(struct rows *rows, const struct evc_entry *entry);
typedef int row_order(const void *a, const void *b);

/* Makes room for one more. The room doubles whenever `count` is a power of two. */
static void *grown(void *array, size_t count, size_t size)
{
	return count & (count - 1) ? array : must(reallocarray(array, count ? 2 * count : 1, size));
}

static void add_row(struct rows *rows, struct perf_row row)
{
	rows->at = grown(rows->at, rows->count, sizeof(row));
	rows->at[rows->count++] = row;
}

static char *keep(struct rows *rows, char *text)
{
	rows->texts = grown(rows->texts, rows->text_count, sizeof(text));
	return rows->texts[rows->text_count++] = text;
}

/* perf passes over a kind that the machine lacks in silence, but for tracepoints. */
static struct evc_listing *entries_of(uint64_t kinds, const char *pmu)
{
	struct evc_list_options options = { sizeof(options), kinds, .pmu = pmu };
	struct evc_listing *listing = NULL;
	int status = evc_list(request_target(), &options, diags, &listing);

	if (status == EVC_OK && kinds != EVC_KIND_BIT(EVC_ENTRY_TRACEPOINT))
		evc_diags_clear(diags);
	check(status);
	return listing;
}

static void print_entries(const struct perf_layout *layout, uint64_t kinds, entry_adder *add,
			  row_order *order)
{
	struct evc_listing *listing = entries_of(kinds, NULL);
	struct rows rows = { .layout = layout };
	const struct evc_entry *entry;

	for (size_t i = 0; (entry = evc_listing_entry(listing, i)); i++)
		add(&rows, entry);
	if (order && rows.count)
		qsort(rows.at, rows.count, sizeof(*rows.at), order);
	for (size_t i = 0; i < rows.count; i++)
		if (!order || !i || order(&rows.at[i - 1], &rows.at[i]) != 0)
			print_perf_row(layout, &rows.at[i]);
	for (size_t i = 0; i < rows.text_count; i++)
		free(rows.texts[i]);
	free(rows.texts);
	free(rows.at);
	evc_listing_free(listing);
}

/* By section, those without one first; then the cores' before other PMUs'; then by name. */
static int by_section(const void *left, const void *right)
{
	const struct perf_row *a = left, *b = right;

	return strcmp(a->section ?: "", b->section ?: "") ?:
		       COMPARE(b->is_core, a->is_core) ?:
		       strcmp(a->pmu ?: "", b->pmu ?: "") ?: strcmp(a->name, b->name);
}

static const char *scale_unit_of(struct rows *rows, const struct evc_entry *entry)
{
	if (!*entry->unit && entry->scale == 1)
		return NULL;
	return keep(rows, format_text("%G%s", entry->scale, entry->unit));
}

static void add_generic(struct rows *rows, const struct evc_entry *entry)
{
	bool is_hardware = entry->kind == EVC_ENTRY_HARDWARE;
	struct perf_row row = { .name = entry->name,
				.alias = *entry->aliases,
				.type = is_hardware ? "Hardware event" : "Software event" };

	/* perf puts the longer name first: "cpu-cycles OR cycles". */
	if (row.alias && strlen(row.alias) > strlen(row.name)) {
		row.name = row.alias;
		row.alias = entry->name;
	}
	add_row(rows, row);
}

/* Of the tool events, perf 6.12 has the three times. */
static void add_tool(struct rows *rows, const struct evc_entry *entry)
{
	if (strcmp(entry->unit, "ns") == 0)
		add_row(rows, (struct perf_row){ "tool", entry->name, .type = "Tool event" });
}

/* perf lists the cache events of each type of core, with a name that picks that core. */
static void add_caches_of(struct rows *rows, const struct evc_entry *pmu)
{
	const struct evc_entry *entry;
	struct evc_listing *caches;

	if (!(pmu->flags & EVC_ENTRY_IS_CORE))
		return;
	caches = entries_of(EVC_KIND_BIT(EVC_ENTRY_CACHE), pmu->name);
	for (size_t i = 0; (entry = evc_listing_entry(caches, i)); i++) {
		struct perf_row row = { "cache", keep(rows, copy_text(entry->name)),
					.pmu = pmu->name, .type = "Hardware cache event" };

		row.alias = keep(rows, format_text("%s/%s/", pmu->name, entry->term));
		add_row(rows, row);
	}
	evc_listing_free(caches);
}

/* `encoding` for the PMU or box `pmu`, with each number as perf writes it: "event=0,umask=0x10". */
static const char *encoding_on(struct rows *rows, const char *pmu, const char *encoding)
{
	char *text = NULL;
	size_t size;
	FILE *out = must(open_memstream(&text, &size));

	fputs(pmu, out);
	for (char *at = strchr(encoding, '/'); *at;) {
		fputc(*at, out);
		if (*at++ == '=' && isdigit((unsigned char)*at))
			fprintf(out, "%#llx",
				strtoull(at, &at, at[1] == 'x' || at[1] == 'X' ? 16 : 10));
	}
	fclose(out);
	return keep(rows, must(text));
}

static struct perf_row pmu_event_row(struct rows *rows, const struct evc_entry *entry)
{
	return (struct perf_row){ .name = entry->name,
				  .pmu = entry->pmu,
				  .type = "Kernel PMU event",
				  .scale_unit = scale_unit_of(rows, entry),
				  .is_core = entry->flags & EVC_ENTRY_IS_CORE,
				  .is_deprecated = entry->flags & EVC_ENTRY_IS_DEPRECATED };
}

/* The catalogs have no topics, so the sections are "core" and "uncore". */
static void add_vendor_event(struct rows *rows, const struct evc_entry *entry)
{
	struct perf_row row = pmu_event_row(rows, entry);
	char *name = keep(rows, copy_text(*entry->aliases ?: entry->name));

	for (char *at = name; *at; at++)
		*at = (char)tolower((unsigned char)*at);
	row.name = name;
	row.section = row.is_core ? "core" : "uncore";
	row.description = entry->description;
	row.encoding = encoding_on(rows, entry->pmu, entry->encoding);
	add_row(rows, row);
}

static void add_sysfs_event(struct rows *rows, const struct evc_entry *entry, const char *pmu)
{
	struct perf_row row = pmu_event_row(rows, entry);

	row.pmu = pmu;
	row.name = keep(rows, format_text("%s/%s/", pmu, entry->term));
	row.encoding = encoding_on(rows, pmu, entry->encoding);
	if (row.is_core) {
		row.alias = row.name;
		row.name = entry->term;
	}
	add_row(rows, row);
}

/* A PMU that traces is an event by itself, and scripts look for it as "intel_pt//". */
static void add_tracing_pmu(struct rows *rows, const struct evc_entry *pmu)
{
	static const char *const tracers[] = { "arm_spe", "cs_etm", "hisi_ptt", "intel_bts",
					       "intel_pt" };

	for (size_t i = 0; i < ARRAY_SIZE(tracers); i++) {
		if (strncmp(pmu->name, tracers[i], strlen(tracers[i])) != 0)
			continue;
		for (const char *const *box = pmu->boxes; *box; box++)
			add_row(rows,
				(struct perf_row){ .name = keep(rows, format_text("%s//", *box)),
						   .pmu = *box,
						   .type = "Kernel PMU event" });
	}
}

static void add_pmu_event(struct rows *rows, const struct evc_entry *entry)
{
	if (entry->kind == EVC_ENTRY_PMU)
		add_tracing_pmu(rows, entry);
	else if (entry->kind == EVC_ENTRY_VENDOR)
		add_vendor_event(rows, entry);
	else if (!rows->layout->as_json && !rows->layout->long_descriptions)
		add_sysfs_event(rows, entry, entry->pmu);
	else
		for (const char *const *box = entry->boxes; *box; box++)
			add_sysfs_event(rows, entry, *box);
}

/* What --pfm-events is used for: the vendor's events of the cores. */
static void add_pfm_event(struct rows *rows, const struct evc_entry *entry)
{
	if (entry->flags & EVC_ENTRY_IS_CORE)
		add_vendor_event(rows, entry);
}

/* As in "msr/event=0..255,edge/modifier", with no more than `most` terms. */
static const char *raw_form(struct rows *rows, const struct evc_entry *pmu, size_t most)
{
	char *text = NULL;
	size_t size;
	FILE *out = must(open_memstream(&text, &size));

	fprintf(out, "%s/", pmu->name);
	for (size_t i = 0; pmu->fields[i] && i <= most; i++) {
		unsigned int bits = pmu->fields[i]->bits;

		fprintf(out, "%s%s", i ? "," : "", i < most ? pmu->fields[i]->name : "...");
		if (i < most && bits > 1)
			fprintf(out, bits > 8 ? "=0..%#" PRIx64 : "=0..%" PRIu64,
				UINT64_MAX >> (64 - bits));
	}
	fputs("/modifier", out);
	fclose(out);
	return keep(rows, must(text));
}

static void add_raw_form(struct rows *rows, const struct evc_entry *pmu)
{
	struct perf_row row = { .name = raw_form(rows, pmu, SHORT_FORM_TERMS),
				.type = RAW_TYPE,
				.encoding = raw_form(rows, pmu, SIZE_MAX),
				.is_core = pmu->flags & EVC_ENTRY_IS_CORE };

	if (row.is_core)
		row.description = "(see 'man perf-list' or 'man perf-record' on how to encode it)";
	add_row(rows, row);
}

static void add_tracepoint(struct rows *rows, const struct evc_entry *entry)
{
	const char *id = strchr(entry->encoding, ':') + 1;

	add_row(rows, (struct perf_row){
			      .name = entry->name,
			      .type = "Tracepoint event",
			      .encoding = keep(rows, format_text("tracepoint/config=%s/", id)) });
}

/* A metric that is in no group is a group of its own. */
static void add_metric(struct rows *rows, const struct evc_entry *entry)
{
	struct perf_row row = { .section = *entry->groups ?: entry->name,
				.name = entry->name,
				.scale_unit = scale_unit_of(rows, entry),
				.description = entry->description,
				.formula = entry->formula,
				.threshold = entry->threshold };

	add_row(rows, row);
	for (size_t i = 1; *entry->groups && (row.section = entry->groups[i]); i++)
		add_row(rows, row);
}

#define KIND(name) EVC_KIND_BIT(EVC_ENTRY_##name)

static const struct listing_step {
	enum perf_part part;
	uint64_t kinds;
	entry_adder *add;
	row_order *order;    /* NULL keeps that of the entries */
	struct perf_row row; /* what to print if there are no `kinds` */
} steps[] = {
	{ PART_HARDWARE, KIND(HARDWARE), add_generic, .order = by_section },
	{ PART_SOFTWARE, KIND(SOFTWARE), add_generic, .order = by_section },
	{ PART_SOFTWARE, KIND(TOOL), .add = add_tool },
	{ PART_CACHE, KIND(PMU), .add = add_caches_of },
	{ PART_PMU, KIND(SYSFS) | KIND(VENDOR) | KIND(PMU), add_pmu_event, .order = by_section },
	{ PART_FORMS, .row = { .name = "rNNN", .type = RAW_TYPE } },
	{ PART_FORMS, KIND(PMU), add_raw_form, .order = by_section },
	{ PART_FORMS,
	  .row = { .name = "mem:<addr>[/len][:access]", .type = "Hardware breakpoint" } },
	{ PART_TRACEPOINTS, KIND(TRACEPOINT), .add = add_tracepoint },
	{ PART_METRICS, KIND(METRIC), add_metric, .order = by_section },
	{ PART_PFM, KIND(VENDOR), add_pfm_event, .order = by_section },
};

void print_perf_parts(const struct perf_layout *layout, unsigned int parts)
{
	for (const struct listing_step *step = steps; step < steps + ARRAY_SIZE(steps); step++) {
		if (!(parts & step->part))
			continue;
		if (step->kinds)
			print_entries(layout, step->kinds, step->add, step->order);
		else
			print_perf_row(layout, &step->row);
	}
}

char *pmu_of_cputype(const char *type)
{
	struct evc_listing *pmus = entries_of(KIND(PMU), NULL);
	char *prefixed = format_text("cpu_%s", type), *found = NULL;
	const struct evc_entry *pmu;

	for (size_t i = 0; !found && (pmu = evc_listing_entry(pmus, i)); i++)
		if (strcmp(pmu->name, type) == 0 || strcmp(pmu->name, prefixed) == 0)
			found = copy_text(pmu->name);
	free(prefixed);
	evc_listing_free(pmus);
	if (!found)
		die("there is no type of core '%s'\n`evc list pmu` shows the PMUs", type);
	return found;
}
