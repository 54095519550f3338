// SPDX-License-Identifier: MIT
#include "tasks.h"
#include "text.h"

#include <limits.h>
#include <linux/magic.h>
#include <mntent.h>
#include <stdio.h>
#include <sys/vfs.h>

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

/* NSpid has the task's id in the namespace of that procfs, and then in each below it. */
static bool is_of_own_namespace(struct evc_target *target, const char *procfs)
{
	const char *status = target_text(target, "%s/self/status", procfs);
	const char *ids = status ? strstr(status, "\nNSpid:\t") : NULL;

	if (!ids)
		return status;
	ids += strlen("\nNSpid:\t");
	return ids[strspn(ids, "0123456789")] != '\t';
}

void target_all_threads(struct evc_target *target, task_list *tasks)
{
	task_list processes = { 0 };

	if (target->procfs_root && !is_of_own_namespace(target, target->procfs_root))
		job_warn(target_job(target), EVC_CODE_PARTIAL, NOWHERE,
			 "only the tasks of this PID namespace are known, and %s is of another\n"
			 "run in the host's PID namespace",
			 target->procfs_root);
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

static const char *own_cgroup_root(struct evc_target *target)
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

/* The caller's own mounts would show its container's cgroups, and under other names. */
static const char *cgroup_root_under(struct job *job, const char *sysfs)
{
	static const struct {
		const char *folder;
		unsigned long magic;
	} usual_mounts[] = {
		{ "fs/cgroup/perf_event", CGROUP_SUPER_MAGIC },
		{ "fs/cgroup", CGROUP2_SUPER_MAGIC },
		{ "fs/cgroup/unified", CGROUP2_SUPER_MAGIC },
	};
	struct statfs status;

	FOR_ARRAY(mount, usual_mounts) {
		const char *path = job_printf(job, "%s/%s", sysfs, mount->folder);

		if (statfs(path, &status) == 0 && (unsigned long)status.f_type == mount->magic)
			return path;
	}
	return NULL;
}

/* A controller that is mounted in cgroup v1 is missing from cgroup v2, so v1 comes first. */
const char *target_cgroup_root(struct evc_target *target)
{
	return target->sysfs_root ? cgroup_root_under(target_job(target), target->sysfs_root)
				  : own_cgroup_root(target);
}
