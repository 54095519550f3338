// SPDX-License-Identifier: MIT
/* The places that have sums of their own, and which of them each CPU or thread adds to. */
#include "session.h"
#include "topology.h"

#include <stdlib.h>
#include <unistd.h>

static const struct evc_place everywhere = { -1, -1, -1, -1, -1, NULL };

struct seat {
	struct evc_place place;
	int cpu;
};

typedef VEC(struct seat) seat_list;

/* A machine that does not tell, or says -1, has one of that thing. */
static int topology_id(struct opener *opener, int cpu, const char *file)
{
	const char *path = job_printf(opener->job, CPU_DIR "/cpu%d/topology/%s", cpu, file);
	int64_t id;

	return target_integer(opener->target, path, &id) ? (int)MAX(id, 0) : 0;
}

static struct evc_place place_of(struct opener *opener, int cpu, enum evc_aggregation aggregation)
{
	struct evc_place place = everywhere;

	if (aggregation == EVC_PER_CPU) {
		place.cpu = cpu;
		return place;
	}
	place.socket = topology_id(opener, cpu, "physical_package_id");
	if (aggregation >= EVC_PER_DIE)
		place.die = topology_id(opener, cpu, "die_id");
	if (aggregation >= EVC_PER_CORE)
		place.core = topology_id(opener, cpu, "core_id");
	return place;
}

static int compare_places(const struct evc_place *a, const struct evc_place *b)
{
	return COMPARE(a->socket, b->socket) ?: COMPARE(a->die, b->die) ?:
	       COMPARE(a->core, b->core) ?: COMPARE(a->cpu, b->cpu);
}

static int compare_seats(const void *left, const void *right)
{
	const struct seat *a = left, *b = right;

	return compare_places(&a->place, &b->place) ?: COMPARE(a->cpu, b->cpu);
}

/* Some machines number their cores anew in each cluster, so that two have one core_id. */
static bool core_ids_repeat(struct opener *opener)
{
	struct map ids = { 0 };

	FOR_EACH(cpu, *target_online_cpus(opener->target)) {
		struct evc_place place = place_of(opener, *cpu, EVC_PER_CORE);

		map_add(&opener->job->scratch, &ids,
			job_printf(opener->job, "%d %d %d", place.socket, place.die, place.core));
	}
	return ids.count < target_domain_count(opener->target, TOPOLOGY_CORE);
}

/* A core is then known by the first of its list of CPUs. */
static void renumber_cores(struct opener *opener, const seat_list *seats)
{
	FOR_EACH(seat, *seats) {
		const char *cpus = target_domain(opener->target, TOPOLOGY_CORE, seat->cpu);

		seat->place.core = cpus ? (int)strtol(cpus, NULL, 10) : seat->cpu;
	}
}

static seat_list seat_cpus(struct opener *opener, enum evc_aggregation aggregation)
{
	seat_list seats = { 0 };

	FOR_EACH(cpu, *scope_cpus(opener))
		PUSH(&opener->job->scratch, seats,
		     (struct seat){ place_of(opener, *cpu, aggregation), *cpu });
	if (aggregation == EVC_PER_CORE && core_ids_repeat(opener))
		renumber_cores(opener, &seats);
	SORT(seats, compare_seats);
	return seats;
}

static bool begins_place(const seat_list *seats, const struct seat *seat)
{
	return seat == seats->at || compare_places(&seat[-1].place, &seat->place);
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
		seat_list seats = seat_cpus(opener, level);
		size_t *firsts = table_by_cpu(opener);

		FOR_EACH(seat, seats)
			firsts[seat->cpu] = begins_place(&seats, seat) ? (size_t)seat->cpu
								       : firsts[seat[-1].cpu];
		opener->first_cpus[level] = firsts;
	}
	return (int)opener->first_cpus[level][cpu];
}

static void place_cpus(struct opener *opener)
{
	struct evc_session *session = opener->session;
	seat_list seats = seat_cpus(opener, opener->options.aggregation);

	opener->cpu_places = table_by_cpu(opener);
	FOR_EACH(seat, seats) {
		if (begins_place(&seats, seat))
			PUSH(&opener->job->result, session->places, seat->place);
		opener->cpu_places[seat->cpu] = session->places.count - 1;
	}
}

static void place_threads(struct opener *opener)
{
	struct arena *result = &opener->job->result;

	FOR_EACH(task, opener->tasks) {
		struct evc_place place = everywhere;
		char *name;

		place.thread = *task == CALLING_THREAD ? gettid() : *task;
		name = arena_strdup(result, target_thread_name(opener->target, place.thread));
		place.thread_name = name ? evc_text_clean(name) : NULL;
		PUSH(result, opener->session->places, place);
	}
}

void find_places(struct opener *opener)
{
	if (opener->options.aggregation == EVC_PER_THREAD)
		place_threads(opener);
	else if (opener->options.aggregation != EVC_ALL_IN_ONE)
		place_cpus(opener);
	if (!opener->session->places.count)
		PUSH(&opener->job->result, opener->session->places, everywhere);
}

/* A thread that is new to the list has a place only after place_threads_again(). */
static size_t place_of_thread(const struct opener *opener, int thread)
{
	const int *task =
		bsearch(&thread, opener->tasks.at, opener->tasks.count, sizeof(int), compare_tasks);

	return task ? task - opener->tasks.at : 0;
}

void place_threads_again(struct opener *opener)
{
	if (opener->options.aggregation != EVC_PER_THREAD)
		return;
	opener->session->places.count = 0;
	find_places(opener);
	FOR_EACH(group, opener->session->groups)
		FOR_EACH(member, (*group)->members)
			member->place = place_of_thread(opener, (*group)->pid_cpu.task);
	FOR_EACH(miss, opener->misses)
		miss->place = place_of_thread(opener, miss->task);
}

bool sums_by_core(const struct opener *opener, const struct evc_event *event)
{
	return event->flags & EVC_EVENT_PER_CORE && opener->options.aggregation == EVC_PER_CPU;
}

size_t place_at(struct opener *opener, const struct pid_cpu *pid_cpu, const struct evc_event *event)
{
	int cpu = pid_cpu->for_other_cpu ? pid_cpu->other_cpu : pid_cpu->cpu;

	if (opener->options.aggregation == EVC_PER_THREAD)
		return place_of_thread(opener, pid_cpu->task);
	if (sums_by_core(opener, event))
		return opener->cpu_places[first_cpu_of(opener, EVC_PER_CORE, cpu)];
	return opener->cpu_places ? opener->cpu_places[cpu] : 0;
}

const struct evc_place *evc_session_place(const struct evc_session *session, size_t place)
{
	return place < session->places.count ? &session->places.at[place] : NULL;
}
