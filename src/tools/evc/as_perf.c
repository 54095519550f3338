// SPDX-License-Identifier: MIT
/* Standing in for perf. */
#include "cli.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Scripts compare this with the release that brought what they need. */
#define PERF_VERSION "6.12.0-evc"

#define COUNTS_ONLY "use perf itself; evc counts, with `evc stat`"

static const struct {
	const char *name, *instead;
} perf_commands[] = {
	{ "record", "to profile, use perf itself; `evc mem` samples memory accesses, and "
		    "`evc stat record` keeps counts" },
	{ "report", "use perf itself; `evc mem -i FILE` reads memory samples, and "
		    "`evc stat report` counts" },
	{ "top", "use perf itself; `evc stat -a -I 1000 --per-thread` shows counts as they come" },
	{ "script", "use perf itself; `evc stat report -x,` prints recorded counts" },
	{ "c2c", "use perf itself; `evc mem` says where data came from" },
	{ "diff", "use perf itself for profiles; `evc compare` compares commands" },
	{ "evlist", "use perf itself; `evc decode` names an attr" },
	{ "probe", "use perf itself; evc counts a function as it is, with no probe to add" },
	{ "annotate", COUNTS_ONLY },
	{ "archive", COUNTS_ONLY },
	{ "bench", COUNTS_ONLY },
	{ "buildid-cache", COUNTS_ONLY },
	{ "buildid-list", COUNTS_ONLY },
	{ "config", COUNTS_ONLY },
	{ "daemon", COUNTS_ONLY },
	{ "data", COUNTS_ONLY },
	{ "ftrace", COUNTS_ONLY },
	{ "inject", COUNTS_ONLY },
	{ "iostat", COUNTS_ONLY },
	{ "kallsyms", COUNTS_ONLY },
	{ "kmem", COUNTS_ONLY },
	{ "kvm", COUNTS_ONLY },
	{ "kwork", COUNTS_ONLY },
	{ "lock", COUNTS_ONLY },
	{ "sched", COUNTS_ONLY },
	{ "test", COUNTS_ONLY },
	{ "timechart", COUNTS_ONLY },
	{ "trace", COUNTS_ONLY },
};

static bool is_named_perf(void)
{
	return strcmp(program_invocation_short_name, "perf") == 0;
}

bool acts_as_perf(void)
{
	return is_named_perf() || strcmp(getenv("EVC_PERF") ?: "", "1") == 0;
}

static bool is(const char *word, const char *name)
{
	return word && strcmp(word, name) == 0;
}

static _Noreturn void print_version(bool with_features)
{
	puts("perf version " PERF_VERSION);
	if (with_features)
		printf("%22s: [ on  ]  # %s\n"
		       "%22s: [ OFF ]  # HAVE_LIBBPF_SUPPORT\n"
		       "%22s: [ OFF ]  # HAVE_BPF_SKEL\n"
		       "%22s: [ on  ]  # HAVE_LIBPFM\n",
		       "evc", evc_version(), "bpf", "bpf_skeletons", "libpfm4");
	exit(fflush(stdout) ? EXIT_FAILURE : EXIT_SUCCESS);
}

char **take_perf_words(int *argc, char **argv)
{
	if (!acts_as_perf())
		return argv;
	usage_status = EXIT_BAD_INPUT;
	/* evc has no pager. */
	for (; is(argv[1], "--no-pager") || is(argv[1], "--paginate"); argv++, --*argc)
		argv[1] = argv[0];
	if (is(argv[1], "version") || is(argv[1], "--version") || is(argv[1], "-vv") ||
	    (is(argv[1], "-v") && !argv[2]))
		print_version(argv[2] || is(argv[1], "-vv"));
	if (is(argv[1], "mem") && (is(argv[2], "record") || is(argv[2], "report")))
		die_usage("evc lacks `perf mem %s`\n`evc mem` samples and reports in one step",
			  argv[2]);
	if (is(argv[1], "help")) {
		argv[1] = argv[2] ?: (char *)"--help";
		if (argv[2])
			argv[2] = (char *)"--help";
	}
	return argv;
}

void refuse_perf_command(const char *word)
{
	for (size_t i = 0; i < ARRAY_SIZE(perf_commands); i++)
		if (is(word, perf_commands[i].name))
			die_usage("%s has no `%s`\n%s",
				  is_named_perf() ? "this perf is evc, which" : "evc", word,
				  perf_commands[i].instead);
	if (is_named_perf() && *word != '-')
		die_usage(
			"'%s' is not a perf command\nthis perf is evc, which has `stat` and `list`",
			word);
}
