/* SPDX-License-Identifier: MIT */
/* The target's tracepoints. */
#ifndef TRACEFS_H
#define TRACEFS_H

#include "target.h"

#define TRACEPOINT_DIR "/sys/kernel/tracing/events"

struct tracepoint {
	const char *system, *name;
	uint64_t id;
};

/* In the job's scratch memory. */
typedef VEC(struct tracepoint) tracepoint_list;

/*
 * Finds the tracepoints that two names or globs match. If there are none, and that does not prove
 * that the machine has none, returns why: tracefs is unmounted, unreadable or was not captured.
 */
const char *tracefs_find(struct evc_target *target, const char *system, const char *name,
			 tracepoint_list *found);

/* "system:name" for each tracepoint in the systems that `system` matches. Reads no ids. */
strings tracefs_names(struct evc_target *target, const char *system);

/* The folder that holds the systems. */
const char *tracefs_root(struct evc_target *target);

/* The path of one file of "system:name". */
const char *tracefs_path(struct evc_target *target, const char *tracepoint, const char *file);

/* "system:name", or NULL. The first call reads every id. */
const char *tracefs_name_of(struct evc_target *target, uint64_t id);

#endif
