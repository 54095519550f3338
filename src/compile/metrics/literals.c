// SPDX-License-Identifier: MIT
/* Evaluates the literals that describe the machine, such as #smt_on. */
#include "facts.h"
#include "metric.h"
#include "suggest.h"
#include "text.h"
#include "vendor.h"

struct literal_query {
	struct compiler *c;
	struct evc_target *target;
	struct pmu *pmu; /* or NULL */
};

static int64_t core_wide(const struct literal_query *q)
{
	int64_t smt = q->c->flags & EVC_WHOLE_CORES ? 0 : fact_smt_on(q->target);

	return smt == UNKNOWN_FACT ? UNKNOWN_FACT : !smt;
}

static int64_t target_cpu(const struct literal_query *q)
{
	return (q->c->flags & (EVC_TARGET_CPU | EVC_WHOLE_CORES)) != 0;
}

static int64_t slots(const struct literal_query *q)
{
	return q->pmu ? fact_slots_of(q->pmu) : fact_slots(q->target);
}

static const struct {
	const char *name;
	int64_t (*fact)(struct evc_target *target);
	int64_t (*answer)(const struct literal_query *q); /* if the machine alone does not decide */
} literals[] = {
	{ "#smt_on", fact_smt_on, NULL },
	{ "#core_wide", NULL, core_wide },
	{ "#num_cpus", fact_num_cpus, NULL },
	{ "#num_cpus_online", fact_num_cpus_online, NULL },
	{ "#num_cores", fact_num_cores, NULL },
	{ "#num_dies", fact_num_dies, NULL },
	{ "#num_packages", fact_num_packages, NULL },
	{ "#slots", NULL, slots },
	{ "#has_pmem", fact_has_pmem, NULL },
	{ "#system_tsc_freq", fact_system_tsc_freq, NULL },
	{ "#target_cpu", NULL, target_cpu },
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
		number = (double)(row->fact ? row->fact(q->target) : row->answer(q));
		if (number == UNKNOWN_FACT)
			fault = job_printf(job, "%s does not tell %s", target_noun(q->target),
					   row->name);
		return (struct value){ .number = number, .fault = fault };
	}
	if (!is_typed)
		return (struct value){ .fault = job_printf(job, "evc does not know %s",
							   literal->text) };
	FOR_ARRAY(row, literals)
		suggest(&nearest, row->name);
	job_fail(job, EVC_CODE_UNKNOWN_METRIC, literal->span, "there is no literal '%s'\n%s",
		 literal->text, suggestions_hint(&nearest, "docs/metrics.md lists them"));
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
