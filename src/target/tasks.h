/* SPDX-License-Identifier: MIT */
/* What runs on the live machine: its threads and cgroups. Results are in the job's scratch. */
#ifndef TASKS_H
#define TASKS_H

#include "target.h"

typedef VEC(int) task_list;

/* Each appends to `tasks`. The first returns false if there is no such process. */
bool target_threads_of(struct evc_target *target, int process, task_list *tasks);
void target_all_threads(struct evc_target *target, task_list *tasks);

/* NULL if there is no such thread. */
const char *target_thread_name(struct evc_target *target, int thread);

/* False only for a new thread that has not been scheduled yet. */
bool target_thread_has_run(struct evc_target *target, int thread);

/* Where the hierarchy that perf events follow is mounted, or NULL. */
const char *target_cgroup_root(struct evc_target *target);

#endif
