// SPDX-License-Identifier: MIT
/* evc_event_cpus(): where a program that opens a plan by itself is to open each event. */
#include "plan.h"
#include "topology.h"

#include <stdlib.h>

/* A snapshot that grep made has the PMUs' own lists, but does not tell which CPUs are online. */
static cpu_list online_cpus_of(struct evc_target *target, const char *list)
{
	struct job *job = target_job(target);
	const cpu_list *online = target_online_cpus(target);
	cpu_list own;

	if (!list && !online->count)
		job_fail_with(job, EVC_UNAVAILABLE, EVC_CODE_UNAVAILABLE, NOWHERE,
			      "%s does not tell which CPUs are online", target_noun(target));
	if (!list)
		return *online;
	if (!cpus_parse(&job->scratch, list, &own))
		job_fail(job, EVC_CODE_BAD_FILE, NOWHERE,
			 "the event's PMU gives '%s', which is not a list of CPUs", list);
	return online->count ? cpus_intersect(&job->scratch, &own, online) : own;
}

/* As in perf, a package that has several dies has a counter on each. */
static cpu_list first_of_each_die(struct evc_target *target, const cpu_list *cpus)
{
	struct arena *scratch = &target_job(target)->scratch;
	struct map seen = { 0 };
	cpu_list firsts = { 0 };

	FOR_EACH(cpu, *cpus) {
		const char *die = target_domain(target, TOPOLOGY_DIE, *cpu);

		if (!die || map_add(scratch, &seen, die))
			PUSH(scratch, firsts, *cpu);
	}
	return firsts;
}

static cpu_list cpus_to_open(struct evc_target *target, const struct evc_event *event)
{
	cpu_list cpus;

	if (!event)
		return online_cpus_of(target, NULL);
	if (!event->attr)
		return (cpu_list){ 0 };
	cpus = online_cpus_of(target, event->cpus);
	return event->flags & EVC_EVENT_PER_PACKAGE ? first_of_each_die(target, &cpus) : cpus;
}

static int *export_cpus(struct job *job, const cpu_list *cpus)
{
	int *copy = malloc((cpus->count + 1) * sizeof(*copy));

	if (!copy)
		job_abort(job, EVC_NO_MEMORY);
	for (size_t i = 0; i < cpus->count; i++)
		copy[i] = cpus->at[i];
	return copy;
}

int evc_event_cpus(struct evc_target *target, const struct evc_event *event,
		   struct evc_diags *diags, int **cpus, size_t *count)
{
	struct job job;

	JOB_TRY(&job, diags) {
		cpu_list found = cpus_to_open(target_enter(&job, target), event);

		*cpus = export_cpus(&job, &found);
		*count = found.count;
	}
	return job_end(&job);
}
