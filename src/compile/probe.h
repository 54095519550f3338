/* SPDX-License-Identifier: MIT */
/* Finding functions, in the kernel and in files. */
#ifndef PROBE_H
#define PROBE_H

#include "compiler.h"

/* What the kernel is told: a file or function and an offset, or no name and an address. */
struct probe_location {
	const char *name;
	uint64_t offset;
};

struct probe_location file_location(struct compiler *c, const struct probe *probe);

#endif
