// SPDX-License-Identifier: MIT
/* Finding the tasks and CPUs that a session measures, from its options. */
#include "roots.h"
#include "session.h"
#include "text.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#define KNOWN_FLAGS                                                            \
	(EVC_SYSTEM_WIDE | EVC_NO_INHERIT | EVC_NO_SCALING | EVC_START_LATER | \
	 EVC_PERCORE_SHOW_THREAD | EVC_KEEP_SAMPLING)

/* Nothing is left for a task to count, so the machine is what is meant. */
static bool is_all_machine_wide(const struct evc_plan *plan)
{
	bool any = false;

	for (size_t i = 0; i < plan->event_count; i++) {
		if (plan->events[i]->attr && !is_machine_wide(plan->events[i]))
			return false;
		any |= plan->events[i]->attr != NULL;
	}
	return any;
}

static enum subject subject_of(const struct evc_plan *plan,
			       const struct evc_session_options *options)
{
	bool by_cpu =
		options->aggregation != EVC_ALL_IN_ONE && options->aggregation != EVC_PER_THREAD;

	if (options->flags & EVC_SYSTEM_WIDE)
		return options->aggregation == EVC_PER_THREAD ? EVERY_THREAD : THE_MACHINE;
	if (by_cpu && is_all_machine_wide(plan))
		return THE_MACHINE;
	if ((options->processes && *options->processes) || (options->threads && *options->threads))
		return GIVEN_TASKS;
	return options->command ? THE_COMMAND : THE_CALLER;
}

static cpu_list cpus_by_number(struct job *job, const int *numbers, size_t count)
{
	bool *is_given = NEW_ARRAY(&job->scratch, bool, MAX_CPUS);
	cpu_list cpus = { 0 };

	if (!numbers || !count)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "the list of CPUs is empty\nset both `cpu_numbers` and `cpu_count`");
	for (size_t i = 0; i < count; i++) {
		if (numbers[i] < 0 || numbers[i] >= MAX_CPUS)
			job_fail(job, EVC_CODE_BAD_VALUE, NOWHERE, "%d is not the number of a CPU",
				 numbers[i]);
		is_given[numbers[i]] = true;
	}
	for (int cpu = 0; cpu < MAX_CPUS; cpu++)
		if (is_given[cpu])
			PUSH(&job->scratch, cpus, cpu);
	return cpus;
}

static cpu_list given_cpus(struct opener *opener)
{
	const struct evc_session_options *options = &opener->options;
	const cpu_list *online = target_online_cpus(opener->target);
	struct arena *scratch = &opener->job->scratch;
	cpu_list given, found;

	if (options->cpus && (options->cpu_numbers || options->cpu_count))
		job_fail(opener->job, EVC_CODE_BAD_CALL, NOWHERE,
			 "the CPUs are given both as text and as numbers\nset only one of them");
	given = options->cpus
			? cpus_parse_given(opener->job, options->cpus)
			: cpus_by_number(opener->job, options->cpu_numbers, options->cpu_count);
	found = cpus_intersect(scratch, &given, online);
	for (size_t i = 0; i < given.count; i++)
		if (i == found.count || found.at[i] != given.at[i])
			job_fail(opener->job, EVC_CODE_OFFLINE, NOWHERE,
				 "CPU %d is offline or absent\nthe CPUs that are online are %s",
				 given.at[i], cpus_print(scratch, online));
	return given;
}

const cpu_list *scope_cpus(struct opener *opener)
{
	return opener->cpus.count ? &opener->cpus : target_online_cpus(opener->target);
}

static void add_given_tasks(struct opener *opener)
{
	for (const int *process = opener->options.processes; process && *process; process++)
		if (!target_threads_of(opener->target, *process, &opener->tasks))
			job_fail(opener->job, EVC_CODE_NO_TASK, NOWHERE, "there is no process %d",
				 *process);
	for (const int *thread = opener->options.threads; thread && *thread; thread++) {
		if (!target_thread_name(opener->target, *thread))
			job_fail(opener->job, EVC_CODE_NO_TASK, NOWHERE, "there is no thread %d",
				 *thread);
		PUSH(&opener->job->scratch, opener->tasks, *thread);
	}
}

int compare_tasks(const void *a, const void *b)
{
	return COMPARE(*(const int *)a, *(const int *)b);
}

/* A thread that is named twice, or with its process, must not count twice. */
void sort_tasks(task_list *tasks)
{
	size_t kept = 0;

	SORT(*tasks, compare_tasks);
	FOR_EACH(task, *tasks)
		if (!kept || tasks->at[kept - 1] != *task)
			tasks->at[kept++] = *task;
	tasks->count = kept;
}

task_list list_tasks(struct opener *opener)
{
	task_list tasks = { 0 };

	if (opener->session->subject == EVERY_THREAD) {
		target_all_threads(opener->target, &tasks);
	} else {
		for (const int *id = opener->options.processes; id && *id; id++)
			target_threads_of(opener->target, *id, &tasks);
		for (const int *id = opener->options.threads; id && *id; id++)
			PUSH(&opener->job->scratch, tasks, *id);
	}
	sort_tasks(&tasks);
	return tasks;
}

static void find_tasks(struct opener *opener)
{
	const struct evc_session *session = opener->session;

	if (session->subject == EVERY_THREAD)
		target_all_threads(opener->target, &opener->tasks);
	else if (session->subject == GIVEN_TASKS)
		add_given_tasks(opener);
	else if (session->subject != THE_MACHINE)
		PUSH(&opener->job->scratch, opener->tasks,
		     session->command ? session->command->pid : CALLING_THREAD);
	sort_tasks(&opener->tasks);
}

void find_scope(struct opener *opener)
{
	const struct evc_session_options *options = &opener->options;
	struct evc_session *session = opener->session;

	if (options->flags & ~KNOWN_FLAGS || (unsigned int)options->aggregation > EVC_PER_CACHE)
		job_fail(opener->job, EVC_CODE_BAD_CALL, NOWHERE,
			 "libevc %s does not know these flags or aggregation", evc_version());
	session->subject = subject_of(session->plan, options);
	session->keeps_usage = session->subject == THE_CALLER;
	if (session->subject != THE_MACHINE && options->aggregation != EVC_ALL_IN_ONE &&
	    options->aggregation != EVC_PER_THREAD)
		job_fail(
			opener->job, EVC_CODE_CONFLICT, NOWHERE,
			"sums for each CPU, core, die or socket need the whole machine counted\n%s",
			advice(opener->job, EVC_ADVICE_COUNT_CPUS));
	if (options->cpus || options->cpu_numbers || options->cpu_count)
		opener->cpus = given_cpus(opener);
	else if (session->subject == THE_MACHINE)
		session->online_count = sysconf(_SC_NPROCESSORS_ONLN);
	find_tasks(opener);
}

int open_cgroup(struct opener *opener, const struct evc_event *event)
{
	const char *name = event->cgroup, *root, *path;
	int fd;

	root = opener->cgroup_root = opener->cgroup_root ?: target_cgroup_root(opener->target);
	if (!root)
		job_fail_with(opener->job, EVC_SYSTEM, EVC_CODE_NO_FILE, event->span,
			      "cannot count in cgroup '%s': no cgroup file system is mounted\n"
			      "sudo mount -t cgroup2 none %s",
			      name, target_path(opener->target, "/sys/fs/cgroup"));
	name = after(name, job_printf(opener->job, "%s/", root)) ?: name;
	path = job_printf(opener->job, "%s/%s", root, name + strspn(name, "/"));
	fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (fd < 0)
		job_fail(opener->job, EVC_CODE_NO_FILE, event->span,
			 "cannot open cgroup '%s': %m\nits name is its path under %s",
			 event->cgroup, root);
	return fd;
}
