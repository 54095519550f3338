// SPDX-License-Identifier: MIT
/* The cells and sentences that the table and Markdown share. */
#include "compare.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TOPDOWN_PREFIX "tma_"

/* Each list of suffixes ends with NULL. */
static const struct unit_scale {
	const char *unit;
	double first, factor; /* the size of the first suffix, and from each to the next */
	const char *suffixes[6];
} scales[] = {
	{ "seconds", 1e-6, 1000, { "us", "ms", "s" } },
	{ "msec", 1e-3, 1000, { "us", "ms", "s" } },
	{ "ns", 1, 1000, { "ns", "us", "ms", "s" } },
	{ "bytes", 1, 1024, { "B", "KiB", "MiB", "GiB", "TiB" } },
	{ "", 1, 1000, { "", "k", "M", "G", "T" } },
};

static char *amount_text(double value, const char *unit)
{
	if (isnan(value))
		return copy_text("-");
	for (const struct unit_scale *scale = scales; scale < scales + ARRAY_SIZE(scales);
	     scale++) {
		const char *const *suffix = scale->suffixes;

		if (strcmp(scale->unit, unit) != 0)
			continue;
		for (value /= scale->first; fabs(value) >= scale->factor && suffix[1]; suffix++)
			value /= scale->factor;
		return format_text("%.4g%s", value, value ? *suffix : "");
	}
	return format_text("%.4g%s%s", value, *unit == '%' ? "" : " ", unit);
}

/* A change that is not 0 never reads as 0. */
static char *percent_text(double fraction)
{
	double percent = 100 * fraction, size = fabs(percent);

	if (isinf(percent))
		return copy_text(percent > 0 ? "+inf" : "-inf");
	if (size < 0.1)
		return percent ? format_text("%+.1g%%", percent) : copy_text("0%");
	return format_text("%+.*f%%", (size < 10) + (size < 100), percent);
}

static char *span_text(char *from, char *to)
{
	char *text = format_text("%s..%s", from, to);

	free(from);
	free(to);
	return text;
}

char *cell_text(const struct measure *measure, enum column column)
{
	static const char *const headings[] = { "measure", "mean",   "stddev",	 "median",
						"range",   "change", "interval", "verdict" };

	if (!measure)
		return copy_text(headings[column]);
	if (column == COLUMN_NAME)
		return format_clean("%s", measure->name);
	if (measure->missing)
		return copy_text(column == COLUMN_MEAN ? "not counted" : "");
	if (column >= COLUMN_CHANGE && !measure->reference)
		return copy_text("");
	switch (column) {
	case COLUMN_MEAN:
		return amount_text(measure->summary.mean, measure->unit);
	case COLUMN_STDDEV:
		return amount_text(measure->summary.stddev, measure->unit);
	case COLUMN_MEDIAN:
		return amount_text(measure->summary.median, measure->unit);
	case COLUMN_RANGE:
		return span_text(amount_text(measure->summary.min, measure->unit),
				 amount_text(measure->summary.max, measure->unit));
	case COLUMN_CHANGE:
		return percent_text(measure->change.estimate);
	case COLUMN_INTERVAL:
		return span_text(percent_text(measure->change.low),
				 percent_text(measure->change.high));
	default:
		return copy_text(verdict_names[measure->change.verdict]);
	}
}

char *title_text(const struct command_comparison *comparison, const struct compared *command)
{
	size_t runs = command->measures[0].runs.count;
	char passes[48] = "";

	if (command->argv && comparison->passes > 1)
		snprintf(passes, sizeof(passes), " in each of %zu passes", comparison->passes);
	return format_clean("%s (%s%zu run%s%s)", command->text, command->argv ? "" : "baseline, ",
			    runs, runs == 1 ? "" : "s", passes);
}

char *remark_text(const struct compared *command, const struct measure *measure)
{
	const char *remark = measure->missing ?: measure->note;

	if (!measure->missing && command->reference && !measure->reference)
		remark = "there is no count of it to compare with";
	return remark ? format_clean("%s: %s", measure->name, remark) : NULL;
}

char *outliers_text(const struct compared *command)
{
	char *text = NULL;

	FOR_EACH_MEASURE(measure, command) {
		char *before = text;

		if (!measure->summary.outliers)
			continue;
		text = format_clean("%s%s %zu in %s", before ?: "outliers, which are kept",
				    before ? "," : ":", measure->summary.outliers, measure->name);
		free(before);
	}
	return text;
}

/* Each tells how well a measure explains a change, or gives 0. */

static double as_factor_of_cycles(const struct measure *measure)
{
	return measure_is_instructions(measure) || measure->source == FROM_CYCLES_PER_INSTRUCTION
		       ? fabs(measure->change.estimate)
		       : 0;
}

static double as_topdown_share(const struct measure *measure)
{
	return !strncmp(measure->name, TOPDOWN_PREFIX, strlen(TOPDOWN_PREFIX)) &&
			       *measure->unit == '%'
		       ? fabs(measure->summary.mean - measure->reference->summary.mean)
		       : 0;
}

/* CPU time mostly says the same as elapsed time, so it is the last resort. */
static double as_any(const struct measure *measure)
{
	if (measure->source != FROM_USAGE || measure->index == MEASURE_MEMORY)
		return fabs(measure->change.estimate);
	return measure->index == MEASURE_ELAPSED ? 0 : DBL_MIN;
}

static const struct measure *most_changed(const struct compared *command,
					  double (*weigh)(const struct measure *measure))
{
	const struct measure *most = NULL;

	FOR_EACH_MEASURE(measure, command)
		if (measure->change.verdict != VERDICT_UNCLEAR &&
		    weigh(measure) > (most ? weigh(most) : 0))
			most = measure;
	return most;
}

static void print_change(FILE *out, const char *lead, const struct measure *measure)
{
	char *percent = percent_text(measure->change.estimate);

	fprintf(out, "%s%s (%s)", lead, measure->name, percent);
	free(percent);
}

char *conclusion_text(const struct compared *command)
{
	static const char *const speeds[] = { [VERDICT_UNCLEAR] = "is not clearly faster or slower",
					      [VERDICT_MORE] = "is slower",
					      [VERDICT_LESS] = "is faster" };
	const struct measure *elapsed = &command->measures[MEASURE_ELAPSED];
	const struct measure *share = most_changed(command, as_topdown_share);
	const struct measure *cause = most_changed(command, as_factor_of_cycles);
	char *text = NULL;
	size_t size;
	FILE *out = must(open_memstream(&text, &size));

	if (!cause && !share)
		cause = most_changed(command, as_any);
	fprintf(out, "'%s' %s than %s'%s'", command->text, speeds[elapsed->change.verdict],
		command->reference->argv ? "" : "the baseline's ", command->reference->text);
	if (elapsed->change.verdict != VERDICT_UNCLEAR)
		print_change(out, " in ", elapsed);
	if (cause)
		print_change(out, "; what changed most is ", cause);
	if (share)
		fprintf(out, "; of TopDown's shares, %s moved most, from %.1f%% to %.1f%%",
			share->name, share->reference->summary.mean, share->summary.mean);
	fputs(cause || share ? "." : "; nothing else changed clearly.", out);
	fclose(out);
	return evc_text_clean(must(text));
}
