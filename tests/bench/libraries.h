/* SPDX-License-Identifier: MIT */
/* libevc and libpfm4, side by side. */
#ifndef LIBRARIES_H
#define LIBRARIES_H

#include "bench.h"

#include <err.h>
#include <evc/evc.h>
#include <perfmon/pfmlib_perf_event.h>
#include <stdlib.h>

#define SKYLAKE_X "intel-skylakex"

static inline void pfm_assume_skylake_x(void)
{
	if (setenv("LIBPFM_FORCE_PMU", "skx", 1))
		err(1, "setenv");
}

static inline bool pfm_encodes(__typeof__(&pfm_get_os_event_encoding) encode, const char *name,
			       struct perf_event_attr *attr)
{
	pfm_perf_encode_arg_t arg = { .attr = attr, .size = sizeof(arg) };

	*attr = (struct perf_event_attr){ .size = sizeof(*attr) };
	return encode(name, PFM_PLM0 | PFM_PLM3, PFM_OS_PERF_EVENT, &arg) == PFM_SUCCESS;
}

#endif
