/* SPDX-License-Identifier: MIT */
/* One group as the kernel has it: the open descriptors of a batch, for one (pid, cpu). */
#ifndef COUNTER_GROUP_H
#define COUNTER_GROUP_H

#include "kernel.h"

struct totals {
	uint64_t value, enabled, running;
};

struct member {
	size_t event, aggr_idx;
	int fd;
	struct totals read, base; /* at the last read, and at the start of the interval */
};

struct group {
	struct pid_cpu pid_cpu;
	bool awaits_exec;	    /* the kernel will start it */
	bool stays_on;		    /* whether the session is started or stopped */
	VEC(struct member) members; /* the leader is first */
	int dummy_fd;		    /* negative if it has no dummy event; see dummy.c */
	uint64_t dummy_enabled;	    /* on a CPU, that event's time_enabled at the last read */
	/* The group whose time_enabled shows whether this one's CPU is still online; or NULL. */
	const struct group *timed_by;
};

/* open.c */

void close_group(const struct group *group);

/* dummy.c */

struct evc_attr dummy_attr(void);
void group_open_dummy(struct group *group, const struct evc_attr *leader);

/* The time_enabled of the group's dummy event, or 0 if it has none. This overwrites `reading`. */
uint64_t group_read_dummy(const struct group *group, struct reading *reading);

/* As kernel_enable() and kernel_read(), for the group together with its dummy event. */
int group_enable(const struct group *group, bool on);
ssize_t group_read(const struct group *group, struct reading *reading);

/* As group_enable(), but a CPU's dummy event runs either way, as other groups keep time by it. */
int group_enable_apart(const struct group *group, bool on);

#endif
