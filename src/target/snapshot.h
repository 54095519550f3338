/* SPDX-License-Identifier: MIT */
/* A machine's files as one text. docs/targets.md defines the format. */
#ifndef SNAPSHOT_H
#define SNAPSHOT_H

#include "target.h"

#define SNAPSHOT_VERSION 1
#define VERSION_LINE "# evc-snapshot "
#define CAPTURED_LINE "# captured "
#define DENIED_LINE "# denied "
#define SKETCH_LINE "# sketch of "

extern const struct backend snapshot_backend;

/* Cuts up `text` in place, and keeps pointers into it. The rest is in `arena`. */
struct snapshot *snapshot_load(struct arena *arena, const char *name, char *text, size_t size);

/* The CPU that the target is a sketch of; NULL if it describes a whole machine. */
const char *target_sketched_cpu(const struct evc_target *target);

#endif
