/* SPDX-License-Identifier: MIT */
/* What to say of the tables that this build lacks. Each text is in the job's scratch memory. */
#ifndef LEFT_OUT_H
#define LEFT_OUT_H

#include "target.h"

/* That `arch` has no tables and no built-in machines; NULL if it has them. */
const char *left_out_arch(struct job *job, const struct arch *arch);

/* That some architectures' machines are left out; NULL if none are. */
const char *left_out_machines(struct job *job);

/* Warns if any of the target's own tables are left out. */
void warn_of_left_out_tables(struct evc_target *target);

#endif
