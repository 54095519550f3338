/* SPDX-License-Identifier: MIT */
#ifndef COMPILE_H
#define COMPILE_H

#include "compiler.h"

/* Builds a plan in the job's result. The job has entered the target. */
struct evc_plan *compile(struct job *job, struct evc_target *target, const struct evc_input *inputs,
			 size_t count, uint64_t flags);

/* The same for inputs that the library made up, whose indexes would mean nothing to the caller. */
struct evc_plan *compile_own_inputs(struct job *job, struct evc_target *target,
				    const struct evc_input *inputs, size_t count, uint64_t flags);

#endif
