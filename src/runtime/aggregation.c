// SPDX-License-Identifier: MIT
/* A session's aggregation ids, and which of them each CPU or thread adds to. */
#include "roots.h"
#include "session.h"
#include "topology.h"

#include <stdlib.h>
#include <unistd.h>

static const struct evc_place global_id = { -1, -1, -1, -1, -1, NULL, -1, -1, -1, -1 };

struct cpu_aggr_id {
	struct evc_place id;
	int cpu;
};

typedef VEC(struct cpu_aggr_id) cpu_aggr_id_list;

/* A machine that does not tell, or says -1, has one of that thing. */
static int topology_id(struct opener *opener, int cpu, const char *file)
{
	const char *path = job_printf(opener->job, CPU_DIR "/cpu%d/topology/%s", cpu, file);
	int64_t id;

	return target_integer(opener->target, path, &id) ? (int)MAX(id, 0) : 0;
}

static void find_cache(struct opener *opener, int cpu, struct evc_place *id)
{
	uint64_t level = opener->options.cache_level;

	if (target_cache_of(opener->target, cpu, level, &id->cache_level, &id->cache))
		return;
	job_fail(opener->job, EVC_CODE_UNAVAILABLE, NOWHERE,
		 "sysfs shows no %scache for CPU %d\nsee the levels in %s/cpu%d/cache",
		 level ? job_printf(opener->job, "L%llu ", (unsigned long long)level) : "", cpu,
		 target_path(opener->target, CPU_DIR), cpu);
}

static struct evc_place id_of_cpu(struct opener *opener, int cpu, enum evc_aggregation aggregation)
{
	struct evc_place id = global_id;

	if (aggregation == EVC_PER_CPU) {
		id.cpu = cpu;
		return id;
	}
	if (aggregation == EVC_PER_NODE) {
		id.node = target_node_of(opener->target, cpu);
		return id;
	}
	id.socket = topology_id(opener, cpu, "physical_package_id");
	if (aggregation != EVC_PER_SOCKET)
		id.die = topology_id(opener, cpu, "die_id");
	if (aggregation == EVC_PER_CORE)
		id.core = topology_id(opener, cpu, "core_id");
	else if (aggregation == EVC_PER_CLUSTER)
		id.cluster = topology_id(opener, cpu, "cluster_id");
	else if (aggregation == EVC_PER_CACHE)
		find_cache(opener, cpu, &id);
	return id;
}

static int compare_ids(const struct evc_place *a, const struct evc_place *b)
{
	return COMPARE(a->socket, b->socket) ?: COMPARE(a->die, b->die) ?:
	       COMPARE(a->core, b->core) ?: COMPARE(a->cpu, b->cpu) ?: COMPARE(a->node, b->node) ?: COMPARE(a->cluster, b->cluster) ?: COMPARE(a->cache_level, b->cache_level) ?: COMPARE(a->cache, b->cache);
}

static int compare_cpu_ids(const void *left, const void *right)
{
	const struct cpu_aggr_id *a = left, *b = right;

	return compare_ids(&a->id, &b->id) ?: COMPARE(a->cpu, b->cpu);
}

static bool is_first_of_id(const cpu_aggr_id_list *cpu_ids, const struct cpu_aggr_id *each)
{
	return each == cpu_ids->at || compare_ids(&each[-1].id, &each->id);
}

static cpu_aggr_id_list sorted_ids(struct opener *opener, const cpu_list *cpus,
				   enum evc_aggregation aggregation)
{
	cpu_aggr_id_list cpu_ids = { 0 };

	FOR_EACH(cpu, *cpus)
		PUSH(&opener->job->scratch, cpu_ids,
		     (struct cpu_aggr_id){ id_of_cpu(opener, *cpu, aggregation), *cpu });
	SORT(cpu_ids, compare_cpu_ids);
	return cpu_ids;
}

/* Some machines number their cores anew in each cluster, so that two have one core_id. */
static bool core_ids_repeat(struct opener *opener, const cpu_aggr_id_list *online)
{
	const char *previous = NULL;

	FOR_EACH(each, *online) {
		const char *cpus = target_core_cpus(opener->target, each->cpu);

		if (!cpus)
			return false;
		if (previous && !is_first_of_id(online, each) && !equal(cpus, previous))
			return true;
		previous = cpus;
	}
	return false;
}

/* A core is then known by the first of its list of CPUs. */
static void renumber_cores(struct opener *opener, const cpu_aggr_id_list *cpu_ids)
{
	FOR_EACH(each, *cpu_ids) {
		const char *cpus = target_core_cpus(opener->target, each->cpu);

		each->id.core = cpus ? (int)strtol(cpus, NULL, 10) : each->cpu;
	}
}

static cpu_aggr_id_list ids_of_cpus(struct opener *opener, enum evc_aggregation aggregation)
{
	cpu_aggr_id_list cpu_ids = sorted_ids(opener, scope_cpus(opener), aggregation),
			 online = cpu_ids;

	if (aggregation != EVC_PER_CORE)
		return cpu_ids;
	/* A core's number does not depend on which CPUs are measured. */
	if (opener->cpus.count)
		online = sorted_ids(opener, target_online_cpus(opener->target), aggregation);
	if (core_ids_repeat(opener, &online)) {
		renumber_cores(opener, &cpu_ids);
		SORT(cpu_ids, compare_cpu_ids);
	}
	return cpu_ids;
}

static size_t *table_by_cpu(struct opener *opener)
{
	const cpu_list *cpus = scope_cpus(opener);

	return NEW_ARRAY(&opener->job->scratch, size_t,
			 cpus->count ? cpus->at[cpus->count - 1] + 1 : 1);
}

int first_cpu_of(struct opener *opener, enum evc_aggregation level, int cpu)
{
	if (!opener->first_cpus[level]) {
		cpu_aggr_id_list cpu_ids = ids_of_cpus(opener, level);
		size_t *firsts = table_by_cpu(opener);

		FOR_EACH(each, cpu_ids)
			firsts[each->cpu] = is_first_of_id(&cpu_ids, each) ? (size_t)each->cpu
									   : firsts[each[-1].cpu];
		opener->first_cpus[level] = firsts;
	}
	return (int)opener->first_cpus[level][cpu];
}

static void add_cpu_ids(struct opener *opener)
{
	struct evc_session *session = opener->session;
	cpu_aggr_id_list cpu_ids = ids_of_cpus(opener, opener->options.aggregation);

	opener->aggr_idx_by_cpu = table_by_cpu(opener);
	FOR_EACH(each, cpu_ids) {
		if (is_first_of_id(&cpu_ids, each))
			PUSH(&opener->job->result, session->aggr_ids, each->id);
		opener->aggr_idx_by_cpu[each->cpu] = session->aggr_ids.count - 1;
	}
}

static void find_core_aggr_ids(struct opener *opener)
{
	struct evc_session *session = opener->session;
	const size_t *by_cpu = opener->aggr_idx_by_cpu;

	session->core_aggr_idx = NEW_ARRAY(&opener->job->result, size_t, session->aggr_ids.count);
	FOR_EACH(cpu, *scope_cpus(opener))
		session->core_aggr_idx[by_cpu[*cpu]] =
			by_cpu[first_cpu_of(opener, EVC_PER_CORE, *cpu)];
}

static void add_thread_ids(struct opener *opener)
{
	struct arena *result = &opener->job->result;

	FOR_EACH(task, opener->tasks) {
		struct evc_place id = global_id;
		char *name;

		id.thread = *task == CALLING_THREAD ? gettid() : *task;
		name = arena_strdup(result, target_thread_name(opener->target, id.thread));
		id.thread_name = name ? evc_text_clean(name) : NULL;
		PUSH(result, opener->session->aggr_ids, id);
	}
}

void find_aggr_ids(struct opener *opener)
{
	if (opener->options.aggregation == EVC_PER_THREAD)
		add_thread_ids(opener);
	else if (opener->options.aggregation != EVC_ALL_IN_ONE)
		add_cpu_ids(opener);
	if (!opener->session->aggr_ids.count)
		PUSH(&opener->job->result, opener->session->aggr_ids, global_id);
	if (opener->options.aggregation == EVC_PER_CPU &&
	    opener->options.flags & EVC_PERCORE_SHOW_THREAD)
		find_core_aggr_ids(opener);
}

/* A thread that is new to the list has an id only after renew_thread_aggr_ids(). */
static size_t aggr_idx_of_thread(const struct opener *opener, int thread)
{
	const int *task =
		bsearch(&thread, opener->tasks.at, opener->tasks.count, sizeof(int), compare_tasks);

	return task ? task - opener->tasks.at : 0;
}

void renew_thread_aggr_ids(struct opener *opener)
{
	if (opener->options.aggregation != EVC_PER_THREAD)
		return;
	opener->session->aggr_ids.count = 0;
	find_aggr_ids(opener);
	FOR_EACH(group, opener->session->groups)
		FOR_EACH(member, (*group)->members)
			member->aggr_idx = aggr_idx_of_thread(opener, (*group)->pid_cpu.task);
	FOR_EACH(miss, opener->misses)
		miss->aggr_idx = aggr_idx_of_thread(opener, miss->task);
}

bool sums_by_core(const struct opener *opener, const struct evc_event *event)
{
	return event->flags & EVC_EVENT_PER_CORE && opener->options.aggregation == EVC_PER_CPU;
}

size_t aggr_idx_of(struct opener *opener, const struct pid_cpu *pid_cpu,
		   const struct evc_event *event)
{
	int cpu = pid_cpu->for_other_cpu ? pid_cpu->other_cpu : pid_cpu->cpu;

	if (opener->options.aggregation == EVC_PER_THREAD)
		return aggr_idx_of_thread(opener, pid_cpu->task);
	if (sums_by_core(opener, event))
		return opener->aggr_idx_by_cpu[first_cpu_of(opener, EVC_PER_CORE, cpu)];
	return opener->aggr_idx_by_cpu ? opener->aggr_idx_by_cpu[cpu] : 0;
}

const struct evc_place *evc_session_place(const struct evc_session *session, size_t place)
{
	return place < session->aggr_ids.count ? &session->aggr_ids.at[place] : NULL;
}
