// SPDX-License-Identifier: MIT
/* Deciding where each event is counted, and with which others. */
#include "session.h"
#include "text.h"
#include "topology.h"

#include <unistd.h>

static const struct evc_note left_out = {
	"it was left out of this session",
	NULL,
	EVC_CODE_SWITCHED_OFF,
};

static cpu_list parse_cpus(struct opener *opener, const struct evc_event *event, const char *text)
{
	cpu_list cpus;

	if (!cpus_parse(&opener->job->scratch, text, &cpus))
		job_fail(opener->job, EVC_CODE_SYNTAX, event->span, "'%s' is not a list of CPUs",
			 text);
	return cpus;
}

/* The CPUs that are both measured and the event's. */
static cpu_list cpus_of(struct opener *opener, const struct evc_event *event)
{
	cpu_list own;

	if (event == opener->tracker)
		return *target_online_cpus(opener->target);
	if (!event->cpus)
		return *scope_cpus(opener);
	own = parse_cpus(opener, event, event->cpus);
	return cpus_intersect(&opener->job->scratch, &own, scope_cpus(opener));
}

/* Whether a list keeps a task's event from some CPU on which its PMU could count. */
static bool has_listed_cpus(struct opener *opener, const struct evc_event *event)
{
	struct arena *scratch = &opener->job->scratch;
	const struct pmu *pmu;
	cpu_list listed, possible;

	if (!event->cpus && !opener->cpus.count)
		return false;
	pmu = event->pmu ? target_pmu(opener->target, event->pmu) : NULL;
	if (!pmu || !pmu->cpus)
		return true;
	if (!opener->cpus.count && equal(pmu->cpus, event->cpus))
		return false;
	listed = cpus_of(opener, event);
	possible = parse_cpus(opener, event, pmu->cpus);
	possible = cpus_intersect(scratch, &possible, target_online_cpus(opener->target));
	return cpus_intersect(scratch, &listed, &possible).count < possible.count;
}

static bool inherits(const struct opener *opener, const struct counter *counter)
{
	if (counter->on_machine)
		return false;
	if (counter->event->flags & EVC_EVENT_INHERIT_TYPED)
		return attr_get(counter->event->attr, ATTR_INHERIT);
	return !(opener->options.flags & EVC_NO_INHERIT) && opener->session->subject != THE_CALLER;
}

static void prepare_attr(struct opener *opener, struct counter *counter)
{
	const struct evc_event *event = counter->event;

	if (opener->sampling_attrs) {
		counter->attr = opener->sampling_attrs[counter - opener->session->counters];
	} else {
		counter->attr = takes_samples(opener) ? *event->attr : counting_attr(event);
		attr_set(&counter->attr, ATTR_READ_FORMAT, READ_FORMAT);
	}
	attr_set(&counter->attr, ATTR_INHERIT, inherits(opener, counter) && !event->probe);
	if (event->flags & EVC_EVENT_MOST_PRECISE)
		attr_set(&counter->attr, ATTR_PRECISE_IP, 3);
	if (!event->probe)
		return;
	/* At each fork, the kernel would follow this pointer again, in the wrong process. */
	attr_set(&counter->attr, ATTR_CONFIG1, (uintptr_t)event->probe);
	if (inherits(opener, counter))
		tally_note(&counter->start,
			   note_printf(opener, EVC_CODE_PARTIAL,
				       "new threads and child processes are left out: the kernel "
				       "cannot hand a probe down\n%s",
				       advice(opener->job, EVC_ADVICE_COUNT_CHILDREN)));
}

static const char *scope_conflict(const struct opener *opener, const struct evc_event *event)
{
	if (event->cgroup && event->flags & EVC_EVENT_UNCORE)
		return "an uncore PMU cannot tell one cgroup from another";
	if (is_machine_wide(event) && opener->options.aggregation == EVC_PER_THREAD)
		return "an uncore or cgroup event cannot tell one thread from another";
	return NULL;
}

static void prepare(struct opener *opener, struct counter *counter, const struct evc_event *event)
{
	struct evc_session *session = opener->session;
	const char *lack = event->unavailable ?: scope_conflict(opener, event);
	struct tally *start = &counter->start;

	counter->event = event;
	tally_reset(start, NULL);
	start->never_scaled = opener->options.flags & EVC_NO_SCALING;
	if (event->output != EVC_NONE)
		start->count.name = session->plan->outputs[event->output]->name;
	if (opener->options.left_out && opener->options.left_out[counter - session->counters]) {
		counter->is_left_out = true;
		tally_miss(start, EVC_NOT_COUNTED, &left_out);
		return;
	}
	if (lack)
		tally_miss(
			start, EVC_NOT_SUPPORTED,
			note_printf(opener,
				    event->unavailable ? EVC_CODE_UNAVAILABLE : EVC_CODE_CONFLICT,
				    "%s", lack));
	if (event->flags & EVC_EVENT_GAUGE)
		start->count.flags |= EVC_COUNT_GAUGE;
	counter->should_open = event->attr && !lack;
	if (!counter->should_open)
		return;
	counter->on_machine = session->subject == THE_MACHINE || is_machine_wide(event);
	prepare_attr(opener, counter);
	if (event->flags & EVC_EVENT_UNCORE && session->subject != THE_MACHINE)
		start->count.flags |= EVC_COUNT_SYSTEM_WIDE;
	/* A ring belongs to one CPU, and so must each event that writes to it. */
	start->on_listed_cpus =
		!counter->on_machine && (opener->sampling_attrs || has_listed_cpus(opener, event));
	if (event->flags & EVC_EVENT_CORE_TYPE && !session->core_types)
		session->core_types = target_core_pmus(opener->target)->count;
	if (!(event->flags & EVC_EVENT_CORE))
		return;
	find_watchdog(opener);
	/* A task would move to a core type that came online, where it has no counter. */
	if (!counter->on_machine && !opener->cpus.count && !session->online_count &&
	    target_offline_pmus(opener->target)->count)
		session->online_count = sysconf(_SC_NPROCESSORS_ONLN);
}

static bool is_once_a_package(const struct counter *counter)
{
	return counter->on_machine && counter->event->flags & EVC_EVENT_PER_PACKAGE;
}

/* The lowest measured CPU that one of an uncore's cpumask stands for, or -1. */
static int measured_through(struct opener *opener, struct pmu *pmu, int designated)
{
	FOR_EACH(cpu, opener->cpus)
		if (*cpu == designated)
			return *cpu;
	FOR_EACH(cpu, opener->cpus)
		if (pmu_designated_cpu(pmu, *cpu, &opener->domains) == designated)
			return *cpu;
	return -1;
}

/* An uncore is counted once for each package, die, cache or core that has a measured CPU. */
static pid_cpu_list pid_cpus_on_cpus(struct opener *opener, const struct evc_event *event)
{
	bool by_scope = event->flags & EVC_EVENT_UNCORE && event->cpus && opener->cpus.count;
	struct pmu *pmu = by_scope ? target_pmu(opener->target, event->pmu) : NULL;
	cpu_list cpus = pmu ? parse_cpus(opener, event, event->cpus) : cpus_of(opener, event);
	pid_cpu_list pid_cpus = { 0 };

	FOR_EACH(cpu, cpus) {
		int measured = pmu ? measured_through(opener, pmu, *cpu) : *cpu;

		if (measured >= 0)
			PUSH(&opener->job->scratch, pid_cpus,
			     (struct pid_cpu){ .task = ANY,
					       .cpu = *cpu,
					       .for_other_cpu = measured != *cpu,
					       .other_cpu = measured });
	}
	return pid_cpus;
}

static pid_cpu_list machine_pid_cpus(struct opener *opener, const struct counter *counter)
{
	uint64_t packages[MAX_CPUS / 64] = { 0 };
	pid_cpu_list all = pid_cpus_on_cpus(opener, counter->event), pid_cpus = { 0 };

	if (!is_once_a_package(counter))
		return all;
	FOR_EACH(pid_cpu, all) {
		int first = first_cpu_of(opener, EVC_PER_DIE, pid_cpu->other_cpu);

		if (!(packages[first / 64] & BIT(first % 64)))
			PUSH(&opener->job->scratch, pid_cpus, *pid_cpu);
		packages[first / 64] |= BIT(first % 64);
	}
	return pid_cpus;
}

static pid_cpu_list task_pid_cpus(struct opener *opener, const struct counter *counter)
{
	cpu_list cpus = { &(int){ ANY }, 1, 1 };
	pid_cpu_list pid_cpus = { 0 };

	if (counter->start.on_listed_cpus)
		cpus = cpus_of(opener, counter->event);
	FOR_EACH(task, opener->tasks)
		FOR_EACH(cpu, cpus)
			PUSH(&opener->job->scratch, pid_cpus,
			     (struct pid_cpu){ .task = *task, .cpu = *cpu });
	return pid_cpus;
}

static const char *machine_key(struct opener *opener, const struct counter *counter)
{
	pid_cpu_list pid_cpus = machine_pid_cpus(opener, counter);
	struct text key = { .arena = &opener->job->scratch };

	FOR_EACH(pid_cpu, pid_cpus)
		text_printf(&key, "%d=%d,", pid_cpu->cpu, pid_cpu->other_cpu);
	text_printf(&key, " %s", counter->event->cgroup ?: "");
	return text_string(&key);
}

/* A group has one (pid, cpu), and children inherit all of it or none. */
static const char *batch_key(struct opener *opener, const struct counter *counter)
{
	const char *whose = attr_get(&counter->attr, ATTR_INHERIT) ? "children" : "task";
	cpu_list cpus;

	if (counter->on_machine)
		return machine_key(opener, counter);
	if (!counter->start.on_listed_cpus)
		return whose;
	cpus = cpus_of(opener, counter->event);
	return job_printf(opener->job, "%s %s", whose, cpus_print(&opener->job->scratch, &cpus));
}

static struct batch *new_batch(struct opener *opener, const struct counter *first, const char *key)
{
	struct arena *scratch = &opener->job->scratch;
	struct batch *batch = NEW(scratch, struct batch);
	void **shared = map_put(scratch, &opener->pid_cpu_lists, key);

	if (!*shared) {
		pid_cpu_list pid_cpus =
			(first->on_machine ? machine_pid_cpus : task_pid_cpus)(opener, first);

		*shared = arena_copy(scratch, &pid_cpus, sizeof(pid_cpus));
	}
	batch->pid_cpus = *shared;
	PUSH(scratch, opener->batches, batch);
	return batch;
}

static void lay_out_group(struct opener *opener, struct counter *counters, size_t count)
{
	struct arena *scratch = &opener->job->scratch;
	size_t first_batch = opener->batches.count;
	bool pinned = false, exclusive = false;
	struct map batches = { 0 };

	for (struct counter *counter = counters; counter < counters + count; counter++) {
		struct batch *batch;
		const char *key;
		void **slot;

		if (!counter->should_open)
			continue;
		key = batch_key(opener, counter);
		slot = map_put(scratch, &batches, key);
		batch = *slot = *slot ?: new_batch(opener, counter, key);
		PUSH(scratch, batch->counters, counter);
		pinned |= attr_get(&counter->attr, ATTR_PINNED);
		exclusive |= attr_get(&counter->attr, ATTR_EXCLUSIVE);
		if (batch != opener->batches.at[first_batch])
			tally_note(&counter->start,
				   note_printf(opener, EVC_CODE_REGROUPED,
					       "counted apart from its group, which covers "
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

	session->counters = NEW_ARRAY(&opener->job->result, struct counter, plan->event_count);
	for (size_t i = 0; i < plan->event_count; i++)
		prepare(opener, &session->counters[i], plan->events[i]);
	for (size_t leader = 0, size; leader < plan->event_count; leader += size) {
		size = plan_group_size(plan, leader);
		lay_out_group(opener, &session->counters[leader], size);
	}
}
