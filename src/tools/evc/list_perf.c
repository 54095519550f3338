// SPDX-License-Identifier: MIT
/* The options and operands of perf's `list`. */
#include "list_perf.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define NAMED_PARTS \
	(PART_HARDWARE | PART_SOFTWARE | PART_CACHE | PART_PMU | PART_TRACEPOINTS | PART_METRICS)

static struct perf_layout layout = { .descriptions = true };
static const char *output, *cputype;

static void take_descriptions(const struct cli_option *option, const char *value)
{
	(void)value;
	layout.descriptions = option->code;
}

static const struct cli_option options[] = {
	{ .help = "Listing" },
	{ "desc", 'd', NULL, "print descriptions (the default)", .take = take_descriptions,
	  .code = true },
	{ "no-desc", 0, NULL, "leave them out", .take = take_descriptions },
	{ "long-desc", 'v', NULL, "print descriptions, and each box of an uncore PMU",
	  .flag = &layout.long_descriptions },
	{ "details", 0, NULL, "add encodings, formulas and thresholds", .flag = &layout.details },
	{ "deprecated", 0, NULL, "add deprecated events", .flag = &layout.deprecated },
	{ "unit", 0, "PMU", "leave out the events of other PMUs", .text = &layout.pmu_glob },
	{ "cputype", 0, "TYPE", "the same for a type of core, such as atom", .text = &cputype },
	{ "json", 'j', NULL, "print a JSON array", .flag = &layout.as_json },
	{ "raw-dump", 0, NULL, "print only names, on one line", .flag = &layout.names_only },
	{ "output", 'o', "FILE", "write to this file", .text = &output },
	{ .name = "debug" },
	{ 0 },
};

static const struct keyword {
	const char *name, *other_name;
	unsigned int parts;
	bool shows_groups;
} keywords[] = {
	{ "hw", "hardware", PART_HARDWARE, false },
	{ "sw", "software", PART_SOFTWARE, false },
	{ "cache", "hwcache", PART_CACHE, false },
	{ "pmu", NULL, PART_PMU, false },
	{ "tracepoint", NULL, PART_TRACEPOINTS, false },
	{ "metric", "metrics", PART_METRICS, false },
	{ "metricgroup", "metricgroups", PART_METRICS, true },
	{ "pfm", NULL, PART_PFM, false },
	{ "sdt", NULL, 0, false }, /* these come of perf's build-id cache, and evc has none */
};

/* With a colon it is a whole name, such as a tracepoint's. Without, it is any part of one. */
static void list_matches(const char *word)
{
	bool is_whole = strchr(word, ':');
	char *glob = is_whole ? copy_text(word) : format_text("*%s*", word);
	struct perf_layout matches = layout;

	matches.glob = glob;
	print_perf_parts(&matches, is_whole ? PART_TRACEPOINTS : NAMED_PARTS);
	free(glob);
}

static void list_operand(const char *word)
{
	for (const struct keyword *key = keywords; key < keywords + ARRAY_SIZE(keywords); key++) {
		struct perf_layout part = layout;

		if (strcmp(word, key->name) != 0 && strcmp(word, key->other_name ?: key->name) != 0)
			continue;
		part.shows_groups = key->shows_groups;
		part.shows_metrics = !key->shows_groups;
		print_perf_parts(&part, key->parts);
		return;
	}
	list_matches(word);
}

int perf_list_main(int argc, char **argv)
{
	static const struct cli_syntax syntax = {
		.usage = "usage: perf list [OPTIONS] "
			 "[hw|sw|cache|tracepoint|pmu|sdt|metric|metricgroup|pfm|GLOB]...\n\n"
			 "Lists a machine's events and metrics, as perf does.",
		.tables = { options, target_options },
	};
	struct cli_arguments arguments = parse_options(&syntax, argc, argv);
	char *core = NULL;

	request_target(); /* if this fails, the file stays as it was */
	if (cputype && !layout.pmu_glob)
		layout.pmu_glob = core = pmu_of_cputype(cputype);
	layout.out = output ? fopen(output, "we") : stdout;
	if (!layout.out)
		die("cannot write %s: %s", output, strerror(errno));
	layout.shows_metrics = layout.shows_groups = true;
	begin_perf_list(&layout);
	if (!*arguments.operands && !*arguments.command)
		print_perf_parts(&layout, NAMED_PARTS | PART_FORMS);
	for (char **word = arguments.operands; *word; word++)
		list_operand(*word);
	for (char **word = arguments.command; *word; word++)
		list_operand(*word);
	end_perf_list(&layout);
	if (output && (fflush(layout.out) != 0 || ferror(layout.out) || fclose(layout.out) != 0))
		die("cannot write %s: %s", output, strerror(errno));
	free(core);
	return EXIT_SUCCESS;
}
