// SPDX-License-Identifier: MIT
/* What it costs to turn a name into an attr, beside libpfm4: once warm, and from nothing. */
#include "libraries.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define CALLS 1000

/* Either the strings themselves, or Skylake-X's events in one of the two spellings. */
struct workload {
	const char *const *typed;
	const char *glob;
	bool as_libpfm4;
	bool unknown; /* both libraries must refuse each */
};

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

static const char *in_libpfm4s_spelling(const char *name)
{
	char *spelled = strdup(name);

	if (!spelled)
		err(1, "strdup");
	for (char *at = spelled; *at; at++)
		*at = (char)(*at == '.' ? ':' : toupper((unsigned char)*at));
	return spelled;
}

static size_t take_listed(const struct workload *work)
{
	struct evc_list_options wanted = { .size = sizeof(wanted),
					   .kinds = EVC_KIND_BIT(EVC_ENTRY_VENDOR),
					   .pmu = "cpu",
					   .globs = (const char *const[]){ work->glob, NULL } };
	const struct evc_entry *entry;
	struct evc_listing *listing;
	size_t count = 0;

	if (evc_list(target, &wanted, NULL, &listing))
		errx(1, "evc does not list Skylake-X");
	for (size_t i = 0; count < CALLS && (entry = evc_listing_entry(listing, i)); i++) {
		names[count] = work->as_libpfm4 ? in_libpfm4s_spelling(entry->name) : entry->name;
		count += both_encode_alike(names[count]);
	}
	return count;
}

static size_t take_typed(const struct workload *work)
{
	size_t count;

	for (count = 0; (names[count] = work->typed[count]); count++)
		if (!work->unknown && !both_encode_alike(names[count]))
			errx(1, "the libraries do not agree on %s", names[count]);
	return count;
}

/* Fills `names` with the workload, again and again. */
static void prepare(const struct workload *work)
{
	struct evc_target_options machine = { .size = sizeof(machine), .name = SKYLAKE_X };
	size_t count;

	if (target)
		return;
	pfm_assume_skylake_x();
	if (pfm_initialize() != PFM_SUCCESS || evc_target_open(&machine, NULL, &target))
		errx(1, "a library does not know Skylake-X");
	count = work->typed ? take_typed(work) : take_listed(work);
	if (!count)
		errx(1, "the libraries agree on no event");
	for (size_t i = count; i < CALLS; i++)
		names[i] = names[i - count];
}

static double compile_us(const void *input)
{
	const struct workload *work = input;
	struct evc_plan *plan = NULL;
	double began;

	prepare(work);
	began = now_ms();
	for (int i = 0; i < CALLS; i++) {
		if (evc_compile(target, names[i], NULL, &plan) !=
		    (work->unknown ? EVC_INVALID : EVC_OK))
			errx(1, "evc has the wrong answer for %s", names[i]);
		evc_plan_free(plan);
	}
	return (now_ms() - began) * 1e3 / CALLS;
}

static double libpfm_us(const void *input)
{
	const struct workload *work = input;
	struct perf_event_attr attr;
	double began;

	prepare(work);
	began = now_ms();
	for (int i = 0; i < CALLS; i++)
		if (pfm_encodes(pfm_get_os_event_encoding, names[i], &attr) == work->unknown)
			errx(1, "libpfm4 has the wrong answer for %s", names[i]);
	return (now_ms() - began) * 1e3 / CALLS;
}

static double diagnose_us(enum evc_input_kind kind, const char *text)
{
	struct evc_diags *diags = evc_diags_new();
	double began = now_ms(), took;
	struct evc_plan *plan;
	int status =
		evc_compile_inputs(target, &(struct evc_input){ kind, text }, 1, 0, diags, &plan);

	took = now_ms() - began;
	if (status != EVC_INVALID || !evc_diags_get(diags, 0))
		errx(1, "evc does not explain %s", text);
	evc_diags_free(diags);
	return took * 1e3;
}

static double slowest_diagnosis_us(const void *input)
{
	const struct workload *work = input;
	double slowest;

	prepare(work);
	slowest = diagnose_us(EVC_INPUT_METRICS, "TopdwnL1");
	for (const char *const *name = work->typed; *name; name++) {
		double took = diagnose_us(EVC_INPUT_EVENTS, *name);

		slowest = took > slowest ? took : slowest;
	}
	return slowest;
}

#define ONE "mem_load_retired.l3_miss"

/* clang-format off */
#define TYPED(...) .typed = (const char *const[]){ __VA_ARGS__, 0 }

static const struct workload one_vendors = { .glob = ONE }, each_vendors = { .glob = "*" };
static const struct workload one_libpfm4s = { TYPED("MEM_LOAD_RETIRED:L1_MISS") };
static const struct workload each_libpfm4s = { .glob = "*", .as_libpfm4 = true };

static const struct workload other_forms = { TYPED(
	"UNHALTED_CORE_CYCLES", "INSTRUCTIONS_RETIRED", "BR_INST_RETIRED", "INST_RETIRED:ANY_P:u",
	"skx::L2_RQSTS:MISS", "UOPS_ISSUED:ANY:c=1:i=1", "mem_load_retired:l1_miss",
	"IDQ_UOPS_NOT_DELIVERED:CYCLES_0_UOPS_DELIV_CORE", "OFFCORE_RESPONSE_0:DMND_DATA_RD:L3_MISS",
	"FP_ARITH_INST_RETIRED:SCALAR_DOUBLE:SCALAR_SINGLE") };

static const struct workload typos = { .unknown = true, TYPED(
	"cycels", "cache-mises", "mem_load_retired.l3_mis", "no_such_event_anywhere",
	"unc_cha_tor_inserts.ia_miss_drd_far_away", "INSTRUCTONS_RETIRED", "MEM_LOAD_RETIRED:L1_MIS",
	"MEM_LOAD_RETIRD:L1_MISS", "skx::NO_SUCH_EVENT", "sxk::INST_RETIRED", "cpuu/cycles/",
	"cpu/cycels/", "cpu/evnt=0x3c/", "cycles:usr") };

#define WARM(name, work, target) \
	{ name, "us", 201, { 0, compile_us, &(work) }, { "libpfm4", libpfm_us, &(work) }, target, 0 }
#define FIRST(library, ...) ((const char *const[]){ (PROGRAMS "/first-attr"), library, __VA_ARGS__, 0 })
#define FIRST_ATTR(name, target, ...) \
	{ "first attr, " name, "us", 201, { 0, command_says, FIRST("evc", __VA_ARGS__) }, { "libpfm4", command_says, FIRST("libpfm4", __VA_ARGS__) }, target, 0 }

const struct row encoding_rows[] = {
	WARM("compile one vendor event", one_vendors, 1 / 3.0),
	WARM("compile each vendor event", each_vendors, 1 / 3.0),
	WARM("compile one EVENT:UMASK", one_libpfm4s, 0.5),
	WARM("compile each EVENT:UMASK", each_libpfm4s, 0.5),
	WARM("compile libpfm4's other forms", other_forms, 0.5),
	WARM("unknown name, no diagnostics", typos, 1),
	{ "unknown name, slowest hint", "us", 51, { 0, slowest_diagnosis_us, &typos }, { "libpfm4", libpfm_us, &typos }, 0, 1000 },
	FIRST_ATTR("faults, cold", 0.1, "faults", "cold"),
	FIRST_ATTR("cycles, cold", 0.1, "cycles", "cold"),
	FIRST_ATTR("vendor, cold", 0.2, ONE, "cold", "skx"),
	FIRST_ATTR("faults, loaded", 0, "faults", "loaded"),
	FIRST_ATTR("cycles, loaded", 0, "cycles", "loaded"),
	FIRST_ATTR("vendor, loaded", 0, ONE, "loaded", "skx"),
	{ 0 },
};
/* clang-format on */
