// SPDX-License-Identifier: MIT
/* evc list */
#include "list.h"
#include "list_perf.h"

#include <stdlib.h>
#include <string.h>

#define KIND_COLUMN 28
#define BEST_FEW 10

static struct evc_list_options wanted = { .size = sizeof(wanted) };
static bool as_json, names, raw_dump, verbose, all;
static const char *unfinished;

static const struct cli_option options[] = {
	{ .help = "Listing" },
	{ "search", 's', "WORDS", "find by meaning, best first, as in --search 'L3 miss'",
	  .text = &wanted.search },
	{ "all", 0, NULL, "show all that a search finds, not only the best", .flag = &all },
	{ "pmu", 0, "PMU", "only what this PMU has", .text = &wanted.pmu },
	{ "unit", 0, "PMU", NULL, .text = &wanted.pmu }, /* perf's name for it */
	{ "verbose", 'v', NULL, "add units, boxes, formulas, terms' bits and tracepoints' fields",
	  .flag = &verbose },
	{ "json", 'j', NULL, "print a JSON array", .flag = &as_json },
	{ "names", 0, NULL, "print only names, one a line", .flag = &names },
	{ "raw-dump", 0, NULL, "print only names, on one line", .flag = &raw_dump },
	{ "complete", 0, "TEXT", "print the ways to go on with an event string",
	  .text = &unfinished },
	{ 0 },
};

static char *usage(void)
{
	const struct evc_kind *kind;
	char *text = NULL;
	size_t size;
	FILE *out = must(open_memstream(&text, &size));

	fputs("usage: evc list [OPTIONS] [KIND...] [GLOB...]\n\n"
	      "Lists a machine's events and metrics. Case is ignored, and a plain word matches\n"
	      "any part of a name.\n\nKinds:\n",
	      out);
	for (size_t i = 0; (kind = evc_list_kind(i)); i++) {
		int width = fprintf(out, "  %s%s%s", kind->name, kind->short_name ? ", " : "",
				    kind->short_name ?: "");

		fprintf(out, "%*s%s\n", KIND_COLUMN - width, "", kind->title);
	}
	fclose(out);
	return must(text);
}

/* A kind may be named in the plural. */
static bool take_kind(const char *word)
{
	const struct evc_kind *kind;

	for (size_t i = 0; (kind = evc_list_kind(i)); i++) {
		size_t length = strlen(kind->name);

		if ((kind->short_name && strcmp(word, kind->short_name) == 0) ||
		    (strncmp(word, kind->name, length) == 0 &&
		     (!word[length] || strcmp(word + length, "s") == 0))) {
			wanted.kinds |= EVC_KIND_BIT(i);
			return true;
		}
	}
	return false;
}

static void take_operands(struct cli_arguments arguments, const char **globs)
{
	for (char **word = arguments.operands; *word; word++)
		if (!take_kind(*word))
			*globs++ = *word;
	for (char **word = arguments.command; *word; word++)
		*globs++ = *word;
}

static void explain_no_match(void)
{
	const char *glob = *wanted.globs,
		   *others = glob && wanted.globs[1] ? " or the other patterns" : "";

	if (wanted.search && glob)
		die("nothing that matches '%s'%s is about '%s'\n"
		    "to search for several words, put them in one pair of quotes",
		    glob, others, wanted.search);
	if (wanted.search)
		die("nothing here is about '%s'\ntry other words; `evc list` shows what there is",
		    wanted.search);
	if (glob && !strpbrk(glob, "*?['"))
		die("nothing matches '%s'%s\n`evc list --search '%s'` finds events by meaning, and "
		    "`evc list --help` has the kinds",
		    glob, others, glob);
	if (glob)
		die("nothing matches '%s'%s\n`evc list --help` has the kinds that can be listed",
		    glob, others);
}

static void list(void)
{
	struct evc_listing *listing = NULL;
	size_t count;

	wanted.flags = verbose ? EVC_LIST_TRACEPOINT_FIELDS : 0;
	/* A bare name does not show its kind, so metrics are left out: -e would refuse them. */
	wanted.flags |= names || raw_dump ? 0 : EVC_LIST_METRICS;
	check(evc_list(request_target(), &wanted, diags, &listing));
	count = evc_listing_count(listing);
	if (as_json)
		json_listing(listing);
	else if (names || raw_dump)
		print_names(listing, names ? '\n' : ' ');
	else if (wanted.search)
		print_ranking(listing, all ? count : BEST_FEW, verbose);
	else
		print_listing(listing, verbose);
	evc_listing_free(listing);
	if (!count)
		explain_no_match();
}

int list_main(int argc, char **argv)
{
	static struct cli_syntax syntax = { .tables = { options, target_options } };
	static char buffer[1 << 15];
	const char **globs;

	/* A listing is long, and each write costs more than the lines in it. */
	setvbuf(stdout, buffer, _IOFBF, sizeof(buffer));
	if (acts_as_perf())
		return perf_list_main(argc, argv);
	globs = must(calloc(argc, sizeof(*globs)));
	syntax.usage = usage();
	wanted.globs = globs;
	take_operands(parse_options(&syntax, argc, argv), globs);
	if (as_json + names + raw_dump + !!unfinished > 1)
		die_usage("give only one of --json, --names, --raw-dump and --complete");
	if (unfinished && wanted.search)
		die_usage("give only one of --search and --complete");
	if (unfinished)
		print_completions(unfinished);
	else
		list();
	return EXIT_SUCCESS;
}
