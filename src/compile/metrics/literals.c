// SPDX-License-Identifier: MIT
/* Evaluates the literals that describe the machine, such as #smt_on. */
#include "metric.h"
#include "pmem.h"
#include "suggest.h"
#include "text.h"
#include "topology.h"
#include "tsc.h"
#include "vendor.h"

#define UNKNOWN_VALUE (-1)
#define SMT_FILE CPU_DIR "/smt/active"

struct literal_query {
	struct compiler *c;
	struct evc_target *target;
	struct pmu *pmu; /* or NULL */
};

static double count_or_unknown(uint64_t count)
{
	return count ? (double)count : UNKNOWN_VALUE;
}

static double cpus_online(const struct literal_query *q)
{
	return count_or_unknown(target_online_cpus(q->target)->count);
}

static double cpus_present(const struct literal_query *q)
{
	const char *list = target_text(q->target, CPU_DIR "/present");
	cpu_list cpus;

	if (!list || !cpus_parse(&q->c->job->scratch, list, &cpus) || !cpus.count)
		return UNKNOWN_VALUE;
	return cpus.at[cpus.count - 1] + 1;
}

static double packages(const struct literal_query *q)
{
	return count_or_unknown(target_domain_count(q->target, TOPOLOGY_PACKAGE));
}

static double dies(const struct literal_query *q)
{
	return count_or_unknown(target_domain_count(q->target, TOPOLOGY_DIE));
}

/* An older snapshot has only ids, which may repeat; but without SMT each CPU is a core. */
static double cores(const struct literal_query *q)
{
	int64_t smt;

	if (!target_text(q->target, CPU_DIR "/cpu0/topology/core_cpus_list") &&
	    target_integer(q->target, SMT_FILE, &smt) && !smt)
		return cpus_online(q);
	return count_or_unknown(target_domain_count(q->target, TOPOLOGY_CORE));
}

static double smt_on(const struct literal_query *q)
{
	int64_t active;

	if (target_integer(q->target, SMT_FILE, &active))
		return active != 0;
	return cores(q) == UNKNOWN_VALUE ? UNKNOWN_VALUE : cores(q) < cpus_online(q);
}

static double core_wide(const struct literal_query *q)
{
	if (q->c->flags & EVC_WHOLE_CORES)
		return 1;
	return smt_on(q) == UNKNOWN_VALUE ? UNKNOWN_VALUE : smt_on(q) == 0;
}

static double target_cpu(const struct literal_query *q)
{
	return (q->c->flags & (EVC_TARGET_CPU | EVC_WHOLE_CORES)) != 0;
}

static double slots_of(struct pmu *pmu)
{
	uint64_t count;

	return is_number(pmu_file(pmu, "caps/slots"), &count) ? count_or_unknown(count)
							      : UNKNOWN_VALUE;
}

/* A metric of the whole machine has one number only if all kinds of core agree. */
static double slots(const struct literal_query *q)
{
	const pmu_list *kinds = target_core_pmus(q->target);

	if (q->pmu)
		return slots_of(q->pmu);
	FOR_EACH(kind, *kinds)
		if (slots_of(*kind) != slots_of(kinds->at[0]))
			return UNKNOWN_VALUE;
	return kinds->count ? slots_of(kinds->at[0]) : UNKNOWN_VALUE;
}

static double has_pmem(const struct literal_query *q)
{
	enum presence presence = target_pmem(q->target);

	return presence == NOT_CAPTURED ? UNKNOWN_VALUE : presence == PRESENT;
}

static double tsc_frequency(const struct literal_query *q)
{
	return count_or_unknown(target_tsc_khz(q->target) * 1000);
}

static const struct {
	const char *name;
	double (*answer)(const struct literal_query *q);
} literals[] = {
	{ "#smt_on", smt_on },	       { "#core_wide", core_wide },
	{ "#num_cpus", cpus_present }, { "#num_cpus_online", cpus_online },
	{ "#num_cores", cores },       { "#num_dies", dies },
	{ "#num_packages", packages }, { "#slots", slots },
	{ "#has_pmem", has_pmem },     { "#system_tsc_freq", tsc_frequency },
	{ "#target_cpu", target_cpu },
};

static struct value answer(const struct literal_query *q, const struct word *literal, bool is_typed)
{
	struct job *job = q->c->job;
	struct suggestions nearest = { .arena = &job->scratch, .typed = literal->text };

	FOR_ARRAY(row, literals) {
		const char *fault = NULL;
		double number;

		if (strcasecmp(row->name, literal->text) != 0)
			continue;
		number = row->answer(q);
		if (number == UNKNOWN_VALUE)
			fault = job_printf(job, "%s does not tell %s", target_noun(q->target),
					   row->name);
		return (struct value){ .number = number, .fault = fault };
	}
	if (!is_typed)
		return (struct value){ .fault = job_printf(job, "evc does not know %s",
							   literal->text) };
	FOR_ARRAY(row, literals)
		suggest(&nearest, row->name);
	job_fail(job, literal->span, "there is no literal '%s'\n%s", literal->text,
		 suggestions_hint(&nearest, "docs/metrics.md lists them"));
}

struct value literal_value(struct binder *b, struct pmu *pmu, const struct word *literal,
			   bool is_typed)
{
	struct job *job = b->c->job;
	const char *key =
		job_printf(job, "%s %s %d", literal->text, pmu ? pmu->name : "", is_typed);
	const struct value *known = map_get(&b->literals, key);
	struct value value;

	if (known)
		return *known;
	value = answer(&(struct literal_query){ b->c, b->c->target, pmu }, literal, is_typed);
	*map_put(&job->scratch, &b->literals, key) =
		arena_copy(&job->scratch, &value, sizeof(value));
	return value;
}

/* Implements strcmp_cpuid_str(). An Arm CPU matches its own revision and earlier ones. */
struct value cpu_is(struct compiler *c, struct pmu *pmu, const char *id)
{
	const char *own = pmu && pmu->cpu_id ? pmu->cpu_id : target_cpu_id(c->target);
	const struct cpu_id_rules *rules = &target_arch(c->target)->cpu_id;

	if (!own)
		return (struct value){ .fault = job_printf(c->job,
							   "%s does not tell which CPU it has",
							   target_noun(c->target)) };
	if (strcasecmp(own, target_model_name(c->target) ?: "") == 0 && strcasecmp(own, id) != 0)
		return (struct value){ .fault = job_printf(
					       c->job,
					       "%s is a model's name, and strcmp_cpuid_str() needs "
					       "a CPU's identifier",
					       own) };
	if (rules->matches)
		return (struct value){ .number = rules->matches(own, id) };
	return (struct value){ .number = strncasecmp(own, id, strlen(id)) == 0 };
}
