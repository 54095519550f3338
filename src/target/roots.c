// SPDX-License-Identifier: MIT
#include "roots.h"
#include "text.h"

#include <ctype.h>
#include <linux/magic.h>
#include <sys/vfs.h>
#include <unistd.h>

struct file_system {
	const char *name, *usual_root;
	unsigned long magic;
	const char *entry; /* that only its root has */
};

static const struct file_system sysfs = { "sysfs", "/sys", SYSFS_MAGIC, "devices/system/cpu" };
static const struct file_system procfs = { "procfs", "/proc", PROC_SUPER_MAGIC, "cpuinfo" };

/*
 * A copy of the files will not do, as its PMUs' numbers need not be the running kernel's. Links
 * stay unresolved, since /proc/1/root/sys would become the caller's own /sys.
 */
static const char *take_root(struct job *job, const struct file_system *kind, const char *root)
{
	size_t length = root ? strlen(root) : 0;
	struct statfs status;

	if (!root)
		return NULL;
	if (*root != '/')
		job_fail(job, EVC_CODE_BAD_VALUE, NOWHERE,
			 "the root of %s must be an absolute path, and '%s' is not", kind->name,
			 root);
	if (statfs(root, &status))
		job_fail(job, EVC_CODE_NO_FILE, NOWHERE,
			 "cannot use %s as the root of %s: %m\nmount the host's %s there", root,
			 kind->name, kind->usual_root);
	if ((unsigned long)status.f_type != kind->magic)
		job_fail(job, EVC_CODE_BAD_FILE, NOWHERE,
			 "no %s is mounted at %s\nmount the host's %s there", kind->name, root,
			 kind->usual_root);
	while (length && root[length - 1] == '/')
		length--;
	root = arena_strndup(&job->result, root, length);
	if (access(job_printf(job, "%s/%s", root, kind->entry), F_OK))
		job_fail(job, EVC_CODE_BAD_FILE, NOWHERE,
			 "%s is not the root of %s: %s/%s: %m\nname the mount of the whole of %s",
			 root, kind->name, root, kind->entry, kind->usual_root);
	return root;
}

void roots_open(struct job *job, struct evc_target *target,
		const struct evc_target_options *options)
{
	if (target->name && (options->sysfs_root || options->procfs_root))
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "only this machine has a sysfs or procfs, and the target is %s",
			 target->name);
	target->sysfs_root = take_root(job, &sysfs, options->sysfs_root);
	target->procfs_root = take_root(job, &procfs, options->procfs_root);
}

static bool is_of_task(const char *name)
{
	return isdigit((unsigned char)*name) || after(name, "self/");
}

/*
 * A task's files stay in /proc. perf_event_open() takes the ids of the caller's PID namespace, and
 * in the host's procfs those are other tasks.
 */
const char *target_path(struct evc_target *target, const char *path)
{
	const char *rest;

	if (target->sysfs_root && (rest = after(path, "/sys/")))
		return job_printf(target_job(target), "%s/%s", target->sysfs_root, rest);
	if (target->procfs_root && (rest = after(path, "/proc/")) && !is_of_task(rest))
		return job_printf(target_job(target), "%s/%s", target->procfs_root, rest);
	return path;
}
