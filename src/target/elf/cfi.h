/* SPDX-License-Identifier: MIT */
/* Where code that has no frame keeps its return address, from .eh_frame. For x86-64 and arm64. */
#ifndef CFI_H
#define CFI_H

#include "job.h"

#define IN_LINK_REGISTER UINT32_MAX

struct return_rule {
	uint64_t end;	 /* of the instructions that share it, or 0 if there is no rule */
	uint32_t offset; /* of the return address, from the stack pointer; or IN_LINK_REGISTER */
};

/* Why libdw does not load, and on a second line the cure; or NULL. It brings libelf with it. */
const char *cfi_problem(struct job *job);

/* NULL if the file has no such information. It outlasts the job, and keeps no descriptor. */
struct cfi_reader;
struct cfi_reader *cfi_open(struct arena *arena, const char *path);
void cfi_close(struct cfi_reader *reader);

/* There is no rule where the frame pointer is set up, or where the file does not say. */
struct return_rule cfi_return_rule(const struct cfi_reader *reader, uint64_t address);

#endif
