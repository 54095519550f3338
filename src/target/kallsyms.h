/* SPDX-License-Identifier: MIT */
/* The names of the kernel's functions. */
#ifndef KALLSYMS_H
#define KALLSYMS_H

#include "target.h"

#define KALLSYMS "/proc/kallsyms"

struct kernel_function {
	const char *name;
	const char *module;  /* or NULL */
	const char *address; /* in hex; zeros for a reader who may not know it */
};

typedef VEC(struct kernel_function) kernel_function_list;

/* In the job's scratch memory. It is empty if the target does not tell, as a snapshot does not. */
kernel_function_list kallsyms_functions(struct evc_target *target);

#endif
