// SPDX-License-Identifier: MIT
/* The rules of Linux's Intel and AMD drivers, whose errnos say little. */
#include "encode.h"
#include "generic_support.h"
#include "leader_rule.h"
#include "refusal.h"
#include "sysfs_alias.h"
#include "text.h"

#include <inttypes.h>

#define ANY_THREAD BIT(21)
#define IN_TX BIT(32)
#define IN_TX_CP BIT(33)
#define EDGE_ANY_INV_CMASK (BIT(18) | ANY_THREAD | BIT(23) | UINT64_C(0xff) << 24)
#define EVENT_AND_UMASK 0xffff
#define UNCORE_FIXED 0xff
#define IBS_PERIOD_BITS 0xffff

static uint64_t config_of(const struct attempt *attempt)
{
	return attr_get(&attempt->attr, ATTR_CONFIG);
}

/* Other architectures call their core PMU `cpu` too, but give it no umask. */
static bool is_on_x86(const struct attempt *attempt, const char *pmus)
{
	struct pmu *pmu = pmu_of(attempt);

	return pmu && text_matches(pmus, pmu->name) &&
	       (!pmu->core || pmu_format(pmu, "umask", strlen("umask")));
}

/* Only Intel's driver has this format. The CPU's identifier is no guide: the user may set it. */
static bool is_intel_core(const struct attempt *attempt)
{
	return is_on_x86(attempt, "cpu cpu_*") && pmu_format(pmu_of(attempt), "pc", 2);
}

static bool is_intel_code(const struct attempt *attempt)
{
	return is_intel_core(attempt) && !is_generic_type(type_of(attempt));
}

const struct evc_note *x86_any_thread_denied(const struct attempt *attempt)
{
	if (!is_intel_code(attempt) || !(config_of(attempt) & ANY_THREAD))
		return NULL;
	return note_paranoia(attempt->opener, EVC_CODE_PARANOID,
			     "counting the core's other thread too (any=1)", ALLOWS_MACHINE);
}

const struct evc_note *x86_no_any_thread(const struct attempt *attempt)
{
	if (!is_intel_code(attempt) || !(config_of(attempt) & ANY_THREAD) ||
	    !opens_with(attempt, ATTR_CONFIG, config_of(attempt) & ~ANY_THREAD))
		return NULL;
	return note_printf(attempt->opener, EVC_CODE_BAD_SETTINGS,
			   "%s\nremove any=1, or count both of the core's CPUs",
			   attempt->error == EOPNOTSUPP ? "any=1 counts both threads of a core, "
							  "and in_tx follows one's transactions"
							: "any=1 needs version 3 of Intel's PMU, "
							  "and most hypervisors offer version 2");
}

/* These drivers take just the events that they show in sysfs. */
const struct evc_note *x86_no_such_register(const struct attempt *attempt)
{
	struct arena *scratch = &attempt->opener->job->scratch;
	strings names = { 0 };
	alias_list aliases;

	if (!is_on_x86(attempt, "msr power power_core cstate_*"))
		return NULL;
	aliases = sysfs_events(pmu_of(attempt));
	FOR_EACH(alias, aliases) {
		if (encode_definition(alias->pmu, alias->terms).layer.bits[0] == config_of(attempt))
			return NULL;
		PUSH(scratch, names, alias->name);
	}
	if (!names.count)
		return NULL;
	return note_printf(attempt->opener, EVC_CODE_NOT_SUPPORTED,
			   "%s has no event %#" PRIx64 " on this machine\nit has %s",
			   pmu_name_of(attempt), config_of(attempt),
			   text_list(scratch, &names, SIZE_MAX, "and"));
}

static bool has_exclusions(const struct attempt *attempt)
{
	struct evc_attr plain = attempt->attr;

	return clear_exclusions(&plain);
}

const struct evc_note *x86_no_fixed_counter(const struct attempt *attempt)
{
	if (!is_on_x86(attempt, "uncore_*") || (uint8_t)config_of(attempt) != UNCORE_FIXED ||
	    has_exclusions(attempt))
		return NULL;
	return note_printf(
		attempt->opener, EVC_CODE_NOT_SUPPORTED,
		"event=0xff chooses a fixed or free-running counter, and %s has no such one\n"
		"%s shows its events",
		pmu_name_of(attempt),
		advice_on(attempt->opener->job, EVC_ADVICE_LIST_PMU, pmu_name_of(attempt)));
}

/* The term that this event's config1 is written with. */
static const char *extra_term(const struct attempt *attempt)
{
	static const struct {
		uint8_t event;
		char term[12];
	} terms[] = {
		{ 0xb7, "offcore_rsp" }, { 0xbb, "offcore_rsp" }, { 0x2a, "offcore_rsp" },
		{ 0x2b, "offcore_rsp" }, { 0xcd, "ldlat" },	  { 0xd0, "ldlat" },
		{ 0x0b, "ldlat" },	 { 0xc6, "frontend" },	  { 0xad, "frontend" },
		{ 0xc2, "frontend" },
	};

	FOR_ARRAY(row, terms)
		if (row->event == (uint8_t)config_of(attempt))
			return row->term;
	return "config1";
}

/* Each model reserves other bits, so the driver is asked about each. */
const struct evc_note *x86_bad_extra_register(const struct attempt *attempt)
{
	uint64_t value = attr_get(&attempt->attr, ATTR_CONFIG1), reserved = 0;

	if (!is_intel_core(attempt))
		return NULL;
	if (attempt->error == ENXIO)
		return note_printf(
			attempt->opener, EVC_CODE_NOT_SUPPORTED,
			"this event needs an extra register (offcore response, load latency or "
			"frontend), and the kernel cannot reach it\n"
			"most hypervisors keep those from their guests");
	if (!value || !opens_with(attempt, ATTR_CONFIG1, 0))
		return NULL;
	for (uint64_t rest = value; rest; rest &= rest - 1)
		if (!opens_with(attempt, ATTR_CONFIG1, rest & -rest))
			reserved |= rest & -rest;
	if (!reserved)
		return NULL;
	return note_printf(attempt->opener, EVC_CODE_BAD_SETTINGS,
			   "the value of %s has bits that %s reserves: %#" PRIx64 "\n"
			   "it may be another model's, or more than this kernel allows; "
			   "%s shows this model's events",
			   extra_term(attempt), pmu_name_of(attempt), reserved,
			   advice_on(attempt->opener->job, EVC_ADVICE_LIST_KIND, "vendor"));
}

const struct evc_note *x86_bad_topdown(const struct attempt *attempt)
{
	struct opener *opener = attempt->opener;
	struct evc_attr bare = attempt->attr;
	struct leader_match match;

	attr_set(&bare, ATTR_CONFIG, config_of(attempt) & EVENT_AND_UMASK);
	match = match_leader_rule(pmu_of(attempt), &bare, false);
	if (!is_intel_code(attempt) || !match.rule || !match.rule->gathers)
		return NULL;
	if (!match.pmu_has_leader)
		return note_printf(opener, EVC_CODE_NOT_SUPPORTED,
				   "this code is TopDown's, and %s has no slots counter\n"
				   "P-cores have one since Ice Lake, but most hypervisors hide it",
				   pmu_name_of(attempt));
	if (config_of(attempt) & (EDGE_ANY_INV_CMASK | IN_TX | IN_TX_CP) ||
	    attr_get(&attempt->attr, ATTR_CONFIG1) || attr_get(&attempt->attr, ATTR_CONFIG2))
		return note_printf(opener, EVC_CODE_BAD_SETTINGS,
				   "slots and the TopDown metrics take no term but event and "
				   "umask\nremove the others");
	if (!match.is_member)
		return NULL;
	if (takes_samples(opener))
		return note_printf(
			opener, EVC_CODE_CANNOT_SAMPLE,
			"a TopDown metric cannot be sampled, nor can the slots that lead it\n"
			"count it, or sample slots alone");
	if (attempt->leader == NO_LEADER)
		return note_printf(opener, EVC_CODE_BAD_GROUP,
				   "a TopDown metric opens only behind slots, which did not open");
	return NULL;
}

const struct evc_note *x86_lacks_loads_aux(const struct attempt *attempt)
{
	const char *pmu = pmu_name_of(attempt);

	if (!is_intel_code(attempt))
		return NULL;
	return note_printf(attempt->opener, EVC_CODE_BAD_GROUP,
			   "%s gives a load's data source only in a group with mem-loads-aux\n"
			   "write %s/mem-loads/P, and evc adds that event",
			   pmu, pmu);
}

const struct evc_note *x86_bad_ibs(const struct attempt *attempt)
{
	struct opener *opener = attempt->opener;
	bool is_sampled = attr_get(&attempt->attr, ATTR_SAMPLE_PERIOD);
	uint64_t config = config_of(attempt), fields = 0;

	if (!is_on_x86(attempt, "ibs_op ibs_fetch"))
		return NULL;
	if (!is_sampled && !(config & IBS_PERIOD_BITS))
		return note_printf(opener, EVC_CODE_BAD_SETTINGS,
				   "%s takes samples, and does not open without a period\n%s",
				   pmu_name_of(attempt), advice(opener->job, EVC_ADVICE_SAMPLE));
	if (is_sampled && config & IBS_PERIOD_BITS)
		return note_printf(
			opener, EVC_CODE_BAD_SETTINGS,
			"bits 0-15 of %s's config are a period, and the event has one already\n"
			"clear them, and write period=N",
			pmu_name_of(attempt));
	FOR_EACH(field, *pmu_formats(pmu_of(attempt)))
		fields |= field->word ? 0 : field->mask;
	fields |= IBS_PERIOD_BITS;
	if (!(config & ~fields) || !opens_with(attempt, ATTR_CONFIG, config & fields))
		return NULL;
	return note_printf(opener, EVC_CODE_BAD_SETTINGS,
			   "config has bits that %s reserves: %#" PRIx64 "\n"
			   "%s shows its terms",
			   pmu_name_of(attempt), config & ~fields,
			   advice_on(opener->job, EVC_ADVICE_LIST_KIND, "pmu"));
}

static const char *pebs_limit(const struct attempt *attempt)
{
	uint64_t precision = attr_get(&attempt->attr, ATTR_PRECISE_IP), most = 0;

	is_number(pmu_file(pmu_of(attempt), "caps/max_precise"), &most);
	if (!most)
		return "this machine has no PEBS, as is usual in a virtual machine";
	if (precision == most)
		return "that is the most that this CPU's PEBS has";
	if (is_intel_code(attempt) && config_of(attempt) & (IN_TX | IN_TX_CP))
		return "PEBS cannot be used with in_tx or in_tx_cp";
	if (!precision && is_intel_code(attempt) && config_of(attempt) & EDGE_ANY_INV_CMASK)
		return "this CPU's PEBS takes no cmask, inv, edge or any";
	if (precision == 2 && !attr_get(&attempt->attr, ATTR_FREQ) &&
	    attr_get(&attempt->attr, ATTR_SAMPLE_PERIOD) < 128)
		return ":ppp needs a period of 128 or more";
	return job_printf(
		attempt->opener->job,
		"PEBS cannot sample this event more precisely; %s marks those that it can",
		advice_on(attempt->opener->job, EVC_ADVICE_LIST_KIND, "vendor"));
}

static const char *ibs_limit(const struct attempt *attempt)
{
	if (!target_pmu(attempt->opener->target, "ibs_op"))
		return "precision needs IBS, which this machine lacks, as is usual in a virtual "
		       "machine";
	if (attr_get(&attempt->attr, ATTR_PRECISE_IP))
		return "that is the most that IBS has";
	return "AMD is precise only through IBS: for cycles and r0c1, with the kernel included";
}

const char *x86_precision_limit(const struct attempt *attempt)
{
	if (!is_on_x86(attempt, "cpu cpu_*"))
		return "";
	if (!attr_get(&attempt->attr, ATTR_SAMPLE_PERIOD))
		return "precision is for samples, and changes no count";
	return is_intel_core(attempt) ? pebs_limit(attempt) : ibs_limit(attempt);
}
