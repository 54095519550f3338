// SPDX-License-Identifier: MIT
/* The three layouts of perf's `list`: text, names and JSON. */
#include "list_perf.h"

#include <fnmatch.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define TYPE_COLUMN 53
#define INDENT 8
#define USUAL_WIDTH 80
#define MARGIN 2

/* What has been printed so far. */
static char *last_topic, *last_group;
static void *named_metrics; /* a tsearch() tree */
static bool has_objects;

static int width;

static int usable_width(void)
{
	const char *columns = getenv("COLUMNS");
	struct winsize size;

	if (columns)
		return (int)strtol(columns, NULL, 10);
	if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col)
		return size.ws_col - MARGIN;
	return USUAL_WIDTH - MARGIN;
}

/* A line may end at a blank or after a comma. As in perf, no blank follows a comma. */
static void print_wrapped(FILE *out, const char *before, const char *text, const char *after)
{
	int column = INDENT;
	char gap = '\0';

	fprintf(out, "%*s", INDENT, before);
	while (*text) {
		int length = (int)strcspn(text, " ,");
		bool is_full = column > INDENT && column + length >= width;

		if (gap == ',' || (gap && !is_full)) {
			fputc(gap, out);
			column++;
		}
		if (is_full) {
			fprintf(out, "\n%*s", INDENT, "");
			column = INDENT;
		}
		column += (int)fwrite(text, 1, length, out);
		gap = text[length];
		text += length + strspn(text + length, " ,");
	}
	fprintf(out, "%s\n", after);
}

static void print_bracketed(FILE *out, const char *text)
{
	if (text)
		print_wrapped(out, "[", text, "]");
}

/* Remembers `section`, and returns whether it differs from the last. */
static bool enter_section(char **last, const char *section)
{
	if (strcmp(*last ?: "", section ?: "") == 0)
		return false;
	free(*last);
	*last = copy_text(section);
	return true;
}

static void print_description(const struct perf_layout *layout, const struct perf_row *row)
{
	const char *text = row->description;
	char *with_unit = NULL;

	if (!text || !(layout->descriptions || layout->long_descriptions))
		return;
	if (row->pmu)
		with_unit =
			format_text("%s%s Unit: %s", text,
				    *text && strchr(text, '\0')[-1] != '.' ? "." : "", row->pmu);
	print_bracketed(layout->out, with_unit ?: text);
	free(with_unit);
}

static void print_event(const struct perf_layout *layout, const struct perf_row *row)
{
	FILE *out = layout->out;
	int column;

	if (enter_section(&last_topic, row->section) && row->section)
		fprintf(out, "\n%s:\n", row->section);
	column = fprintf(out, "  %s%s%s", row->name, row->alias ? " OR " : "", row->alias ?: "");
	if (row->type && !row->section)
		fprintf(out, "%*s[%s]", column < TYPE_COLUMN ? TYPE_COLUMN - column : 0, "",
			row->type);
	fputc('\n', out);
	print_description(layout, row);
	if (layout->details && row->encoding)
		print_wrapped(out, "", row->encoding, "");
}

static void print_metric(const struct perf_layout *layout, const struct perf_row *row)
{
	FILE *out = layout->out;

	if (!last_group)
		fprintf(out, "\n%s:\n%s", layout->shows_groups ? "Metric Groups" : "Metrics",
			layout->shows_groups && layout->shows_metrics ? "" : "\n");
	if (enter_section(&last_group, row->section) && layout->shows_groups)
		fprintf(out, layout->shows_metrics ? "\n%s:\n" : "%s\n", row->section);
	if (!layout->shows_metrics)
		return;
	fprintf(out, "  %s\n", row->name);
	print_description(layout, row);
	if (layout->details) {
		print_bracketed(out, row->formula);
		print_bracketed(out, row->threshold);
	}
}

static int by_text(const void *a, const void *b)
{
	return strcmp(a, b);
}

static void print_metric_name(const struct perf_layout *layout, const struct perf_row *row)
{
	if (enter_section(&last_group, row->section) && layout->shows_groups)
		fprintf(layout->out, "%s ", row->section);
	if (!layout->shows_metrics || tfind(row->name, &named_metrics, by_text))
		return;
	must(tsearch(copy_text(row->name), &named_metrics, by_text));
	fprintf(layout->out, "%s ", row->name);
}

static void print_object(FILE *out, const struct perf_row *row)
{
	bool is_metric = row->formula;
	const struct {
		const char *key, *value;
	} members[] = {
		{ "Unit", row->pmu },
		{ is_metric ? "MetricGroup" : "Topic", row->section },
		{ is_metric ? "MetricName" : "EventName", row->name },
		{ "EventAlias", row->alias },
		{ "MetricExpr", row->formula },
		{ "MetricThreshold", row->threshold },
		{ "ScaleUnit", row->scale_unit },
		{ "EventType", row->type },
		{ "Deprecated", row->is_deprecated ? "1" : NULL },
		{ "BriefDescription", row->description },
		{ "Encoding", row->encoding },
	};
	const char *before = has_objects ? ",\n{" : "{";

	for (size_t i = 0; i < ARRAY_SIZE(members); i++) {
		if (!members[i].value)
			continue;
		fprintf(out, "%s\n\t\"%s\": ", before, members[i].key);
		json_text(&(struct json){ .out = out }, NULL, members[i].value);
		before = ",";
	}
	fputs("\n}", out);
	has_objects = true;
}

static bool matches(const char *glob, const char *text, int flags)
{
	return text && fnmatch(glob, text, flags) == 0;
}

static bool is_wanted(const struct perf_layout *layout, const struct perf_row *row)
{
	const char *glob = layout->glob;

	if (row->is_deprecated && !layout->deprecated && !layout->as_json)
		return false;
	if (layout->pmu_glob && row->pmu && !matches(layout->pmu_glob, row->pmu, 0))
		return false;
	return !glob || matches(glob, row->name, 0) || matches(glob, row->alias, 0) ||
	       matches(glob, row->section, row->formula ? 0 : FNM_CASEFOLD);
}

void print_perf_row(const struct perf_layout *layout, const struct perf_row *row)
{
	if (!is_wanted(layout, row))
		return;
	if (layout->as_json)
		print_object(layout->out, row);
	else if (layout->names_only && row->formula)
		print_metric_name(layout, row);
	else if (layout->names_only)
		fprintf(layout->out, "%s ", row->alias ?: row->name);
	else if (row->formula)
		print_metric(layout, row);
	else
		print_event(layout, row);
}

void begin_perf_list(const struct perf_layout *layout)
{
	width = usable_width();
	if (layout->as_json)
		fputs("[\n", layout->out);
	else if (!layout->names_only && layout->out == stdout && isatty(STDOUT_FILENO))
		fputs("\nList of pre-defined events (to be used in -e or -M):\n\n", layout->out);
}

void end_perf_list(const struct perf_layout *layout)
{
	if (layout->as_json)
		fputs(has_objects ? "\n]\n" : "]\n", layout->out);
	tdestroy(named_metrics, free);
	free(last_topic);
	free(last_group);
}
