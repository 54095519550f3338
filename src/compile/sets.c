// SPDX-License-Identifier: MIT
/* The sets of events that perf stat counts when it is given none, or -d, or -T. */
#include "compiler.h"
#include "transaction.h"

#define DATA_CACHES "L1-dcache-loads,L1-dcache-load-misses,LLC-loads,LLC-load-misses"
#define MORE_CACHES                                                                      \
	",L1-icache-loads,L1-icache-load-misses,dTLB-loads,dTLB-load-misses,iTLB-loads," \
	"iTLB-load-misses"
#define PREFETCHES ",L1-dcache-prefetches,L1-dcache-prefetch-misses"

static const char *if_counted(struct compiler *c, const char *name)
{
	struct alias alias;

	FOR_EACH(core, *target_core_pmus(c->target))
		if (pmu_find_alias(*core, name, &alias))
			return job_printf(c->job, "%s,", name);
	return "";
}

static const char *default_set(struct compiler *c)
{
	return job_printf(c->job,
			  "%s,context-switches,cpu-migrations,page-faults,cycles,%s%s"
			  "instructions,branches,branch-misses",
			  c->flags & EVC_TARGET_CPU ? "cpu-clock" : "task-clock",
			  if_counted(c, "stalled-cycles-frontend"),
			  if_counted(c, "stalled-cycles-backend"));
}

static const char *transaction_set(struct compiler *c)
{
	const char *basics = "task-clock,instructions,cycles";
	const char *no_pmu = target_lacks_core_pmu(c->target);
	struct pmu *pmu;

	if (target_pmu(c->target, GENERIC_TRANSACTION_PMU))
		return job_printf(c->job, "%s,tx-start,tx-commit,tx-abort,le-start", basics);
	if (transaction_parts(c->target, 0).count)
		return job_printf(c->job, "%s,%s", basics,
				  target_transactions(c->target, &pmu)->set);
	job_warn(c->job, EVC_CODE_UNAVAILABLE, NOWHERE,
		 "%s has no transaction counters, so only the rest is counted\n%s",
		 target_noun(c->target), no_pmu ?: "");
	return basics;
}

const char *event_set(struct compiler *c, const char *name)
{
	static const struct {
		const char *name, *events;
		const char *(*build)(struct compiler *c);
	} sets[] = {
		{ "default", NULL, default_set },
		{ "transaction", NULL, transaction_set },
		{ "detailed-1", DATA_CACHES, NULL },
		{ "detailed-2", DATA_CACHES MORE_CACHES, NULL },
		{ "detailed-3", DATA_CACHES MORE_CACHES PREFETCHES, NULL },
	};

	FOR_ARRAY(set, sets)
		if (equal(set->name, name))
			return set->events ?: set->build(c);
	job_fail(c->job, EVC_CODE_BAD_VALUE, NOWHERE, "there is no set of events called '%s'",
		 name);
}
