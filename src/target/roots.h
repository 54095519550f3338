/* SPDX-License-Identifier: MIT */
/*
 * Where the live machine's sysfs and procfs are mounted. The rest of the library spells a path as
 * if they were at /sys and /proc, and so does a snapshot.
 */
#ifndef ROOTS_H
#define ROOTS_H

#include "target.h"

/* Takes the roots that `options` give. Fails the job if one is not a root of its file system. */
void roots_open(struct job *job, struct evc_target *target,
		const struct evc_target_options *options);

/* Where `path` really is, to open it or to name it in a message. It lasts as long as the job. */
const char *target_path(struct evc_target *target, const char *path);

#endif
