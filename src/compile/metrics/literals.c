// SPDX-License-Identifier: MIT
/* What a formula may ask of the machine: #smt_on and its like. */
#include "metric.h"
#include "pmem.h"
#include "suggest.h"
#include "text.h"
#include "topology.h"
#include "tsc.h"
#include "vendor.h"

#define UNTOLD (-1)
#define SMT_FILE CPU_DIR "/smt/active"

struct question {
	struct compiler *c;
	struct evc_target *target;
	struct pmu *pmu; /* or NULL */
};

static double count_or_untold(uint64_t count)
{
	return count ? (double)count : UNTOLD;
}

static double cpus_online(const struct question *q)
{
	return count_or_untold(target_online_cpus(q->target)->count);
}

static double cpus_present(const struct question *q)
{
	const char *list = target_text(q->target, CPU_DIR "/present");
	cpu_list cpus;

	if (!list || !cpus_parse(&q->c->job->scratch, list, &cpus) || !cpus.count)
		return UNTOLD;
	return cpus.at[cpus.count - 1] + 1;
}

static double packages(const struct question *q)
{
	return count_or_untold(target_domain_count(q->target, TOPOLOGY_PACKAGE));
}

static double dies(const struct question *q)
{
	return count_or_untold(target_domain_count(q->target, TOPOLOGY_DIE));
}

/* An older snapshot has only ids, which may repeat; but without SMT each CPU is a core. */
static double cores(const struct question *q)
{
	int64_t smt;

	if (!target_text(q->target, CPU_DIR "/cpu0/topology/core_cpus_list") &&
	    target_integer(q->target, SMT_FILE, &smt) && !smt)
		return cpus_online(q);
	return count_or_untold(target_domain_count(q->target, TOPOLOGY_CORE));
}

static double smt_on(const struct question *q)
{
	int64_t active;

	if (target_integer(q->target, SMT_FILE, &active))
		return active != 0;
	return cores(q) == UNTOLD ? UNTOLD : cores(q) < cpus_online(q);
}

static double core_wide(const struct question *q)
{
	if (q->c->flags & EVC_WHOLE_CORES)
		return 1;
	return smt_on(q) == UNTOLD ? UNTOLD : smt_on(q) == 0;
}

static double slots_of(struct pmu *pmu)
{
	uint64_t count;

	return is_number(pmu_file(pmu, "caps/slots"), &count) ? count_or_untold(count) : UNTOLD;
}

/* A metric of the whole machine has one number only if all kinds of core agree. */
static double slots(const struct question *q)
{
	const pmu_list *kinds = target_core_pmus(q->target);

	if (q->pmu)
		return slots_of(q->pmu);
	FOR_EACH(kind, *kinds)
		if (slots_of(*kind) != slots_of(kinds->at[0]))
			return UNTOLD;
	return kinds->count ? slots_of(kinds->at[0]) : UNTOLD;
}

static double has_pmem(const struct question *q)
{
	enum presence presence = target_pmem(q->target);

	return presence == NOT_CAPTURED ? UNTOLD : presence == PRESENT;
}

static double tsc_frequency(const struct question *q)
{
	return count_or_untold(target_tsc_khz(q->target) * 1000);
}

static const struct {
	const char *name;
	double (*answer)(const struct question *q);
} literals[] = {
	{ "#smt_on", smt_on },	       { "#core_wide", core_wide },
	{ "#num_cpus", cpus_present }, { "#num_cpus_online", cpus_online },
	{ "#num_cores", cores },       { "#num_dies", dies },
	{ "#num_packages", packages }, { "#slots", slots },
	{ "#has_pmem", has_pmem },     { "#system_tsc_freq", tsc_frequency },
};

static struct value answer(const struct question *q, const struct word *literal, bool is_typed)
{
	struct job *job = q->c->job;
	struct suggestions nearest = { .arena = &job->scratch, .typed = literal->text };

	FOR_ARRAY(row, literals) {
		const char *fault = NULL;
		double number;

		if (strcasecmp(row->name, literal->text) != 0)
			continue;
		number = row->answer(q);
		if (number == UNTOLD)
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
	value = answer(&(struct question){ b->c, b->c->target, pmu }, literal, is_typed);
	*map_put(&job->scratch, &b->literals, key) =
		arena_copy(&job->scratch, &value, sizeof(value));
	return value;
}

/* An Arm CPU answers to its own revision and to earlier ones. */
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
