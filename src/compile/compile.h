/* SPDX-License-Identifier: MIT */
#ifndef COMPILE_H
#define COMPILE_H

#include "compiler.h"

/* Builds a plan in the job's result. The job has entered the target. */
struct evc_plan *compile(struct job *job, struct evc_target *target, const struct evc_input *inputs,
			 size_t count, unsigned int flags);

#endif
