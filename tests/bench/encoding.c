// SPDX-License-Identifier: MIT
/* What it costs to turn a name into an attr, beside libpfm4: once warm, and from nothing. */
#include "libraries.h"

#include <stdlib.h>

#define CALLS 1000

/* A row has a process of its own. */
static struct evc_target *target;
static const char *names[CALLS];

static bool both_encode_alike(const char *name)
{
	struct perf_event_attr ours, theirs;

	return evc_encode(target, name, &ours, sizeof(ours), NULL) == EVC_OK &&
	       pfm_encodes(pfm_get_os_event_encoding, name, &theirs) && ours.type == theirs.type &&
	       ours.config == theirs.config && ours.config1 == theirs.config1;
}

/* Fills `names` with the Skylake-X events that match, again and again. */
static void prepare(const char *glob)
{
	struct evc_target_options machine = { .size = sizeof(machine), .name = "intel-skylakex" };
	struct evc_list_options wanted = { .size = sizeof(wanted),
					   .kinds = EVC_KIND_BIT(EVC_ENTRY_VENDOR),
					   .pmu = "cpu",
					   .globs = (const char *const[]){ glob, NULL } };
	const struct evc_entry *entry;
	struct evc_listing *listing;
	size_t count = 0;

	if (target)
		return;
	if (setenv("LIBPFM_FORCE_PMU", "skx", 1) || pfm_initialize() != PFM_SUCCESS ||
	    evc_target_open(&machine, NULL, &target) || evc_list(target, &wanted, NULL, &listing))
		errx(1, "a library does not know Skylake-X");
	for (size_t i = 0; count < CALLS && (entry = evc_listing_entry(listing, i)); i++)
		if (both_encode_alike(entry->name))
			names[count++] = entry->name;
	if (!count)
		errx(1, "the libraries agree on no event that matches %s", glob);
	for (size_t i = count; i < CALLS; i++)
		names[i] = names[i - count];
}

static double compile_us(const void *glob)
{
	struct evc_plan *plan;
	double began;

	prepare(glob);
	began = now_ms();
	for (int i = 0; i < CALLS; i++) {
		if (evc_compile(target, names[i], NULL, &plan) != EVC_OK)
			errx(1, "%s does not compile", names[i]);
		evc_plan_free(plan);
	}
	return (now_ms() - began) * 1e3 / CALLS;
}

static double libpfm_us(const void *glob)
{
	struct perf_event_attr attr;
	double began;

	prepare(glob);
	began = now_ms();
	for (int i = 0; i < CALLS; i++)
		if (!pfm_encodes(pfm_get_os_event_encoding, names[i], &attr))
			errx(1, "libpfm4 does not encode %s", names[i]);
	return (now_ms() - began) * 1e3 / CALLS;
}

#define ONE "mem_load_retired.l3_miss"

/* clang-format off */
#define FIRST(library, ...) ((const char *const[]){ (PROGRAMS "/first-attr"), library, __VA_ARGS__, 0 })
#define FIRST_ATTR(event, start, target) \
	{ "first attr, " event ", " start, "us", 201, { 0, command_says, FIRST("evc", event, start) }, { "libpfm4", command_says, FIRST("libpfm4", event, start) }, target, 0 }

const struct row encoding_rows[] = {
	{ "compile one vendor event", "us", 201, { 0, compile_us, ONE }, { "libpfm4", libpfm_us, ONE }, 1 / 3.0, 0 },
	{ "compile each vendor event", "us", 201, { 0, compile_us, "*" }, { "libpfm4", libpfm_us, "*" }, 1 / 3.0, 0 },
	FIRST_ATTR("faults", "cold", 0.1),
	FIRST_ATTR("cycles", "cold", 0.1),
	FIRST_ATTR("faults", "loaded", 0),
	FIRST_ATTR("cycles", "loaded", 0),
	{ 0 },
};
/* clang-format on */
