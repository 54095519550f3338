// SPDX-License-Identifier: MIT
/* What perf stat has and evc lacks is refused by name, so that a script never loses it quietly. */
#include "stat.h"

#include <string.h>

enum lack {
	BPF,
	IO,
	SMI,
	TPEBS
};

static const char *const alternatives[] = {
	[BPF] = "evc counts with the kernel's counters alone, and loads no BPF program",
	[IO] = "count the events of the uncore_iio PMUs with -e and --no-merge",
	[SMI] = "count msr/smi/, msr/aperf/ and cycles with -e",
	[TPEBS] = "an event with :R is counted plainly",
};

static void refuse(const struct cli_option *option, const char *value)
{
	const char letter[] = { '-', option->letter, ',', ' ', '\0' };

	(void)value;
	die_usage("evc lacks perf stat's option %s--%s\n%s", option->letter ? letter : "",
		  option->name, alternatives[option->code]);
}

/* With an optional value, an option is refused however it is written. */
#define LACKING(name, letter, lack)                                     \
	{                                                               \
		name, letter, "[VALUE]", .take = refuse, .code = (lack) \
	}

const struct cli_option unsupported_options[] = {
	LACKING("bpf-attr-map", 0, BPF),   LACKING("bpf-counters", 0, BPF),
	LACKING("bpf-prog", 'b', BPF),	   LACKING("iostat", 0, IO),
	LACKING("record-tpebs", 0, TPEBS), LACKING("smi-cost", 0, SMI),
	LACKING("tpebs-mode", 0, TPEBS),   { 0 },
};
