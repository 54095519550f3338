// SPDX-License-Identifier: MIT
#include "tasks.h"
#include "text.h"

#include <limits.h>
#include <mntent.h>
#include <stdio.h>

static void add_numbered(struct evc_target *target, const char *folder, task_list *tasks)
{
	strings names;
	uint64_t id;

	target_list(target, folder, &names);
	FOR_EACH(name, names)
		if (is_number(*name, &id))
			PUSH(&target_job(target)->scratch, *tasks, (int)id);
}

bool target_threads_of(struct evc_target *target, int process, task_list *tasks)
{
	size_t before = tasks->count;

	add_numbered(target, job_printf(target_job(target), "/proc/%d/task", process), tasks);
	return tasks->count > before;
}

void target_all_threads(struct evc_target *target, task_list *tasks)
{
	task_list processes = { 0 };

	add_numbered(target, "/proc", &processes);
	FOR_EACH(process, processes)
		target_threads_of(target, *process, tasks);
}

const char *target_thread_name(struct evc_target *target, int thread)
{
	return target_text(target, "/proc/%d/comm", thread);
}

/* Not every kernel keeps schedstat, and a thread that has a CPU to itself may never switch. */
bool target_thread_has_run(struct evc_target *target, int thread)
{
	const char *times = target_text(target, "/proc/%d/schedstat", thread), *status;

	if (times && !after(times, "0 "))
		return true;
	status = target_text(target, "/proc/%d/status", thread);
	return !status || !strstr(status, "\nvoluntary_ctxt_switches:\t0\n"
					  "nonvoluntary_ctxt_switches:\t0");
}

static void close_mounts(void *mounts)
{
	endmntent(mounts);
}

/* A controller that is mounted in cgroup v1 is missing from cgroup v2, so v1 comes first. */
const char *target_cgroup_root(struct evc_target *target)
{
	struct job *job = target_job(target);
	FILE *mounts = setmntent("/proc/self/mounts", "re");
	const char *v1 = NULL, *v2 = NULL;
	struct mntent mount;
	char line[2 * PATH_MAX];

	if (!mounts)
		job_fail_with(job, EVC_SYSTEM, EVC_CODE_NO_FILE, NOWHERE,
			      "cannot read /proc/self/mounts: %m");
	job_hold(job, close_mounts, mounts);
	while (getmntent_r(mounts, &mount, line, sizeof(line))) {
		if (equal(mount.mnt_type, "cgroup") && hasmntopt(&mount, "perf_event"))
			v1 = v1 ?: arena_strdup(&job->scratch, mount.mnt_dir);
		else if (equal(mount.mnt_type, "cgroup2"))
			v2 = v2 ?: arena_strdup(&job->scratch, mount.mnt_dir);
	}
	job_release(job);
	return v1 ?: v2;
}
