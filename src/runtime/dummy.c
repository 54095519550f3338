// SPDX-License-Identifier: MIT
/*
 * A pinned group that loses its counters reads as empty, but only while its task lives. After that
 * it reads as if it had run all the time that it was on, and a child's copy never shows the loss.
 * So a dummy event, which needs no counter, keeps the time that the group should have.
 *
 * The dummy starts after its group, and is stopped and read before it. It is thus never ahead of
 * a group that has kept its counters.
 */
#include "session.h"

struct evc_attr dummy_attr(void)
{
	struct evc_attr attr = { 0 };

	attr_set(&attr, ATTR_TYPE, PERF_TYPE_SOFTWARE);
	attr_set(&attr, ATTR_CONFIG, PERF_COUNT_SW_DUMMY);
	attr_set(&attr, ATTR_EXCLUDE_KERNEL, 1);
	return attr;
}

void group_open_dummy(struct group *group, const struct evc_attr *leader)
{
	struct pid_cpu pid_cpu = { .task = group->pid_cpu.task, .cpu = group->pid_cpu.cpu };
	struct evc_attr attr = dummy_attr();

	attr_set(&attr, ATTR_READ_FORMAT, READ_FORMAT);
	attr_set(&attr, ATTR_DISABLED, 1);
	attr_set(&attr, ATTR_ENABLE_ON_EXEC, group->awaits_exec);
	if (pid_cpu.task != ANY) {
		attr_set(&attr, ATTR_INHERIT, attr_get(leader, ATTR_INHERIT));
		attr_set(&attr, ATTR_EXCLUDE_GUEST, attr_get(leader, ATTR_EXCLUDE_GUEST));
	}
	group->dummy_fd = kernel_open(&attr, &pid_cpu, NO_LEADER);
}

/*
 * When a CPU goes offline, the time_enabled of its events stops. But it also stops for an event in
 * a cgroup, and for one with exclude_guest while a guest has the PMU. Such groups take the time
 * from one dummy event on each CPU.
 */
void open_cpu_dummies(struct opener *opener)
{
	struct map by_cpu = { 0 };

	FOR_EACH(each, opener->session->groups) {
		struct group *group = *each;
		const struct counter *leader =
			&opener->session->counters[group->members.at[0].event];
		void **first;

		if (group->pid_cpu.task != ANY)
			continue;
		group->timed_by = group;
		if (!group->pid_cpu.in_cgroup && !attr_get(&leader->attr, ATTR_EXCLUDE_GUEST))
			continue;
		first = map_insert(&opener->job->scratch, &by_cpu, &group->pid_cpu.cpu,
				   sizeof(int));
		if (!*first)
			group_open_dummy(*first = group, &leader->attr);
		group->timed_by = ((struct group *)*first)->dummy_fd >= 0 ? *first : NULL;
	}
}

int group_enable(const struct group *group, bool on)
{
	int leader = group->members.at[0].fd, error;

	if (group->dummy_fd < 0)
		return kernel_enable(leader, on);
	error = kernel_enable(on ? leader : group->dummy_fd, on);
	return kernel_enable(on ? group->dummy_fd : leader, on) ?: error;
}

int group_enable_apart(const struct group *group, bool on)
{
	if (on || group->dummy_fd < 0 || group->pid_cpu.task != ANY)
		return group_enable(group, on);
	return kernel_enable(group->members.at[0].fd, false)
		       ?: kernel_enable(group->dummy_fd, true);
}

uint64_t group_read_dummy(const struct group *group, struct reading *reading)
{
	bool is_read = group->dummy_fd >= 0 && kernel_read(group->dummy_fd, reading, 1) > 0;

	return is_read ? reading->enabled : 0;
}

ssize_t group_read(const struct group *group, struct reading *reading)
{
	uint64_t due = 0;
	ssize_t size;

	if (group->pid_cpu.task != ANY)
		due = group_read_dummy(group, reading);
	size = kernel_read(group->members.at[0].fd, reading, group->members.count);
	/* The kernel does not promise to stamp both at one instant in an exec or an exit. */
	return size > 0 && reading->enabled < due - due / 1000 ? 0 : size;
}
