// SPDX-License-Identifier: MIT
/* Deciding where each event is counted, and with which others. */
#include "pmu.h"
#include "session.h"

static cpu_list parse_cpus(struct opener *opener, const struct evc_event *event, const char *text)
{
	cpu_list cpus;

	if (!cpus_parse(&opener->job->scratch, text, &cpus))
		job_fail(opener->job, event->span, "'%s' is not a list of CPUs", text);
	return cpus;
}

/* Whether cpu= keeps a task's event from some CPU on which its PMU could count. */
static bool has_listed_cpus(struct opener *opener, const struct evc_event *event)
{
	struct arena *scratch = &opener->job->scratch;
	const struct pmu *pmu;
	cpu_list listed, possible;

	if (!event->cpus || event->flags & EVC_EVENT_UNCORE)
		return false;
	pmu = event->pmu ? target_pmu(opener->target, event->pmu) : NULL;
	if (!pmu || !pmu->cpus)
		return true;
	if (equal(pmu->cpus, event->cpus))
		return false;
	listed = parse_cpus(opener, event, event->cpus);
	possible = parse_cpus(opener, event, pmu->cpus);
	possible = cpus_intersect(scratch, &possible, target_online_cpus(opener->target));
	return cpus_intersect(scratch, &listed, &possible).count < possible.count;
}

static void prepare(struct opener *opener, struct counter *counter, const struct evc_event *event)
{
	struct evc_session *session = opener->session;
	struct tally *start = &counter->start;

	counter->event = event;
	tally_reset(start, NULL);
	if (event->output != EVC_NONE)
		start->count.name = session->plan->outputs[event->output]->name;
	if (event->unavailable)
		tally_miss(start, EVC_NOT_SUPPORTED, note_printf(opener, "%s", event->unavailable));
	if (!event->attr)
		return;
	counter->attr = counting_attr(event);
	attr_set(&counter->attr, ATTR_READ_FORMAT, READ_FORMAT);
	if (event->flags & EVC_EVENT_MOST_PRECISE)
		attr_set(&counter->attr, ATTR_PRECISE_IP, 3);
	if (event->flags & EVC_EVENT_UNCORE) {
		start->count.flags |= EVC_COUNT_SYSTEM_WIDE;
		attr_set(&counter->attr, ATTR_INHERIT, 0);
	} else if (!(event->flags & EVC_EVENT_INHERIT_TYPED)) {
		attr_set(&counter->attr, ATTR_INHERIT, session->command != NULL);
	}
	if (event->flags & EVC_EVENT_GAUGE)
		start->count.flags |= EVC_COUNT_GAUGE;
	start->on_listed_cpus = has_listed_cpus(opener, event);
	if (event->flags & EVC_EVENT_CORE_TYPE && !session->core_types)
		session->core_types = target_core_pmus(opener->target)->count;
}

static const char *package_of(struct opener *opener, int cpu)
{
	const char *package =
		target_text(opener->target, CPU_DIR "/cpu%d/topology/physical_package_id", cpu);
	const char *die = target_text(opener->target, CPU_DIR "/cpu%d/topology/die_id", cpu);

	return package ? job_printf(opener->job, "%s/%s", package, die ?: "") : NULL;
}

static site_list sites_of(struct opener *opener, const struct counter *counter)
{
	const struct evc_command *command = opener->session->command;
	const struct evc_event *event = counter->event;
	struct arena *scratch = &opener->job->scratch;
	struct site site = { .task = command ? command->pid : 0, .cpu = ANY };
	struct map packages = { 0 };
	site_list sites = { 0 };
	cpu_list cpus;

	if (event->flags & EVC_EVENT_UNCORE) {
		site.task = ANY;
	} else if (!counter->start.on_listed_cpus) {
		PUSH(scratch, sites, site);
		return sites;
	}
	cpus = event->cpus ? parse_cpus(opener, event, event->cpus)
			   : *target_online_cpus(opener->target);
	FOR_EACH(cpu, cpus) {
		bool shared = site.task == ANY && event->flags & EVC_EVENT_PER_PACKAGE;
		const char *package = shared ? package_of(opener, *cpu) : NULL;

		site.cpu = *cpu;
		if (!package || map_add(scratch, &packages, package))
			PUSH(scratch, sites, site);
	}
	return sites;
}

/* The kernel opens a group at one site, and hands it down to children whole or not at all. */
static const char *batch_key(struct job *job, const struct counter *counter)
{
	const struct evc_event *event = counter->event;
	const char *inherit = attr_get(&counter->attr, ATTR_INHERIT) ? "children" : "task";

	if (event->flags & EVC_EVENT_UNCORE)
		return job_printf(job, "%s %s",
				  event->flags & EVC_EVENT_PER_PACKAGE ? "package" : "machine",
				  event->cpus ?: "");
	return counter->start.on_listed_cpus ? job_printf(job, "%s %s", inherit, event->cpus)
					     : inherit;
}

static void lay_out_group(struct opener *opener, struct counter *counters, size_t count)
{
	struct arena *scratch = &opener->job->scratch;
	size_t first_batch = opener->batches.count;
	bool pinned = false, exclusive = false;
	struct map batches = { 0 };

	for (struct counter *counter = counters; counter < counters + count; counter++) {
		struct batch *batch;
		void **slot;

		if (!counter->event->attr)
			continue;
		slot = map_put(scratch, &batches, batch_key(opener->job, counter));
		batch = *slot;
		if (!batch) {
			*slot = batch = NEW(scratch, struct batch);
			batch->sites = sites_of(opener, counter);
			PUSH(scratch, opener->batches, batch);
		}
		PUSH(scratch, batch->counters, counter);
		pinned |= attr_get(&counter->attr, ATTR_PINNED);
		exclusive |= attr_get(&counter->attr, ATTR_EXCLUSIVE);
		if (batch != opener->batches.at[first_batch])
			tally_note(&counter->start,
				   note_printf(opener, "counted apart from its group, which covers "
						       "other tasks or CPUs"));
	}
	for (size_t i = first_batch; i < opener->batches.count; i++) {
		opener->batches.at[i]->pinned = pinned;
		opener->batches.at[i]->exclusive = exclusive;
	}
}

void lay_out(struct opener *opener)
{
	struct evc_session *session = opener->session;
	const struct evc_plan *plan = session->plan;

	session->place_count = 1;
	session->counters = NEW_ARRAY(&opener->job->result, struct counter, plan->event_count);
	for (size_t i = 0; i < plan->event_count; i++)
		prepare(opener, &session->counters[i], plan->events[i]);
	for (size_t leader = 0, size; leader < plan->event_count; leader += size) {
		size = plan_group_size(plan, leader);
		lay_out_group(opener, &session->counters[leader], size);
	}
}
