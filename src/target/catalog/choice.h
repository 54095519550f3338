/* SPDX-License-Identifier: MIT */
/* The tables that a build has: EVC_TABLES, with commas between its words. */
#ifndef CHOICE_H
#define CHOICE_H

#include "job.h"

enum tables_kept {
	NO_TABLES,
	CORE_TABLES, /* without uncore events, and without the architecture's own metrics */
	ALL_TABLES,
};

enum tables_kept tables_kept(const char *choice, const char *arch);

/* `pmu` is a table's, as in a catalog. */
bool table_is_kept(const char *choice, const char *arch, const char *pmu);

#endif
