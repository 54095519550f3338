// SPDX-License-Identifier: MIT
/*
 * A pinned group that loses its counters reads as empty, but only while its task lives. After that
 * it reads as if it had run all the time that it was on, and a child's copy never tells at all. So
 * a dummy event, which needs no counter, keeps the time that the group should have.
 *
 * The witness starts after its group, and is stopped and read before it. It is thus never ahead of
 * a group that has kept its counters.
 */
#include "session.h"

void witness_open(struct group *group, bool inherits)
{
	struct evc_attr attr = { 0 };

	attr_set(&attr, ATTR_TYPE, TYPE_SOFTWARE);
	attr_set(&attr, ATTR_CONFIG, SW_DUMMY);
	attr_set(&attr, ATTR_READ_FORMAT, READ_FORMAT);
	attr_set(&attr, ATTR_EXCLUDE_KERNEL, 1);
	attr_set(&attr, ATTR_DISABLED, 1);
	attr_set(&attr, ATTR_ENABLE_ON_EXEC, group->awaits_exec);
	attr_set(&attr, ATTR_INHERIT, inherits);
	group->witness = kernel_open(&attr, &group->site, NO_LEADER);
}

int group_enable(const struct group *group, bool on)
{
	int leader = group->members.at[0].fd, error;

	if (group->witness < 0)
		return kernel_enable(leader, on);
	error = kernel_enable(on ? leader : group->witness, on);
	return kernel_enable(on ? group->witness : leader, on) ?: error;
}

ssize_t group_read(const struct group *group, struct reading *reading)
{
	uint64_t due = 0;
	ssize_t size;

	if (group->witness >= 0 && kernel_read(group->witness, reading, 1) > 0)
		due = reading->enabled;
	size = kernel_read(group->members.at[0].fd, reading, group->members.count);
	/* The kernel does not promise to stamp both at one instant in an exec or an exit. */
	return size > 0 && reading->enabled < due - due / 1000 ? 0 : size;
}
